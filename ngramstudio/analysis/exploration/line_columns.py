"""What a concordance line shows on request: its document's fields, and its words' layers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self

import numpy as np

from ngramstudio.analysis.concordance import Concordance, ConcordanceRow, flat
from ngramstudio.base.columns import Column, columns_of
from ngramstudio.base.table import Table
from ngramstudio.corpus import Tokens
from ngramstudio.corpus.layers import Layer
from ngramstudio.reading.metadata import Field, fields_of

_BEFORE, _AFTER = ("label", "document", "fields"), ("layers", "surprisal", "note", "struck")
_ORDER = *_BEFORE, "left", "match", "right", *_AFTER
_SHORTEST = 4  # characters that a word takes with a label and a space


@dataclass(frozen=True, eq=False, repr=False)
class LineColumns:
    """Layers have a column for the match or, `in_context`, follow every word: the/DET sea/NOUN."""

    fields: list[Field]
    layers: dict[str, Layer]
    in_context: bool = False

    @classmethod
    def of(
        cls, tokens: Tokens, fields: tuple[str, ...], layers: tuple[str, ...], in_context: bool
    ) -> Self:
        """Without those that this text lacks, since settings outlive the texts."""
        known = fields_of(tokens)
        present = {name: tokens.layers[name] for name in layers if name in tokens.layers}
        chosen = dict.fromkeys(known[name] for name in fields if name in known)
        return cls(list(chosen), present, in_context and bool(present))

    def columns(self, *others: str) -> list[Column]:
        """The document, the text and what was asked for, with the `others` of these keys."""
        declared = {column.key: column for column in columns_of(ConcordanceRow)}
        members = {"fields": [field.name for field in self.fields]}
        members["layers"] = [] if self.in_context else list(self.layers)
        wanted = {"document", "left", "match", "right", *members, *others}
        table: Table[ConcordanceRow] = Table([declared[key] for key in _ORDER if key in wanted], [])
        for key, names in members.items():
            table = table.spread(key, names)
        return list(table.columns)

    def filled(
        self, rows: list[ConcordanceRow], page: Concordance, width: int
    ) -> list[ConcordanceRow]:
        """The page's rows, with their fields and layers."""
        if not (self.fields or self.layers):
            return rows
        tokens, filled = page.stream.tokens, []
        firsts, lasts = page.stream.origin[[page.starts, page.lasts]].tolist()
        for row, document, first, last in zip(rows, page.documents, firsts, lasts, strict=True):
            more: dict[str, Any] = {"fields": {f.name: f.label(document) for f in self.fields}}
            if self.in_context:
                more |= self._annotated(tokens, document, first, last + 1, width)
            else:
                more["layers"] = {
                    name: " ".join(_labels(layer, range(first, last + 1)))
                    for name, layer in self.layers.items()
                }
            filled.append(row._replace(**more))
        return filled

    def _annotated(
        self, tokens: Tokens, document: int, first: int, stop: int, width: int
    ) -> dict[str, Any]:
        low, high = tokens.document_bounds[document : document + 2].tolist()
        first = int(np.searchsorted(tokens.starts, tokens.starts[first]))  # whole contractions
        stop = int(np.searchsorted(tokens.starts, tokens.starts[stop - 1], "right"))
        reach = width // _SHORTEST + 1
        left = "".join(f"{word} " for word in self._words(tokens, max(first - reach, low), first))
        right = "".join(f" {word}" for word in self._words(tokens, stop, min(stop + reach, high)))
        return {
            "left": left[max(len(left) - width, 0) :],
            "match": " ".join(self._words(tokens, first, stop)),
            "right": right[:width],
            "marks": (),
        }

    def _words(self, tokens: Tokens, first: int, stop: int) -> Iterator[str]:
        """As written. The parts of a contraction share their bytes, which gives del/ADP+DET."""
        numbers = np.arange(first, stop)
        located = zip(numbers.tolist(), tokens.locate(numbers, numbers), strict=True)
        for _, group in groupby(located, key=lambda pair: pair[1][1]):
            parts, ((document, start, end), *_) = zip(*group, strict=True)
            labels = ("+".join(_labels(layer, parts)) for layer in self.layers.values())
            yield "/".join([flat(document.utf8[start:end]), *labels])


def _labels(layer: Layer, tokens: Iterable[int]) -> Iterator[str]:
    return (layer.vocabulary[layer.ids[token]] for token in tokens)
