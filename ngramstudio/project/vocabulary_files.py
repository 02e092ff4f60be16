"""The words of a vocabulary file: a plain list, or a table such as Kaldi's words.txt."""

import re
from collections.abc import Iterable
from pathlib import Path

from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts.listing.lines import opening, read_lines
from ngramstudio.project.sources import gather
from ngramstudio.reading import ReadOptions
from ngramstudio.reading.decoding import check_encoding, detect_encoding

_NUMBER = rb"[-+]?\d[\d.eE+-]*"
_WORD = rb"([^ \t\r\n]+)"
_ROWS = [
    re.compile(rb"^[ \t]*%s[ \t]+%s[ \t\r]*$" % fields, re.MULTILINE)
    for fields in ((_WORD, _NUMBER), (_NUMBER, _WORD))
]
# A decoder's own symbols: the empty label, disambiguation marks, and the markers in any case.
_SYMBOL = re.compile(r"<eps>|#\d+|</?s>|<unk>", re.IGNORECASE)
_LISTED_WORD = re.compile(r"\S+|(?<![^ \t\n])[^\x00- ](?![^ \t\n])")  # or a lone wide space


def read_vocabulary(
    paths: str | Path | Iterable[str | Path],
    options: ReadOptions | None = None,
    progress: Progress = SILENT,
) -> tuple[str, ...]:
    """The words of these files, without the id, count or score that may stand beside each."""
    words: list[str] = []
    for path in [paths] if isinstance(paths, str | Path) else paths:
        if row := _row_pattern(path):
            words += _words_of_rows(
                Path(path), row, options.encoding if options else None, progress
            )
        else:
            for document in gather(path, options, progress).texts():
                words += _LISTED_WORD.findall(document.text)
    return tuple(words)


def _row_pattern(path: str | Path) -> re.Pattern[bytes] | None:
    """What every line is like, if the file starts as a table of words and numbers."""
    lines = opening(path).splitlines()
    whole = [line for line in lines[:-1] or lines if line.strip() and line[:3] != b"## "]
    return next((row for row in _ROWS if whole and all(map(row.match, whole))), None)


def _words_of_rows(
    path: Path, row: re.Pattern[bytes], encoding: str | None, progress: Progress
) -> list[str]:
    spelt = []
    for batch in read_lines(path, progress):
        for lines in batch:
            spelt += row.sub(rb"\1", lines.text).splitlines()
    text = b"\n".join(line for line in spelt if line[:3] != b"## ")
    try:
        decoded = text.decode()
    except UnicodeDecodeError:
        encoding = encoding or detect_encoding(text)
        check_encoding(encoding)
        decoded = text.decode(encoding, "replace")
    return [word for word in re.findall(r"[^ \t\n]+", decoded) if not _SYMBOL.fullmatch(word)]
