"""Splitting chunks into words or characters. ICU sees each distinct chunk once."""

from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np

from ngramstudio.base.arrays import Ints, offsets, tally
from ngramstudio.base.parallel import kernel, parallel_map, spans
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.spans import Spans, number
from ngramstudio.corpus.vocabulary import BATCH
from ngramstudio.corpus.word_rules import WordRules

# What ICU is shown instead, in as many bytes: Gutenberg's _italics_ separate words, and accents
# typed as apostrophes join them.
_STAND_INS = {b"_": b" ", b"`": b"'", "´".encode(): "·".encode()}
_LEADS_TWO_BYTES, _LEADS_THREE_BYTES = 0xC0, 0xE0  # in UTF-8


def into_words(chunks: Spans, rules: WordRules, progress: Progress) -> Spans:
    """Replace each chunk by its words and marks."""
    from icu4py.breakers import WordBreaker

    shown = chunks.lexicon
    for written, stand_in in _STAND_INS.items():
        shown = shown.replace(written, stand_in)
    bounds = rules.amend(chunks.lexicon, _bounds(WordBreaker, shown, progress))
    starts, sizes = bounds[:-1], np.diff(bounds)
    visible = np.frombuffer(shown, np.uint8)[starts] > 32
    return _expand(chunks, number(chunks.lexicon, starts[visible], sizes[visible]))


def into_characters(text: bytes, chunks: Spans, progress: Progress) -> Spans:
    """Replace each chunk by its characters, and a space for the white space that follows it."""
    from icu4py.breakers import CharacterBreaker

    bounds = _bounds(CharacterBreaker, chunks.lexicon, progress)
    starts, sizes = bounds[:-1], np.diff(bounds)
    characters = _expand(chunks, number(chunks.lexicon.replace(b"\n", b" "), starts, sizes))
    return characters if text.isascii() else _with_wide_spaces(text, characters)


def _bounds(breaker: Any, text: bytes, progress: Progress) -> Ints:
    """The byte offset of each piece that ICU finds, and of the end."""
    segments = chain(breaker(text.decode(), "en"))  # a bare breaker restarts on each iter()
    ends = [np.zeros(1, np.int64)]
    while batch := list(islice(segments, BATCH)):
        progress.report("Splitting words", ends[-1][-1] / len(text))
        marks = np.flatnonzero(np.frombuffer("\0".join([*batch, ""]).encode(), np.uint8) == 0)
        ends.append(ends[-1][-1] + marks - np.arange(len(marks)))
    return np.concatenate(ends)


def _with_wide_spaces(text: bytes, characters: Spans) -> Spans:
    """Spaces of two and of three bytes get ids of their own, so that their ends are known."""
    forms = characters.strings()
    if not forms:
        return characters
    spaces = np.flatnonzero(characters.ids[:-1] == forms.index(" "))
    if characters.starts[-1] < len(text):
        spaces = np.r_[spaces, len(characters.ids) - 1]
    leads = np.frombuffer(text, np.uint8)[characters.starts[spaces]]
    wide = leads >= _LEADS_TWO_BYTES
    if not wide.any():
        return characters
    characters.ids[spaces[wide]] = len(forms) + (leads[wide] >= _LEADS_THREE_BYTES)
    return replace(
        characters, lexicon=characters.lexicon + b" \n \n", sizes=np.r_[characters.sizes, 2, 3]
    )


def _expand(chunks: Spans, pieces: Spans) -> Spans:
    bounds = offsets(chunks.sizes + 1)  # of each chunk in its lexicon
    first = np.searchsorted(pieces.starts, bounds)
    sizes, parts = np.diff(first), [slice(*span) for span in spans(len(chunks.ids))]
    totals = parallel_map(lambda part: tally(chunks.ids[part], len(sizes)) @ sizes, parts)
    at = offsets(np.array(totals))
    ids, starts = np.empty(at[-1], np.int32), np.empty(at[-1], np.uint32)
    # Side by side, so that a chunk costs one cache miss and its pieces another.
    table = np.c_[first, bounds].astype(np.uint32), np.c_[pieces.ids.view(np.uint32), pieces.starts]

    def copy(k: int) -> None:
        part, rest = parts[k], slice(at[k], None)
        _copy_pieces(chunks.ids[part], chunks.starts[part], *table, ids[rest], starts[rest])

    parallel_map(copy, range(len(parts)))
    return Spans(ids, starts, pieces.lexicon, pieces.sizes)


@kernel
def _copy_pieces(
    chunk_ids: Ints, chunk_starts: Ints, chunks: Ints, pieces: Ints, ids: Ints, starts: Ints
) -> None:
    """A row of `chunks` is its first piece and its start; one of `pieces`, its id and its start."""
    at = 0
    for i in range(len(chunk_ids)):
        chunk = chunk_ids[i]
        for piece in range(chunks[chunk, 0], chunks[chunk + 1, 0]):
            ids[at] = pieces[piece, 0]
            starts[at] = chunk_starts[i] + pieces[piece, 1] - chunks[chunk, 1]
            at += 1
