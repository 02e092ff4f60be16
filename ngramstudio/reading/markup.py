"""Turns a stream of XML or HTML into paragraphs. Each format says what its elements mean."""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from html.entities import html5
from typing import Any

from ngramstudio.base.errors import InputError
from ngramstudio.base.expressions import compile_later
from ngramstudio.base.progress import Progress
from ngramstudio.reading.limits import BLOCK
from ngramstudio.reading.raised import raised
from ngramstudio.reading.simple_html import simple_html

_READS_HTML5 = (2, 14)
_SAFE_XML = {"resolve_entities": "internal", "load_dtd": False, "no_network": True}
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
# As in a browser, wrapping a line of Chinese or Japanese adds no space.
_CJK_WRAP = compile_later(r"\n(?<=[\u3001-\u9fff]\n)[ \t]*(?=[\u3001-\u9fff])")
_ENTITY = re.compile(r"&(\w{2,32};)")
_ANY_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,32};)")  # exports often escape them twice
_UNFINISHED_ENTITY = re.compile(r"&\w{0,32}\Z")
_GAPS = ("", " ", "\n", "\n\n")
_NO_GAP, _SPACE, _LINE, _PARAGRAPH = range(4)


class TagRole(Enum):
    INLINE = auto()
    WORD = auto()  # set off by spaces
    LINE = auto()
    BLOCK = auto()
    PREFORMATTED = auto()
    BREAK = auto()  # a line break; two in a row end a paragraph
    JOIN = auto()  # a line break inside a word
    RAISED = auto()
    FLOAT = auto()  # anchored in a sentence but no part of it
    UNKNOWN = auto()  # inline if there is text beside it, otherwise a block
    DROP = auto()


_GAP_AROUND = {
    TagRole.WORD: _SPACE,
    TagRole.LINE: _LINE,
    TagRole.BLOCK: _PARAGRAPH,
    TagRole.PREFORMATTED: _PARAGRAPH,
}


def roles(**names: str) -> dict[str, TagRole]:
    """Build a table of roles from `block="p div"` and the like."""
    return {
        name: TagRole[role.upper()] for role, listed in names.items() for name in listed.split()
    }


@dataclass(slots=True)
class Element:
    name: str
    attributes: Mapping[str, str] = field(default_factory=dict)
    parent: "Element | None" = None
    role: TagRole = TagRole.BLOCK
    in_line: bool = False  # it is, or is inside, a run of text
    preformatted: bool = False
    text: str = ""  # what it stands for, if its dialect says so
    filled: bool = False  # it has given text, so that an alternative is not needed

    def attribute(self, name: str) -> str:
        """Its value, in whatever namespace, or else nothing."""
        values = (v for key, v in self.attributes.items() if key.rpartition("}")[2] == name)
        return next(values, "")

    def is_inside(self, *names: str) -> bool:
        above = self.parent
        while above and above.name not in names:
            above = above.parent
        return above is not None


@dataclass(frozen=True, slots=True)
class Dialect:
    role: Callable[[Element], TagRole]
    paragraphs: frozenset[str] = frozenset()  # unknown elements inside these are inline
    text_only_in: str | None = None


class _Prose:
    """An lxml parser target. Building no tree keeps memory small and nesting unlimited."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._element = Element("")
        self._pieces: list[str] = []
        self._gap = _NO_GAP
        self._joining = False
        self._interrupted: list[tuple[list[str], int]] = []
        self._floats: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        parent = self._element
        element = self._element = Element(tag.rpartition("}")[2], attributes, parent)
        role = TagRole.DROP if parent.role is TagRole.DROP else self._dialect.role(element)
        if role is TagRole.UNKNOWN and parent.in_line:
            role = TagRole.INLINE
        if parent.role is TagRole.RAISED and role is TagRole.INLINE:
            role = TagRole.RAISED
        element.role = role
        element.in_line = parent.in_line or element.name in self._dialect.paragraphs
        element.preformatted = parent.preformatted or role is TagRole.PREFORMATTED
        match role:
            case TagRole.UNKNOWN:
                self._gap = _PARAGRAPH
            case TagRole.BREAK:
                self._gap = _PARAGRAPH if self._gap >= _LINE else _LINE
            case TagRole.JOIN if self._pieces:
                self._pieces[-1] = self._pieces[-1].rstrip("-¬\u00ad")
                self._joining = True
            case TagRole.FLOAT:
                self._interrupted.append((self._pieces, self._gap))
                self._pieces = []
            case _:
                self._widen(_GAP_AROUND.get(role, _NO_GAP))
        if element.text:
            self._write(element.text)

    def end(self, _tag: str) -> None:
        element = self._element
        self._element = element.parent or element
        if element.filled:
            self._element.filled = True
        if element.role is TagRole.FLOAT:
            self._floats += ["\n\n", *self._pieces]
            self._pieces, self._gap = self._interrupted.pop()
        self._widen(_GAP_AROUND.get(element.role, _NO_GAP))

    def data(self, text: str) -> None:
        element = self._element
        if element.role is TagRole.DROP or self._dialect.text_only_in not in (None, element.name):
            return
        if element.role is TagRole.RAISED:
            before = "".join(self._pieces[-2:]) if self._gap == _NO_GAP else ""
            text = raised(text, before) or (" " if text[-1:].isspace() else "")
        if element.preformatted:
            self._write(text)
            return
        text = _WHITE_SPACE.sub(" ", _CJK_WRAP.sub("", text))
        if text.startswith(" "):
            self._widen(_SPACE)
        if words := text.strip(" "):
            element.in_line = True
            self._write(words)
            self._gap = _SPACE if text.endswith(" ") else _NO_GAP

    def close(self) -> list[str]:
        return self._pieces + self._floats

    def _widen(self, gap: int) -> None:
        self._gap = max(self._gap, gap)

    def _write(self, text: str) -> None:
        if self._gap == _PARAGRAPH and not self._interrupted:
            self._pieces += self._floats
            self._floats.clear()
        if self._pieces and not (self._joining and self._gap < _PARAGRAPH):
            text = _GAPS[self._gap] + text
        self._pieces.append(text)
        self._element.filled = True
        self._gap, self._joining = _NO_GAP, False


def html_prose(chunks: Iterable[str], dialect: Dialect) -> Iterator[str]:
    from lxml import etree

    if etree.LIBXML_VERSION < _READS_HTML5:
        chunks = [simple_html("".join(chunks))]
    parser = etree.HTMLParser(target=_Prose(dialect), encoding="utf-8", huge_tree=True)
    parser.feed(b" ")  # closing a parser that was never fed is an error
    for chunk in chunks:
        parser.feed(chunk.encode())
    return iter(parser.close())


def xml_prose(chunks: Iterable[str], dialect: Dialect) -> Iterator[str]:
    """Read decoded XML, whatever its declaration says, with HTML's named characters."""
    encoded = (chunk.encode() for chunk in _with_named_characters(chunks))
    return iter(_parse(encoded, target=_Prose(dialect), encoding="utf-8"))


def part_prose(data: bytes, dialect: Dialect, progress: Progress) -> Iterator[str]:
    """Read an XML part of a package, in the encoding that it declares."""

    def chunks() -> Iterator[bytes]:
        for start in range(0, len(data), BLOCK):
            progress.check()
            yield data[start : start + BLOCK]

    return iter(_parse(chunks(), target=_Prose(dialect)))


def without_entities(text: str) -> str:
    """Turn &amp; and its like into characters. Unlike a browser, leave "&copy" and "R&D" alone."""

    def character(entity: re.Match[str]) -> str:
        name = entity[1]
        return html.unescape(f"&{name}") if name[0] == "#" else html5.get(name, f"&{name}")

    return _ANY_ENTITY.sub(character, text) if "&" in text else text


def attributes_of(data: bytes, name: str) -> list[Mapping[str, str]]:
    """Return the attributes of each element called `name`, in any namespace."""
    return [element.attrib for element in _parse([data]).iter(f"{{*}}{name}")]


def _parse(chunks: Iterable[bytes], **settings: Any) -> Any:
    from lxml import etree

    parser = etree.XMLParser(**_SAFE_XML, **settings)
    try:
        for chunk in chunks:
            parser.feed(chunk)
        return parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(f"not well-formed XML ({error.msg}); mend it or save it again") from error


def _with_named_characters(chunks: Iterable[str]) -> Iterator[str]:
    """Stand in for the external DTD that defines &eacute; and its like, which is never read."""

    def character(entity: re.Match[str]) -> str:
        return html.escape(html5[entity[1]]) if entity[1] in html5 else entity[0]

    held = ""
    for number, chunk in enumerate(chunks):
        text = held + chunk if number else chunk.lstrip()
        unfinished = _UNFINISHED_ENTITY.search(text, max(0, len(text) - 33))
        held = unfinished[0] if unfinished else ""
        yield _ENTITY.sub(character, text.removesuffix(held))
    yield held
