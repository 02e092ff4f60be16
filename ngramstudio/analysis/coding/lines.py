"""Which line of a search each coded place belongs to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.analysis.coding.codes import CodedPlace, LineFilter
from ngramstudio.analysis.concordance import Concordance
from ngramstudio.base.arrays import Flags, Ints, distinct
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.corpus import BOS, EOS, Stream, Tokens
from ngramstudio.reading.metadata import binned, fields_of

UNCODED = -1
NO_VALUE = "(none)"  # in place of a field's value
_SIZE_BITS = 24  # of a match in bytes; the other 39 hold its start
_LONGEST = (1 << _SIZE_BITS) - 1


@dataclass(frozen=True, eq=False, repr=False)
class CodedLines:
    """A search's lines, with what has been said about them."""

    found: Concordance
    places: Sequence[CodedPlace]
    numbers: Ints  # per line, in `places`, or UNCODED
    lost: int  # places whose text is no longer there

    @classmethod
    def of(cls, found: Concordance, places: Sequence[CodedPlace]) -> Self:
        """A place goes to the one match that holds it or lies in it, and is nearest in length.

        So a label outlives a longer search or other tokens, and is never counted twice.
        """
        tokens = found.stream.tokens
        spans = list(_spans(tokens, places))
        numbers = np.full(len(found), UNCODED)
        if spans and len(found):
            firsts, lasts = found.stream.origin[[found.starts, found.lasts]]
            starts = tokens.starts[firsts].astype(np.int64)
            keys = starts << _SIZE_BITS | np.minimum(tokens.ends(lasts) - starts, _LONGEST)
            matches = distinct(keys)
            numbers = _attached(matches, spans)[np.searchsorted(matches, keys)]
        return cls(found, places, numbers, len(places) - len({span[0] for span in spans}))

    @lazy
    def struck(self) -> Flags:
        """Per line."""
        return self._per_line([place.struck for place in self.places])

    @lazy
    def labelled(self) -> Flags:
        """Per line. One that is struck out has no label that counts."""
        return self._per_line([bool(place.label) for place in self.places]) & ~self.struck

    @property
    def noted(self) -> Flags:
        """Per line."""
        return self._per_line([bool(place.note) for place in self.places])

    def having(self, label: str) -> Flags:
        """Per line."""
        return self._per_line([place.label == label for place in self.places]) & ~self.struck

    def labels(self, offered: Sequence[str]) -> list[str]:
        """Those on offer, and then any others that these lines have."""
        used = (self.places[number].label for number in self.numbers[self.labelled].tolist())
        return list(dict.fromkeys([*offered, *used]))

    def chosen(self, wanted: LineFilter, sample: Ints) -> Ints:
        """The rows to list. Coded ones are found outside the sample too, so none goes missing."""
        flags = np.zeros(len(self.found), np.bool_)
        flags[sample] = True
        if wanted.label:
            flags = self.having(wanted.label)
        elif wanted.kind in ("labelled", "struck"):
            flags = getattr(self, wanted.kind)
        elif wanted.kind:
            flags &= ~self.struck & ~(self.labelled & (wanted.kind == "unlabelled"))
        if wanted.value:
            name, width, value = wanted.value
            values, places = self.values(name, width)
            flags = flags & np.array([each == value for each in values])[places]
        return np.flatnonzero(flags)

    def values(self, field: str, width: str = "") -> tuple[list[str], Ints]:
        """A field's values or bins in order, then NO_VALUE; and each line's place among them."""
        bins = binned(fields_of(self.found.stream.tokens), field, width or None)
        values = [*bins.labels, NO_VALUE]
        return values, bins.codes[self.found.documents] % len(values)

    def places_of(self, rows: Ints) -> list[CodedPlace]:
        """The place that coding each of these rows would change, which may be a blank one."""
        own = self.found[rows].located()
        return [
            CodedPlace.at(*location) if number == UNCODED else self.places[number]
            for number, location in zip(self.numbers[rows].tolist(), own, strict=True)
        ]

    def _per_line(self, flags: list[bool]) -> Flags:
        return np.array([*flags, False])[self.numbers]


def every_place(stream: Stream, places: Sequence[CodedPlace]) -> Concordance:
    """A line for each coded place that has a word in this stream, in the order of the text."""
    tokens = stream.tokens
    spans = np.array(sorted(span[1:] for span in _spans(tokens, places)), np.int64).reshape(-1, 2)
    opening = np.maximum(np.searchsorted(tokens.starts, spans[:, 0], "right") - 1, 0)
    opening = np.searchsorted(tokens.starts, tokens.starts[opening])  # the parts of a contraction
    opening += tokens.ends(opening) <= spans[:, 0]
    edges = opening, np.searchsorted(tokens.starts, spans[:, 1])
    starts, stops = (np.searchsorted(stream.origin, edge.astype(np.int32)) for edge in edges)
    starts, lasts = starts[starts < stops], stops[starts < stops] - 1
    starts += stream.ids[starts] == BOS
    lasts -= stream.ids[lasts] == EOS
    starts, lasts = np.unique(np.c_[starts, lasts].astype(np.int32), axis=0).T
    return Concordance(stream, starts, lasts, description="all coded places")


def _spans(tokens: Tokens, places: Sequence[CodedPlace]) -> Iterator[tuple[int, int, int]]:
    """Each place that is still there: its number, and its bytes as `tokens.starts` counts them."""
    for number, place in enumerate(places):
        for document in _named(tokens).get(place.document, ()):
            if place.is_in(tokens.documents[document]):
                offset = int(tokens.document_offsets[document])
                yield number, offset + place.start, offset + place.stop


@remembered
def _named(tokens: Tokens) -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for number, document in enumerate(tokens.documents):
        numbers.setdefault(document.name, []).append(number)
    return numbers


def _attached(matches: Ints, spans: list[tuple[int, int, int]]) -> Ints:
    """Per match, which is its start and size in one rising number: its place, or UNCODED."""
    starts, sizes = matches >> _SIZE_BITS, matches & _LONGEST
    edges = np.array(spans)
    lows = np.searchsorted(starts, edges[:, 1] - sizes.max()).tolist()
    highs, pairs = np.searchsorted(starts, edges[:, 2]).tolist(), []
    for (number, start, stop), low, high in zip(spans, lows, highs, strict=True):
        for at, key in enumerate(matches[low:high].tolist(), low):
            first = key >> _SIZE_BITS
            before, after = start - first, first + (key & _LONGEST) - stop
            if before * after >= 0:
                pairs.append((abs(before + after), at, number, start))
    numbers, taken = np.full(len(matches), UNCODED), set()
    for _, at, number, start in sorted(pairs):
        if numbers[at] == UNCODED and (number, start) not in taken:
            numbers[at] = number
            taken.add((number, start))
    return numbers
