"""The tables of docs/syntax.md: python -m benchmarks.accuracy.syntax [TAGGER]

With a spaCy model's name or folder, it also trains on the treebank's raw text, as that tags it.
"""

import gzip
import re
import sys

import numpy as np

import ngramstudio as ngs
from benchmarks.inputs import SHARED

TRAIN, DEV, TEST = (
    SHARED / f"corpora/treebanks/en_ewt-ud-{part}.conllu.gz" for part in ("train", "dev", "test")
)
OPTIONS, LIMIT = ngs.TextOptions(punctuation=True), ngs.VocabularyLimit(2)
ESTIMATORS = "modified-kneser-ney", "tags", "syntactic"
# Model-written. The last word shows that the first reading was wrong; a cue at the | prevents that.
GARDEN_PATHS = {
    ",": [
        "when the man left | the small room was",
        "after the kids ate | the good food was",
        "while the people watched | the new show was",
        "when my friend called | the local office was",
        "before the president visited | the old city was",
        "as the woman read | the long letter was",
        "if the company pays | the new staff will",
        "when the dog followed | the little cat was",
        "after the team won | the big game was",
        "while my wife drove | the new car was",
        "when the army attacked | the small town was",
        "after we moved | the old house was",
    ],
    "who was": [
        "the woman | sent the long letter was",
        "the man | told the whole story was",
        "the people | paid the full price were",
        "the company | offered the new contract was",
        "the student | asked the first question was",
        "the customer | sold the new car was",
        "the girl | brought the good food was",
        "the dog | left in the small room was",
    ],
}


def treebank() -> ngs.Corpus:
    """The English Web Treebank, with its dev file to fit weights on."""
    return ngs.load(TRAIN, OPTIONS, limit=LIMIT, valid=DEV)


def raw(path) -> ngs.Document:
    """A treebank's sentences as they were written, one on each line."""
    lines = re.findall(r"^# text = (.*)", gzip.decompress(path.read_bytes()).decode(), re.M)
    return ngs.text("\n".join(lines), path.name)


def perplexities(title: str, corpus: ngs.Corpus, test) -> list[ngs.Model]:
    """Prints a row, and returns its models."""
    models = [ngs.train(corpus, name) for name in ESTIMATORS]
    found = [ngs.score(model, test).perplexity for model in models]
    cells = (f"{value:.1f} ({value / found[0] - 1:+.1%})" for value in found)
    print(f"| {title} | {' | '.join(cells)} |")
    return models


def extra_bits(model: ngs.Model, text: str, cue: str) -> float:
    """How much more surprising the last word is without the cue."""
    without, cued = (ngs.explain(model, text.replace("|", each)).probability for each in ("", cue))
    return float(np.log2(cued / without))


def main(tagger: str = "") -> None:
    """Prints both tables."""
    print(f"| Trained on | {' | '.join(ESTIMATORS)} |")
    models = perplexities("The treebank", treebank(), TEST)
    if tagger:
        options = ngs.TextOptions(boundaries="lines", punctuation=True, tagger=tagger)
        corpus = ngs.load(raw(TRAIN), options, limit=LIMIT, valid=raw(DEV))
        perplexities("Its raw text, with a tagger", corpus, raw(TEST))
    print(f"\n| Cue | {' | '.join(ESTIMATORS)} |")
    for cue, texts in GARDEN_PATHS.items():
        bits = np.array([[extra_bits(model, text, cue) for text in texts] for model in models])
        cells = (f"{row.mean():+.2f} bits, over 0.05 in {np.sum(row > 0.05)}" for row in bits)
        print(f"| {cue} ({len(texts)} sentences) | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
