"""Where pieces stand in a line that their model has normalised, as by lower-casing it."""

import codecs
import unicodedata
from functools import cache
from itertools import accumulate, pairwise

import numpy as np

from ngramstudio.base.arrays import Ints
from ngramstudio.corpus.subwords.model import UNKNOWN


def aligned(line: str, surfaces: list[bytes]) -> Ints:
    """Per piece, how many bytes other than ASCII spaces stand before it in the line.

    Without case and accents the two spellings hardly differ, and edit distance settles the rest.
    """
    from rapidfuzz.distance import Levenshtein

    decode = codecs.getincrementaldecoder("utf-8")("replace").decode
    pieces = ["".join(map(_folded, decode(surface))) for surface in surfaces]
    spelt, letters = "".join(pieces), list(map(_folded, line))
    if UNKNOWN in spelt:
        ways = _with_unknowns(letters, {*spelt, " "})
        letters = min(ways, key=lambda way: abs(way.count(UNKNOWN) - spelt.count(UNKNOWN)))
    written = "".join(letters)
    places = np.full(len(spelt) + 1, len(written))
    for run in Levenshtein.opcodes(spelt, written, score_hint=8):
        steps = np.arange(run.src_end - run.src_start)
        places[run.src_start : run.src_end] = np.minimum(run.dest_start + steps, run.dest_end)
    starts = places[[0, *accumulate(map(len, pieces[:-1]))]]
    starts[0] = 0
    characters = np.searchsorted(list(accumulate(map(len, letters))), starts, "right")
    sizes = (len(character.encode()) if character > " " else 0 for character in line)
    return np.array([0, *accumulate(sizes)])[characters]


def _with_unknowns(letters: list[str], spelt: set[str]) -> tuple[list[str], list[str]]:
    """With UNKNOWN for each run of letters that no piece spells, and with one for each letter."""
    singly = [letter if spelt.issuperset(letter) else UNKNOWN for letter in letters]
    pairs = pairwise(["", *singly])
    return ["" if before == letter == UNKNOWN else letter for before, letter in pairs], singly


@cache
def _folded(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(" " if c.isspace() else c for c in parts if not unicodedata.combining(c))
