"""Word documents: the body with tracked changes accepted, in Transitional or Strict OOXML."""

import posixpath
from collections.abc import Callable
from functools import partial

from ngramstudio.base.errors import InputError
from ngramstudio.reading.archives import Package, open_package
from ngramstudio.reading.document import Document
from ngramstudio.reading.formats import html, mail, plain, rtf
from ngramstudio.reading.limits import MAX_NESTING, OverLimit
from ngramstudio.reading.markup import Dialect, Element, TagRole, attributes_of, part_prose, roles
from ngramstudio.reading.source import Found, InputFile

_ROLES = roles(
    block="p altChunk",
    word="tab ptab",
    float="txbxContent",
    drop="del moveFrom rt oMath",
) | {"br": TagRole.BREAK, "cr": TagRole.BREAK}
_RAISED = frozenset({"superscript", "FootnoteReference", "EndnoteReference"})
_SYMBOL_FONTS = {
    "Symbol": dict(
        zip(
            "abcdefghijklmnopqrstuvwxyzDFGJLPQSWXY£³±°´¹®",
            "αβχδεφγηιϕκλμνοπθρστυϖωξψζΔΦΓϑΛΠΘΣΩΞΨ≤≥±°×≠→",
            strict=True,
        )
    ),
    "Wingdings": dict(zip("JKLßàèûü", "☺😐☹←→→✗✓", strict=True)),
}
_FONTS_OWN = 0xF000  # a symbol font's characters may be numbered from here


def read(source: InputFile) -> Found:
    package = open_package(source)
    body = "word/document.xml"
    if body not in package.members:
        links = attributes_of(package.read("_rels/.rels"), "Relationship")
        parts = [link["Target"] for link in links if link["Type"].endswith("/officeDocument")]
        if not parts:
            raise InputError("a Word file with no body; save it again")
        body = parts[0].lstrip("/")
    dialect = Dialect(partial(_role, partial(_embedded, source, package, body)), text_only_in="t")
    yield source.document(part_prose(package.read(body), dialect, source.progress), "Word document")


def _role(embedded: Callable[[str], str], element: Element) -> TagRole:
    match element.name:
        case "vanish" if {"0", "false", "off"}.isdisjoint(element.attributes.values()):
            _set_run(element, TagRole.DROP)
        case "vertAlign" | "rStyle" if element.attribute("val") in _RAISED:
            _set_run(element, TagRole.RAISED)
        case "Fallback" if element.parent and element.parent.filled:
            return TagRole.DROP  # it repeats a text box for older programs
        case "noBreakHyphen":
            element.text = "-"
        case "sym":
            element.text = _symbol(element.attribute("font"), int(element.attribute("char"), 16))
        case "altChunk":
            element.text = embedded(element.attribute("id"))
    return _ROLES.get(element.name, TagRole.INLINE)


def _set_run(setting: Element, role: TagRole) -> None:
    run = setting.parent and setting.parent.parent  # a run's properties precede its text
    if run and run.name == "r":
        run.role = role


def _symbol(font: str, code: int) -> str:
    if font not in _SYMBOL_FONTS and not _FONTS_OWN <= code <= _FONTS_OWN + 0xFF:
        return chr(code)
    character = chr(code & 0xFF)
    as_in_ascii = font == "Symbol" and character < "@"
    return _SYMBOL_FONTS.get(font, {}).get(character, character if as_in_ascii else "□")


def _embedded(source: InputFile, package: Package, body: str, link_id: str) -> str:
    """The text of a file that a report generator put in, for Word to convert when it opens."""
    folder, name = posixpath.split(body)
    links = attributes_of(package.read(f"{folder}/_rels/{name}.rels"), "Relationship")
    target = next(link["Target"] for link in links if link["Id"] == link_id)
    path = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
    part = source.member(path, package.read(path))
    source.allowance.spend(len(part.data))
    if part.depth > MAX_NESTING:
        raise OverLimit(f"documents are nested more than {MAX_NESTING} deep; save it again")
    starts = {b"PK": read, b"{\\rtf": rtf.read, b"MIME-": mail.read_web_archive, b"<": html.read}
    data = part.data.removeprefix(b"\xef\xbb\xbf").lstrip()
    by_name = mail.read_web_archive if part.suffix == ".mht" else html.read
    reader = next(
        (reader for start, reader in starts.items() if data.startswith(start)),
        by_name if "ht" in part.suffix else plain.read,
    )
    return "".join(found.text for found in reader(part) if isinstance(found, Document))
