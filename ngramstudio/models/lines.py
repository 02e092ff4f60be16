"""Scoring many short texts, each by itself: lines, or the records of a table."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ngramstudio.base.arrays import Bytes, Flags, Floats, Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus import Stream, TextOptions
from ngramstudio.corpus.layers import WORD
from ngramstudio.corpus.lexicon import WordStore, look_up_words
from ngramstudio.corpus.normalising import fold_case
from ngramstudio.corpus.single_lines import coded_ids
from ngramstudio.corpus.spans import ASCII_SPACES, find_chunks
from ngramstudio.corpus.subwords.tokeniser import spaced_pieces
from ngramstudio.corpus.vocabulary import BOS, EOS, MISSING, UNK
from ngramstudio.models.packed import Packed, probabilities
from ngramstudio.reading.document import tidy_utf8
from ngramstudio.reading.texts import Texts

if TYPE_CHECKING:
    from ngramstudio.models.model import Model

_TINY = 1e-100  # a product of probabilities is turned into a logarithm before it can underflow
_LINE_FEED, _SPACE, _NOT_ASCII = 10, 32, 128
_PART = 1 << 15  # bytes that are scored at a time, so that the work stays in the cache
_ONE_TEXT = np.array([0, 2**62])


class TextTotals(NamedTuple):
    """For each of some texts."""

    log10: Floats
    tokens: Ints  # that were predicted, with each </s>
    unknown: Ints

    @classmethod
    def of(cls, sums: Floats) -> "TextTotals":
        """From a row of those three figures for each text."""
        return cls(sums[:, 0], sums[:, 1].astype(np.int64), sums[:, 2].astype(np.int64))

    @property
    def perplexity(self) -> Floats:
        """NaN where no token was predicted."""
        with np.errstate(invalid="ignore", over="ignore"):
            return 10 ** (-self.log10 / self.tokens)


def sentence_log10(model: "Model", text: str) -> float:
    """`text_totals` for one text, with as little work around it as can be."""
    sums = _one_line(model, tidy_utf8(text).removesuffix(b"\n"))
    return (_tokenised(model, Texts.of([text])) if sums is None else sums).item(0)


def text_totals(model: "Model", texts: Texts) -> TextTotals:
    """A text with no words is scored as an empty sentence, as KenLM does."""
    sums = None if texts.tagged else _as_written(model, model.packed, texts.utf8, texts.bounds)
    return TextTotals.of(_tokenised(model, texts) if sums is None else sums)


def stream_totals(model: "Model", stream: Stream, bounds: Ints) -> Floats:
    """The sums for `TextTotals` over the positions between each bound and the next."""
    sums = np.empty((len(bounds) - 1, 3))
    if model.packed is None:
        scores = model.score(stream)
        return _add_up(scores.probability, scores.unknown, bounds, sums)
    ids, marked = model.word_ids(stream), stream.options.marked
    ids = ids if marked else np.where(ids == EOS, BOS, ids)
    return _score_ids(model.packed, marked, ids, bounds, sums)


def _tokenised(model: "Model", texts: Texts) -> Floats:
    stream = Stream.from_documents(texts.documents(), model.options)
    bounds = stream.bounds[np.searchsorted(stream.segment_documents, np.arange(len(texts) + 1))]
    sums = stream_totals(model, stream, bounds)
    empty = np.diff(bounds) == 0
    if model.options.marked and model.predictable[EOS] and empty.any():
        with np.errstate(divide="ignore"):
            sums[empty] = np.log10(model.score_ngrams(np.array([[BOS, EOS]]))[0]), 1, 0
    return sums


def _as_written(model: "Model", packed: Packed | None, utf8: bytes, bounds: Ints) -> Floats | None:
    """One kernel does everything where tokens simply stand between spaces. Otherwise None."""
    options = model.options
    if options.tokens != "whitespace" or options.boundaries == "sentences":
        return None
    if options.layer != WORD or not packed or (text := _in_case(utf8, options)) is None:
        return None
    return _spaced(model, packed, text, bounds)


def _spaced(model: "Model", packed: Packed, text: bytes, bounds: Ints) -> Floats:
    arrays = *packed, *model.vocabulary.lexicon.store, np.frombuffer(text, np.uint8), bounds
    return _score_text(*arrays, model.options.marked, model.options.spaces)


def _one_line(model: "Model", line: bytes) -> Floats | None:
    """The sums of a line that needs no stream to be made of it. Otherwise None."""
    options, packed = model.options, model.packed
    if not packed:
        return None
    if (coder := model.line_coder) and (codes := coder.codes(line)) is not None:
        by_sentence = options.boundaries == "sentences"
        return _score_codes(*packed, codes, by_sentence, options.marked, coder.space)
    if options.subwords and options.boundaries != "sentences":
        pieces = spaced_pieces(options.subwords, line)
        return None if pieces is None else _spaced(model, packed, pieces, _ONE_TEXT)
    return _as_written(model, packed, line, _ONE_TEXT)


def _in_case(utf8: bytes, options: TextOptions) -> bytes | None:
    """The text in the model's case, unless that moves its offsets, or it spells out markers."""
    if b"<" in utf8:
        lower = utf8 if options.case == "keep" else utf8.lower()
        if b"<s>" in lower or b"</s>" in lower or (options.case == "upper" and b"<unk>" in lower):
            return None
    if options.case == "keep":
        return utf8
    folded = fold_case(utf8.decode(), options.case).encode()
    same_lines = len(folded) == len(utf8) and (utf8.isascii() or _ends(folded) == _ends(utf8))
    return folded if same_lines else None


def _ends(utf8: bytes) -> list[int]:
    return list(map(len, utf8.split(b"\n")))


@kernel
def _score_text(
    cells: Ints,
    slots: Ints,
    orders: Ints,
    predictable: Flags,
    word_slots: Ints,
    keys: Ints,
    word_bounds: Ints,
    spellings: Bytes,
    data: Bytes,
    bounds: Ints,
    marked: bool,
    spaces: int,
) -> Floats:
    """It takes a `Packed` and a `WordStore` in pieces, which numba passes much faster."""
    packed = Packed(cells, slots, orders, predictable)
    store, sums = (
        WordStore(word_slots, keys, word_bounds, spellings),
        np.empty((len(bounds) - 1, 3)),
    )
    first = 0
    while first < len(sums):
        last = first + 1
        while last < len(sums) and bounds[last] - bounds[first] < _PART:
            last += 1
        part = data[bounds[first] : bounds[last]]
        ids, places = _laid_out(store, part, bounds[first : last + 1], marked, spaces)
        _score_ids(packed, marked, ids, places, sums[first:last])
        first = last
    return sums


@kernel
def _score_codes(
    cells: Ints,
    slots: Ints,
    orders: Ints,
    predictable: Flags,
    codes: Ints,
    by_sentence: bool,
    marked: bool,
    space: int,
) -> Floats:
    ids = coded_ids(codes, by_sentence, EOS if marked else BOS, space)
    packed, bounds = Packed(cells, slots, orders, predictable), np.array([0, len(ids)])
    return _score_ids(packed, marked, ids, bounds, np.empty((1, 3)))


@kernel
def _laid_out(
    store: WordStore, data: Bytes, bounds: Ints, marked: bool, spaces: int
) -> tuple[Ints, Ints]:
    """The ids of the texts' words and markers, and where each text starts among them."""
    starts, sizes = _runs(data, spaces)
    count = len(starts)
    words = np.empty(count, np.int32)
    look_up_words(store, MISSING, data, starts, sizes, words)
    ids, places = np.empty(3 * count + 2 * len(bounds), np.int32), np.zeros(len(bounds), np.int64)
    at = word = 0
    for text in range(len(bounds) - 1):
        ids[at], end = BOS, -1
        at += 1
        while word < count and starts[word] < bounds[text + 1] - bounds[0]:
            for gap in range(end, starts[word] if marked and end >= 0 else end):
                if data[np.uint64(gap)] == _LINE_FEED:
                    ids[at], ids[at + 1] = EOS, BOS
                    at += 2
                    break
            ids[np.uint64(at)], end = words[word], int(starts[word]) + int(sizes[word])
            at, word = at + 1, word + 1
        ids[at] = EOS if marked else BOS
        at += 1
        places[text + 1] = at
    return ids[:at], places


@kernel
def _runs(data: Bytes, spaces: int) -> tuple[Ints, Ints]:
    """The starts and sizes of the tokens. In ASCII they are found with no branch to mispredict."""
    starts, sizes = np.empty(len(data) + 2, np.uint32), np.empty(len(data) // 2 + 2, np.uint32)
    highest = np.uint8(0)
    for at in range(len(data)):
        highest = max(highest, data[at])
    if highest >= _NOT_ASCII and spaces != ASCII_SPACES:
        count = find_chunks(data, 0, len(data), spaces, starts, sizes)
        return starts[:count], sizes[:count]
    edges, count, inside = starts, 0, False
    for at in range(len(data)):
        edges[np.uint64(count)] = at
        count += (data[at] > _SPACE) != inside
        inside = data[at] > _SPACE
    edges[count] = len(data)
    count = (count + 1) // 2
    for run in range(count):
        starts[run], sizes[run] = edges[2 * run], edges[2 * run + 1] - edges[2 * run]
    return starts[:count], sizes[:count]


@kernel
def _score_ids(packed: Packed, marked: bool, ids: Ints, bounds: Ints, sums: Floats) -> Floats:
    values, unknown = np.empty(len(ids)), np.empty(len(ids), np.bool_)
    probabilities(packed, marked, ids, values)
    closed = not packed.predictable[UNK]
    for at in range(len(ids)):
        unknown[at] = (ids[at] == MISSING) | (closed & (ids[at] == UNK))
    return _add_up(values, unknown, bounds, sums)


@kernel
def _add_up(values: Floats, unknown: Flags, bounds: Ints, sums: Floats) -> Floats:
    for text in range(len(sums)):
        log10, product, tokens, unknowns = 0.0, 1.0, 0, 0
        for at in range(np.uint64(bounds[text]), np.uint64(bounds[text + 1])):
            unknowns += unknown[at]
            if values[at] == values[at]:
                product *= values[at]
                tokens += 1
                if not _TINY < product < 1 / _TINY:
                    log10, product = log10 + np.log10(product), 1.0
        sums[text, 0], sums[text, 1], sums[text, 2] = log10 + np.log10(product), tokens, unknowns
    return sums
