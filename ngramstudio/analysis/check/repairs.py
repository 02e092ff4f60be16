"""What had to be repaired when a model or its counts were read from a file."""

from collections.abc import Iterator

from ngramstudio.analysis.check.findings import Example, Finding, Severity
from ngramstudio.models import Model

_MEANING = (
    "The file departs from the plain format, and was read as stated. Other toolkits may refuse "
    "it or score it differently; writing it again from here gives a strict file."
)
_GAP_MEANING = (
    "Pruning removed these n-grams but kept longer ones that hold them. No probability changes, "
    "but some toolkits refuse such a file; writing it again from here lists them."
)


def check_repairs(model: Model) -> Iterator[Finding]:
    for note, gap in model.repairs:
        example = Example(len(gap), gap[:-1], gap[-1]) if gap else None
        meaning = _GAP_MEANING if gap else _MEANING
        yield Finding("file", Severity.NOTE, note.removesuffix("."), meaning, example)
