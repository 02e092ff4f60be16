"""Saved models: files that are mapped into memory, not read, so that processes share them.

A file is a preamble, a JSON header, and little-endian arrays that each fill whole pages.
"""

import mmap
import os
import struct
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from ngramstudio.base.arrays import Bytes, Ints, offsets
from ngramstudio.base.errors import InputError
from ngramstudio.base.files import atomic_write
from ngramstudio.base.outputs import FileKind, check_output, starts_with
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import TextOptions, Vocabulary
from ngramstudio.corpus.vocabulary import MARKERS, join_words, split_words
from ngramstudio.counts.index import check_order
from ngramstudio.counts.listing.lines import opening
from ngramstudio.models.arpa import ArpaModel, is_arpa, read_arpa, refusal, write_arpa
from ngramstudio.models.arpa.standard import standard_tables
from ngramstudio.models.model import Model, Repair
from ngramstudio.models.packed import OutOfRange, Packed, layout, pack
from ngramstudio.models.tables import Lookup

SUFFIX = ".ngm"
FORMAT = 1
_MAGIC = b"\x89NGM\r\n\x1a\n"
_PREAMBLE = struct.Struct("<8sIII")  # the magic, the format, the header's size, the checksum
_PAGE = 4096
_BLOCK = 1 << 24


def is_saved(path: str | Path) -> bool:
    """Whether the file starts as a saved model does, whatever its name."""
    return Path(path).is_file() and starts_with(_MAGIC)(Path(path))


def is_model_file(path: str | Path) -> bool:
    """Whether `open_model` is the one to read it."""
    return _named_saved(path) or is_saved(path) or is_arpa(path)


SAVED = FileKind("a saved model", is_saved)
MODEL_FILE = FileKind("an ARPA file or a saved model", lambda path: is_saved(path) or is_arpa(path))


@dataclass(frozen=True)
class _Header:
    options: TextOptions
    ngrams: tuple[int, ...]  # of each order
    slots: int
    word_bytes: int
    filled: tuple[int, ...]  # the orders that have a flag for each n-gram; see ArpaModel
    notes: tuple[str, ...]
    repairs: tuple[Repair, ...]

    def arrays(self) -> list[tuple[str, int]]:
        """The type and length of each: cells, slots, V, the words, and then those flags."""
        fixed = [("<i4", layout(list(self.ngrams))[1]), ("<u4", self.slots), ("?", self.ngrams[0])]
        return [*fixed, ("u1", self.word_bytes), *(("?", self.ngrams[n - 1]) for n in self.filled)]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SavedModel(ArpaModel):
    """Its trie and tables are views of the file. It pickles as the file's path."""

    path: Path
    checksum: int
    mapped: Packed
    watch: "_Watch"

    @property
    def packed(self) -> Packed:
        self.watch.check()
        return self.mapped

    def backoff_form(self) -> Self:
        self.watch.check()
        return self

    def _look_up(self, ids: Ints, marked: bool) -> Lookup:
        self.watch.check()
        return super()._look_up(ids, marked)

    def __reduce__(self) -> tuple[Any, ...]:
        large = "vocabulary", "predictable", "trie", "stored", "hashed", "filled", "mapped"
        kept = (f.name for f in fields(self) if f.name not in (*large, "watch"))
        small = {name: getattr(self, name) for name in kept}
        return _reopen, (small,)


class _Watch:
    """Notices a file that was overwritten in place, whose pages would crash whatever read them."""

    def __init__(self, path: Path, opened: os.stat_result, intact: Callable[[], bool]) -> None:
        self._path, self._opened, self._intact = str(path), opened, intact

    def check(self) -> None:
        try:
            now, then = os.stat(self._path), self._opened  # noqa: PTH116
        except OSError:
            return  # its pages outlast its name, as they do if another file takes that
        same_size = now.st_size == then.st_size
        if now.st_ino != then.st_ino or (same_size and now.st_mtime_ns == then.st_mtime_ns):
            return
        if not (same_size and self._intact()):
            raise InputError(f"{self._path} was overwritten while it was open. Open it again.")
        self._opened = now


def save_model(
    model: Model, path: str | Path, progress: Progress = SILENT, *, force: bool = False
) -> list[int]:
    """Write a saved model, and return how many n-grams of each order it holds.

    It never replaces a file that the model came from. It replaces one that is no saved model only
    if that is empty, or `force` is set.
    """
    import msgspec

    check_output(path, SAVED, model.sources, force, "force=True")
    if reason := refusal(model):
        raise InputError(reason.replace("written as ARPA", "saved"))
    model = model.backoff_form()
    try:
        packed = pack(model.trie, standard_tables(model, progress), model.order, model.predictable)
    except OutOfRange as error:
        raise InputError(f"{model.title} cannot be saved: {error}. Write it as ARPA.") from None
    words = np.frombuffer(join_words(model.vocabulary.words), np.uint8)
    filled = model.filled if isinstance(model, ArpaModel) else {}
    sizes = tuple(model.sizes), len(packed.slots), len(words), tuple(filled)
    header = msgspec.json.encode(_Header(model.options, *sizes, model.notes, model.repairs))
    header += b" " * (-(_PREAMBLE.size + len(header)) % _PAGE)
    arrays = packed.cells, packed.slots, packed.predictable, words, *filled.values()
    blocks = [block for array in arrays for block in _in_whole_pages(array)]
    with atomic_write(path) as file:
        file.write(_PREAMBLE.pack(_MAGIC, FORMAT, len(header), _checksum(header, blocks)) + header)
        for block in progress.each("Saving the model", blocks):
            file.write(block.data)
    return model.sizes


def write_model(
    model: Model, path: str | Path, progress: Progress = SILENT, *, force: bool = False
) -> list[int]:
    """As `save_model` if the name ends in .ngm, and otherwise as `write_arpa`."""
    if _named_saved(Path(path).with_suffix("")):
        raise InputError(f"A saved model is never packed. End the name {path} in {SUFFIX}.")
    return (save_model if _named_saved(path) else write_arpa)(model, path, progress, force=force)


def open_model(path: str | Path, progress: Progress = SILENT) -> ArpaModel:
    """The model in a saved model or an ARPA file."""
    try:
        if is_saved(path) or (_named_saved(path) and not is_arpa(path)):
            return _open(Path(path).absolute())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if opening(path).startswith(_MAGIC):
        raise InputError(f"{path} is a packed saved model, which cannot be mapped. Unpack it.")
    return read_arpa(path, progress)


def _named_saved(path: str | Path) -> bool:
    return Path(path).suffix.lower() == SUFFIX and not Path(path).is_dir()


def _open(path: Path) -> SavedModel:
    import msgspec

    with path.open("rb") as file:
        preamble = file.read(_PREAMBLE.size)
        if len(preamble) < _PREAMBLE.size or not preamble.startswith(_MAGIC):
            raise _damaged(path, "it does not start as one")
        _, version, size, checksum = _PREAMBLE.unpack(preamble)
        if version > FORMAT:
            raise InputError(f"{path} is damaged, or needs a newer N-gram Studio.")
        opened = os.fstat(file.fileno())
        # Nothing writes to it, but numba would compile each kernel again for read-only arrays.
        content = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY), np.uint8)
    start = _PREAMBLE.size + size
    if len(content) % _PAGE or start % _PAGE or start > len(content):
        raise _damaged(path, "its size is wrong")
    header, body = content[_PREAMBLE.size : start].tobytes(), content[start:]

    def intact() -> bool:
        return _checksum(header, [body]) == checksum

    if version != FORMAT or not intact():
        raise _damaged(path, "its checksum is wrong")
    try:
        return _model(
            path,
            checksum,
            _Watch(path, opened, intact),
            msgspec.json.decode(header, type=_Header),
            body,
        )
    except (msgspec.DecodeError, ValueError, LookupError, OverflowError) as error:
        raise _damaged(path, str(error)[:80]) from error


def _model(path: Path, checksum: int, watch: _Watch, header: _Header, body: Bytes) -> SavedModel:
    check_order(len(header.ngrams))
    shapes = header.arrays()
    pages = [-(-np.dtype(kind).itemsize * length // _PAGE) for kind, length in shapes]
    starts = (_PAGE * offsets(np.array(pages))).tolist()
    if min(*header.ngrams, header.slots, header.word_bytes) < 0 or starts.pop() != len(body):
        raise ValueError("its arrays do not fill it")
    cells, slots, predictable, text, *filled = (
        np.frombuffer(body, kind, length, start)
        for (kind, length), start in zip(shapes, starts, strict=True)
    )
    packed = Packed(cells, slots, layout(list(header.ngrams))[0], predictable)
    words = split_words(text.tobytes())
    if len(words) != len(predictable) or tuple(words[:3]) != MARKERS or not packed.in_bounds():
        raise ValueError("its tables do not fit together")
    vocabulary = Vocabulary.of_distinct(words)
    return SavedModel(
        title=path.name,
        files=(str(path),),
        order=packed.order,
        vocabulary=vocabulary,
        options=header.options,
        predictable=predictable,
        notes=header.notes,
        repairs=header.repairs,
        trie=packed.trie(vocabulary),
        uniform=0.0,
        stored=packed.tables(),
        filled=dict(zip(header.filled, filled, strict=True)),
        path=path,
        checksum=checksum,
        mapped=packed,
        watch=watch,
    )


def _reopen(values: dict[str, Any]) -> ArpaModel:
    model = open_model(values["path"])
    if not isinstance(model, SavedModel) or model.checksum != values["checksum"]:
        raise InputError(f"{values['path']} has changed since this model was opened.")
    return replace(model, **values)


def _damaged(path: Path, cause: str) -> InputError:
    return InputError(
        f"{path} is damaged or cut short, or is no saved model ({cause}). "
        "Copy it again, or save the model again."
    )


def _in_whole_pages(array: np.ndarray) -> list[Bytes]:
    """The array's bytes in blocks, of which the last is filled up with zeros."""
    data = np.ascontiguousarray(array).view(np.uint8)
    *blocks, last = np.split(data, range(_BLOCK, len(data), _BLOCK))
    return [*blocks, np.pad(last, (0, -len(last) % _PAGE))]


def _checksum(header: bytes, blocks: Iterable[Bytes]) -> int:
    """Of the header and of each page's sum, which takes a tenth of the time of a plain CRC."""
    checksum = zlib.crc32(header)
    for block in blocks:
        sums = block.view("<u8").reshape(-1, _PAGE // 8).sum(axis=1)
        checksum = zlib.crc32(sums.data, checksum)
    return checksum
