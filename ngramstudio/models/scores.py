"""The probability that a model gives to each token of a text."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, NamedTuple

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import number, plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.table import Pages, Table, Tabular
from ngramstudio.corpus import Stream

if TYPE_CHECKING:
    import pandas as pd


class ScoredToken(NamedTuple):
    document: Annotated[str, Column("Document")]
    sentence: Annotated[int, Column("Sentence", "Counted from 1 through the whole text")]
    token: Annotated[str, Column("Token")]
    matched: Annotated[int, Column("Matched", "The order of the longest n-gram that was seen")]
    probability: Annotated[float, Column("Probability")]
    log10: Annotated[float, Column("log10", format="{:.6f}".format)]
    unknown: Annotated[bool, Column("Unknown", "Whether it was scored as <unk>", format=str)]


@dataclass(frozen=True, eq=False, repr=False)
class Scores(Tabular):
    """A model's probabilities for a stream. The arrays run beside `stream.ids`."""

    stream: Stream
    probability: Floats  # NaN where nothing was predicted
    unknown: Flags  # outside the vocabulary: scored as <unk>, or not at all if it is closed
    matched: Ints  # the order of the longest n-gram that the model has seen; 0 for none

    @lazy
    def scored(self) -> Flags:
        return ~np.isnan(self.probability)

    @lazy
    def known(self) -> Flags:
        return self.scored & ~self.unknown

    @lazy
    def log10(self) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log10(self.probability)

    @property
    def tokens(self) -> int:
        return int(np.count_nonzero(self.scored))

    @property
    def unknown_count(self) -> int:
        return int(np.count_nonzero(self.unknown))

    @property
    def unknown_share(self) -> float:
        return self.unknown_count / max(self.unknown_count + int(np.count_nonzero(self.known)), 1)

    @property
    def zeros(self) -> Ints:
        """The positions of tokens with probability zero."""
        return np.flatnonzero(self.probability == 0)

    @property
    def perplexity(self) -> float:
        return self.perplexity_over(self.scored)

    @property
    def perplexity_known(self) -> float:
        return self.perplexity_over(self.known)

    def perplexity_over(self, chosen: Flags) -> float:
        """Infinite if a token has probability zero; NaN if none is chosen."""
        values = self.log10[chosen]
        with np.errstate(over="ignore"):
            return float(10 ** -values.mean()) if len(values) else float("nan")

    def figures(self) -> dict[str, float]:
        """What sums them up, by name."""
        return {
            "perplexity": self.perplexity,
            "perplexity_known": self.perplexity_known,
            "tokens": self.tokens,
            "unknown": self.unknown_count,
            "unknown_share": self.unknown_share,
            "zeros": len(self.zeros),
        }

    def table(self) -> Table[ScoredToken]:
        """A row for each scored token."""
        positions = np.flatnonzero(self.scored)

        def rows(page: slice) -> list[ScoredToken]:
            return list(map(ScoredToken, *(c.tolist() for c in self._columns(positions[page]))))

        return Table(ScoredToken, Pages(len(positions), rows), self._summary(), **self.figures())

    def to_pandas(self) -> "pd.DataFrame":
        """The table as a data frame, made a column at a time. It needs pandas."""
        import pandas as pd

        columns = self._columns(np.flatnonzero(self.scored))
        return pd.DataFrame(dict(zip(ScoredToken._fields, columns, strict=True)))

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _summary(self) -> str:
        tokens = f"{plural(self.tokens, 'token')}, {self.unknown_count:,} unknown"
        return f"Perplexity {number(self.perplexity)} on {tokens}"

    def _columns(self, positions: Ints) -> tuple[np.ndarray, ...]:
        stream, segments = self.stream, self.stream.segment_of(positions)
        names = np.array([document.name for document in stream.tokens.documents], object)
        words = np.array(stream.vocabulary.decode(stream.ids[positions].tolist()), object)
        values = self.matched, self.probability, self.log10, self.unknown
        documents = names[stream.segment_documents[segments]]
        return documents, segments + 1, words, *(column[positions] for column in values)
