"""The project file: a zip of `project.json`, the texts end to end, and any attached files."""

import codecs
import io
import json
import lzma
import shutil
import threading
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import IO, Any

from ngramstudio.base.attachment import Attachment
from ngramstudio.base.errors import InputError
from ngramstudio.base.files import atomic_write
from ngramstudio.base.memory import require_memory
from ngramstudio.base.outputs import FileKind
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.project.index.links import follow, link_to
from ngramstudio.project.index.opening import DiskIndex
from ngramstudio.project.records import Record, Snapshot, files_in, read_record, write_record

SUFFIX = ".ngs"
FORMAT = 3
_MANIFEST, _TEXTS, _LABELS = "project.json", "texts.utf8", "labels.utf8"
_BLOCK, _CHECKED = 1 << 22, 1 << 16
_BAD_ZIP = zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError
_BAD_VALUES = ArithmeticError, AttributeError, LookupError, TypeError, ValueError


class ChangedElsewhere(InputError):
    """Saving would erase what somebody else has saved in the meantime."""


class _Refused(Exception):
    """A sound file that cannot be opened here."""


def is_project(path: str | Path) -> bool:
    return Path(path).suffix.lower() == SUFFIX and not Path(path).is_dir()


def _holds_a_project(path: Path) -> bool:
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return False
    with zipfile.ZipFile(path) as archive:
        return {_MANIFEST, _TEXTS} <= set(archive.namelist())


PROJECT = FileKind("a project", _holds_a_project)


class ProjectFile:
    """It remembers the file as it last read or wrote it, and saves over nothing else.

    A `private` one never leaves this computer. Only its owner may read it, and it keeps the
    paths of its sources.
    """

    def __init__(self, path: str | Path, private: bool = False) -> None:
        self.path = Path(path)
        self.private = private
        self._seen: tuple[int, ...] | None = None
        self._turn = threading.Lock()  # or a save could land on top of its successor

    def save(self, snapshot: Snapshot, progress: Progress = SILENT) -> None:
        """The old file stays whole until the new one is complete."""
        members: dict[Attachment, str] = {}

        def pack(file: Attachment | DiskIndex) -> str | Record:
            if isinstance(file, DiskIndex):
                return link_to(file, self.path)
            if file.path.is_dir():
                raise InputError("A folder of counts cannot be saved. Write it as one count file.")
            return members.setdefault(file, f"files/{len(members)}/{file.name}")

        if not (self.private or snapshot.work.library.index):  # an index keeps its sources
            work = snapshot.work
            marks = work.authorship.pinned(work.library.documents)
            snapshot = replace(snapshot, work=replace(work, authorship=marks))
        record = {"format": FORMAT, **write_record(snapshot, pack)}
        texts, labels = self._take_texts(record), _take_labels(record)
        with self._turn:
            self._require_unchanged()
            with atomic_write(self.path, self.private) as target:
                _write(target, record, texts, labels, members, progress)
                self._require_unchanged()
            self._seen = self._stamp()

    def open(self, progress: Progress = SILENT) -> Snapshot:
        try:
            self._seen = self._stamp()
            file = self.path.open("rb")
        except OSError as error:
            reason = f"Cannot open {self.path}: {error.strerror}. Check the path."
            raise InputError(reason) from error
        try:
            with file, zipfile.ZipFile(file) as archive:
                return self._read(archive, progress)
        except _Refused as error:
            raise InputError(str(error)) from None
        except (*_BAD_ZIP, *_BAD_VALUES) as error:
            cause = str(error)[:80] or type(error).__name__
            raise InputError(
                f"{self.path.name} is damaged, or is not an N-gram Studio project ({cause}). "
                "Open a backup, or the texts themselves."
            ) from error

    def _stamp(self) -> tuple[int, ...]:
        status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _require_unchanged(self) -> None:
        if self._seen and self.path.exists() and self._stamp() != self._seen:
            raise ChangedElsewhere(
                f"{self.path.name} has been changed by another window or program."
            )

    def _take_texts(self, record: Record) -> list[bytes]:
        """Leave each text's size in its place, and no path that leads outside this folder."""
        folder, texts = self.path.absolute().parent, []

        @cache
        def portable(source: str) -> str:
            inside = Path(source).is_relative_to(folder) and ".." not in Path(source).parts
            return Path(source).relative_to(folder).as_posix() if inside else ""

        for file in files_in(record):
            if not self.private:
                file["source"] = portable(file["source"])
            if "utf8" in file:
                texts.append(file["utf8"])
                file["utf8"] = len(file["utf8"])
        return texts

    def _read(self, archive: zipfile.ZipFile, progress: Progress) -> Snapshot:
        name = self.path.name
        try:
            for member in {_TEXTS, _LABELS}.intersection(archive.namelist()):
                require_memory(archive.getinfo(member).file_size, f"Opening {name}")
            require_memory(archive.getinfo(_MANIFEST).file_size, f"Opening {name}")
        except InputError as error:
            raise _Refused(error) from None
        record = json.loads(archive.read(_MANIFEST))
        if record["format"] > FORMAT:
            raise _Refused(f"{name} is from a newer N-gram Studio. Update the program to open it.")
        if record["format"] == 1:
            from ngramstudio.project.version_1 import upgraded

            record = upgraded(record)
        with archive.open(_TEXTS) as texts:
            self._put_texts(record["work"], texts, progress)
        if _LABELS in archive.namelist():
            with archive.open(_LABELS) as labels:
                _put_labels(record["work"], labels, progress)

        @cache
        def unpack(member: str) -> Attachment:
            with archive.open(member) as content:
                try:
                    return Attachment.of_content(member.rpartition("/")[2], content, progress)
                except OSError as error:
                    raise _Refused(f"Cannot unpack {name}: {error.strerror}.") from None

        def resolve(kind: type, value: Any) -> Attachment | DiskIndex:
            if kind is not DiskIndex:
                return unpack(value)
            try:
                return follow(value, self.path, progress)
            except InputError as error:
                raise _Refused(error) from None

        return read_record(record, resolve)

    def _put_texts(self, record: Record, texts: IO[bytes], progress: Progress) -> None:
        folder = self.path.absolute().parent
        in_folder = cache(lambda source: str(folder / source) if source else "")
        for file in files_in(record):
            progress.report("Opening the project")
            file["source"] = in_folder(file.get("source", ""))
            if isinstance(size := file.get("utf8"), int):
                file["utf8"] = texts.read(max(size, 0))
                if len(file["utf8"]) != size:
                    raise ValueError("a text is cut short")
                _check_utf8(file["utf8"])
        if texts.read(1):  # reaching the end also checks the checksum
            raise ValueError("there is more text than documents")


def _layers_in(record: Record) -> Iterator[Record]:
    """Each document's own layers, and then its tagger's."""
    for file in files_in(record):
        yield file.get("layers") or {}
        yield (file.get("tagging") or {}).get("layers") or {}


def _take_labels(record: Record) -> list[str]:
    """Leave each layer's length in its place. As JSON, large ones would stall the window."""
    labels: list[str] = []
    for layers in _layers_in(record):
        labels += layers.values()
        layers.update({name: len(each) for name, each in layers.items()})
    return labels


def _put_labels(record: Record, member: IO[bytes], progress: Progress) -> None:
    with io.TextIOWrapper(member, "utf-8", newline="") as labels:
        for layers in _layers_in(record):
            progress.report("Opening the project")
            for name, length in layers.items():
                layers[name] = labels.read(max(length, 0))
                if len(layers[name]) != length:
                    raise ValueError("a layer is cut short")
        if labels.read(1):
            raise ValueError("there are more labels than layers")


def _write(
    target: IO[bytes],
    record: Record,
    texts: list[bytes],
    labels: list[str],
    members: dict[Attachment, str],
    progress: Progress,
) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        archive.writestr(_MANIFEST, json.dumps(record), zipfile.ZIP_DEFLATED)
        with archive.open(_TEXTS, "w", force_zip64=True) as member:  # stored, to open fast
            for text in progress.each("Saving", texts):
                member.write(text)
        if labels:
            archive.compression, archive.compresslevel = zipfile.ZIP_DEFLATED, 1
            with archive.open(_LABELS, "w", force_zip64=True) as member:
                for layer in progress.each("Saving layers", labels):
                    member.write(layer.encode())
            archive.compression = zipfile.ZIP_STORED
        for file, name in progress.each("Saving models", members.items()):
            with file.path.open("rb") as source, archive.open(name, "w", force_zip64=True) as copy:
                shutil.copyfileobj(source, copy, _BLOCK)


def _check_utf8(text: bytes) -> None:
    """A block at a time, so that no long string is made."""
    decoder, view = codecs.getincrementaldecoder("utf-8")(), memoryview(text)
    for at in range(0, len(text), _CHECKED):
        decoder.decode(view[at : at + _CHECKED], final=at + _CHECKED >= len(text))
