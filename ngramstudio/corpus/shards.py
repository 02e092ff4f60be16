"""Tokenising stored documents a shard at a time, into arrays on disk."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple, cast

import numpy as np

from ngramstudio.base.ahead import ahead
from ngramstudio.base.array_folder import ArrayFolder
from ngramstudio.base.arrays import Bytes, Ints, find_sorted, tally
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.layers import NO_LABEL, WORD, Layer
from ngramstudio.corpus.lexicon import BATCH, Lexicon, lines
from ngramstudio.corpus.options import TextOptions
from ngramstudio.corpus.packed_words import PackedWords
from ngramstudio.corpus.spans import spread
from ngramstudio.corpus.tokens import Tokens
from ngramstudio.corpus.vocabulary import join_words
from ngramstudio.reading import Document
from ngramstudio.reading.stored import in_memory, spans_of

MOST_POSITIONS = 2**31 - 2**24  # they are 32-bit
TOO_MANY = (
    "An index holds at most 2.1 billion tokens, counting two for each sentence. "
    "Index the text in parts."
)
_DOCUMENT_COST = 200  # bytes of text that take as much memory as one more document
_LOOKAHEAD = 2000  # bytes after a cut that may decide whether a sentence starts there
_TRIED = 1 << 16  # bytes in which a cut is looked for, at first


class LongOffsets:
    """Stands in for an array of rising byte offsets, at five bytes for each."""

    def __init__(self, low: Ints, high: Bytes) -> None:
        self._low, self._high = low, high

    def __len__(self) -> int:
        return len(self._low)

    def __getitem__(self, places: Any) -> Any:
        return self._high[places].astype(np.int64) << 32 | self._low[places]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Ints:
        return np.asarray(self[:], dtype)

    def searchsorted(self, values: Any, side: Any = "left", sorter: None = None) -> Any:
        values = np.asarray(values, np.int64)
        found = np.where(values < 0, 0, len(self))
        for high in range(int(self._high[-1]) + 1):
            start, stop = (self._high.searchsorted(np.uint8(high), s) for s in ("left", "right"))
            here = values >> 32 == high
            found[here] = start + self._low[start:stop].searchsorted(
                values[here].astype(np.uint32), side
            )
        return found[()]


class _Place(NamedTuple):
    """How far tokenising has come."""

    document: int = 0
    byte: int = 0  # in that document
    opens_sentence: bool = True


def stored_tokens(arrays: Any, layers: Sequence[str], documents: Sequence[Document]) -> Tokens:
    """What `tokenise_in_shards` wrote. `arrays` gives each by its name."""

    def layer(number: int) -> Layer:
        labels = PackedWords(arrays[f"labels-{number}"], arrays[f"label-bounds-{number}"])
        return Layer(cast("list[str]", labels), arrays[f"layer-{number}"])

    return Tokens(
        cast("tuple[Document, ...]", documents),
        {name: layer(number) for number, name in enumerate(layers)},
        cast("Ints", LongOffsets(arrays["starts-low"], arrays["starts-high"])),
        arrays["sizes"],
        arrays["sentence-bounds"],
        arrays["document-bounds"],
        arrays["document-offsets"],
    )


def tokenise_in_shards(
    folder: ArrayFolder,
    documents: Sequence[Document],
    options: TextOptions,
    shard: int,
    progress: Progress,
) -> None:
    """A shard has about so many bytes. The layers' names become the folder's state "layers"."""
    if folder.state.get("tokenised"):
        return
    place = _Place(*folder.state.get("place", ()))
    names: list[str] = folder.state.get("layers", [])
    layers = {name: _GrowingLayer(folder, number) for number, name in enumerate(names)}
    size = spans_of(documents[-1])[0][1]

    def shards(place: _Place) -> Iterator[tuple[Tokens, Ints, int, _Place]]:
        while place.document < len(documents):
            yield (found := _next(documents, place, options, shard, progress.quiet()))
            place = found[-1]

    for tokens, origins, kept, after in ahead(shards(place)):
        progress.report("Finding tokens", origins[0] / size)
        _append(folder, layers, tokens, origins, kept, place)
        if folder.length("starts-low") > MOST_POSITIONS:
            raise InputError(TOO_MANY)
        place = after
        folder.commit(place=place, layers=list(layers))
    for name in "sentence-bounds", "document-bounds":
        folder.append(name, np.array([folder.length("starts-low")]), np.int64)
    folder.append("document-offsets", np.array([size + 2]), np.int64)
    folder.commit(tokenised=True)


def _next(
    documents: Sequence[Document],
    place: _Place,
    options: TextOptions,
    size: int,
    progress: Progress,
) -> tuple[Tokens, Ints, int, _Place]:
    """The shard's tokens, where its texts start, how many tokens stand, and the place after it."""
    first = documents[place.document]
    start = spans_of(first)[0][0] + place.byte
    while len(first.utf8) - place.byte > size and first.layers is None:
        text = first.utf8[place.byte : place.byte + size].decode(errors="ignore").encode()
        tokens = Tokens.tokenise([replace(first, utf8=text)], options, progress)
        if cut := _cut(text, tokens):
            byte, kept, opens = cut
            return tokens, np.array([start]), kept, _Place(place.document, place.byte + byte, opens)
        size *= 2
    whole = list(
        _whole_documents(documents, place.document + 1, size - len(first.utf8) + place.byte)
    )
    rest = replace(first, utf8=first.utf8[place.byte :]) if place.byte else in_memory(first)
    tokens = Tokens.tokenise([rest, *map(in_memory, whole)], options, progress)
    origins = np.array([start, *(spans_of(document)[0][0] for document in whole)])
    return tokens, origins, len(tokens), _Place(place.document + len(origins))


def _whole_documents(documents: Sequence[Document], first: int, room: int) -> Iterator[Document]:
    for number in range(first, len(documents)):
        document = documents[number]
        room -= len(document.utf8) + _DOCUMENT_COST
        if room < 0:
            return
        yield document


def _cut(text: bytes, tokens: Tokens) -> tuple[int, int, bool] | None:
    """Where to stop in part of a document: the byte, the token, and whether a sentence starts.

    The next shard sees nothing before the cut, so the start of a line and a sentence is best.
    """
    stop = len(text) - min(_LOOKAHEAD, len(text) // 2)
    for start in max(stop - _TRIED, 0), 0:
        data = np.frombuffer(text, np.uint8)[start:stop]
        cuts = start + 1 + np.flatnonzero(data <= 32)
        places = tokens.starts.searchsorted(cuts.astype(np.uint32))
        inner = (places > 0) & (places < len(tokens))
        cuts, places = cuts[inner], places[inner]
        opens = find_sorted(tokens.sentence_bounds, places) >= 0
        merit = 1 + 2 * opens + (data[cuts - start - 1] == 10)
        merit[tokens.ends(places - 1) > cuts] = 0  # a word that is broken over two lines
        if merit.any():
            best = np.flatnonzero(merit == merit.max())[-1]
            return int(cuts[best]), int(places[best]), bool(opens[best])
    return None


def _append(
    folder: ArrayFolder,
    layers: dict[str, "_GrowingLayer"],
    tokens: Tokens,
    origins: Ints,
    kept: int,
    place: _Place,
) -> None:
    before = folder.length("starts-low")
    for name in tokens.layers:
        if name not in layers:
            layers[name] = _GrowingLayer(folder, len(layers))
            layers[name].add_unlabelled(before)
    for name, layer in layers.items():
        if name in tokens.layers:
            labels, ids = tokens.layers[name]
            layer.add(labels, ids[:kept], tokens.sizes if name == WORD else None)
        else:
            layer.add_unlabelled(kept)
    shifts = origins - tokens.document_offsets[:-1]
    starts = np.repeat(shifts, np.diff(np.minimum(tokens.document_bounds, kept)))
    starts += tokens.starts[:kept]
    folder.append("starts-low", starts, np.uint32)
    folder.append("starts-high", starts >> 32, np.uint8)
    sentences = tokens.sentence_bounds[0 if place.opens_sentence else 1 :]
    folder.append("sentence-bounds", before + sentences[sentences < kept], np.int64)
    begun = 1 if place.byte else 0
    folder.append("document-bounds", before + tokens.document_bounds[begun:-1], np.int64)
    folder.append("document-offsets", origins[begun:], np.int64)


class _GrowingLayer:
    """Numbers the labels of all shards in order of first appearance."""

    def __init__(self, folder: ArrayFolder, number: int) -> None:
        self._folder, self._lexicon = folder, Lexicon()
        kinds = "layer", "labels", "label-bounds"
        self._ids, self._text, self._bounds = (f"{kind}-{number}" for kind in kinds)
        if self._ids not in folder:
            folder.append(self._ids, np.empty(0))
            folder.append(self._text, b"")
            folder.append(self._bounds, np.zeros(1), np.int64)
            return
        known = PackedWords(folder[self._text], folder[self._bounds])
        sizes = None if number else folder["sizes"]
        for at in range(0, len(known), BATCH):
            self._number(known[at : at + BATCH], None if sizes is None else sizes[at : at + BATCH])

    def add(self, labels: list[str], ids: Ints, sizes: Ints | None = None) -> None:
        """`sizes` are those of forms. Labels that no token has are left out."""
        used = tally(ids, len(labels)) > 0 if labels else np.zeros(0, np.bool_)
        labels = list(compress(labels, used.tolist()))
        sizes = None if sizes is None else sizes[used]
        known, numbers = len(self._lexicon), np.zeros(len(used), np.int32)
        numbers[used] = found = self._number(labels, sizes)
        fresh = found > np.maximum.accumulate(np.r_[known - 1, found])[:-1]
        added = PackedWords.of([list(compress(labels, fresh.tolist()))])
        ends = self._folder.length(self._text) + added.bounds[1:]
        self._folder.append(self._bounds, ends, np.int64)
        self._folder.append(self._text, added.text, np.uint8)
        self._folder.append(self._ids, spread(numbers, ids))
        if sizes is not None:
            self._folder.append("sizes", sizes[fresh], np.int64)

    def add_unlabelled(self, count: int) -> None:
        for at in range(0, count, _TRIED):
            self.add([NO_LABEL], np.zeros(min(count - at, _TRIED), np.int32))

    def _number(self, labels: list[str], sizes: Ints | None) -> Ints:
        """Forms that are spelt alike but differ in their size in the text stay apart."""
        if not labels:
            return np.empty(0, np.int32)
        spans = lines(join_words(labels))
        if sizes is not None and len(odd := np.flatnonzero(spans[2] != sizes)):
            keys = labels.copy()
            for at in odd.tolist():
                keys[at] += f"\t{sizes[at]}"
            spans = lines(join_words(keys))
        return self._lexicon.add(*spans)
