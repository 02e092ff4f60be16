"""Counting, estimating, scoring and predicting, beside KenLM, scikit-learn and nltk.lm."""

import heapq
import json
import math
from importlib.util import find_spec

import ngramstudio as ngs
from benchmarks.kenlm_peer import perplexity_pipeline

TOKENISED = ngs.TextOptions("whitespace")
GCIDE = "gcide, order 5"


def run(bench):
    _text_to_perplexity(
        bench, "Earnest, order 3", bench.earnest_train, bench.earnest_test, 3, "1 s"
    )
    _text_to_perplexity(bench, GCIDE, bench.gcide_train, bench.gcide_test, 5, "10×; 350 MB")
    _loaded_model(bench)
    _frequency_tables(bench)
    _beside_nltk(bench)
    _projects(bench)


def _text_to_perplexity(bench, name, train, test, order, target):
    peer = perplexity_pipeline(bench, train, test, order)
    model = "--train", train, "--tokens", "whitespace", "--order", order
    ours = bench.command("ngramstudio", "perplexity", test, *model, "--json")
    assert not peer or math.isclose(
        json.loads(ours.output)["perplexity"], peer.output, rel_tol=1e-4
    )
    bench.row("Text → test perplexity", name, "command", ours, peer, "KenLM", target)
    call = bench.call(
        lambda: ngs.score(ngs.train(ngs.load(train, TOKENISED), order=order), test).perplexity
    )
    bench.row("Text → test perplexity", name, "API", call, peer, "KenLM")


def _loaded_model(bench):
    trained = ngs.train(ngs.load(bench.gcide_train, TOKENISED), order=5)
    compiled, test = ngs.compiled(trained), ngs.documents(bench.gcide_test)
    lines, context = test[0].text.splitlines(), "one of the"
    scoring = listing = None
    if find_spec("kenlm") and (binary := bench.folder / "kenlm.binary").exists():
        import kenlm

        peer = kenlm.Model(str(binary))
        scoring = bench.call(lambda: sum(map(peer.score, lines)))

        def ten_best():
            state, after = kenlm.State(), kenlm.State()
            peer.BeginSentenceWrite(state)
            for word in context.split():
                peer.BaseScore(state, word, after)
                state, after = after, state
            return heapq.nlargest(
                10, trained.vocabulary.words[1:], lambda w: peer.BaseScore(state, w, after)
            )

        listing = bench.call(ten_best)
        assert listing.output == [p.token for p in ngs.predict(trained, context)]
        binary.unlink()
    for name, model, target in ("compiled", compiled, "2×"), ("as trained", trained, ""):
        ours = bench.call(lambda model=model: ngs.score(model, test).perplexity, repeats=9)
        bench.row(
            "Score a million tokens of text",
            f"{GCIDE}, {name}",
            "API",
            ours,
            scoring,
            "kenlm, probing",
            target,
        )
    ours = bench.call(lambda: ngs.predict(trained, context), repeats=20)
    bench.row("Ten best next words", GCIDE, "API", ours, listing, "kenlm, looping", "100×")


_VECTORIZER = """
import sys, pathlib
from sklearn.feature_extraction.text import CountVectorizer
path = pathlib.Path(sys.argv[1])
files = sorted(path.rglob("*.txt")) if path.is_dir() else [path]
pattern = r"\\w+" if sys.argv[2] == "word" else None
options = {"analyzer": sys.argv[2], "token_pattern": pattern, "ngram_range": (1, 3)}
counter = CountVectorizer(input="filename", **options)
print(counter.fit_transform(files).sum(axis=0).max())
"""


def _frequency_tables(bench):
    for name, path, tokens, target in [
        ("50 novels", bench.novels, "words", "10×"),
        ("50 novels, characters", bench.novels, "characters", ""),
        ("Chinese (the peer counts characters)", bench.chinese, "words", ""),
        ("10,000 tiny files", bench.tiny_files, "words", "3×"),
        ("one 35 MB line", bench.one_line, "words", ""),
        ("one phrase, 900,000 times", bench.repetitive, "words", ""),
    ]:
        analyzer = "char" if "characters" in name else "word"
        peer = bench.command("python", "-c", _VECTORIZER, path, analyzer, repeats=2)
        ours = bench.command("ngramstudio", "count", path, "--tokens", tokens)
        bench.row("Prose → 1–3-gram table", name, "command", ours, peer, "CountVectorizer", target)
    for name, arguments in {
        "Show tokens": ("tokens", bench.austen, "--json"),
        "Good-Turing table": ("good-turing", bench.austen),
        "Predict": ("predict", "inferior to", "--train", bench.austen),
        "Explain": ("explain", "inferior to her", "--train", bench.austen),
    }.items():
        bench.row(name, "Austen", "command", bench.command("ngramstudio", *arguments))
    for option in "--help", "--version":
        bench.row(
            f"`{option}`", "", "command", bench.command("ngramstudio", option), target="0.2 s"
        )


def _beside_nltk(bench):
    from nltk.lm import KneserNeyInterpolated
    from nltk.util import everygrams, trigrams

    words = 1000  # nltk.lm would need hours for the whole of Persuasion
    train, test = bench.austen.read_text(), bench.persuasion.read_text().split()[:words]
    options = ngs.TextOptions("whitespace", "none")

    def theirs():
        model, tokens = KneserNeyInterpolated(3), train.split()
        model.fit([everygrams(tokens, max_len=3)], tokens)
        return [model.score(word, history) for *history, word in trigrams(test)]

    def ours():
        model = ngs.train(ngs.load(ngs.text(train), options), "kneser-ney")
        return ngs.score(model, ngs.text(" ".join(test))).perplexity

    name = f"Austen; {words:,} test words"
    bench.row(
        "Fit and score Kneser-Ney",
        name,
        "API",
        bench.call(ours, 9),
        bench.call(theirs, 1),
        "nltk.lm",
        "1,000×",
    )


def _projects(bench):
    path = bench.folder / "gcide.ngs"
    ngs.save(path, bench.gcide_train, TOKENISED, order=5)
    building = bench.call(lambda: ngs.load(bench.gcide_train, TOKENISED).index(5).order)
    reopening = bench.call(lambda: ngs.load(path).index(5).order)
    bench.row("Reopen a project", GCIDE, "API", reopening, building, "building it", "10×")
    path.unlink()
