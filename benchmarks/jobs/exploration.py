"""Concordances, collocates, keyness, dispersion and the overview, beside nltk."""

import nltk
from nltk.collocations import BigramCollocationFinder
from nltk.metrics import BigramAssocMeasures

import ngramstudio
from benchmarks.jobs.quanteda import forget
from benchmarks.window import Window
from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration import collocates
from ngramstudio.analysis.exploration.dispersion import Spread
from ngramstudio.analysis.exploration.keyness import Keyness, split_groups
from ngramstudio.analysis.exploration.overview import Overview
from ngramstudio.analysis.exploration.sorting import arranged
from ngramstudio.corpus import TextOptions
from ngramstudio.counts import NgramIndex

SCREEN = 50
PHRASES = ("the", "of the", "a", "as well as", "one who", "zebra", "of or pertaining to the")
PATTERNS = ("as * as", "* of *", "un*", "*ness", "not *{0,5} but", "/colou?rs?/")
OPTIONS = TextOptions("whitespace")


def run(bench):
    against_nltk(bench)
    in_the_window(bench)
    corpus = ngramstudio.load(bench.novels)
    index, sides = corpus.index(3), split_groups(corpus, ["conrad"])
    for order in 1, 3:
        counts = [side.index(order) for side in sides]
        ours = bench.call(lambda c=counts, n=order: Keyness.of(*c, n)[:SCREEN].rows())
        bench.row(f"Keyness of {order}-grams, one author against the rest", "novels", "API", ours)
    spread = bench.call(lambda: Spread.of(index, 3).dp)
    bench.row("Range and DP of all 3-grams", "novels", "API", spread)
    bench.row("Overview", "novels", "API", bench.call(lambda: Overview.of(index).figures()))
    for name, *words in (
        ("concordance", "as * as", bench.novels),
        ("collocates", "sea", bench.novels),
        ("dispersion", "sea", bench.novels),
        ("keyness", bench.novels, "--group", "conrad"),
        ("overview", bench.novels),
    ):
        bench.row(
            name.capitalize(), "novels", "command", bench.command("ngramstudio", name, *words)
        )


def against_nltk(bench):
    """Both start from tokens. The searches use a built index; nltk formats all of its lines."""
    corpus = ngramstudio.load(bench.gcide_train, OPTIONS)
    index, tokens = corpus.index(1), bench.gcide_train.read_text("utf-8").split()
    ours = bench.call(lambda: NgramIndex.build(corpus.stream(), 1))
    peer = bench.call(lambda: nltk.ConcordanceIndex(tokens), repeats=1)
    bench.row("Index the tokens for a concordance", "gcide", "API", ours, peer, "nltk")
    peer_index = peer.output

    def first_screen(text):
        def search():
            forget(corpus)
            return Concordance.search(index, text)[:SCREEN].lines()

        return bench.call(search, repeats=9)

    def peer_screen(text):
        return bench.call(lambda: peer_index.find_concordance(text.split())[:SCREEN], repeats=1)

    for text in PHRASES:
        job, times = (
            f"Concordance of “{text}”, first screen",
            (first_screen(text), peer_screen(text)),
        )
        bench.row(job, "gcide", "API", *times, "nltk", "100 ms; 20×")
    for text in PATTERNS:
        bench.row(f"Concordance of `{text}`, first screen", "gcide", "API", first_screen(text))
    found, model = Concordance.search(index, "the"), ngramstudio.train(corpus)
    for keys in ("R1", "R2", "R3"), ("surprisal",):
        ours = bench.call(lambda keys=keys: arranged(found, keys, model=model))
        bench.row(f"Sort the lines of “the” by {', '.join(keys)}", "gcide", "API", ours)

    def our_collocates():
        lines = Concordance.search(index, "the")
        return collocates.Collocates.of(lines, collocates.Window(0, 4))[:SCREEN].rows()

    def peer_collocates():
        finder = BigramCollocationFinder.from_words(tokens, window_size=5)
        finder.apply_ngram_filter(lambda first, _: first != "the")
        return finder.nbest(BigramAssocMeasures.likelihood_ratio, SCREEN)

    times = bench.call(our_collocates), bench.call(peer_collocates, repeats=1)
    bench.row("Collocates of “the”, 4 to the right", "gcide", "API", *times, "nltk", "1 s; 20×")


def in_the_window(bench):
    window = Window()
    window.open(bench.gcide_train, OPTIONS)
    window.time(lambda: window.window.show_workspace("Explore"))
    window.time(lambda: window.session.wanted_panel.emit("Collocates"))

    def slowest(texts):
        return window.percentile([lambda t=t: window.session.select(text=t) for t in texts], 100)

    slowest(["of"])
    job = "Concordance and collocates of “the”, 5 on each side"
    bench.row(job, "gcide", "window", slowest(["the"]), target="1 s")
    for kind, dock in window.window.desk.docks.items():
        if kind.title == "Collocates":
            dock.close()
    job = f"Concordance, first screen, slowest of {len(PHRASES)} phrases"
    bench.row(job, "gcide", "window", slowest(PHRASES[::-1]), target="100 ms")
    window.close()
