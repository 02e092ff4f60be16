"""Comparison, curves, surprisal, classification and reports."""

from functools import partial

from nltk.lm import KneserNeyInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import ngramstudio
from benchmarks.window import Window
from ngramstudio.analysis.evaluation import Experiment, compare, recipes
from ngramstudio.project.settings.evaluation import EvaluationView, SurprisalSettings
from ngramstudio.project.sources import gather

AS_WRITTEN = "--tokens", "whitespace", "--boundaries", "none"
TABLE = "Compare all closed-form estimators at orders 1–5"


def run(bench):
    texts = "ngramstudio", "compare", "--train", bench.austen, "--test", bench.persuasion
    peer, name = bench.call(partial(_nltk, bench.austen)), "nltk.lm, fitting one trigram model"
    ours = bench.command(*texts, *AS_WRITTEN, "--order", "1-5")
    bench.row(TABLE, "Austen", "command", ours, peer, name, target="1×")
    bench.row(TABLE, "Austen", "API", bench.call(partial(_table, bench)), peer, name, target="1×")
    for job, *options in (
        ("Compare trigrams, with curves", "--curves"),
        ("Compare trigrams, with a character model", "--character-order", 6),
        ("Compare trigrams, with a report", "--report", bench.folder / "report.html"),
        ("Compare trigrams, with a token CSV", "--surprisal", bench.folder / "tokens.csv"),
    ):
        bench.row(job, "Austen", "command", bench.command(*texts, *AS_WRITTEN, *options))
    _classification(bench)
    _window(bench)


def _nltk(path):
    KneserNeyInterpolated(3).fit(*padded_everygram_pipeline(3, [path.read_text().split()]))


def _table(bench):
    corpus = ngramstudio.load(bench.austen, ngramstudio.TextOptions("whitespace", "none"))
    experiment = Experiment.of(corpus, test=ngramstudio.documents(bench.persuasion))
    return compare(experiment, recipes(orders=range(1, 6))).standings


def _classification(bench):
    passages = [
        ngramstudio.text(text[start : start + 5000], group=novel.group)
        for novel in ngramstudio.documents(bench.novels)
        for text in [novel.text]
        for start in range(0, len(text), 5000)
    ]
    bayes = make_pipeline(CountVectorizer(), MultinomialNB())
    texts, groups = [each.text for each in passages], [each.group for each in passages]
    peer = bench.call(lambda: cross_val_score(bayes, texts, groups, cv=5))
    ours = bench.call(lambda: ngramstudio.classify(passages, recipes(["laplace"], [1])))
    bench.row("Classify in 5 folds, 25 classes", "Novels", "API", ours, peer, "scikit-learn")
    ours = bench.command("ngramstudio", "classify", "--train", bench.novels, "--folds", 2)
    bench.row("Classify in 2 folds, choosing the order", "Novels", "command", ours)


def _window(bench):
    window = Window()
    window.open(bench.austen)
    ours = window.time(lambda: window.window.show_workspace("Evaluate"))
    bench.row("Open Evaluate: 12 models, curves, surprisal", "Austen", "window", ours)

    def whole():
        window.session.change(SurprisalSettings, files=gather(bench.austen))
        window.session.change(EvaluationView, source="files")

    bench.row("Colour five novels by surprisal", "Austen", "window", window.time(whole))
    view = window.find("Coloured text")
    tokens = range(0, len(view.coloured.starts), len(view.coloured.starts) // 50)
    jumps = (partial(view.scroll_to, token) for token in tokens)
    bench.row("Jump in the coloured text (95%)", "Austen", "window", window.percentile(jumps))
    clicks = (partial(view.token_clicked.emit, token) for token in tokens)
    bench.row("Click a token to its path (95%)", "Austen", "window", window.percentile(clicks))
    window.close()
