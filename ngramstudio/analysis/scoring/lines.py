"""The scores of a list of strings, as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ngramstudio.analysis.scoring.table import ScoredRow, score_column
from ngramstudio.analysis.scoring.units import score_columns
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.table import Pages, Table, Tabular
from ngramstudio.models import Model
from ngramstudio.models.lines import TextTotals, text_totals
from ngramstudio.models.model import require_probabilities
from ngramstudio.reading.texts import Texts

_BATCH = 2048  # lines


@dataclass(frozen=True, eq=False, repr=False)
class LineScores(Tabular):
    """Each array has an entry for every line."""

    log10: Floats
    tokens: Ints  # that were predicted, with each </s>
    unknown: Ints
    perplexity: Floats
    log10_against: Floats | None = None
    difference: Floats | None = None  # of the cross-entropies, in bits a token

    @classmethod
    def of(
        cls, model: Model, lines: Iterable[str | Sequence[str]], against: Model | None = None
    ) -> Self:
        if isinstance(lines, str | bytes) or hasattr(lines, "columns"):
            raise InputError("Give a list of strings, or one column. For one string, use log10.")
        models, listed = [model] if against is None else [model, against], list[Any](lines)
        for each in models:
            require_probabilities(each)

        def score(start: int) -> list[TextTotals]:
            texts = _texts(listed[start : start + _BATCH])
            return [text_totals(each, texts) for each in models]

        parts = parallel_map(score, range(0, max(len(listed), 1), _BATCH))
        by_model = (zip(*totals, strict=True) for totals in zip(*parts, strict=True))
        return cls(**score_columns(*(TextTotals(*map(np.concatenate, own)) for own in by_model)))

    def __len__(self) -> int:
        return len(self.log10)

    def table(self) -> Table[ScoredRow]:
        """A row for each line."""
        columns = {key: values for key, values in vars(self).items() if values is not None}

        def fetch(page: slice) -> list[ScoredRow]:
            rows = zip(*(values[page].tolist() for values in columns.values()), strict=True)
            return [ScoredRow(**dict(zip(columns, row, strict=True))) for row in rows]

        return Table(map(score_column, columns), Pages(len(self), fetch))


def _texts(lines: list[Any]) -> Texts:
    try:
        return Texts.of(lines)
    except TypeError:
        return Texts.of(list(map(_as_text, lines)))


def _as_text(line: Any) -> str:
    if isinstance(line, str):
        return line
    if isinstance(line, bytes):
        return line.decode(errors="replace")
    if isinstance(line, Iterable):
        return " ".join(map(str, line))
    return "" if str(line) in ("None", "nan", "<NA>") else str(line)  # a data frame's gaps
