"""What reading numbers and dates have in common: a column may be read in more than one way."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from ngramstudio.base.errors import InputError

# The least and greatest number that a value stands for. A date is a number like 20200314, so
# March 2020 is (20200301, 20200331).
Span = tuple[float, float]
DATE_ORDERS = "dmy", "mdy", "ymd"
DECIMAL_MARKS = "point", "comma"


@dataclass(frozen=True, slots=True)
class FieldConventions:
    """What the user has said about values that could be read in several ways."""

    dates: str = ""  # the order of day, month and year
    years_from: int = 0  # a year of two digits is among the hundred that start here
    decimal: str = ""

    def __post_init__(self) -> None:
        if self.dates not in ("", *DATE_ORDERS):
            raise InputError(f"The order of a date is dmy, mdy or ymd, not {self.dates!r}.")
        if self.decimal not in ("", *DECIMAL_MARKS):
            raise InputError(f"The decimal mark is point or comma, not {self.decimal!r}.")
        if self.years_from and not 1000 <= self.years_from <= 2900:
            raise InputError(f"Short years start at a year such as 1950, not {self.years_from}.")

    def __or__(self, other: "FieldConventions") -> "FieldConventions":
        """With whatever the other says."""
        return FieldConventions(
            other.dates or self.dates,
            other.years_from or self.years_from,
            other.decimal or self.decimal,
        )

    @property
    def options(self) -> str:
        """As a command would say it."""
        given = {"dates": self.dates, "years-from": self.years_from, "decimal": self.decimal}
        return " ".join(f"--{option} {value}" for option, value in given.items() if value)


class Interpretation(NamedTuple):
    """One way to read a column."""

    spelling: FieldConventions  # what must be said to choose it
    spans: list[Span | None]  # for each text

    @property
    def understood(self) -> int:
        """How many of the texts it reads."""
        return len(self.spans) - self.spans.count(None)


def differing(ways: list[Interpretation]) -> list[Interpretation]:
    """Without those that give the same values as an earlier one."""
    return [
        way for k, way in enumerate(ways) if all(way.spans != other.spans for other in ways[:k])
    ]


def folded(text: str) -> str:
    """What the spellings of one name have in common."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
