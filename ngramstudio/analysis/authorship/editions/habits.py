"""The habits of an edition, and the user's say over them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ngramstudio.base.errors import InputError


class Habit(NamedTuple):
    name: str
    title: str
    description: str


HABITS = CASE, DASHES, ELLIPSES, PUNCTUATION, SPELLING, SPEAKERS, DIRECTIONS = (
    Habit("case", "Capitals", "which words have a capital letter"),
    Habit("dashes", "Dashes", "how dashes are typed, and whether there are any"),
    Habit("ellipses", "Ellipses", "how ellipses are typed, and whether there are any"),
    Habit("punctuation", "All punctuation", "every mark, since a transcript may have none"),
    Habit(
        "spelling", "Spelling", "systems of spelling, such as haue and have, or colour and color"
    ),
    Habit("speakers", "Speaker labels", "the names before the speeches of a play or an interview"),
    Habit("directions", "Stage directions", "stage directions, and anything in square brackets"),
)


@dataclass(frozen=True)
class EditionChoices:
    """The names of the habits that are not left to measurement."""

    left_out: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()


def habit_names(names: Iterable[str]) -> tuple[str, ...]:
    """These names in the usual order, or an error that lists those that there are."""
    wanted, known = set(names), [habit.name for habit in HABITS]
    if unknown := sorted(wanted - set(known)):
        raise InputError(f"There is no habit {unknown[0]!r}. Choose from: {', '.join(known)}.")
    return tuple(name for name in known if name in wanted)
