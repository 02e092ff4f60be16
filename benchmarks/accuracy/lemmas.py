"""Lemmas of raw text, for docs/annotation.md: python -m benchmarks.accuracy.lemmas

A lemma is right if it is the treebank's, whatever its case. Punctuation, numbers, symbols and
foreign words are left out, and so are the words that we cut otherwise than the treebank.
"""

import gzip
import re
from pathlib import Path

import numpy as np

import ngramstudio
from benchmarks.accuracy.tokens import TREEBANKS
from ngramstudio.corpus import TextOptions, Tokens
from ngramstudio.corpus.languages import LEMMATISED

LEFT_OUT = "PUNCT", "NUM", "SYM", "X"


def accuracy(path: Path, language: str) -> tuple[float, float]:
    """The share of right lemmas, and the share of the treebank's words that were judged."""
    text, gold, words = b"", {}, 0
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        at, covered = len(text), 0
        text += re.search(r"^# text = (.*)", block, re.MULTILINE)[1].encode() + b"\n\n"
        rows = re.findall(r"^(\d+)(?:-(\d+))?\t(.*?)\t(.*?)\t(.*?)\t", block, re.MULTILINE)
        for first, last, form, lemma, pos in rows:
            counts = not last and pos not in LEFT_OUT
            words += counts
            if int(first) > covered:
                start = text.index(form.encode(), at)
                at, covered = start + len(form.encode()), int(last or 0)
                if counts:
                    gold[start, at] = lemma
    tokens = Tokens.tokenise([ngramstudio.Document("Text", text)], TextOptions(language=language))
    spans = zip(tokens.starts.tolist(), tokens.ends(np.arange(len(tokens))).tolist(), strict=True)
    labels, ids = tokens.layer("lemma")
    right = [
        labels[id_].lower() == gold[span].lower()
        for span, id_ in zip(spans, ids.tolist(), strict=True)
        if span in gold
    ]
    return 100 * np.mean(right), 100 * len(right) / words


if __name__ == "__main__":
    print("| Treebank | Lemmas right | Words judged |\n| --- | --- | --- |")
    for path in TREEBANKS:
        if (language := path.name[:2]) in LEMMATISED:
            right, judged = accuracy(path, language)
            print(f"| {path.name.split('-')[0]} | {right:.1f} | {judged:.1f} |")
