"""Words and sentences against treebanks, for docs/tokens.md: python -m benchmarks.accuracy.tokens

Each treebank's raw text is joined into paragraphs: its own, or else ten sentences at a time.
A word is right if it starts and ends where a gold token with a letter or digit does. A contraction
is one gold token, as it is written. Paragraph ends do not count as sentence ends.
"""

import gzip
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

import ngramstudio
from benchmarks.inputs import SHARED
from ngramstudio.corpus import Stream, TextOptions

TREEBANKS = sorted((SHARED / "corpora/treebanks").glob("*-test.conllu.gz"))
PARAGRAPH = 10  # sentences


class Sentence(NamedTuple):
    text: str
    tokens: list[str]
    opens_paragraph: bool


def sentences(path: Path) -> Iterator[Sentence]:
    blocks = gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")
    has_paragraphs = sum("# newpar" in block for block in blocks) > len(blocks) / PARAGRAPH
    for number, block in enumerate(blocks):
        tokens, covered = [], 0
        for first, last, form in re.findall(r"^(\d+)(?:-(\d+))?\t([^\t]*)", block, re.MULTILINE):
            if int(first) > covered:
                tokens.append(form)
                covered = int(last or 0)
        opens = "# newpar" in block if has_paragraphs else number % PARAGRAPH == 0
        yield Sentence(re.search(r"^# text = (.*)", block, re.MULTILINE)[1], tokens, opens)


def is_wordy(text: str) -> bool:
    return any(map(str.isalnum, text))


def f1(found: set, gold: set) -> float:
    return 200 * len(found & gold) / (len(found) + len(gold))


def scores(path: Path, options: TextOptions) -> tuple[float, float]:
    """F1 of words and of sentence ends. An end is known by the first letter or digit after it."""
    text, words, openings, paragraphs = b"", set(), [], []
    for sentence in sentences(path):
        between = b"" if path.name.startswith("zh") else b" "
        text += b"\n\n" if sentence.opens_paragraph else between
        at = len(text)
        (paragraphs if sentence.opens_paragraph else openings).append(at)
        text += sentence.text.encode()
        for token in sentence.tokens:
            start = text.index(token.encode(), at)
            at = start + len(token.encode())
            if is_wordy(token):
                words.add((start, at))

    stream = Stream.from_documents([ngramstudio.Document("Treebank", text)], options)
    tokens = stream.tokens
    wordy = np.flatnonzero(np.array(list(map(is_wordy, tokens.forms)))[tokens.ids])
    found = set(zip(tokens.starts[wordy].tolist(), tokens.ends(wordy).tolist(), strict=True))
    starts = sorted(start for start, _ in words)
    firsts = [tokens.starts[a] for a, b in pairwise(tokens.sentence_bounds) if a < b]

    def ends(places: list[int]) -> set[int]:
        return set(np.searchsorted(starts, places)) - set(np.searchsorted(starts, paragraphs))

    return f1(found, words), f1(ends(firsts), ends(openings))


if __name__ == "__main__":
    print("| Treebank | Words | Sentences |\n| --- | --- | --- |")
    for path in TREEBANKS:
        words, ends = scores(path, TextOptions())
        print(f"| {path.name.split('-')[0]} | {words:.2f} | {ends:.2f} |")
