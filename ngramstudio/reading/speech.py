"""What transcribers write beside the words that were spoken."""

import re

NAME = r"[^\W\d_][\w.'’#&-]{0,24}+(?:,? [\w.'’#&()-]{1,24}){0,3}?"
_CLOCK = r"(?:\d{1,2}:)?\d{1,3}:\d\d?(?:[.,:-]\d{1,3})?(?: ?[AP]M)?"
TIME = rf"[\[(#]?{_CLOCK}(?: *(?:-->|-|–) *{_CLOCK})?[\])#]?"
_EVENT = (
    r"laugh|chuckl|giggl|cough|sigh|pause|silence|noise|music|applause|cheer|crosstalk|overlap"
    r"|inaudible|unintelligible|indistinct|unclear|vocalized|background|clears throat|blank_audio"
)
_LAUGHED = re.compile(r"\[laughter-(\S+)\]")  # a word that was said while laughing
_NOT_SPOKEN = re.compile(
    rf"[\[(#]{_CLOCK}[\])#]"
    rf"|[\[(]{{1,2}} ?(?:\w+ )?(?:{_EVENT})[^\[\]()\n]{{0,30}}[\])]{{1,2}}"
    r"|<{1,2}[^\W\d][^<>\n]{0,200}>{1,2}"
    r"|(?<=[a-z])_1\b"  # Switchboard's mark of a reduced form
    r"|(?<=\w)\[[\w']+\](?=-)",  # the part of wh[at]- that was not said
    re.IGNORECASE,
)


def spoken(text: str) -> str:
    """Drop time stamps, and notes such as [laughter] or <noise>."""
    return _NOT_SPOKEN.sub("", _LAUGHED.sub(r"\1", text)).strip()
