"""Slow, plain statements of the ARPA format, and small corpora, to test against."""

import gzip
import random

import numpy as np

import ngramstudio as ngs
from ngramstudio.corpus import Stream, TextOptions


def entries(path):
    """{n-gram: (log10 p, log10 weight)}"""
    data = path.read_bytes()
    text = (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode()
    found, order = {}, 0
    for fields in map(str.split, text.rpartition("\\data\\\n")[2].splitlines()):
        if fields and fields[0].startswith("\\"):
            order += 1
        elif fields and order:
            words = tuple(w.lower() if w == "<UNK>" else w for w in fields[1 : order + 1])
            found[words] = float(fields[0]), float((fields[order + 1 :] or [0])[0])
    return found


def look_up(table, words):
    if words in table:
        return table[words][0]
    return table.get(words[:-1], (0, 0))[1] + look_up(table, words[1:])


def random_text(seed, words="abcdefg", lines=40, longest=8):
    draw = random.Random(seed)
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    rows = (draw.choices(words, weights, k=draw.randint(1, longest)) for _ in range(lines))
    return "\n".join(map(" ".join, rows))


def corpus(text, boundaries="lines"):
    return ngs.load(ngs.text(text), TextOptions("whitespace", boundaries))


def log10(model, text):
    return model.score(Stream.from_text(text, model.options)).log10


def contexts(model):
    trie = model.trie
    found = (trie.words(n, node) for n in range(model.order) for node in range(trie.size(n)))
    return [words for words in found if "</s>" not in words]


def sums(model):
    return np.array([model.forecast(context).probabilities.sum() for context in contexts(model)])
