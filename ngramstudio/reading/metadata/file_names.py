"""Fields that file names hold, such as the year and the name in 1789-Washington.txt."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ngramstudio.reading.document import Document
from ngramstudio.reading.grouping import by_pattern

_MOST = 0.8  # the share of the names that must have a part for it to be a field
_PARTS = 4  # that are looked at
_SUFFIX = re.compile(r"\.[a-z][a-z0-9]{0,7}(?:\.(?:gz|bz2|xz|zst))?(?: \(\d+\))?$", re.IGNORECASE)
_PART = re.compile(r"/turn \d+$")  # of a file that has no suffix
_YEAR = r"(?:1[4-9]|20)\d\d"
_MONTH, _DAY = r"(?:0[1-9]|1[0-2])", r"(?:[0-2]\d|3[01])"
_DAYS = rf"{_YEAR}([-_.]?){_MONTH}\1{_DAY}|{_DAY}([-_.]){_DAY}\2{_YEAR}"
_TIMES = {
    "Date": re.compile(rf"(?<!\d)(?:{_DAYS}|{_YEAR}-{_MONTH})(?!\d)"),
    "Year": re.compile(rf"(?<!\d){_YEAR}(?!\d)"),
}
_TURN = r"(?<=\d)(?=[^\W\d_])|(?<=[^\W\d_])(?=\d)"  # from digits to letters, or back


def file_of(document: Document) -> str:
    """The name of its file. The rows of a table and the turns of a talk are named below that."""
    name = document.name
    if _SUFFIX.search(name):
        return name
    above = name.rpartition("/")[0]
    while above and not _SUFFIX.search(above):
        above = above.rpartition("/")[0]
    return above or _PART.sub("", name)


def stem(name: str) -> str:
    """Without its suffix."""
    return _SUFFIX.sub("", name)


def name_fields(documents: Sequence[Document]) -> dict[str, list[str]]:
    """What most of the names have in common: a Date or a Year, Numbers, and Names that recur."""
    files = list(map(file_of, documents))
    stems = {file: stem(file.rpartition("/")[2]) for file in files}
    found: dict[str, dict[str, str]] = {}
    for field, shape in _TIMES.items():
        times = {file: match[0] for file, name in stems.items() if (match := shape.search(name))}
        if len(times) >= _MOST * len(stems):
            found[field] = times
            stems = {file: shape.sub("_", name, 1) for file, name in stems.items()}
            break
    parts = {file: _parts(name) for file, name in stems.items()}
    uses: Counter[str] = Counter()
    for place in range(_PARTS):
        here = {file: each[place] for file, each in parts.items() if len(each) > place}
        numbers = {file: part for file, part in here.items() if part.isdecimal()}
        names = {file: part for file, part in here.items() if file not in numbers}
        field, values = ("Number", numbers) if len(numbers) > len(names) else ("Name", names)
        kinds = len(set(values.values()))
        if len(values) < _MOST * len(stems):
            break
        if kinds > 1 and (field == "Number" or kinds <= _MOST * len(values)):
            uses[field] += 1
            found[field if uses[field] == 1 else f"{field} {uses[field]}"] = values
    varying = {field: values for field, values in found.items() if len(set(values.values())) > 1}
    return {field: [values.get(file, "") for file in files] for field, values in varying.items()}


def named_by(documents: Sequence[Document], pattern: str) -> tuple[Document, ...]:
    """With the fields of a pattern such as Year-President. Genre+Number parts ca01 in two."""
    marked = documents
    if "+" in pattern:
        marked = [replace(d, name=re.sub(_TURN, "+", stem(file_of(d)))) for d in documents]
    pairs = zip(documents, by_pattern(marked, pattern), strict=True)
    return tuple(replace(document, metadata=read.metadata) for document, read in pairs)


def _parts(name: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split(rf"[-_]|{_TURN}|(?<=\d) | (?=\d)", name))))
