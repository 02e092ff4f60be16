"""Spellings that sort as a dictionary would, whatever their case and accents."""

import re
import unicodedata
from typing import Any

_ACCENT = re.compile("[\u0300-\u036f]")
_LETTERS = {"ł": "l", "ø": "o", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
_LETTERS["и\u0306"] = "й"  # a letter of its own


def folded(text: str) -> str:
    """Without case or accents."""
    text = text.casefold()
    if text.isascii():
        return text
    text = unicodedata.normalize("NFD", text)
    for letter, plain in _LETTERS.items():
        text = text.replace(letter, plain)
    return _ACCENT.sub("", text)


def sort_key(value: Any) -> Any:
    """For a cell of a table: words go by their folded spelling first, and the rest as it is."""
    if isinstance(value, tuple):
        return tuple(map(sort_key, value))
    return (folded(value), value) if isinstance(value, str) else value
