"""The first stage of building an index: the text of every document goes into one file."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np

from ngramstudio.base.array_folder import ArrayFolder, array_file
from ngramstudio.base.arrays import offsets
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.project.library import Library
from ngramstudio.reading import Document, ReadOptions, Skipped, limits
from ngramstudio.reading.archives import DAMAGE
from ngramstudio.reading.extraction import REPLACEMENT, with_unreadable
from ngramstudio.reading.folders import STANDARD_INPUT, File
from ngramstudio.reading.metadata.catalogue import Catalogue
from ngramstudio.reading.metadata.sheets import MetadataSheet
from ngramstudio.reading.paths import assembled
from ngramstudio.reading.stored import StoredDocuments, record_of, spans_of
from ngramstudio.reading.streaming.files import opened
from ngramstudio.reading.streaming.large import LongText, extract_large

Describe = Callable[[Library], Library]
_Found = Document | LongText | Skipped | MetadataSheet
_MANY = 300_000  # documents; more are held in memory only if something describes them
_BETWEEN = b"\n\n"


def store_texts(
    folder: ArrayFolder,
    inputs: Sequence[File | Library],
    how: ReadOptions,
    shard: int,
    progress: Progress,
) -> None:
    """What is no document goes into the folder's state, as "skipped" and "sheets"."""
    store = _Store(folder, shard)
    sizes = offsets(np.array([size_of(each) for each in inputs]) + 1)
    for number in range(folder.state.get("read", 0), len(inputs)):
        given = inputs[number]
        items: Iterable[_Found] = (
            (*given.documents, *given.skipped, *given.catalogue.sheets)
            if isinstance(given, Library)
            else _extracted(given, folder, how, shard, progress.quiet())
        )
        before = store.size

        def report(number: int = number, before: int = before) -> None:
            done = min(sizes[number] + store.size - before, sizes[number + 1])
            progress.report("Reading", done / sizes[-1])

        report()
        try:
            for item in items:
                store.add(item, report)
        except (InputError, UnicodeError, *DAMAGE) as error:
            if isinstance(given, Library) or getattr(error, "errno", None):
                raise
            raise InputError(f"Cannot read {given.name}: {error}.") from error
        if store.size - store.committed >= shard or number == len(inputs) - 1:
            store.commit(read=number + 1)


def settle_documents(
    folder: ArrayFolder, paths: list[str | Path], describe: Describe | None
) -> None:
    """Set the metadata sheets apart, as reading into memory does, and apply them."""
    import msgspec

    if "catalogue" in folder.state:
        return
    found = StoredDocuments.of(folder, "found")
    skipped = msgspec.convert(folder.state["skipped"], tuple[Skipped, ...])
    sheets = msgspec.convert(folder.state["sheets"], tuple[MetadataSheet, ...])
    library = Library(documents=found, skipped=skipped)  # type: ignore[arg-type]
    if sheets or describe or len(found) <= _MANY:
        reading = assembled([*found, *skipped, *sheets], paths)
        library = Library(
            "", reading.documents, reading.skipped, catalogue=Catalogue(reading.sheets)
        )
        library = describe(library) if describe else library
    for at in range(0, len(library.documents), _MANY):
        documents = library.documents[at : at + _MANY]
        _append_records(folder, "documents", [record_of(d, *spans_of(d)) for d in documents])
    settled = {
        "skipped": library.skipped,
        "catalogue": library.catalogue,
        "groups": library.groups,
        "sources": sorted(library.sources),
    }
    folder.commit("found", "found-ends", sheets=[], **msgspec.to_builtins(settled))


def size_of(given: File | Library) -> int:
    """In bytes, as far as that is known before it is read."""
    if isinstance(given, Library):
        return sum(len(document.utf8) for document in given.documents)
    return Path(given.path).stat().st_size if Path(given.path).is_file() else 0


def is_pipe(file: File) -> bool:
    return file.path == STANDARD_INPUT or (file.given and Path(file.path).is_fifo())


def _extracted(
    file: File, folder: ArrayFolder, how: ReadOptions, shard: int, progress: Progress
) -> Iterator[_Found]:
    """A pipe is copied first, since a file's format is told by reading it several times."""
    if not is_pipe(file):
        yield from extract_large(file, how, shard, limits.text_limit(), progress)
        return
    copy = array_file(folder.path, "piped")  # the next commit deletes it
    with ExitStack() as stack, copy.open("wb") as target:
        shutil.copyfileobj(opened(file, stack)[0], target, limits.BLOCK)
    for item in _extracted(replace(file, path=str(copy)), folder, how, shard, progress):
        if isinstance(item, LongText):
            yield item._replace(document=replace(item.document, source=file.path))
        else:
            yield replace(item, source=file.path)


class _Store:
    """Gathers many small documents into a few large writes."""

    def __init__(self, folder: ArrayFolder, room: int) -> None:
        self._folder, self._room = folder, room
        self._waiting = {"text": bytearray(), "given-labels": bytearray()}
        self._records: list[bytes] = []
        self._others = {key: folder.state.get(key, []) for key in ("skipped", "sheets")}
        self.committed = self.size

    @property
    def size(self) -> int:
        return self._end("text")

    def add(self, item: _Found, report: Callable[[], None]) -> None:
        import msgspec

        if isinstance(item, Skipped | MetadataSheet):
            key = "skipped" if isinstance(item, Skipped) else "sheets"
            self._others[key].append(msgspec.to_builtins(item))
            return
        start = self.size
        document = self._add_long(item, report) if isinstance(item, LongText) else item
        for at in range(0, len(document.utf8), self._room):
            self._add("text", document.utf8[at : at + self._room])
        text, labels = (start, self.size), None
        if document.layers is not None:
            layers = document.layers.items()
            labels = {name: self._add("given-labels", own.encode()) for name, own in layers}
        self._records.append(record_of(document, text, labels))
        self._add("text", _BETWEEN)
        if len(self._records) * limits.MEMBER_COST > self._room:
            self._flush()
            report()

    def commit(self, read: int) -> None:
        self._flush()
        self._folder.commit(read=read, **self._others)
        self.committed = self.size

    def _add_long(self, item: LongText, report: Callable[[], None]) -> Document:
        lost = 0
        for block in item.blocks:
            self._add("text", block)
            lost += block.count(REPLACEMENT) if REPLACEMENT[0] in block else 0
            report()
        return with_unreadable(item.document, lost) if lost else item.document

    def _add(self, name: str, data: bytes) -> tuple[int, int]:
        start = self._end(name)
        self._waiting[name] += data
        if len(self._waiting[name]) > min(self._room, limits.BLOCK):
            self._flush()
        return start, start + len(data)

    def _end(self, name: str) -> int:
        return self._folder.length(name) + len(self._waiting[name])

    def _flush(self) -> None:
        for name, data in self._waiting.items():
            self._folder.append(name, bytes(data))
            data.clear()
        _append_records(self._folder, "found", self._records)
        self._records = []


def _append_records(folder: ArrayFolder, name: str, records: list[bytes]) -> None:
    ends = folder.length(name) + offsets(np.array(list(map(len, records)), np.int64))[1:]
    folder.append(f"{name}-ends", ends, np.int64)
    folder.append(name, b"".join(records))
