"""Documents whose text stays in a mapped file. They are made only as they are asked for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, Self, cast, overload

from ngramstudio.base.arrays import Bytes, Ints
from ngramstudio.base.errors import InputError, NeedsSample
from ngramstudio.base.lazy import lazy
from ngramstudio.base.memory import require_memory
from ngramstudio.reading.document import Document

_KEPT = 500_000  # documents
_BLOCK = 1 << 24
_MEMORY_FOR_A_BYTE = 25  # of text, in an analysis that works on all of it at once
_PLAIN_FIELDS = "name", "group", "work", "encoding", "source", "metadata", "warnings", "folder"
_Span = tuple[int, int]
_Record = tuple[  # the name, the other plain fields, the text and the layers
    str,
    str,
    str,
    str,
    str,
    dict[str, str],
    tuple[str, ...],
    str,
    str,
    _Span,
    dict[str, _Span] | None,
]


class StoredText:
    """Stands for a document's bytes. A slice reads only itself; all else reads the whole."""

    __slots__ = "_data", "start", "stop"

    def __init__(self, data: Bytes, start: int, stop: int) -> None:
        self._data, self.start, self.stop = data, start, stop

    def __len__(self) -> int:
        return self.stop - self.start

    def __getitem__(self, place: int | slice) -> Any:
        found = self._data[self.start : self.stop][place]
        return found.tobytes() if isinstance(place, slice) else int(found)

    def __bytes__(self) -> bytes:
        _require_room(len(self), "This")
        return self[:]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(bytes, name):
            raise AttributeError(name)
        return getattr(bytes(self), name)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, StoredText) and other._data is self._data:
            return (other.start, other.stop) == (self.start, self.stop)
        return (
            isinstance(other, bytes | StoredText) and len(other) == len(self) and other == self[:]
        )

    def __hash__(self) -> int:
        return hash((len(self), self[:64]))

    def find(self, wanted: bytes, start: int, stop: int) -> int:
        found = self[start:stop].find(wanted)
        return found if found < 0 else start + found

    def count(self, byte: int, start: int, stop: int) -> int:
        return sum(
            self[at : min(at + _BLOCK, stop)].count(byte) for at in range(start, stop, _BLOCK)
        )


class StoredLabels(Mapping[str, str]):
    """Stands for a document's layers."""

    def __init__(self, data: Bytes, spans: dict[str, _Span]) -> None:
        self._data, self.spans = data, spans

    def __getitem__(self, name: str) -> str:
        return self._data[slice(*self.spans[name])].tobytes().decode()

    def __iter__(self) -> Iterator[str]:
        return iter(self.spans)

    def __len__(self) -> int:
        return len(self.spans)


class StoredDocuments(Sequence[Document]):
    def __init__(self, records: Bytes, ends: Ints, text: Bytes, labels: Bytes) -> None:
        """`records` are those of `record_of`, and `ends` says where each stops."""
        self._arrays = records, ends, text, labels
        self._ends = ends
        self.groups: list[str] | None = None  # if these are known without making every document
        self.have_layers: bool | None = None
        self._made = lru_cache(_KEPT)(lambda number: _document(number, records, ends, text, labels))

    @classmethod
    def of(cls, arrays: Any, name: str = "documents") -> Self:
        """From the arrays of an index, by their names."""
        return cls(arrays[name], arrays[f"{name}-ends"], arrays["text"], arrays["given-labels"])

    def __len__(self) -> int:
        return len(self._ends)

    @overload
    def __getitem__(self, place: int) -> Document: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Document, ...]: ...
    def __getitem__(self, place: int | slice) -> Document | tuple[Document, ...]:
        numbers = range(len(self))[place]
        return (
            tuple(map(self._made, numbers)) if isinstance(numbers, range) else self._made(numbers)
        )

    def __iter__(self) -> Iterator[Document]:
        return map(self._made, range(len(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return StoredDocuments, self._arrays

    @lazy
    def size(self) -> int:
        """Of all the text, in bytes."""
        return len(self._arrays[2])


def record_of(document: Document, text: _Span, labels: dict[str, _Span] | None) -> bytes:
    """All but the document's text and labels, which lie in these ranges of their files."""
    import msgspec

    plain = (getattr(document, name) for name in _PLAIN_FIELDS)
    return msgspec.json.encode((*plain, document.format, text, labels), enc_hook=dict) + b"\n"


def spans_of(document: Document) -> tuple[_Span, dict[str, _Span] | None]:
    """Where a stored document's text and labels lie."""
    text, labels = cast("StoredText", document.utf8), cast("StoredLabels | None", document.layers)
    return (text.start, text.stop), None if labels is None else labels.spans


def groups_of(documents: Sequence[Document]) -> list[str]:
    """In order of first appearance. An index knows its own."""
    known = getattr(documents, "groups", None)
    return known or list(dict.fromkeys(document.group for document in documents))


def any_with_layers(documents: Sequence[Document]) -> bool:
    """Whether any came with its words."""
    known = getattr(documents, "have_layers", None)
    return any(each.layers is not None for each in documents) if known is None else known


def are_stored(documents: Sequence[Document]) -> bool:
    return bool(documents) and isinstance(documents[0].utf8, StoredText)


def require_text_in_memory(documents: Sequence[Document], what: str = "This") -> None:
    """The check before any work that needs all of an index's text at once."""
    if isinstance(documents, StoredDocuments):
        _require_room(documents.size, what)
    elif are_stored(documents):
        _require_room(sum(len(document.utf8) for document in documents), what)


def in_memory(document: Document) -> Document:
    """An ordinary document with the same content."""
    if not isinstance(document.utf8, StoredText):
        return document
    layers = None if document.layers is None else dict(document.layers)
    return replace(document, utf8=document.utf8[:], layers=layers)


def _require_room(size: int, what: str) -> None:
    try:
        require_memory(size * _MEMORY_FOR_A_BYTE, what)
    except InputError:
        raise NeedsSample(what) from None


def _document(number: int, records: Bytes, ends: Ints, text: Bytes, labels: Bytes) -> Document:
    record = records[ends[number - 1] if number else 0 : ends[number]]
    name, *plain, span, spans = _decoder().decode(record.data)
    layers = None if spans is None else StoredLabels(labels, spans)
    return Document(name, cast("bytes", StoredText(text, *span)), *plain, layers)  # type: ignore[call-arg]


@cache
def _decoder() -> Any:
    import msgspec

    return msgspec.json.Decoder(_Record)
