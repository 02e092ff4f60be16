"""Plain text, with its lines exactly as written."""

import re
from itertools import chain

from ngramstudio.base.errors import InputError
from ngramstudio.reading.source import Found, InputFile

_ARPA_HEADER = re.compile(r"\\data\\\s*\n\s*ngram\s+\d+\s*=")
_MAX_NUL_SHARE = 0.002


def read(source: InputFile) -> Found:
    chunks = source.chunks()
    head = next(chunks, "")
    if _ARPA_HEADER.search(head):
        raise InputError("an ARPA language model, not text; open it as a model (--arpa)")
    # Nothing was detected when the user names the encoding, so binary files end up here.
    if source.options.encoding and head.count("\0") > _MAX_NUL_SHARE * len(head):
        raise InputError(f"not text in the encoding {source.encoding}; choose another encoding")
    yield source.document(chain([head], chunks), "plain text", encoding=source.encoding)
