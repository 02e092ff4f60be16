"""Lists of words as people keep them: in lines or with commas, quoted, and with comments."""

import re
from collections.abc import Iterator

from ngramstudio.corpus.options import TextOptions
from ngramstudio.corpus.typed import read_ngram

# Snowball's lists use |. A lone sign is a word, and so are hashtags in a line of their own.
_COMMENT = re.compile(r"(?:^|\s)(?:#+|\|+|//+)\s+\S.*|^\s*(?:##|//|#\w+\s+\w).*|\s+\|\s*$")
_SEPARATOR = re.compile(r"(?<!\d)[,;，、]|[,;，、](?!\d)")
_QUOTED = re.compile(r"""[\[({]?(["'])(.+)\1[\])}]?""")


def without_comments(text: str) -> str:
    """A file's list as one line."""
    return " ".join(word for line in text.splitlines() for word in _COMMENT.sub("", line).split())


def listed_tokens(text: str, options: TextOptions) -> Iterator[str]:
    """The tokens that a list names, spelt as they are counted."""
    for entry in _entries(options.tokeniser.plain_spelling(text)):
        yield entry
        if options.elision and not options.tokeniser.as_written:
            if len(entry) <= len("jusqu"):
                yield f"{entry}'"  # lists have l and qu for l' and qu'
            if "'" in entry[1:-1]:
                yield from read_ngram(entry, options)


def _entries(text: str) -> Iterator[str]:
    for piece in text.split():
        for entry in list(filter(None, _SEPARATOR.split(piece))) or [piece]:
            quoted = _QUOTED.fullmatch(entry)
            yield quoted[2] if quoted else entry
