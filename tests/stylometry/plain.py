"""Made-up authors, and stylo's definitions written out slowly."""

from collections import Counter

import numpy as np

from ngramstudio.reading import Document

WORDS = ["he", "she", *(a + b + c for a in "bdklmn" for b in "aeiou" for c in "prst")]


def text(author, seed, length):
    habits = np.random.default_rng(author).lognormal(0, 0.5, len(WORDS))
    chances = habits / np.arange(1, len(WORDS) + 1) ** 1.3
    drawn = np.random.default_rng([author, seed]).choice(WORDS, length, p=chances / chances.sum())
    return " ".join(drawn)


def written(author, seed, length=700, group=None):
    group = group or f"a{author}"
    return Document.from_text(f"{group}/{seed}.txt", text(author, seed, length), group=group)


KNOWN = [written(author, seed, 600 + 90 * seed) for author in range(4) for seed in range(3)]
DOCUMENTS = [*KNOWN, written(2, 9, group="questioned")]


def word_list(documents, words, culling=0, without=(), skip=0):
    counts = [Counter(document.text.split()) for document in documents]
    totals = sum(counts, Counter())
    ranked = sorted(totals, key=lambda word: (-totals[word], word))
    kept = [w for w in ranked if 100 * sum(w in c for c in counts) / len(counts) >= culling]
    return [word for word in kept if word not in without][skip : skip + words]


def frequencies(documents, words):
    texts = [document.text.split() for document in documents]
    return np.array([[100 * text.count(word) / len(text) for word in words] for text in texts])


def z_scores(documents, words):
    table = frequencies(documents, words)
    return (table - table.mean(0)) / table.std(0, ddof=1)


def distance(measure, a, b):
    n = len(a)
    if measure == "burrows":
        return sum(abs(a - b)) / n
    if measure == "eder":
        return sum(abs(a[k] - b[k]) * (1 + n - k) / n for k in range(n))
    if measure == "argamon":
        return sum((a - b) ** 2) ** 0.5 / n
    return 1 - a @ b / (a @ a * (b @ b)) ** 0.5


def ward_clusters(matrix):
    """R's hclust with "ward.D": the Lance-Williams update on the distances as they are."""
    far = {
        frozenset((frozenset([i]), frozenset([j]))): matrix[i][j]
        for i in range(len(matrix))
        for j in range(i)
    }
    open_, found = {frozenset([i]) for i in range(len(matrix))}, {}
    while len(open_) > 1:
        a, b = pair = min((pair for pair in far if pair <= open_), key=far.get)
        open_ -= pair
        for c in open_:
            both = sum((len(x) + len(c)) * far[frozenset((x, c))] for x in pair)
            far[frozenset((a | b, c))] = (both - len(c) * far[pair]) / len(a | b | c)
        open_.add(a | b)
        found[a | b] = far[pair]
    return found
