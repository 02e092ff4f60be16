"""Finding and numbering spans of UTF-8 bytes, with no Python object per span."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Bytes, Ints, tally
from ngramstudio.base.lazy import lazy
from ngramstudio.base.mapped import is_mapped, zeros_beside
from ngramstudio.base.parallel import THREADS, in_spans, kernel, parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus.lexicon import MISSING, Lexicon
from ngramstudio.corpus.vocabulary import split_words

# Which white space separates: all of it, ASCII's, or all but a wide space that stands alone.
ALL_SPACES, ASCII_SPACES, ATTACHED_SPACES = range(3)
_BLOCK = 1 << 19


@dataclass(frozen=True)
class Spans:
    """Spans of a text, numbered so that equal bytes have equal ids."""

    ids: Ints
    starts: Ints  # byte offsets, as uint32
    lexicon: bytes  # the distinct spans in order of id, each followed by LF
    sizes: Ints  # per id, how many bytes its spans take in the text

    def strings(self) -> list[str]:
        return split_words(self.lexicon[:-1])

    def form(self, span: int) -> str:
        """What one span holds."""
        return self.spelling(self.ids[span])

    def spelling(self, id_: int) -> str:
        """What the spans with this id hold."""
        stop = self._line_ends[id_]
        return self.lexicon[self.lexicon.rfind(b"\n", 0, stop) + 1 : stop].decode()

    def ids_of(self, forms: Iterable[str]) -> list[int]:
        """The ids of those of these forms that occur."""
        lexicon = b"\n" + self.lexicon
        # A search for one byte is much faster, and rules most forms out.
        possible = [form for form in forms if all(byte in lexicon for byte in form.encode())]
        places = [lexicon.find(f"\n{form}\n".encode()) for form in possible]
        return self._line_ends.searchsorted([at for at in places if at >= 0]).tolist()

    def ids_ending(self, ending: str) -> list[int]:
        """The ids of the forms that end so."""
        if ending.encode()[-1] not in self.lexicon:
            return []
        places = [found.end() - 1 for found in re.finditer(f"{ending}\n".encode(), self.lexicon)]
        return self._line_ends.searchsorted(places).tolist()

    @lazy
    def _line_ends(self) -> Ints:
        return np.flatnonzero(np.frombuffer(self.lexicon, np.uint8) == ord("\n"))

    def places_with(self, ids: Sequence[int] | Ints) -> Ints:
        """The spans that have one of these ids, rising."""
        if len(ids) < 2:
            return np.flatnonzero(self.ids == ids[0]) if len(ids) else np.empty(0, np.int64)
        wanted = np.zeros(len(self.sizes), np.bool_)
        wanted[ids] = True
        return np.flatnonzero(spread(wanted, self.ids))

    def without(self, places: Ints) -> Self:
        """Without these spans, and without the forms that no span has any more."""
        ids, starts = np.delete(self.ids, places), np.delete(self.starts, places)
        used = tally(ids, len(self.sizes)) > 0
        if used.all():
            return replace(self, ids=ids, starts=starts)
        numbers = np.cumsum(used, dtype=np.int32) - np.int32(1)
        kept = np.repeat(used, np.diff(self._line_ends, prepend=-1))
        lexicon = np.frombuffer(self.lexicon, np.uint8)[kept].tobytes()
        return type(self)(spread(numbers, ids), starts, lexicon, self.sizes[used])


def chunks(text: bytes, progress: Progress = SILENT, spaces: int = ALL_SPACES) -> Spans:
    """The runs between white space, a few blocks at a time."""
    data, lexicon, size = np.frombuffer(text, np.uint8), Lexicon(), 0
    ids, starts = np.empty(len(data) // 2 + 1, np.int32), np.empty(len(data) // 2 + 1, np.uint32)
    scratch = np.empty((THREADS, 2, min(_BLOCK, len(data)) // 2 + 2), np.uint32)

    def look_up(block: int) -> tuple[Ints, Ints, Ints]:
        at, sizes = scratch[block % THREADS]
        stop = min((block + 1) * _BLOCK, len(data))
        found = find_chunks(data, block * _BLOCK, stop, spaces, at, sizes)
        return at[:found], sizes[:found], lexicon.find(data, at[:found], sizes[:found])

    blocks = range(-(-len(data) // _BLOCK))
    for first in progress.each("Finding tokens", blocks[::THREADS]):
        for at, sizes, found in parallel_map(look_up, blocks[first : first + THREADS]):
            new = np.flatnonzero(found == MISSING)
            found[new] = lexicon.add(data, at[new], sizes[new])
            ids[size : size + len(at)], starts[size : size + len(at)] = found, at
            size += len(at)
    return Spans(ids[:size], starts[:size], lexicon.text, np.diff(lexicon.bounds) - 1)


def spread(values: Ints, ids: Ints) -> Ints:
    """`values[ids]`, on all cores, and without the copy of the ids that numpy would make."""
    taken = zeros_beside(values if is_mapped(values) else ids, len(ids), values.dtype)
    in_spans(lambda a, b: _gather(values, ids[a:b], taken[a:b]), len(ids))
    return taken


def number(text: bytes, starts: Ints, sizes: Ints) -> Spans:
    """Number the given spans in order of first appearance."""
    starts, sizes, lexicon = np.asarray(starts, np.uint32), np.asarray(sizes, np.uint32), Lexicon()
    ids = lexicon.add(np.frombuffer(text, np.uint8), starts, sizes)
    return Spans(ids, starts, lexicon.text, np.diff(lexicon.bounds) - 1)


@kernel
def _gather(values: Ints, ids: Ints, out: Ints) -> None:
    for at in range(len(ids)):
        out[at] = values[np.uint32(ids[at])]


@kernel
def _space_width(data: Bytes, at: int, spaces: int) -> int:
    """The length in bytes of the white space or control character at `at`; 0 if there is none."""
    lead, width = data[at], 0
    if lead < 0xC2 or spaces == ASCII_SPACES:
        return 1 if lead <= 32 else 0
    if lead == 0xC2:
        if at + 1 < len(data) and (data[at + 1] == 0xA0 or data[at + 1] == 0x85):
            width = 2
    elif 0xE1 <= lead <= 0xE3 and at + 2 < len(data):
        code = (lead & 15) << 12 | (data[at + 1] & 63) << 6 | data[at + 2] & 63
        if 0x2000 <= code <= 0x200A or code in (0x2028, 0x2029, 0x202F, 0x205F, 0x3000):
            width = 3
    if width and spaces == ATTACHED_SPACES:
        after = at + width
        if (at == 0 or data[at - 1] <= 32) and (after == len(data) or data[after] <= 32):
            return 0
    return width


@kernel
def find_chunks(data: Bytes, at: int, stop: int, spaces: int, starts: Ints, sizes: Ints) -> int:
    """Record the chunks that start in data[at:stop], and return how many there are."""
    inside = at > 0  # a chunk that straddles the block's edge belongs to the block before
    for before in range(max(at - 3, 0), at):
        after_space = before + _space_width(data, before, spaces)
        if after_space >= at:
            at, inside = after_space, False
            break
    found = 0
    while at < stop:
        start, width, limit = at, 0, stop if inside else len(data)
        while at < limit:
            byte = data[np.uint64(at)]
            if byte <= 32 or byte >= 0xC2:
                width = _space_width(data, at, spaces)
                if width:
                    break
            at += 1
        starts[found], sizes[found] = start, at - start
        found += (at > start) & (not inside)
        at, inside = at + width, False
    return found
