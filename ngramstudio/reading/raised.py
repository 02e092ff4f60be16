"""Raised text is a note's mark, an exponent, or part of a word such as 1st."""

import re

_NOTE_MARK = re.compile(r"\W*\d[\W\d]*|[*†‡§¶\s]+|\s*\[[^\]]{1,20}\]\s*")
# A number that is no year, a variable, or a unit of length.
_BASE = re.compile(r"(?<![\w.,'’])(?:\d{1,3}|[b-zα-ω]|[cdkm]m|ft|mc|mi|yd)\Z")
_EXPONENT = re.compile(r"[-−]?\d{1,2}")
_SUPERSCRIPTS = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


def raised(text: str, before: str) -> str:
    """What to write for `text`, given what stands before it. A note's mark gives nothing."""
    if _EXPONENT.fullmatch(text) and _BASE.search(before[-8:]):
        return text.translate(_SUPERSCRIPTS)
    return "" if _NOTE_MARK.fullmatch(text) else text
