"""The model that parses as it reads."""

import ngramstudio as ngs
from benchmarks.accuracy.syntax import OPTIONS, TEST, TRAIN, treebank
from benchmarks.window import Window
from ngramstudio.models import make_estimator

DATA = "English Web Treebank"
TYPED = (
    "The computer which I had just put into the machine room on the fifth floor didn't start, so we"
)


def run(bench):
    corpus = treebank()
    fit = bench.call(lambda: ngs.train(corpus, "syntactic"), repeats=1)
    bench.row("Fit `syntactic`", DATA, "API", fit)
    test = ngs.load(TEST, OPTIONS).stream()
    scoring = bench.call(lambda: fit.output.score(test))
    tokens = scoring.output.tokens
    bench.row(
        f"Score {tokens:,} tokens with it", DATA, "API", scoring, target=f"{tokens / 25_000:.2f} s"
    )

    window = Window()
    window.open(TRAIN, OPTIONS)
    work = window.session.work.with_estimator(make_estimator("syntactic"))
    window.time(lambda: window.session.set_work(work))
    keystroke = window.typing(TYPED)
    bench.row(
        "Keystroke with its parses, 95th percentile", DATA, "window", keystroke, target="50 ms"
    )
    window.close()
