"""RTF, with tracked changes accepted. It is adjusted first where striprtf would misread it."""

import re

from ngramstudio.reading.raised import raised
from ngramstudio.reading.source import Found, InputFile

_CONTROLS = r"(?:\\[a-z]++(?:-?\d++)?+ ?+|[\r\n])*?"
_UNSEEN = re.compile(
    rf"\{{{_CONTROLS}\\(?:deleted|v)\b(?:(?!\\v0|\\plain)[^{{}}])*\}}"
    rf"|\\v\b(?:(?!\\v\b)[^{{}}])*?\\v0 ?"
)
_RAISED = re.compile(rf"(\\super\b ?+{_CONTROLS})([\d,*–-]+)")
_PARAGRAPH_END = re.compile(r"\\\\|\\(?:(?:par|cell|nestcell)\b ?|\r?\n|\r)")
_RAW_BYTE = re.compile(r"[\x80-\xff]")
_MARKED = re.compile("\x01(.*?)\x01")


def read(source: InputFile) -> Found:
    from striprtf.striprtf import rtf_to_text

    code = _UNSEEN.sub("", source.data.decode("latin-1").removeprefix("ï»¿"))
    code = code.replace("HYPERLINK", "")  # or its address would be added to the text
    code = _RAISED.sub("\\1\x01\\2\x01", code)
    code = _PARAGRAPH_END.sub(lambda end: end[0] if end[0] == "\\\\" else r"\par\par ", code)
    if r"\bin" not in code:  # whose length counts bytes
        code = _RAW_BYTE.sub(lambda byte: rf"\'{ord(byte[0]):02x}", code)
    text = rtf_to_text(code, errors="replace")
    text = _MARKED.sub(lambda m: raised(m[1], text[max(m.start() - 8, 0) : m.start()]), text)
    # A character such as an emoji comes as the two halves of its UTF-16.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    yield source.document(whole.strip(), "RTF")
