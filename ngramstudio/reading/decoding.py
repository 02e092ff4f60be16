"""Which encoding turns a file's bytes into text."""

import io

from ngramstudio.base.errors import InputError
from ngramstudio.reading.limits import BLOCK

_EVIDENCE = 8 * BLOCK  # chardet holds the interpreter lock for all that it is given
_SHORT = 1 << 14  # bytes
_END_OF_FILE = b"\x1a"  # Ctrl-Z, with which DOS programs end a text
# Control characters that texts have, and which chardet would take for signs of a binary file.
_CONTROL_CODES = b"\x1b[", b"\x1b]", b"\a", b"\b", b"\x15"  # a terminal's, and CHAT's around times
_ASCII = bytes(range(128))
_ENGLISH = set(_ASCII[32:] + "\t\r\n‘’“”–—…•£€°©®™½é\xa0".encode("cp1252"))


def check_encoding(name: str) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding=name)
    except (LookupError, ValueError):
        raise InputError(
            f"Unknown encoding {name!r}. Use a name such as utf-8, windows-1252 or shift_jis."
        ) from None


def detect_encoding(data: bytes) -> str:
    import chardet

    # Leading blocks of pure ASCII say nothing about the rest.
    starts = range(0, len(data), BLOCK)
    start = next((at for at in starts if not data[at : at + BLOCK].isascii()), 0)
    evidence = data[start : start + _EVIDENCE + 1].removesuffix(_END_OF_FILE)
    for code in _CONTROL_CODES:
        evidence = evidence.replace(code, b" " * len(code)) if code[0] in evidence else evidence
    # One stray byte makes chardet rule UTF-8 out, and a short English text fits rare encodings.
    utf8 = evidence if evidence.isascii() else evidence.decode(errors="ignore").encode()
    if 0 < 2 * (len(evidence) - len(utf8)) < len(utf8.translate(None, _ASCII)):
        evidence = utf8
    english = len(evidence) < _SHORT and not evidence.isascii() and set(evidence) <= _ENGLISH
    only = ["utf-8", "cp1252"] if english else None
    found = chardet.detect(
        evidence, max_bytes=_EVIDENCE, prefer_superset=True, include_encodings=only
    )
    if (encoding := found["encoding"]) is None:
        raise InputError("binary, or full of control characters; if it is text, name its encoding")
    return "ASCII" if encoding == "Windows-1252" and evidence.isascii() else encoding
