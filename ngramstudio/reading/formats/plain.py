"""Plain text, with its lines exactly as written."""

import re
from itertools import chain

from ngramstudio.base.errors import InputError
from ngramstudio.reading.document import AS_CHOSEN, PLAIN
from ngramstudio.reading.source import Found, InputFile

MOSTLY_MARKUP = (
    "Much of this text looks like mark-up or data in a format that is not known here, "
    "and all of it is counted."
)
_ARPA_HEADER = re.compile(r"\\data\\\s*\n\s*ngram\s+\d+\s*=")
_MAX_NUL_SHARE = 0.002
# Tags, commands, settings, entities, labelled brackets, word/TAG and time marks.
_MARKUP = re.compile(r"[<>{}\\|]|\[\[|\]\]|\w=|=\w|&#?\w+;|\w[_/][A-Z]{2}|^\(+\w[^)]*$|\":")
_TIME_MARK = re.compile(r"\W*\d+(?::\d\d|\.\d{3})[\W\d]*")
_CELL_END = re.compile(r"\S\t")
_ORDINARY = bytes(set(range(256)) - set(b"<>{}\\|[]=&_/(:0123456789"))
_MARKER = re.compile(r"<(?:/?s|unk|[bes]os|pad|\|endoftext\|)>|[|>]", re.IGNORECASE)
_SAMPLE, _MUCH, _FEWEST = 1500, 0.25, 4  # characters; the share and number of their words


def read(source: InputFile) -> Found:
    chunks = source.chunks()
    head = next(chunks, "")
    if _ARPA_HEADER.search(head):
        raise InputError("an ARPA language model, not text; open it as a model (--arpa)")
    # Nothing was detected when the user names the encoding, so binary files end up here.
    if source.options.encoding and head.count("\0") > _MAX_NUL_SHARE * len(head):
        raise InputError(f"not text in the encoding {source.encoding}; choose another encoding")
    chosen = source.options.plain
    yield source.document(
        chain([head], chunks),
        AS_CHOSEN if chosen else PLAIN,
        encoding=source.encoding,
        warnings=(MOSTLY_MARKUP,) if not chosen and _is_markup(head) else (),
    )


def _is_markup(text: str) -> bool:
    if "\\begin{document}" in text[: 10 * _SAMPLE]:
        return True
    if "\t" in text[:_SAMPLE]:  # columns with no header
        lines = text[:_SAMPLE].strip().split("\n")
        if sum(len(_CELL_END.findall(line)) > 1 for line in lines) > max(2, len(lines) * 0.8):
            return True
    middle = max(len(text) - _SAMPLE, 0) // 2
    sample = text[middle : middle + _SAMPLE]
    if len(sample.encode(errors="replace").translate(None, _ORDINARY)) < _FEWEST:
        return False
    items = sample.split()
    odd = (item for item in items if not item.isalpha() and not _MARKER.fullmatch(item))
    marks = sum(bool(_MARKUP.search(item) or _TIME_MARK.fullmatch(item)) for item in odd)
    return marks >= max(_FEWEST, _MUCH * len(items))
