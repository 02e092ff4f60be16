"""How often a trend's 95% intervals hold the true rate, beside intervals that ignore clustering.

Run it with `python -m benchmarks.accuracy.trends`.
"""

import numpy as np
from scipy.special import gammaincinv

import ngramstudio
from benchmarks.inputs import SHARED
from ngramstudio.analysis.exploration.dispersion import document_counts
from ngramstudio.analysis.metadata import document_words
from ngramstudio.analysis.trends.intervals import rate_intervals

# Each document's rate is its bin's, times a factor whose mean is 1.
CLUSTERINGS = {
    "none": lambda random, size: np.ones(size),
    "gamma": lambda random, size: random.gamma(0.5, 2, size),
    "log-normal": lambda random, size: random.lognormal(-0.5, 1, size),
    "all in a tenth of the documents": lambda random, size: 10.0 * (random.random(size) < 0.1),
}
DESIGNS = (30, 1), (20, 3), (4, 10), (5, 100), (2, 5)  # bins, and documents in each


def covered(hits, words, cells, rates):
    """The share of our intervals, and of exact Poisson ones, that hold these rates."""
    low, high, _ = rate_intervals(hits, words, cells)
    total, expected = np.bincount(cells, hits), rates * np.bincount(cells, words)
    above = (total == 0) | (gammaincinv(total, 0.025) <= expected)
    poisson = above & (expected <= gammaincinv(total + 1, 0.975))
    return ((low <= rates) & (rates <= high)).mean(), poisson.mean()


def simulated_coverage(clustering, bins, documents, runs=400):
    """The rate grows sixfold around 3,000 per million. Documents have about 2,000 words."""
    random, cells = np.random.default_rng(1), np.repeat(np.arange(bins), documents)
    rates, shares = 0.003 * np.geomspace(0.4, 2.5, bins), []
    for _ in range(runs):
        words = random.lognormal(7.5, 0.7, len(cells)).round()
        hits = random.poisson(rates[cells] * words * CLUSTERINGS[clustering](random, len(cells)))
        shares.append(covered(hits, words, cells, rates))
    return np.mean(shares, axis=0)


def resampled_coverage(matrix, words, bins, documents):
    """Bins are drawn from real documents, so each word's true rate is that of them all."""
    random, cells = np.random.default_rng(1), np.repeat(np.arange(bins), documents)
    shares = []
    for hits in matrix:
        drawn = random.integers(0, len(words), len(cells))
        shares.append(covered(hits[drawn], words[drawn], cells, hits.sum() / words.sum()))
    return np.mean(shares, axis=0)


def main():
    print("| Clustering |", " | ".join(f"{b} bins of {d}" for b, d in DESIGNS), "|")
    print("| --- " * (len(DESIGNS) + 1) + "|")
    for clustering in CLUSTERINGS:
        _print_row(clustering, (simulated_coverage(clustering, *design) for design in DESIGNS))
    for name in "federalist", "novelists":
        index = ngramstudio.load(SHARED / "corpora" / name / "known").index(1)
        matrix = document_counts(index, 1)[np.argsort(-index.counts[1])[2:1002]].toarray()
        words = document_words(index.stream)
        shares = (resampled_coverage(matrix, words, *design) for design in DESIGNS)
        _print_row(f"real: the 1,000 commonest words of `{name}`", shares)


def _print_row(name, shares):
    print(f"| {name} |", " | ".join(f"{ours:.0%} ({plain:.0%})" for ours, plain in shares), "|")


if __name__ == "__main__":
    main()
