"""N-grams that never occur although they should."""

from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.beyond.listing import counted, typed_word
from ngramstudio.analysis.search import Search
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import one_place
from ngramstudio.base.progress import Progress
from ngramstudio.base.rounding import two_digits
from ngramstudio.base.table import Table
from ngramstudio.models.beyond.zeros import Zeros

_G2 = "How unlikely it is that the gap is chance; 11 is one in a thousand"
_CONTEXT = "The count of all but the last word. Click for the lines"
_ENDING = "The count of all but the first word. Click for the lines"
_MIDDLE = "The count of what those share; for a pair, of all tokens"
_NONE = "No such n-gram was expected so often. Lower the least expected count, or add text."


class StructuralZero(NamedTuple):
    ngram: Annotated[tuple[str, ...], Column("Never seen", stretch=True)]
    expected: Annotated[float, Column("Expected", "Context × Ending / Middle", two_digits)]
    g2: Annotated[float, Column("Log-likelihood", _G2, one_place)]
    context_count: Annotated[int, Column("Context count", _CONTEXT)]
    ending_count: Annotated[int, Column("Ending count", _ENDING)]
    middle_count: Annotated[int, Column("Middle count", _MIDDLE)]

    def lines(self, key: str) -> Search | None:
        """Those that the column with this key counts, if it is a count."""
        return {
            "context_count": Search(self.ngram[:-1], as_context=True),
            "ending_count": Search(self.ngram[1:]),
            "middle_count": Search(self.ngram[1:-1], as_context=True),
        }.get(key)


def zero_table(found: Zeros, word: str, top: int, progress: Progress) -> Table[StructuralZero]:
    """The zeros that hold this word, or all of them; the most significant first."""
    vocabulary, ranked = found.counts.vocabulary, np.argsort(-found.g2, kind="stable")
    if word := typed_word(word, found.counts.options):
        ranked = ranked[(found.ngrams(ranked) == vocabulary.id(word)).any(axis=1)]
    listed = ranked[: top or None]
    counts = found.context_counts, found.ending_counts, found.middle_counts
    rows = map(
        StructuralZero,
        map(vocabulary.decode, found.ngrams(listed).tolist()),
        *(values[listed].tolist() for values in (found.expected, found.g2)),
        *(values[listed].astype(int).tolist() for values in counts),
    )
    caption = counted(len(ranked), len(listed), "structural zero") if len(ranked) else _NONE
    return Table(StructuralZero, rows, caption, total=len(ranked))
