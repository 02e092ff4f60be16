"""The n-grams of a trie as lines of text, formatted on all cores."""

import gzip
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ngramstudio.base.arrays import Bytes, Floats, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.files import atomic_write
from ngramstudio.base.parallel import THREADS, kernel, parallel_map, tight_kernel
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.vocabulary import BATCH
from ngramstudio.counts.trie import Trie

Columns = Callable[[slice], tuple[Floats, Floats]]

_LINES = 1 << 14  # formatted at a time: few enough for their memory to be used again
_NUMBER_ROOM = 24
_SLACK = 8  # words are copied eight bytes at a time
_GZIP_LEVEL = 3
_TENS, _UNITS = (np.array(np.divmod(np.arange(100), 10)) + ord("0")).astype(np.uint8)


class Writer:
    """Writes one batch of lines while the next is formatted."""

    def __init__(
        self, file: BinaryIO, disk: ThreadPoolExecutor, trie: Trie, packs: bool, progress: Progress
    ) -> None:
        self._file, self._disk, self._trie = file, disk, trie
        self._packs, self._progress = packs, progress
        self._pending: Future[None] | None = None
        self._last_words = {1: np.arange(trie.size(1), dtype=np.int32)}  # by order, per node
        words = trie.vocabulary.words
        batches = ("\n".join(words[at : at + BATCH]) + "\n" for at in range(0, len(words), BATCH))
        self._lexicon = np.frombuffer(b"".join(map(str.encode, batches)) + bytes(_SLACK), np.uint8)
        self._bounds = np.r_[0, np.flatnonzero(self._lexicon == 10) + 1].astype(np.int32)

    def text(self, text: str) -> None:
        self._write([self._packed(text.encode())])

    def ngrams(self, order: int, columns: Columns) -> None:
        """Orders must come in turn. `columns` gives, for some nodes, the numbers around the words.

        NaN leaves a number out, and a line with neither number is left out whole.
        """
        size = self._trie.size(order)
        self._last_words.setdefault(order, np.empty(size, np.int32))
        runs = [slice(at, min(at + _LINES, size)) for at in range(0, size, _LINES)]
        for at in self._progress.each(f"Writing {order}-grams", range(0, len(runs), 4 * THREADS)):
            batch = runs[at : at + 4 * THREADS]
            self._write(parallel_map(lambda run: self._lines(order, run, *columns(run)), batch))

    def flush(self) -> None:
        if self._pending:
            self._pending.result()

    def _lines(self, order: int, run: slice, before: Floats, after: Floats) -> bytes | memoryview:
        rows = self._rows(order, run)
        room = _text_size(rows, self._bounds) + 2 * _NUMBER_ROOM * len(before) + _SLACK
        out = np.empty(room, np.uint8)
        size = _format(rows, self._lexicon, self._bounds, before, after, out)
        return self._packed(out[:size].data)

    def _rows(self, order: int, run: slice) -> Ints:
        """The word ids of a run of nodes, with a column for each node."""
        trie, rows = self._trie, np.empty((order, run.stop - run.start), np.int32)
        nodes = np.arange(run.start, run.stop, dtype=np.int32)
        if order > 1:
            self._last_words[order - 1].take(trie.suffixes[order][run], out=rows[-1], mode="clip")
            self._last_words[order][run] = rows[-1]
        for n in range(order - 1, 0, -1):
            parent = trie.parents(n + 1, nodes[:1])[0]
            _to_parents(trie.firsts[n], parent, nodes, self._last_words[n], rows[n - 1])
        return rows if order > 1 else nodes[None]

    def _packed(self, text: bytes | memoryview) -> bytes | memoryview:
        # A gzip file may be a series of members, so that each core can pack its own.
        return gzip.compress(text, _GZIP_LEVEL, mtime=0) if self._packs else text

    def _write(self, texts: list[bytes | memoryview]) -> None:
        self.flush()
        self._pending = self._disk.submit(self._file.writelines, texts)


@contextmanager
def write_listing(path: str | Path, trie: Trie, progress: Progress) -> Iterator[Writer]:
    """The file is packed if its name ends in .gz, and appears only when it is complete."""
    if str(path) == "-" or Path(path).suffix.lower() in (".xz", ".bz2", ".zip", ".zst"):
        raise InputError(f"Cannot write {path}. Name a plain file, or one that ends in .gz.")
    with atomic_write(path) as file, ThreadPoolExecutor(1) as disk:
        writer = Writer(file, disk, trie, Path(path).suffix.lower() == ".gz", progress)
        yield writer
        writer.flush()


@kernel
def _to_parents(first: Ints, parent: int, nodes: Ints, last_words: Ints, words: Ints) -> None:
    for at in range(len(nodes)):
        while first[np.uint32(parent + 1)] <= nodes[at]:
            parent += 1
        nodes[at], words[at] = parent, last_words[np.uint32(parent)]


@kernel
def _text_size(rows: Ints, bounds: Ints) -> int:
    size = 0
    for word in rows.ravel():
        size += bounds[np.uint32(word + 1)] - bounds[np.uint32(word)]
    return size


@tight_kernel
def _format(
    rows: Ints, lexicon: Bytes, bounds: Ints, before: Floats, after: Floats, out: Bytes
) -> int:
    at = 0
    for line in range(len(before)):
        if np.isnan(before[line]) and np.isnan(after[line]):
            continue
        if not np.isnan(before[line]):
            at = _put_number(before[line], out, at) + 1
            out[np.uint64(at - 1)] = 9
        for k in range(len(rows)):
            word = np.uint32(rows[k, line])
            start, size = bounds[word], bounds[word + np.uint32(1)] - bounds[word]
            for done in range(0, size, 8):
                eight = np.int64(0)
                for byte in range(8):  # these loops compile to one load and one store
                    eight |= (
                        np.int64(lexicon[np.uint64(start + done) + np.uint64(byte)]) << 8 * byte
                    )
                for byte in range(8):
                    out[np.uint64(at + done) + np.uint64(byte)] = eight >> 8 * byte
            at += size
            out[np.uint64(at - 1)] = 32
        if not np.isnan(after[line]):
            out[np.uint64(at - 1)] = 9
            at = _put_number(after[line], out, at) + 1
        out[np.uint64(at - 1)] = 10
    return at


@tight_kernel
def _put_number(value: float, out: Bytes, at: int) -> int:
    """Whole numbers in full; others with at least six decimals and seven significant digits."""
    out[np.uint64(at)] = 45
    at, size = at + (value < 0), abs(value)
    decimals, scaled = 0, size
    if size != np.floor(size):
        decimals, scaled = 6 + (size < 1), size * (1e7 if size < 1 else 1e6)
        while scaled < 1e6 and decimals < 18:
            decimals, scaled = decimals + 1, scaled * 10
    digits, whole, limit = np.uint64(np.rint(scaled)), 1, 10.0
    while size + (5e-7 if decimals else 0.0) >= limit:
        whole, limit = whole + 1, limit * 10
    stop = at + whole + decimals + (decimals > 0)
    digits = _put_digits(digits, out, at + whole + 1, stop)
    out[np.uint64(at + whole)] = 46
    _put_digits(digits, out, at, at + whole)
    return stop


@tight_kernel
def _put_digits(digits: np.uint64, out: Bytes, start: int, stop: int) -> np.uint64:
    """The last digits of a number, two at a time. Returns those before them."""
    while stop - start >= 2:
        pair, digits, stop = digits % np.uint64(100), digits // np.uint64(100), stop - 2
        out[np.uint64(stop)], out[np.uint64(stop + 1)] = _TENS[pair], _UNITS[pair]
    if stop > start:
        out[np.uint64(start)], digits = _UNITS[digits % np.uint64(10)], digits // np.uint64(10)
    return digits
