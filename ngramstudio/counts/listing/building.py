"""From listed n-grams, in any order and with gaps or repeats, to a trie."""

import re
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints, offsets
from ngramstudio.base.formatting import plural
from ngramstudio.base.parallel import in_spans, kernel, parallel_map
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import spans
from ngramstudio.corpus.lexicon import Lexicon
from ngramstudio.corpus.vocabulary import BOS, EOS, MARKERS, MISSING, Vocabulary
from ngramstudio.counts.children import Children
from ngramstudio.counts.listing.entries import Collection, Entries
from ngramstudio.counts.trie import Trie, first_levels
from ngramstudio.reading.decoding import detect_encoding

_BLANK = re.compile(r"[ \t\r\n]|^$")  # what a wrong guess at the encoding may make of a word
_ROWS = 1 << 17  # looked up at a time


class Placed(NamedTuple):
    """Some lines of the file: the node of each, and their columns of numbers."""

    nodes: Ints
    values: tuple[Floats, ...]


@dataclass(frozen=True, eq=False)
class Listing:
    """The trie also holds every prefix and suffix of what was listed."""

    trie: Trie
    placed: dict[int, list[Placed]]  # by order, as they came in the file
    notes: tuple[str, ...]

    def listed(self, order: int) -> Flags:
        flags = np.zeros(self.trie.size(order), np.bool_)
        for nodes, _ in self.placed[order]:
            flags[nodes] = True
        return flags

    def lines(self, order: int) -> int:
        return sum(len(nodes) for nodes, _ in self.placed[order])


class ListedWords(NamedTuple):
    vocabulary: Vocabulary
    mapping: Ints  # per word of the lexicon, its id there
    notes: list[str]


def build(
    collection: Collection, order: int, progress: Progress, words: ListedWords | None = None
) -> Listing:
    """This uses the collection up, since it is large. `words` spares decoding them again."""
    vocabulary, mapping, notes = words or listed_words(collection.lexicon)
    found, collection.parts, collection.lexicon = collection.parts, [], Lexicon()
    usable = parallel_map(lambda entries: _recoded(entries, mapping), found)
    if dropped := sum(len(a.ids) - len(b.ids) for a, b in zip(found, usable, strict=True)):
        notes.append(
            f"Left out {plural(dropped, 'n-gram')} with <s> after the first word or </s> before "
            "the last, since no n-gram crosses a sentence boundary here."
        )
    by_order = {n: [e for e in usable if e.ids.shape[1] == n] for n in range(1, order + 1)}
    builder = _Builder(vocabulary, {n: [e.ids for e in by_order[n]] for n in by_order}, progress)
    for n in range(2, order + 1):
        progress.report(f"Linking {n}-grams", (n - 1) / order)
        builder.link(n)
    placed = {
        n: [Placed(nodes, e.values) for nodes, e in zip(builder.nodes[n], parts, strict=False)]
        for n, parts in by_order.items()
    }
    trie = Trie(vocabulary, tuple(builder.suffixes), tuple(builder.firsts))
    return Listing(trie, placed, tuple(notes))


class _Builder:
    def __init__(
        self, vocabulary: Vocabulary, rows: dict[int, list[Ints]], progress: Progress
    ) -> None:
        self.suffixes, self.firsts = map(list, first_levels(vocabulary))
        self.nodes = {1: [part[:, 0] for part in rows[1]]}  # by order, beside the parts of `rows`
        self._rows, self._progress = rows, progress
        self._children: dict[int, Children] = {}

    def link(self, order: int) -> None:
        """Make the level of this order, after adding to the one below whatever it lacks."""
        parts = self._rows[order]
        bounds = offsets(np.array([len(part) for part in parts], np.int64))
        links = [np.empty(bounds[-1], np.int32) for _ in range(3)]
        parents, suffixes, words = links

        def locate(k: int) -> Ints:
            return self._locate(parts[k], [column[bounds[k] : bounds[k + 1]] for column in links])

        gaps = parallel_map(locate, range(len(parts)))
        if any(map(len, gaps)):
            missing = _distinct_rows(np.concatenate(gaps))
            self._rows[order - 1] += np.split(missing, range(_ROWS, len(missing), _ROWS))
            self.link(order - 1)
            parallel_map(locate, range(len(parts)))
        first = np.zeros(len(self.suffixes[order - 1]) + 1, np.int32)
        ranked = None if _in_order(parents, words) else self._ranked(parents, words, len(first))
        if ranked is not None:
            # Each column moves into the room of the one before, as fresh memory is slow.
            suffixes, words = (
                _taken(links[1], ranked, np.empty_like(ranked)),
                _taken(links[2], ranked, links[1]),
            )
            parents = _taken(links[0], ranked, links[2])
        self._progress.check()
        size = _number(parents, suffixes, words, first)
        nodes = parents if ranked is None else _put_back(parents, ranked, links[0])
        self.suffixes[order:], self.firsts[order - 1 :] = [suffixes[:size]], [first]
        self.nodes[order] = np.split(nodes, bounds[1:-1])
        if order + 1 in self._rows:
            self._children[order] = Children(first, words[:size])

    def _ranked(self, parents: Ints, words: Ints, contexts: int) -> Ints:
        """The rows by parent, then by word. KenLM's files come sorted by word already."""
        rows = np.arange(len(words), dtype=np.int32)
        if not _in_order(words, rows):
            cursors = np.zeros(len(self.suffixes[1]) + 1, np.int32)
            rows = _sort_by(words, rows, cursors, np.empty_like(rows))
        return _sort_by(parents, rows, np.zeros(contexts, np.int32), np.empty_like(rows))

    def _locate(self, rows: Ints, links: list[Ints]) -> Ints:
        """Find each row's parent, suffix and last word. Returns the shorter rows to be added."""
        self._progress.check()
        order, columns = rows.shape[1], np.ascontiguousarray(rows.T)
        parents, suffixes = columns[0], columns[-1]
        for n in range(2, order):
            parents = self._children[n].find(parents, columns[n - 1])
        if order > 2:
            shorter = _gather(self.suffixes[order - 1], parents, np.empty_like(parents))
            suffixes = self._children[order - 1].find(shorter, columns[-1])
        links[0][:], links[1][:], links[2][:] = parents, suffixes, columns[-1]
        return np.concatenate([rows[parents < 0, :-1], rows[suffixes < 0, 1:]])


def listed_words(lexicon: Lexicon) -> ListedWords:
    """Decoded, and with the markers in their usual spelling."""
    notes = []
    try:
        words = [word for batch in lexicon.batches() for word in batch.decode().split("\n")]
    except UnicodeDecodeError:
        encoding = detect_encoding(b"\n".join(lexicon.batches()))
        spelt = (word for batch in lexicon.batches() for word in batch.split(b"\n"))
        words = [_BLANK.sub("\ufffd", word.decode(encoding, "replace")) for word in spelt]
        notes.append(f"The words are not in UTF-8, and were read as {encoding}.")
    for marker in MARKERS:
        if lexicon.id(marker) == MISSING and (at := lexicon.id(marker.upper())) != MISSING:
            words[at] = marker
            notes.append(f"{marker.upper()} is read as {marker}.")
    if not notes:  # the words are distinct, so only the markers need looking up
        places = np.array([lexicon.id(marker) for marker in MARKERS])
        others = np.ones(len(words), np.bool_)
        others[places[places != MISSING]] = False
        mapping = np.cumsum(others, dtype=np.int32) + np.int32(len(MARKERS) - 1)
        mapping[places[places != MISSING]] = np.flatnonzero(places != MISSING)
        ordered = [*MARKERS, *compress(words, others.tolist())]
        return ListedWords(Vocabulary.of_distinct(ordered), mapping, notes)
    vocabulary = Vocabulary(words)
    return ListedWords(vocabulary, vocabulary.encode(words), notes)


def _recoded(entries: Entries, mapping: Ints) -> Entries:
    """Over the shared vocabulary, and without the n-grams that no sentence can hold."""
    usable = _recode(entries.ids, mapping, np.empty(len(entries.ids), np.bool_))
    if usable.all():
        return entries
    values = tuple(column[usable] for column in entries.values)
    return entries._replace(ids=entries.ids[usable], values=values)


def _taken(values: Ints, rows: Ints, out: Ints) -> Ints:
    in_spans(lambda a, b: _gather(values, rows[a:b], out[a:b]), len(rows))
    return out


def _put_back(values: Ints, rows: Ints, out: Ints) -> Ints:
    in_spans(lambda a, b: _scatter(values[a:b], rows[a:b], out), len(rows))
    return out


def _distinct_rows(rows: Ints) -> Ints:
    width = rows.shape[1] * rows.itemsize
    starts = np.arange(0, rows.nbytes, width)
    lexicon = spans.number(rows.tobytes(), starts, np.full(len(rows), width)).lexicon
    return np.frombuffer(lexicon, np.uint8).reshape(-1, width + 1)[:, :-1].copy().view(np.int32)


@kernel
def _recode(rows: Ints, mapping: Ints, usable: Flags) -> Flags:
    last = rows.shape[1] - 1
    for row in range(len(rows)):
        crosses = False
        for k in range(last + 1):
            word = mapping[np.uint32(rows[row, k])]
            rows[row, k] = word
            crosses |= ((word == BOS) & (k > 0)) | ((word == EOS) & (k < last))
        usable[row] = not crosses
    return usable


@kernel
def _gather(values: Ints, nodes: Ints, out: Ints) -> Ints:
    for at in range(len(nodes)):
        out[at] = values[np.uint32(nodes[at])] if nodes[at] >= 0 else -1
    return out


@kernel
def _scatter(values: Ints, rows: Ints, out: Ints) -> None:
    for at in range(len(rows)):
        out[np.uint32(rows[at])] = values[at]


@kernel
def _in_order(major: Ints, minor: Ints) -> bool:
    for row in range(1, len(major)):
        if major[row] << 32 | minor[row] < major[row - 1] << 32 | minor[row - 1]:
            return False
    return True


@kernel
def _sort_by(keys: Ints, rows: Ints, cursors: Ints, out: Ints) -> Ints:
    """A stable counting sort of the rows."""
    for key in keys:
        cursors[np.uint32(key + 1)] += 1
    for key in range(1, len(cursors)):
        cursors[key] += cursors[key - 1]
    for row in rows:
        key = np.uint32(keys[np.uint32(row)])
        out[np.uint32(cursors[key])] = row
        cursors[key] += 1
    return out


@kernel
def _number(parents: Ints, suffixes: Ints, words: Ints, first: Ints) -> int:
    """Make a node of each run of equal rows, and return how many there are.

    `parents` becomes each row's node, and the other two are closed up to one for each node.
    """
    node, previous = -1, -1
    for row in range(len(parents)):
        key = parents[row] << 32 | words[row]
        node += key != previous
        first[np.uint32(parents[row] + 1)] = node + 1
        suffixes[np.uint32(node)], words[np.uint32(node)] = suffixes[row], words[row]
        parents[row], previous = node, key
    reached = 0
    for parent in range(len(first)):
        reached = max(reached, first[parent])
        first[parent] = reached
    return node + 1
