"""What a model check reports."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from ngramstudio.base.columns import Column, columns_of
from ngramstudio.base.formatting import conditional, plural, quoted
from ngramstudio.base.table import Table, Tabular


class Severity(StrEnum):
    """The gravest first."""

    ERROR = "error"  # the numbers are wrong, or some text is impossible
    WARNING = "warning"  # the estimates are weaker than they look
    NOTE = "note"
    PASSED = "passed"
    SKIPPED = "skipped"


_SIGNS = dict(zip(Severity, "✖▲●✓–", strict=True))
_RESULT = Column("Result", align="left", key="result")


@dataclass(frozen=True, slots=True)
class Example:
    """Where to look. `word` follows `context`; `band` is a range of counts, both ends included."""

    order: int
    context: tuple[str, ...] = ()
    word: str | None = None
    band: tuple[int, int] | None = None

    def __str__(self) -> str:
        if self.band:
            low, high = self.band
            times = f"{low:,} to {high:,} times" if low < high else plural(low, "time")
            return f"{self.order}-grams seen {times}"
        if self.word is not None:
            return conditional(self.word, self.context)
        return f"after {quoted(self.context)}" if self.context else "the unigrams"


@dataclass(frozen=True, slots=True)
class RepeatedPassage:
    """Text that occurs more than once."""

    copies: Annotated[int, Column("Times", "How often it occurs, the first time included")]
    tokens: Annotated[int, Column("Tokens")]
    text: Annotated[str, Column("Repeated passage", "Its opening, as written", stretch=True)]
    phrase: Annotated[tuple[str, ...], Column("Phrase", "Its first tokens", detail=True)]
    places: Annotated[tuple[str, ...], Column("Places", "Of the first few copies", detail=True)]

    @property
    def where(self) -> str:
        """The places in one line, which says if there are more."""
        return "; ".join(self.places) + ("; …" if self.copies > len(self.places) else "")


@dataclass(frozen=True, slots=True)
class Finding:
    """One check's outcome: sums, zeros, negative, discounts, gaps, slope, duplicates or file."""

    check: Annotated[str, Column("Check", detail=True)]
    severity: Annotated[Severity, Column("Severity", detail=True)]
    summary: Annotated[str, Column("Finding", stretch=True)]
    meaning: Annotated[str, Column("Meaning", "Why it matters, and what to do", detail=True)] = ""
    example: Example | None = None
    passages: tuple[RepeatedPassage, ...] = ()

    @property
    def result(self) -> str:
        """The severity as people read it."""
        return f"{_SIGNS[self.severity]} {self.severity.title()}"


@dataclass(frozen=True, repr=False)
class ModelCheck(Tabular):
    """Everything that was checked in one model."""

    title: str  # the model's
    results: tuple[Finding, ...]  # the gravest first, then the checks that passed or were skipped

    @property
    def findings(self) -> tuple[Finding, ...]:
        """The errors, warnings and notes."""
        fine = Severity.PASSED, Severity.SKIPPED
        return tuple(result for result in self.results if result.severity not in fine)

    @property
    def ok(self) -> bool:
        """Whether there is no error."""
        return all(result.severity != Severity.ERROR for result in self.results)

    @property
    def verdict(self) -> str:
        """How many findings there are of each severity."""
        totals = Counter(finding.severity for finding in self.findings)
        return ", ".join(plural(n, grade) for grade, n in totals.items()) or "No problem found"

    def finding(self, summary: str) -> Finding:
        """The result with this summary, or else the gravest."""
        return next((each for each in self.results if each.summary == summary), self.results[0])

    def table(self) -> Table[Finding]:
        """A row for each result."""
        caption = f"{self.title}: {self.verdict.lower()}"
        return Table([_RESULT, *columns_of(Finding)], self.results, caption, ok=self.ok)

    def passages(self) -> Table[RepeatedPassage]:
        """The repeated passages whose copies make up the most text."""
        return Table(RepeatedPassage, (p for result in self.results for p in result.passages))
