"""Mixtures, and the tables of triggers, topics, classes and structural zeros."""

from functools import partial

import treebank

import ngramstudio
from benchmarks.window import Window
from ngramstudio.models.beyond.estimators import FAMILIES

TYPED = "she had been in the room for some time, and was not at all sorry to see him. It was a very"


def run(bench):
    train, valid, test = (bench.folder / f"ptb.{name}.txt" for name in ("train", "valid", "test"))
    for path in train, valid, test:
        path.write_text(treebank.penn[path.suffixes[0][1:]], "utf-8")
    job = "perplexity", test, "--train", train, "--valid", valid, "--tokens", "whitespace"
    for name in "mixture", *FAMILIES, "structural-zeros":
        ours = bench.command("ngramstudio", *job, "--order", 5, "--estimator", name, repeats=2)
        target = "60 s" * (name == "mixture")
        bench.row(
            f"Fit and score `{name}`, order 5", "Penn Treebank", "command", ours, target=target
        )
    job = "perplexity", bench.gcide_test, "--train", bench.gcide_train, "--tokens", "whitespace"
    ours = bench.command("ngramstudio", *job, "--order", 5, "--estimator", "mixture", repeats=1)
    name = f"Fit and score `mixture`, order 5 ({ours.cpu:.0f} s of CPU)"
    bench.row(name, "gcide", "command", ours, target="45 s of CPU, 2 GB")
    for name in "triggers", "topics", "classes", "zeros":
        bench.row(
            f"List {name}", "Austen", "command", bench.command("ngramstudio", name, bench.austen)
        )

    corpus = ngramstudio.load(bench.austen)
    fit = bench.call(lambda: ngramstudio.train(corpus, "mixture"), repeats=1)
    bench.row("Fit `mixture`, order 3", "Austen", "API", fit)
    history = bench.persuasion.read_text("utf-8").lower().split()[:1000]
    forecast = bench.call(lambda: fit.output.forecast(history).probabilities)
    bench.row("Mixture forecast after 1,000 words", "Austen", "API", forecast)

    window = Window()
    window.open(bench.austen)
    opening = window.time(lambda: window.window.show_workspace("Mixtures"))
    bench.row("Open the Mixtures workspace", "Austen", "window", opening)
    fitting = window.time(window.find("Fit the best mixture").click)
    bench.row("Fit the best mixture", "Austen", "window", fitting)
    keys = (partial(window.session.select, text=TYPED[:k]) for k in range(1, len(TYPED)))
    bench.row(
        "Keystroke with a mixture, 95th percentile", "Austen", "window", window.percentile(keys)
    )
    window.close()
