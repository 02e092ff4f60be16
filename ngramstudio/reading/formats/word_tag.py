"""Tagged text such as the/at or the_DT, with any further labels after the same mark."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ngramstudio.reading.annotated import (
    FULL_STOPS,
    Row,
    annotated,
    column_names,
    split_at_full_stops,
)
from ngramstudio.reading.formats import transcript
from ngramstudio.reading.parts import documents_of_parts
from ngramstudio.reading.sections import sections
from ngramstudio.reading.source import Found, InputFile

_MARKS = "/_|#"
_SURE = 0.9  # the share of words that must be tagged
_START, _SAMPLE_WORDS = 2000, 400  # characters; words
_WIDEST_WRAP = 300  # characters
_TAG = re.compile(r"[^\W\d_][^\s.]{0,30}|[^\w\s]{1,3}(?:-\w+)*|[-$*][\w$(,.*+-]{1,9}")
_BROWN_TAG = re.compile(r"(?:at|cc|cs|dt|in|jj|nn|np|pp|rb|vb)[a-z$]?(?:-[a-z]+)?")
# What stands between the words: <s> tags, the Penn Treebank's chunks and rules, CLAWS's
# mark of a sentence, and the LOB corpus's line numbers.
_NO_WORD = re.compile(
    r"(?<!\S)(?:</?[A-Za-z][^<>_|\n]{0,200}>|(?:[\[\]^]|={5,}|\*x\*.*|[A-R]\d\d:\d+)(?!\S))"
)
# The People's Daily corpus numbers its lines, and brackets names: [市/n 政府/n]nt
_DAILY_NUMBER = re.compile(r"\d{8}-\d\d-\d{3}-\d{3}/m")
_DAILY_MARK = re.compile(rf"{_DAILY_NUMBER.pattern}|\[(?=\w)|(?<=\w)\][a-z]+")
_SENTENCE_END = re.compile(r"</(?:s|sentence)>", re.IGNORECASE)
_PARAGRAPH_END = re.compile(r"\n\s*\n")
_RULE = re.compile(r"^(?:={5,}|\[ )", re.MULTILINE)


class _Tagging(NamedTuple):
    mark: str
    labels: int

    def rows(self, text: str) -> list[Row]:
        items = _NO_WORD.sub(" ", text).split()
        rows = [item.rsplit(self.mark, self.labels) for item in items]
        if "\\/" in text or not all(row[0] for row in rows):
            return [[row[0].replace("\\/", "/") or self.mark, *row[1:]] for row in rows]
        return list(rows)


def recognises(source: InputFile) -> bool:
    return _tagging(source.opening) is not None


def read(source: InputFile) -> Found:
    tagging = _tagging(source.opening)
    assert tagging
    sample = _unlabelled(source.opening)
    names = column_names(tagging.rows(sample))
    by_line = _has_a_sentence_a_line(sample, tagging)

    def sentences(text: str) -> Iterator[list[Row]]:
        if _SENTENCE_END.search(text):
            pieces, whole = _SENTENCE_END.split(text), True
        elif by_line:
            pieces, whole = text.split("\n"), True
        else:  # the Penn Treebank has blank lines inside sentences
            pieces, whole = [text] if _RULE.search(sample) else _PARAGRAPH_END.split(text), False
        for piece in pieces:
            source.progress.check()
            rows = tagging.rows(piece)
            yield from [rows] if whole else map(list, split_at_full_stops(rows))

    text = source.text()
    if _DAILY_NUMBER.match(text):
        text = _DAILY_MARK.sub("", text)
    turns = transcript.labelled_turns(text) if sample != source.opening else []
    by_line = by_line and not turns
    parts = (annotated(sentences(p.text), names, p.metadata) for p in turns or sections(text))
    format = f"word{tagging.mark}TAG text"
    return documents_of_parts(source, format, "turn" if turns else "text", parts)


def _tagging(opening: str) -> _Tagging | None:
    start = opening[:_START]
    mark = max(_MARKS, key=start.count)
    if mark not in start or 4 * start.count(mark) < len(start.split()):
        return None
    items = _NO_WORD.sub(" ", _unlabelled(opening)).split()[:_SAMPLE_WORDS]
    labels = 0
    while labels < 5 and sum(item[1:].count(mark) > labels for item in items) > _SURE * len(items):
        labels += 1
    rows = [row for item in items if len(row := item.rsplit(mark, labels)) > max(labels, 1)]
    if len(rows) < 3:
        return None
    words, *columns = zip(*rows, strict=True)
    # Paths, identifiers and "and/or" have such marks too, but neither full stops nor tags.
    punctuated = any(word in FULL_STOPS or word in ",，" for word in words if word)
    in_lines = len(opening.split()) > 2 * len(opening.strip().splitlines())
    for tags in columns:
        capitals = sum(map(str.isupper, tags)) - sum(map(str.isupper, words))
        tagged = sum(bool(_TAG.fullmatch(tag)) for tag in tags) > _SURE * len(tags)
        familiar = sum(bool(_BROWN_TAG.fullmatch(tag)) for tag in tags)
        if tagged and (punctuated or (in_lines and 2 * max(capitals, familiar) > len(tags))):
            return _Tagging(mark, labels)
    return None


def _unlabelled(text: str) -> str:
    return "\n".join(turn.text for turn in transcript.labelled_turns(text)) or text


def _has_a_sentence_a_line(sample: str, tagging: _Tagging) -> bool:
    """As opposed to a paragraph, a word, or as many words as fit."""
    lines = [rows for line in sample.split("\n") if (rows := tagging.rows(line))]
    words = list(chain(*lines))
    if not any(row[0] in FULL_STOPS for row in words):
        return len(words) > len(lines)
    ended = sum(not any(map(str.isalnum, rows[-1][0])) for rows in lines)
    sentences = sum(len(list(split_at_full_stops(rows))) for rows in lines)
    unwrapped = 2 * ended > len(lines) or max(map(len, sample.split("\n"))) > _WIDEST_WRAP
    return unwrapped and sentences < 1.25 * len(lines) and not _RULE.search(sample)
