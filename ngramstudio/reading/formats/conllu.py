"""CoNLL-U: each sentence's tokens as written, separated by spaces."""

import re
from collections.abc import Iterator
from itertools import groupby

from ngramstudio.base.errors import InputError
from ngramstudio.reading.source import Found, InputFile

_TOKEN = re.compile(r"(\d+)(?:-(\d+)|(\.\d+))?(?:\t([^\t\n]*)| +(\S+))")


def read(source: InputFile) -> Found:
    lines = (line for line in enumerate(source.lines(), 1) if not line[1].startswith("#"))
    sentences = (
        " ".join(_forms(sentence)) + "\n\n"
        for blank, sentence in groupby(lines, key=lambda line: not line[1].strip())
        if not blank
    )
    yield source.document(sentences, encoding=source.encoding)


def _forms(lines: Iterator[tuple[int, str]]) -> Iterator[str]:
    covered = -1  # a multiword token stands for the words in its range
    for number, line in lines:
        token = _TOKEN.match(line.lstrip())
        if not token:
            raise InputError(f"line {number} is not CoNLL-U; mend it, or rename the file to .txt")
        first, last, empty_node, form, spaced_form = token.groups()
        if not empty_node and int(first) > covered:
            yield form or spaced_form or ""
            covered = int(last) if last else -1
