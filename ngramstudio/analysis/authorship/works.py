"""Which files are chapters of one work. Taken for works, they would vouch for one another."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from statistics import median

from ngramstudio.analysis.authorship.roles import person
from ngramstudio.reading import Document

_WHOLE_BOOK = 150_000  # bytes; files that are typically longer are not chapters
_PARTS = (
    "ch|chp|chap|chapt|chapter|part|pt|vol|volume|sec|section|act|scene|canto|episode"
    "|chapitre|partie|tome|kap|kapitel|teil|band|cap|capitolo|cap[ií]tulo|parte|tomo|hoofdstuk|deel"
    "|rozdzia[lł]|cz[eę][sś][cć]|tom|kapitola|глава|часть|том|第"
)
_CHAPTER = re.compile(rf"(.*?)(?<![^\W\d_])(?:{_PARTS})(?:[\W_]*\d|[\W_]+[ivxlc]+(?![^\W_]))")
_TURN = re.compile(r"/turn \d+$")
_NUMBERED = re.compile(r"(.*?[^\W\d_].*?)(?:[\W_]*(?<!\d)\d{1,3}|[\W_]+[ivxlc]+)(?:[\W_]+[^\d]*)?")


def whole_transcripts(documents: Sequence[Document]) -> tuple[Document, ...]:
    """A turn is too short to have a style, so those of one file and group are joined again."""
    parts: dict[object, list[Document]] = defaultdict(list)
    for number, document in enumerate(documents):
        file = _TURN.sub("", document.name)
        parts[number if file == document.name else (file, document.group)].append(document)
    files = Counter(key[0] for key in parts if isinstance(key, tuple))
    joined = []
    for key, (first, *others) in parts.items():
        if isinstance(key, tuple) and first.layers is None:
            name = key[0] if files[key[0]] == 1 else "/".join(key)
            text = b"\n\n".join(bytes(turn.utf8) for turn in (first, *others))
            joined.append(replace(first, name=name, utf8=text, metadata={}))
        else:
            joined += [first, *others]
    return tuple(joined)


def works(documents: Sequence[Document]) -> list[tuple[str, str]]:
    """Per document: its author, and a name that it shares with the other parts of its work.

    Unless the user has said, the parts of a work lie in a folder of their own, are named like
    book-ch01.txt, or are numbered after a title that no other author's files have.
    """
    names = [PurePosixPath(document.name.lower()) for document in documents]
    found = [d.work or (_TURN.sub("", d.name) if _TURN.search(d.name) else "") for d in documents]
    for guess in _folder, _chapter, _title:
        parts = defaultdict(list)
        for number, (document, name) in enumerate(zip(documents, names, strict=True)):
            if not found[number] and not _is_record(document) and (key := guess(document, name)):
                parts[key].append(number)
        for key, numbers in parts.items():
            members = [documents[number] for number in numbers]
            one_author = len({member.group for member in members}) == 1
            short = median(len(member.utf8) for member in members) < _WHOLE_BOOK
            if guess is _chapter or (one_author and short):
                for number in numbers:
                    found[number] = key
    return [
        (document.group, work or f"{document.name}\n{document.source}")
        for document, work in zip(documents, found, strict=True)
    ]


def _is_record(document: Document) -> bool:
    """The rows of a table and the messages of a mailbox are named below their file."""
    return bool(PurePosixPath(document.name).parent.suffix) and document.source.endswith(
        PurePosixPath(document.name).parent.name
    )


def _folder(document: Document, name: PurePosixPath) -> str:
    is_authors = person(name.parent.name) in ("", person(document.group))
    return "" if is_authors else f"{name.parent}/"


def _chapter(document: Document, name: PurePosixPath) -> str:
    match = _CHAPTER.match(name.stem)
    return f"{name.parent}/{person(match[1])}…" if match else ""


def _title(document: Document, name: PurePosixPath) -> str:
    """Not the author's own name, as in madison_10.txt."""
    match = _NUMBERED.fullmatch(name.stem)
    title = person(match[1]) if match else ""
    return "" if title in person(document.group) else f"{title}…"
