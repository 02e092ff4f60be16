"""What each component adds to a 5-gram model, on the Penn Treebank and on Jane Austen.

    python -m benchmarks.accuracy.mixtures [--test] [--tagger en_core_web_sm]

Without --test, only text that the defaults were chosen on is scored: half of the treebank's
validation set (weights are fitted on the other half), and the last 15% of austen.txt.
With --tagger, spaCy parses the treebank's training text, and only `mixture` is scored.
"""

import argparse

import numpy as np
import treebank

import ngramstudio
from benchmarks.inputs import Inputs
from ngramstudio.corpus import Stream, TextOptions
from ngramstudio.counts import Corpus
from ngramstudio.models.beyond.estimators import FAMILIES

ORDER = 5


def penn(test: bool, tagger: str = "") -> tuple[Corpus, Stream]:
    train, valid = (ngramstudio.text(treebank.penn[name]) for name in ("train", "valid"))
    corpus = ngramstudio.load(train, TextOptions("whitespace", tagger=tagger), valid=valid)
    if test:
        return corpus, Stream.from_text(treebank.penn["test"], corpus.stream().options)
    fitted = np.arange(corpus.valid.segment_count) // 200 % 2 == 0
    halves = corpus.valid.take_segments(fitted), corpus.valid.take_segments(~fitted)
    return Corpus(corpus.stream(), halves[0]), halves[1]


def austen(test: bool) -> tuple[Corpus, Stream]:
    corpus = ngramstudio.load(Inputs.austen)
    stream = corpus.stream()
    if test:
        return corpus, Stream.from_documents(
            ngramstudio.documents(Inputs.persuasion), stream.options
        )
    kept = np.arange(stream.segment_count) < 0.85 * stream.segment_count
    return Corpus(stream.take_segments(kept).limited()), stream.take_segments(~kept)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true", help="score the test set and Persuasion")
    parser.add_argument("--tagger", default="", help="a spaCy model's name or folder")
    arguments = parser.parse_args()
    test = arguments.test
    if arguments.tagger:
        corpus, text = penn(test, arguments.tagger)
        model = ngramstudio.train(corpus, "mixture", ORDER)
        print(f"{model.score(text).perplexity_known:.1f}", *model.notes, sep="\n")
        return
    splits = penn(test), austen(test)

    def cells(name: str, **settings: str) -> str:
        models = ((ngramstudio.train(c, name, ORDER, **settings), text) for c, text in splits)
        return " | ".join(f"{model.score(text).perplexity_known:.1f}" for model, text in models)

    print("| Model | Treebank | Austen | Treebank, all but it | Austen, all but it |")
    print("| --- " * 5 + "|")
    for name in "modified-kneser-ney", "structural-zeros":
        print(f"| `{name}` | {cells(name)} | | |")
    for name in FAMILIES:
        others = ",".join(other for other in FAMILIES if other != name)
        print(f"| `{name}` | {cells(name)} | {cells('mixture', components=others)} |", flush=True)
    for name, key, value in ("classes", "memory", "yes"), ("mixture", "buckets", "no"):
        print(f"| `{name}`, `{key}={value}` | {cells(name, **{key: value})} | | |")
    print(f"| `mixture` | {cells('mixture')} | | |")


if __name__ == "__main__":
    main()
