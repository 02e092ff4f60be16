"""EPUB: the chapters in reading order, as one document."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from ngramstudio.base.errors import InputError
from ngramstudio.reading.archives import Package, open_package
from ngramstudio.reading.document import ReadOptions
from ngramstudio.reading.formats import html
from ngramstudio.reading.markup import attributes_of
from ngramstudio.reading.source import Found, InputFile

_ENCRYPTION = "META-INF/encryption.xml"


def read(source: InputFile) -> Found:
    package = open_package(source)
    chapters = _chapters(package)
    # Fonts are often listed as encrypted in books that anyone may read.
    if _ENCRYPTION in package.members:
        locked = attributes_of(package.read(_ENCRYPTION), "CipherReference")
        if any(unquote(part.get("URI", "")) in chapters for part in locked):
            raise InputError("locked by DRM; use a copy without it")

    def pieces() -> Iterator[str]:
        for path in chapters:
            if data := package.read(path):
                chapter = replace(source, data=data, options=ReadOptions())
                yield from html.prose(chapter.chunks())
                yield "\n\n"

    yield source.document(pieces(), "EPUB book")


def _chapters(package: Package) -> list[str]:
    index = attributes_of(package.read("META-INF/container.xml"), "rootfile")[0]["full-path"]
    contents = package.read(index)
    paths = {
        item["id"]: posixpath.join(posixpath.dirname(index), unquote(item["href"]))
        for item in attributes_of(contents, "item")
        if "html" in item.get("media-type", "html")
        and "nav" not in item.get("properties", "").split()
    }
    spine = dict.fromkeys(entry["idref"] for entry in attributes_of(contents, "itemref"))
    return [posixpath.normpath(paths[name]) for name in spine if name in paths]
