"""What a model check reports."""

from dataclasses import dataclass
from enum import IntEnum

from ngramstudio.base.formatting import conditional, plural, quoted


class Severity(IntEnum):
    ERROR = 0  # the numbers are wrong, or some text is impossible
    WARNING = 1  # the estimates are weaker than they look
    NOTE = 2
    PASSED = 3
    SKIPPED = 4

    def __str__(self) -> str:
        return self.name.lower()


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

    text: str  # its opening, as written
    phrase: tuple[str, ...]  # its first tokens, which a concordance finds
    tokens: int
    copies: int  # the first included
    places: tuple[str, ...]  # document and line of the first few


@dataclass(frozen=True, slots=True)
class Finding:
    check: str  # sums, zeros, negative, discounts, gaps, slope, duplicates or file
    severity: Severity
    summary: str
    meaning: str = ""  # why it matters, and what to do
    example: Example | None = None
    passages: tuple[RepeatedPassage, ...] = ()


@dataclass(frozen=True, slots=True)
class ModelCheck:
    title: str  # the model's
    results: tuple[Finding, ...]  # the gravest first, then the checks that passed or were skipped

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(result for result in self.results if result.severity < Severity.PASSED)

    @property
    def ok(self) -> bool:
        """Whether there is no error."""
        return all(result.severity > Severity.ERROR for result in self.results)

    @property
    def verdict(self) -> str:
        grades = [finding.severity for finding in self.findings]
        totals = [plural(grades.count(grade), str(grade)) for grade in sorted(set(grades))]
        return ", ".join(totals) or "No problem found"
