"""Praat's TextGrid, long or short. Both are a series of values, and the rest is comment."""

import re
from collections.abc import Iterator

from ngramstudio.base.errors import InputError
from ngramstudio.reading.source import Found, InputFile
from ngramstudio.reading.tiers import Interval, Tier, documents_of_tiers

_HEADER = re.compile(r'\s*(?:File type = )?"ooTextFile(?: short)?"\s.*"TextGrid"')
_VALUE = re.compile(r'"((?:[^"]+|"")*+)"|!.*|(?<![^\s=])(-?\.?\d[\d.eE+-]*)(?!\S)')


def recognises(source: InputFile) -> bool:
    return bool(_HEADER.match(source.opening[:100].replace("\n", " ")))


def read(source: InputFile) -> Found:
    if source.data.startswith(b"ooBinaryFile"):
        raise InputError("a binary TextGrid; save it from Praat as a text file")
    found = _VALUE.finditer(source.text())
    values = (value[value.lastindex].replace('""', '"') for value in found if value.lastindex)
    try:
        tiers = _tiers(values)
    except (StopIteration, ValueError):
        raise InputError("not a whole TextGrid; save it from Praat again") from None
    return documents_of_tiers(source, "Praat TextGrid", tiers)


def _tiers(values: Iterator[str]) -> list[Tier]:
    def take(count: int) -> list[str]:
        return [next(values) for _ in range(count)]

    tiers = []
    *_, tier_count = take(5)  # after the file's type, its class, and its start and end
    for _ in range(int(tier_count)):
        kind, name, _start, _end, size = take(5)
        has_points = kind == "TextTier"
        entries = [take(2 if has_points else 3) for _ in range(int(size))]
        intervals = [Interval(float(e[0]), float(e[-2]), e[-1]) for e in entries]
        tiers.append(Tier(name, intervals, kind="events" if has_points else ""))
    return tiers
