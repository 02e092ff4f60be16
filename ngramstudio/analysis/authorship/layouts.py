"""Who wrote each document, and which are in question, as far as folders and file names tell."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from ngramstudio.reading import Document

_DOUBTFUL = "questioned", "disputed", "unknown", "anonymous", "secondary_set", "test_set"
_NOTES = "readme", "license", "licence", "source", "sources"


class Presumption(NamedTuple):
    author: str  # if it is taken as known; empty for a note about the corpus
    questioned: bool


def presumptions(documents: Sequence[Document], lone_files: bool = True) -> list[Presumption]:
    """Questioned: what no author claims, and groups such as "disputed".

    With `lone_files`, so is a file that was opened alone beside the authors' folders.
    """
    sizes = Counter(document.group for document in documents)
    in_subfolders = len({document.group for document in documents if "/" in document.name}) > 1

    def presume(document: Document, author: str) -> Presumption:
        group = document.group
        outside = in_subfolders and group == document.folder and "/" not in document.name
        alone = lone_files and outside and sizes[group] == 1
        questioned = not author or _doubtful(author) or alone
        if (questioned or outside) and PurePath(document.name).stem.lower() in _NOTES:
            return Presumption("", False)
        return Presumption(author or group, questioned)

    return list(map(presume, documents, _authors(documents)))


def _authors(documents: Sequence[Document]) -> list[str]:
    for found in list(map(_within_known, documents)), _in_file_names(documents):
        if any(found):
            return found
    pairs = zip(documents, _loose(documents), strict=True)
    return ["" if outside else document.group for document, outside in pairs]


def _doubtful(name: str) -> bool:
    return name.lower().startswith(_DOUBTFUL)


def _within_known(document: Document) -> str:
    top, *rest = document.name.split("/")
    return rest[0] if top == document.group and top.lower() == "known" and len(rest) > 1 else ""


def _in_file_names(documents: Sequence[Document]) -> list[str]:
    """Author_Title.txt, as in stylo, when folders offer only one author."""
    known = [document for document in documents if not _doubtful(document.group)]
    if not known:
        return []
    sizes = Counter(document.group for document in known)
    ((folder, size),) = sizes.most_common(1)
    others = [document for document in known if document.group != folder]
    rivals = any(sizes[d.group] > 1 or "/" in d.name or "_" in d.name for d in others)
    if rivals or any(document.group != document.folder for document in known):
        return []

    def author(document: Document) -> str:
        name, separator, _ = PurePath(document.name).name.partition("_")
        fits = separator and document.group == folder and not name.isdigit()
        return name if fits and not _doubtful(name) else ""

    found = list(map(author, documents))
    named = list(filter(None, found))
    return found if len(set(named)) > 1 and len(named) > size / 2 else []


def _loose(documents: Sequence[Document]) -> list[bool]:
    """Per document: it lies beside the authors' folders, not in one."""
    homes = [(d.group, PurePath(d.source).parent) for d in documents]
    places = {home for home, d in zip(homes, documents, strict=True) if d.source}
    below: dict[PurePath, set[str]] = {}
    for group, place in places:
        for parent in place.parents:
            below.setdefault(parent, set()).add(group)
    return [
        home in places and d.group == d.folder and bool(below.get(home[1], set()) - {d.group})
        for home, d in zip(homes, documents, strict=True)
    ]
