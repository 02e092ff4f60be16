"""Merging, comparing and pruning to a size."""

import ngramstudio
from ngramstudio.corpus import TextOptions

INPUT = "gcide + Austen, order 5"


def run(bench):
    large, small = (
        ngramstudio.train(ngramstudio.load(path, TextOptions("whitespace")), order=5)
        for path in (bench.gcide_train, bench.austen)
    )
    pair = [large, small]
    jobs = {
        "Fit the weights of two models": lambda: ngramstudio.fit_weights(pair, bench.persuasion),
        "Merge two models": lambda: ngramstudio.merge(pair),
        "Compare two models": lambda: ngramstudio.compare_models(*pair).contexts(),
    }
    for job, work in jobs.items():
        bench.row(job, INPUT, "API", bench.call(work, repeats=1))
    pruning = bench.call(lambda: ngramstudio.pruned(large, size=10**6), repeats=1)
    bench.row("Prune to a million n-grams", "gcide, order 5", "API", pruning)
