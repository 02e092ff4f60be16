"""What every reader produces."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from ngramstudio.base.errors import InputError

if TYPE_CHECKING:
    from ngramstudio.reading.metadata.sheets import MetadataSheet

PLAIN, AS_CHOSEN = "plain text", "plain text, as chosen"  # two of the formats
TEXT_IN = ", text in "  # between a table's format and its text column
_OTHER_LINE_ENDS = {"\r\n": "\n", "\r": "\n"}
_WIDE_LINE_ENDS = {"\x85": "\n", "\u2028": "\n", "\u2029": "\n\n"}
_NOT_ALONE = r"(?:(?<=[^ \t\n].)|(?=[^ \t\n]))"  # between spaces it may be a subword model's token
COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")  # and those that move the cursor
_SURROGATE = re.compile("[\ud800-\udfff]")


def tidy_utf8(text: str) -> bytes:
    """Encode text with LF line ends, without byte-order marks, colour codes or lone surrogates."""
    for line_end, plain in _OTHER_LINE_ENDS.items():
        if line_end[0] in text:
            text = text.replace(line_end, plain)
    for line_end, plain in _WIDE_LINE_ENDS.items():
        if line_end in text:
            text = re.sub(line_end + _NOT_ALONE, plain, text)
    if "\x1b" in text:
        text = COLOUR_CODE.sub("", text)
    text = text.replace("\ufeff", "")
    try:
        return text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text).encode()


@dataclass(frozen=True, slots=True)
class Tagging:
    """What a tagger made of a text. It keeps its own tokens, so it outlasts any token settings."""

    tagger: str  # as the user named it
    model: str  # its own name and version
    checksum: int  # of the text
    steps: str  # in bytes, from each token's start to the next one's, laid out as a layer is
    layers: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Document:
    """One text. Lines end in LF, and a blank line separates paragraphs."""

    name: str
    utf8: bytes = field(repr=False)  # bytes, since the tokeniser's offsets count them
    group: str = ""
    work: str = ""  # documents that name the same work are parts of it
    encoding: str = "utf-8"
    source: str = ""  # the file that it was read from
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)
    warnings: tuple[str, ...] = ()
    folder: str = ""  # the group that its place on disk gives it, whatever `group` is now
    format: str = ""  # how the file was understood, such as "WhatsApp chat"
    # For text that comes as words and sentences. One space parts its words, and a blank line its
    # sentences. Each layer has a label for every word, parted by one space, and "_" for none.
    layers: Mapping[str, str] | None = field(default=None, hash=False, repr=False)
    tagging: Tagging | None = field(default=None, hash=False, repr=False)

    @classmethod
    def from_text(cls, name: str, text: str, **details: Any) -> Self:
        return cls(name, tidy_utf8(text), **details)

    @property
    def text(self) -> str:
        return self.utf8.decode()

    @property
    def is_row(self) -> bool:
        """Whether it is a row of a table, or a record."""
        return TEXT_IN in self.format


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file that gave no document, and why."""

    name: str
    reason: str
    columns: tuple[str, ...] = ()  # for a table, the columns that the user may choose from
    source: str = ""


class AmbiguousColumn(InputError):
    """A table can be read once the user says which of `columns` holds the text."""

    def __init__(self, message: str, columns: tuple[str, ...]) -> None:
        super().__init__(message)
        self.columns = columns


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The user's overrides; None means "find it out"."""

    encoding: str | None = None
    text_column: str | None = None
    group_column: str | None = None
    plain: bool = False  # count the text as it stands, whatever format it seems to be in
    keep_empty: bool = False  # a table's rows that have no text are documents too


@dataclass(frozen=True, slots=True)
class Reading:
    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...] = ()
    sheets: "tuple[MetadataSheet, ...]" = ()  # the tables that describe the documents
