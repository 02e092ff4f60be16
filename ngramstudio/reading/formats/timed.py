"""Lines of speech after their times, as Audacity, Whisper, lyrics files and YouTube have them."""

import re

from ngramstudio.reading.source import Found, InputFile
from ngramstudio.reading.speech import TIME, spoken

_SECONDS = r"\d+\.\d+"
_STAMP = re.compile(
    rf"^[ \t]*(?:{_SECONDS}[ \t]+{_SECONDS}(?!\S)|\[{_SECONDS}s? -+> {_SECONDS}s?\]"
    rf"|(?=[\[(]?\d+:\d\d){TIME}(?:(?<=\])|(?!\S)))\s*",
    re.MULTILINE,
)
_WORD = re.compile(r"[^\W\d_]{2}")
_NEARLY_ALL = 0.9


def recognises(source: InputFile) -> bool:
    opening = source.opening
    if not _STAMP.search(opening, 0, 200):
        return False
    said, stamps = _STAMP.subn("", opening)
    lines = [line for line in said.split("\n") if line.strip()]
    worded = sum(bool(_WORD.search(line)) for line in lines)
    return stamps > 1 and min(stamps, worded) >= _NEARLY_ALL * len(lines) > 0


def read(source: InputFile) -> Found:
    text = spoken(_STAMP.sub("", source.levelled_text()))
    yield source.document(text, "timed transcript", encoding=source.encoding)
