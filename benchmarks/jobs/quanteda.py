"""Concordances, collocates and n-gram lists on ten million tokens, beside R's quanteda.

Both sides start from the same tokens in memory, in documents of 5,000, and must give the same
answer. The rows for getting there are timed too. `Rscript` must be on PATH, with quanteda
installed (conda-forge's `r-quanteda`).
"""

import re
from itertools import chain, islice
from pathlib import Path

import ngramstudio as ngs
from benchmarks.bench import Timing
from ngramstudio.corpus.collation import dictionary_ranks
from ngramstudio.counts import Corpus

TOKENS, DOCUMENT = 10_000_000, 5_000
SCREEN = 50
PHRASES = "the", "of the", "sea", "as * as", "un*"
NODES = "the", "sea"
ORDERS = 2, 3, 4
OPTIONS = ngs.TextOptions("whitespace", "lines")
INPUT = "10 million tokens"


def run(bench):
    path = bench._made("ten-million.txt", lambda: ten_million(bench))
    theirs = peer_timings(bench, path) if bench.has("Rscript") else {}

    def compare(job, key, function, target="10×"):
        ours, peer = bench.call(function), theirs.get(key)
        if peer and peer.output != str(ours.output):
            raise RuntimeError(f"{job}: we find {ours.output}, and quanteda {peer.output}")
        bench.row(job, INPUT, "API", ours, peer, "quanteda", target)

    def load():
        lines = path.read_text("utf-8").splitlines()
        corpus = ngs.load([ngs.text(line, f"text{n}") for n, line in enumerate(lines)], OPTIONS)
        dictionary_ranks(corpus.index(1).vocabulary, OPTIONS)  # as the first table of words would
        return corpus

    compare(
        "Read and tokenise; we also index, and sort the vocabulary",
        "load",
        lambda: load().stream().word_count,
        "",
    )
    corpus = load()

    def collocates(node):
        table = ngs.collocates(corpus, node, stop_list=[node], sort="together")
        return table[0].together

    for node in NODES:
        job = f"Collocates of “{node}”, 5 on each side"
        compare(job, f"near {node}", lambda n=node: collocates(n))

    def lines(phrase):
        forget(corpus)
        return len(ngs.concordance_lines(corpus, phrase))  # which writes out the first screen

    for phrase in PHRASES:
        compare(f"Concordance of `{phrase}`, first screen", phrase, lambda p=phrase: lines(p))

    def ngrams(order):
        uncounted = Corpus(corpus.stream())
        return ngs.ngrams(uncounted, order, dispersion=False, top=SCREEN)[0].count

    for order in ORDERS:
        compare(
            f"Count all {order}-grams, list the top", f"{order}-grams", lambda n=order: ngrams(n)
        )


def forget(corpus):
    """Or a pattern would be matched against the vocabulary only once."""
    for owner in corpus.stream(), corpus.stream().vocabulary:
        vars(owner).pop("_memo", None)


def ten_million(bench):
    """Real text that does not repeat: novels in two languages, and a dictionary."""
    corpora = bench.shared / "corpora"
    novels = (sorted((corpora / name).rglob("*/*.txt")) for name in ("novelists", "polish"))
    texts = (
        path.read_text("utf-8").lower()
        for path in chain(*novels, [bench.austen, bench.gcide_train])
    )
    words = chain.from_iterable(re.findall(r"[^\W_]+", text) for text in texts)
    documents = [list(islice(words, DOCUMENT)) for _ in range(TOKENS // DOCUMENT)]
    if len(documents[-1]) < DOCUMENT:
        raise RuntimeError("The shared corpora have too few words")
    return "".join(" ".join(document) + "\n" for document in documents)


def peer_timings(bench, path):
    """By the job's key, with its answer as the output."""
    script = Path(__file__).with_name("quanteda.R")
    lists = (",".join(map(str, each)) for each in (PHRASES, NODES, ORDERS))
    printed = bench.command("Rscript", script, path, *lists, repeats=1).output
    rows = (line.split("\t") for line in printed.splitlines())
    return {key: Timing(float(seconds), output=answer) for key, seconds, answer in rows}
