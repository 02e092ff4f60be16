"""A pattern's slots in CQL, such as `[lemma="be" & pos!="AUX"]`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ngramstudio.base.errors import InputError

_VALUE = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|“[^”]*”"""
OPENING = re.compile(r"\[(?:\s*\]|[\s!(]*\w+\s*!?=)")  # any other [ is a punctuation mark
SLOT = re.compile(rf"(?={OPENING.pattern})\[(?:{_VALUE}|[^\]\"'“])*\]")
_PART = re.compile(
    rf"""\s*(?:(\w+)\s*(!?==?)\s*({_VALUE}|[^\s"'“&|()%=]+(?:\|[^\s"'“&|()%=!]+(?![^|&]*=))*)"""
    r"(\s*%c)?|([&|!()]))\s*"
)
# What a group is made of. A bar between two letters, as in is|was, belongs to its word.
_IN_GROUP = re.compile(
    rf'{SLOT.pattern}|"(?:\\.|[^"\\])*"|(?<![^\s(|])/\S+?/|\\.|\w\|(?=\w)|.', re.S
)
_LITERAL = re.compile(r"(?:\\\W|[^\\.^$*+?{}\[\]()|])+")
_DEEPEST = 20  # brackets and negations within each other
_EXAMPLE = 'Write a slot like [lemma="be" & pos!="AUX"].'


@dataclass(frozen=True)
class LabelTest:
    """A token's label on this layer fits this regular expression, as a whole."""

    layer: str
    value: str
    any_case: bool = False

    @property
    def literals(self) -> set[str] | None:
        """The labels that it names, if it is no more than a list of them."""
        choices = re.split(r"(?<!\\)\|", self.value)
        if not all(map(_LITERAL.fullmatch, choices)):
            return None
        return {re.sub(r"\\(.)", r"\1", choice) for choice in choices}

    @property
    def asks_for_case(self) -> bool:
        """A capital in it, or (?-i), says that the case as written matters."""
        letters = re.sub(r"\\[pP]\{L[ult]\}", "A", self.value)
        letters = re.sub(r"\\[pPN]\{[^}]*\}|\\.", "", letters)
        return not self.any_case and (letters != letters.lower() or "(?-i" in letters)


@dataclass(frozen=True)
class Combination:
    """All, any or none of the parts hold."""

    kind: Literal["all", "any", "none"]
    parts: tuple["Constraint", ...]


Constraint = LabelTest | Combination


def read_slot(text: str) -> Constraint | None:
    """What a token must be like to fill this slot. None is any token."""
    if not SLOT.fullmatch(text):
        raise InputError(f"The slot {text[:60]} is not closed. {_EXAMPLE}")
    inside = text[1:-1].strip()
    if not inside:
        return None
    try:
        parts = list(_parts(inside))[::-1]
        constraint = _any_of(parts, 0)
        if parts:
            raise ValueError
    except (ValueError, IndexError):
        raise InputError(f"Cannot read the slot {text[:60]}. {_EXAMPLE}") from None
    return constraint


def read_group(text: str) -> tuple[list[str], str] | None:
    """The choices in the round brackets that open this text, and what follows them."""
    if not text.startswith("("):
        return None
    choices, depth = [""], 1
    for part in _IN_GROUP.finditer(text, 1):
        depth += (part[0] == "(") - (part[0] == ")")
        if depth > _DEEPEST:
            raise InputError("This pattern has too many brackets within each other.")
        if not depth:
            return choices, text[part.end() :]
        if depth == 1 and part[0] == "|":
            choices.append("")
        else:
            choices[-1] += part[0]
    raise InputError('A round bracket is not closed. To find the mark itself, write [word=="("].')


def label_tests(constraint: Constraint) -> Iterator[LabelTest]:
    """All the tests in it."""
    if isinstance(constraint, LabelTest):
        yield constraint
    else:
        for part in constraint.parts:
            yield from label_tests(part)


def _parts(text: str) -> Iterator[Constraint | str]:
    """The comparisons, and the signs between them."""
    at = 0
    while at < len(text):
        if not (part := _PART.match(text, at)):
            raise ValueError
        layer, operator, value, any_case, sign = part.groups()
        at = part.end()
        if sign:
            yield sign
            continue
        value = value[1:-1] if value[0] in "\"'“" else value
        test = LabelTest(layer, re.escape(value) if "==" in operator else value, bool(any_case))
        yield Combination("none", (test,)) if "!" in operator else test


def _any_of(parts: list[Constraint | str], depth: int) -> Constraint:
    """These three take what they read off the end of `parts`. & binds more tightly than |."""
    choices = [_all_of(parts, depth)]
    while parts[-1:] == ["|"]:
        parts.pop()
        choices.append(_all_of(parts, depth))
    return Combination("any", tuple(choices)) if choices[1:] else choices[0]


def _all_of(parts: list[Constraint | str], depth: int) -> Constraint:
    demands = [_single(parts, depth)]
    while parts[-1:] == ["&"]:
        parts.pop()
        demands.append(_single(parts, depth))
    return Combination("all", tuple(demands)) if demands[1:] else demands[0]


def _single(parts: list[Constraint | str], depth: int) -> Constraint:
    part = parts.pop()
    if not isinstance(part, str):
        return part
    if part == "!" and depth < _DEEPEST:
        return Combination("none", (_single(parts, depth + 1),))
    if part == "(" and depth < _DEEPEST:
        inner = _any_of(parts, depth + 1)
        if parts.pop() == ")":
            return inner
    raise ValueError
