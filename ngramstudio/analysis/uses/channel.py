"""How likely a word is to come out as another, when it is typed or read by OCR."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from typing import NamedTuple

KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
VOWELS = "aeiouy"
# Each pair can be misread either way.
_LOOK_ALIKES = "m/rn m/in m/ni d/cl h/li w/vv u/ii n/ri h/b e/c n/u s/f t/f l/i l/t l/1 i/1 o/0 s/5"
MISREADINGS = tuple(
    (meant, read) for pair in _LOOK_ALIKES.split() for meant, read in permutations(pair.split("/"))
)
_MISREAD = frozenset(MISREADINGS)
_UNEVEN = tuple((meant, read) for meant, read in MISREADINGS if len(meant) != len(read))

# The chance of one particular edit, given that a word goes wrong at that letter.
_DROPPED = _SWAPPED = 0.15
_DOUBLED = 0.06
_LIKELY_LETTER = 0.025
_ANY_LETTER = 0.008
_SECOND_EDIT = 0.05


class Slip(NamedTuple):
    log10: float  # of P(typed | meant, the word is wrong)
    edits: str


def slip(meant: str, typed: str) -> Slip | None:
    """The likeliest way from one word to another in at most two edits, if there is any."""
    firsts, size = list(_first_edits(meant, typed)), len(meant)
    ways = [(chance / size, edit) for chance, edit, rest, left in firsts if rest == left]
    for chance, edit, rest, typed_rest in firsts:
        if ways:  # any single edit is likelier than any two
            break
        ways = [
            (chance / size * _SECOND_EDIT * second / size, f"{edit}, {other}")
            for second, other, left, typed_left in _first_edits(rest, typed_rest)
            if left == typed_left
        ]
    if not ways:
        return None
    chance, edits = max(ways)
    return Slip(math.log10(chance), edits)


def misread_from(typed: str) -> Iterator[str]:
    """The spellings that one OCR confusion of several letters would turn into this one."""
    for meant, read in _UNEVEN:
        at = -1
        while read in typed and (at := typed.find(read, at + 1)) >= 0:
            yield typed[:at] + meant + typed[at + len(read) :]


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items two sequences have in common before they first differ."""
    at, most = 0, min(len(one), len(other))
    while at < most and one[at] == other[at]:
        at += 1
    return at


@cache
def keys_beside(letter: str) -> str:
    """Its neighbours on a QWERTY keyboard, whose rows each start a little further right."""
    for row, keys in enumerate(KEYBOARD):
        if (at := keys.find(letter)) >= 0:
            above = KEYBOARD[row - 1][at : at + 2] if row else ""
            below = "".join(KEYBOARD[row + 1 : row + 2])[max(at - 1, 0) : at + 1]
            return above + keys[max(at - 1, 0) : at] + keys[at + 1 : at + 2] + below
    return ""


def _first_edits(meant: str, typed: str) -> Iterator[tuple[float, str, str, str]]:
    """Each edit that fits where the words first differ: chance, name and what is left of both."""
    same = shared_start(meant, typed)
    before, meant, typed = meant[same - 1 : same], meant[same:], typed[same:]
    due, came = meant[:1], typed[:1]
    if due and came:
        likely = came in keys_beside(due) or (due, came) in _MISREAD
        likely |= due in VOWELS and came in VOWELS
        yield _LIKELY_LETTER if likely else _ANY_LETTER, f"{came} for {due}", meant[1:], typed[1:]
    if due:
        yield _DROPPED, f"{due} dropped", meant[1:], typed
    if came and came == before:
        yield _DOUBLED, f"{came} doubled", meant, typed[1:]
    elif came:
        likely = came in keys_beside(before or due)
        yield _LIKELY_LETTER if likely else _ANY_LETTER, f"{came} added", meant, typed[1:]
    if len(meant) > 1 and typed[:2] == meant[1::-1]:
        yield _SWAPPED, f"{meant[:2]} swapped", meant[2:], typed[2:]
    for shape, read in (meant[:1], typed[:2]), (meant[:2], typed[:1]):
        if len(shape) != len(read) and (shape, read) in _MISREAD:
            yield _LIKELY_LETTER, f"{read} for {shape}", meant[len(shape) :], typed[len(read) :]
