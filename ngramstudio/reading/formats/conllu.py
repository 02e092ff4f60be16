"""CoNLL-U and CoNLL-X: a treebank's own documents, sentences and words, with their labels."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ngramstudio.base.errors import InputError
from ngramstudio.reading.annotated import annotated, spaced
from ngramstudio.reading.parts import SPEAKER, FilePart, documents_of_parts
from ngramstudio.reading.source import Found, InputFile

_COLUMNS = "word", "lemma", "pos", "tag", "feats", "head", "deprel"
_LAYERS = *_COLUMNS[1:], "contraction", SPEAKER
_ID = re.compile(r"\d+-(\d+)|\d+\.\d+")  # of a multiword token, or of an empty node
_COMMENT = re.compile(r"#\s*(newdoc|meta::\S+|speaker)(?:[ _]id)?\s*(?:=\s*(.*?))?\s*")
_FIRST_WORD = re.compile(r"\s*(?:#.*\n\s*)*1(?:-\d+)?(?:\t[^\t\n]*){5}\t[\d_]+(?:\t[^\t\n]+){3}\n")


class _Sentence(NamedTuple):
    document: tuple[int, dict[str, str]]  # its number and its metadata
    rows: list[list[str]]
    written: list[str]  # with "del" for de and el


def recognises(source: InputFile) -> bool:
    return bool(_FIRST_WORD.match(source.opening))


def read(source: InputFile) -> Found:
    documents = groupby(_sentences(source), key=lambda sentence: sentence.document)
    parts = (_part(sentences, metadata) for (_, metadata), sentences in documents)
    return documents_of_parts(source, "CoNLL-U treebank", "text", parts)


def _part(sentences: Iterator[_Sentence], metadata: dict[str, str]) -> FilePart:
    written = []

    def rows() -> Iterator[list[list[str]]]:
        for sentence in sentences:
            written.append(spaced(sentence.written))
            yield sentence.rows

    words, _, layers = annotated(rows(), _LAYERS, metadata)
    if layers and "contraction" in layers:
        layers = {"word": words.replace("\n\n", " "), **layers}
    return FilePart("\n\n".join(written), metadata, layers)


def _sentences(source: InputFile) -> Iterator[_Sentence]:
    document: tuple[int, dict[str, str]] = 0, {}
    lines = enumerate(map(str.strip, source.lines()), 1)
    for filled, block in groupby(lines, key=lambda line: bool(line[1])):
        rows, written = [], []
        speaker = contraction = ""
        covered = 0  # the last word that a multiword token stands for
        for number, line in block if filled else ():
            if line[0] != "#":
                word_id, *cells = line.split("\t") if "\t" in line else line.split()
                other = None if word_id.isdecimal() else _ID.fullmatch(word_id)
                if not cells or not (word_id.isdecimal() or other):
                    raise InputError(f"line {number} is not CoNLL-U; mend it, or use --plain")
                if not other:
                    if int(word_id) > covered:
                        written.append(cells[0])
                        contraction = ""
                    rows.append([*(cells + [""] * 6)[: len(_COLUMNS)], contraction, speaker])
                    contraction = "+"
                elif other[1]:
                    contraction, covered = cells[0], int(other[1])
                    written.append(contraction)
            elif comment := _COMMENT.fullmatch(line):
                key, value = comment.groups("")
                if key == "newdoc":
                    document = number, {"id": value}
                elif key == SPEAKER:
                    speaker = value
                else:
                    document[1][key.removeprefix("meta::")] = value
        if rows:
            yield _Sentence(document, rows, written)
