"""What filled a search, or one of its slots: the forms of a lemma, the adjectives before a noun."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.labels import layer_called
from ngramstudio.analysis.search import Filling
from ngramstudio.base.arrays import Ints, distinct, tally
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import one_place, percent, plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Pages, Table
from ngramstudio.corpus import EOS, Vocabulary
from ngramstudio.corpus.collation import dictionary_ranks
from ngramstudio.corpus.layers import TITLES, WORD, automatic_note
from ngramstudio.corpus.vocabulary import MISSING

WHOLE = 0  # the slot that stands for the whole match; the others count from 1


def _spelt(words: tuple[str, ...]) -> str:
    return " ".join(words) or "(nothing)"


class Filler(NamedTuple):
    words: Annotated[tuple[str, ...], Column("Match", format=_spelt, width=12, stretch=True)]
    hits: Annotated[int, Column("Count", "How many lines have it. Click for those lines.")]
    share: Annotated[float, Column("Share", "Of all the search's lines", percent)]
    range: Annotated[int, Column("Range", "In how many documents it is found")]
    per_million: Annotated[float, Column("Per million", "Per million words of the text", one_place)]


@dataclass(frozen=True, eq=False)
class Fillers:
    """The labels in one slot of each line."""

    vocabulary: Vocabulary
    starts: Ints  # per line: tokens if the pattern has CQL slots, and else positions
    stops: Ints
    found: Concordance
    layer: str
    in_tokens: bool

    @classmethod
    def of(cls, found: Concordance, slot: int, layer: str) -> Self:
        stream, matches, names = found.stream, found.matches, slot_names(found)
        if not 0 <= slot <= len(names):
            raise InputError(f"The search has {plural(len(names), 'slot')}, so no slot {slot}.")
        if matches:
            starts, stops = matches.span(slice(slot - 1, slot) if slot else slice(None))
        elif slot:
            starts, stops = found.starts + slot - 1, found.starts + slot
        else:
            starts, stops = found.starts, found.lasts + 1
        layer, in_tokens = (
            layer_called(layer, stream.tokens),
            bool(matches and matches.pattern.has_slots),
        )
        as_counted = layer == stream.options.layer and not in_tokens
        vocabulary = (
            stream.vocabulary if as_counted else stream.tokens.numbered(layer, stream.options)[0]
        )
        return cls(vocabulary, starts, stops, found, layer, in_tokens)

    def columns(self, rows: Ints | slice = slice(None)) -> Iterator[Ints]:
        """The id of each line's first label, then of its second, and so on, or else MISSING."""
        starts, stops = self.starts[rows], self.stops[rows]
        for step in range(int((stops - starts).max(initial=0))):
            inside = starts + step < stops
            yield np.where(inside, self._ids(np.where(inside, starts + step, 0)), MISSING)

    def spelt(self, rows: Ints) -> list[tuple[str, ...]]:
        ids = np.array([np.full(len(rows), MISSING), *self.columns(rows)]).T
        return [self.vocabulary.decode(row[row != MISSING].tolist()) for row in ids]

    def _ids(self, places: Ints) -> Ints:
        stream = self.found.stream
        if self.vocabulary is stream.vocabulary and not self.in_tokens:
            return stream.ids[places]
        mapping = stream.tokens.numbered(self.layer, stream.options)[1]
        labels = stream.tokens.layers[self.layer].ids
        if self.in_tokens:
            return mapping[labels[places]]
        own = stream.ids[places]
        return np.where(own <= EOS, own, mapping[labels[stream.origin[places]]])


def slot_names(found: Concordance) -> tuple[str, ...]:
    """The pieces of the pattern, as they were typed, or else the words that were looked for."""
    if found.matches:
        return found.matches.pattern.pieces
    if not len(found):
        return ()
    shortest = int((found.lasts - found.starts).min()) + 1
    return found.stream.vocabulary.decode(found.stream.ids[found.starts[0] :][:shortest].tolist())


def breakdown_table(
    found: Concordance,
    slot: int = WHOLE,
    layer: str = WORD,
    sort: str = "hits",
    descending: bool = True,
    progress: Progress = SILENT,
) -> Table[Filler]:
    """A row for each distinct filler. The facts name the `slots` that there are to choose from."""
    stream, fillers, names = found.stream, Fillers.of(found, slot, layer), slot_names(found)
    ranks = np.append(dictionary_ranks(fillers.vocabulary, stream.options) + 1, 0)  # MISSING first
    kinds = np.zeros(len(found), np.int64)  # numbered in the order of a dictionary
    for column in fillers.columns():
        progress.report("Breaking the search down")
        keys = kinds << 32 | ranks[column]
        kinds = distinct(keys).searchsorted(keys)
    hits = np.bincount(kinds)
    examples = np.zeros(len(hits), np.int64)
    examples[kinds] = np.arange(len(found))
    spread = tally(distinct(kinds << 32 | found.documents) >> 32, len(hits))
    values = {"words": np.arange(len(hits)), "range": spread}.get(sort, hits)
    order = np.argsort(-values if descending else values, kind="stable")

    def rows(part: slice) -> list[Filler]:
        page = order[part]
        figures = (
            hits[page],
            hits[page] / len(found),
            spread[page],
            1e6 * hits[page] / stream.word_count,
        )
        return list(
            map(Filler, fillers.spelt(examples[page]), *(each.tolist() for each in figures))
        )

    what = plural(len(hits), "distinct match", "distinct matches")
    if slot:
        what = f"{plural(len(hits), 'distinct filler')} of slot {slot}"
    caption = f"{what} in {plural(len(found), 'line')}: {found.description}"
    if fillers.layer != WORD:
        note = automatic_note(stream.tokens.sources(stream.options), [fillers.layer])
        caption += f"; as {note or TITLES.get(fillers.layer, fillers.layer)}"
    facts = {"slots": names, "slot": slot, "layer": fillers.layer, "matches": len(found)}
    return Table(Filler, Pages(len(hits), rows), caption, **facts, total=len(hits))


def lines_filled(found: Concordance, filling: Filling) -> Concordance:
    """The lines of one row of the breakdown."""
    fillers = Fillers.of(found, filling.slot, filling.layer)
    rows = np.flatnonzero(fillers.stops - fillers.starts == len(filling.words))
    same = np.ones(len(rows), np.bool_)
    for column, word in zip(fillers.columns(rows), filling.words, strict=False):
        same &= column == fillers.vocabulary.id(word)
    return found[rows[same]]
