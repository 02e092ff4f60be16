"""Correction, ranking, generation, the Shannon game and the reranker."""

from collections import Counter
from functools import partial

import ngramstudio
from benchmarks.accuracy.correction import simulated_lists, spoil, symspell, uniform
from benchmarks.window import Window
from ngramstudio.analysis.uses.confusions import learn_from_corpus
from ngramstudio.analysis.uses.correction import correct
from ngramstudio.analysis.uses.generation import Sampling, generate
from ngramstudio.analysis.uses.nbest import learn_from_lists, rescore
from ngramstudio.project.settings.uses import CorrectionSettings, GenerationSettings

SENTENCE = "In fifteen minuets she had a letter form her sistre."


def run(bench):
    _library(bench)
    for job, *arguments in (
        ("Correct a sentence", "correct", SENTENCE),
        ("Rank a template", "rank", "{high|large} winds tonight"),
        ("Generate at three orders", "generate"),
        ("Shannon game, 2,000 tokens", "shannon", bench.persuasion),
    ):
        ours = bench.command("ngramstudio", *arguments, "--train", bench.austen)
        bench.row(f"{job}, with training", "Austen", "command", ours)
    _window(bench)


def _library(bench):
    model = ngramstudio.train(ngramstudio.load(bench.austen))
    known, text = Counter(bench.austen.read_text().lower().split()), bench.persuasion.read_text()
    typed = spoil(text, known, uniform, real=False)
    ours = bench.call(lambda: correct(model, typed))
    peer = bench.call(lambda: symspell(known)(typed))
    bench.row("Correct a novel", "Persuasion", "API", ours, peer, "symspellpy (no context)", "2×")
    lists = simulated_lists(model, text.lower().split()[:10_000])
    for job, work in (
        ("Generate 1,000 words", lambda: generate(model, sampling=Sampling(1000))),
        ("Rescore 10,000 hypotheses", lambda: rescore(model, lists).winners()),
        ("Reranker from 10,000 hypotheses", lambda: learn_from_lists(model, lists)),
        ("Reranker from the corpus", lambda: learn_from_corpus(model)),
    ):
        bench.row(job, "Austen", "API", bench.call(work))


def _window(bench):
    window = Window()
    window.open(bench.austen)
    window.time(lambda: window.window.show_workspace("Try"))
    change = window.session.change
    keys = (partial(change, CorrectionSettings, text=SENTENCE[:n]) for n in range(1, len(SENTENCE)))
    bench.row("Keystroke to correction (95%)", "Austen", "window", window.percentile(keys))
    seeds = (partial(change, GenerationSettings, seed=seed) for seed in range(1, 21))
    bench.row("Draw again (95%)", "Austen", "window", window.percentile(seeds))
    window.close()
