"""The tokens of a set of documents, exactly as written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Bytes, Flags, Ints, distinct, offsets
from ngramstudio.base.errors import TooLarge
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.base.mapped import zeros_beside
from ngramstudio.base.parallel import in_spans, kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus.given import given_words, head_distances
from ngramstudio.corpus.layers import (
    HEAD,
    LEMMA,
    NO_LABEL,
    SIMPLEMMA,
    SPELT,
    WORD,
    Layer,
    absent_layer,
    layer_sources,
)
from ngramstudio.corpus.lemmas import lemmas_of
from ngramstudio.corpus.normalising import ESCAPED
from ngramstudio.corpus.options import TextOptions
from ngramstudio.corpus.sentences import sentence_starts
from ngramstudio.corpus.spans import Spans, chunks
from ngramstudio.corpus.tagger import is_untagged, tagged, tagged_layers
from ngramstudio.corpus.tokenisers import WordTokeniser
from ngramstudio.corpus.typesetting import with_broken_words_joined
from ngramstudio.corpus.vocabulary import Vocabulary
from ngramstudio.reading import Document
from ngramstudio.reading.stored import in_memory, require_text_in_memory

MOST_BYTES = 2**31 - 2**20  # token positions are 32-bit
_BETWEEN_DOCUMENTS = b"\n\n"
_ONE_DOCUMENT = np.zeros(1, np.int64)
_WRAPPER = int.from_bytes(b"<s></s>")


@dataclass(frozen=True, eq=False, repr=False)
class Tokens:
    """Case and punctuation are kept; a `Stream` applies the other options to these tokens."""

    documents: tuple[Document, ...]
    layers: Mapping[str, Layer]
    starts: Ints  # per token, its byte offset in the documents laid end to end
    sizes: Ints  # per form, how many bytes its tokens take there
    sentence_bounds: Ints  # the first token of each sentence, then the number of tokens
    document_bounds: Ints  # likewise
    document_offsets: Ints  # the byte offset of each document

    @classmethod
    def tokenise(
        cls, documents: Iterable[Document], options: TextOptions, progress: Progress = SILENT
    ) -> Self:
        """With every layer that the options give. Case, punctuation and `layer` do not matter."""
        documents = documents if isinstance(documents, Sequence) else tuple(documents)
        require_text_in_memory(documents)
        documents = with_tagging(tuple(map(in_memory, documents)), options, progress)
        options = options.for_words
        sizes = np.array([len(d.utf8) + len(_BETWEEN_DOCUMENTS) for d in documents], np.int64)
        if sizes.sum() > MOST_BYTES:
            raise TooLarge("The limit is 2 GB of text in memory. Index it: ngramstudio index.")
        document_offsets = offsets(sizes)
        tokens, layers, firsts = _cut(documents, document_offsets, options, progress)
        document_bounds = _first_from(tokens, document_offsets)
        sentence_bounds = distinct(np.r_[document_bounds, firsts])
        arrays = tokens.starts, tokens.sizes, sentence_bounds, document_bounds, document_offsets
        found = cls(documents, layers, *arrays)
        return found if options.tokeniser.within_words else found._annotated(options, progress)

    def _annotated(self, options: TextOptions, progress: Progress) -> Self:
        """What the files say stands. The tagger fills the gaps, and simplemma those that remain."""
        layers = dict(self.layers)

        def fill(name: str, layer: Layer) -> None:
            layers[name] = layers[name].filled_from(layer) if name in layers else layer

        if options.tagger and self.documents:
            for name, layer in tagged_layers(self).items():
                fill(name, layer)
        if options.language and SIMPLEMMA in self.sources(options).get(LEMMA, ()):
            fill(LEMMA, lemmas_of(layers[WORD], options.language, progress))
        return replace(self, layers=layers)

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def forms(self) -> list[str]:
        """The tokens as written: distinct, except in text that came with its words."""
        return self.layers[WORD].vocabulary

    @property
    def ids(self) -> Ints:
        """Per token, its form."""
        return self.layers[WORD].ids

    def layer(self, name: str, language: str = "") -> Layer:
        """The layer of this name, or an error that says how a text in this language gets it."""
        if name not in self.layers:
            raise absent_layer(name, self.layers, language)
        return self.layers[name]

    @remembered
    def sources(self, options: TextOptions) -> dict[str, list[str]]:
        """See `layer_sources`."""
        return layer_sources(self.documents, options)

    def spellings(self, name: str, options: TextOptions) -> list[str]:
        """A layer's labels as they are counted, with none dropped."""
        self.layer(name, options.language)
        return self._spellings(name, replace(options.for_words, punctuation=True))

    @remembered
    def _spellings(self, name: str, options: TextOptions) -> list[str]:
        labels = self.layers[name].vocabulary
        if name in SPELT:
            labels = options.tokeniser.normalise(labels)
        if "" in labels or not ESCAPED.keys().isdisjoint(labels):
            labels = [ESCAPED.get(label, label) or NO_LABEL for label in labels]
        return labels

    @remembered
    def numbered(self, name: str, options: TextOptions) -> tuple[Vocabulary, Ints]:
        """The distinct `spellings`, and each label's id among them."""
        spellings = self.spellings(name, options)
        vocabulary = Vocabulary(spellings)
        return vocabulary, vocabulary.encode(spellings)

    @lazy
    def opens_sentence(self) -> Flags:
        """Per token, and for the end of the text."""
        opens = zeros_beside(self.ids, len(self) + 1, np.bool_)
        opens[self.sentence_bounds] = True
        return opens

    def ends(self, tokens: Ints) -> Ints:
        """The byte offset after each of these tokens, counted as `starts` are."""
        return self.starts[tokens] + self.sizes[self.ids[tokens]]

    def document_of(self, tokens: Ints) -> Ints:
        """The number of each token's document."""
        return np.searchsorted(self.document_bounds, tokens, side="right") - 1

    def locate(self, firsts: Ints, lasts: Ints) -> Iterator[tuple[Document, int, int]]:
        """For each run of tokens from first to last: its document, and its byte range there."""
        numbers = self.document_of(firsts)
        starts = self.starts[firsts] - self.document_offsets[numbers]
        ends = self.ends(lasts) - self.document_offsets[numbers]
        for number, start, end in zip(
            numbers.tolist(), starts.tolist(), ends.tolist(), strict=True
        ):
            yield self.documents[number], start, end


def with_tagging(
    documents: tuple[Document, ...], options: TextOptions, progress: Progress = SILENT
) -> tuple[Document, ...]:
    """With what the options' tagger makes of each. That is slow, so documents keep it."""
    if not options.tagger or options.tokeniser.within_words:
        return documents
    wanted = [is_untagged(document, options.tagger) for document in documents]
    if not any(wanted):
        return documents
    how = TextOptions(boundaries="lines" if options.boundaries == "lines" else "sentences")
    tokens = Tokens.tokenise(compress(documents, wanted), how, progress)
    fresh = iter(tagged(tokens, options.tagger, progress))
    return tuple(next(fresh) if new else old for old, new in zip(documents, wanted, strict=True))


class _Cut(NamedTuple):
    tokens: Spans
    layers: dict[str, Layer]
    firsts: Ints  # the tokens that start a sentence or line, maybe repeated


def _cut(
    documents: Sequence[Document], document_offsets: Ints, options: TextOptions, progress: Progress
) -> _Cut:
    """Documents that come with their words keep them. Each kind is cut with the other blanked."""
    keeps = [d.layers is not None and not options.tokeniser.within_words for d in documents]

    def text_of(given: bool) -> bytes:
        pairs = zip(documents, keeps, strict=True)
        texts = (d.utf8 if kept == given else b" " * len(d.utf8) for d, kept in pairs)
        return _BETWEEN_DOCUMENTS.join(texts)

    cuts = []
    if any(keeps):
        text = text_of(given=True)
        words, layers = given_words(list(compress(documents, keeps)), text, progress)
        firsts = _first_from(words, _line_ends(text))
        if HEAD in layers:
            layers[HEAD] = head_distances(layers[HEAD], firsts)
        if not options.marked:
            firsts = firsts[:0]
        cuts.append(_Cut(words, {WORD: Layer(words.strings(), words.ids), **layers}, firsts))
    if not (cuts and all(keeps)):
        text = _without_wrappers(text_of(given=False))
        tokens, forms, firsts = segment(text, options, progress, None, document_offsets)
        cuts.append(_Cut(tokens, {WORD: Layer(forms, tokens.ids)}, firsts))
    return _interleaved(*cuts) if len(cuts) > 1 else cuts[0]


def _interleaved(given: _Cut, plain: _Cut) -> _Cut:
    starts = np.r_[given.tokens.starts, plain.tokens.starts]
    order = np.argsort(starts, kind="stable")
    unlabelled = Layer([NO_LABEL], np.zeros(len(plain.tokens.ids), np.int32))
    layers = {}
    for name, first in given.layers.items():
        second = plain.layers.get(name, unlabelled)
        ids = np.r_[first.ids, second.ids + np.int32(len(first.vocabulary))]
        layers[name] = Layer(first.vocabulary + second.vocabulary, ids[order])
    lexicon = given.tokens.lexicon + plain.tokens.lexicon
    sizes = np.r_[given.tokens.sizes, plain.tokens.sizes]
    tokens = Spans(layers[WORD].ids, starts[order], lexicon, sizes)
    openings = [np.append(cut.tokens.starts, 0)[cut.firsts] for cut in (given, plain)]
    return _Cut(tokens, layers, _first_from(tokens, np.concatenate(openings)))


def segment(
    text: bytes,
    options: TextOptions,
    progress: Progress = SILENT,
    resumes: int | None = None,
    document_offsets: Ints = _ONE_DOCUMENT,
) -> tuple[Spans, list[str], Ints]:
    """A text's tokens, their forms, and the tokens that start a sentence or line, maybe repeated.

    For `resumes`, see `sentence_starts`.
    """
    tokeniser = options.tokeniser
    runs = chunks(text, progress, options.spaces)
    tokens, line_ends = tokeniser.split(text, runs, progress), _line_ends(text)
    are_words = isinstance(tokeniser, WordTokeniser)
    if are_words and options.boundaries != "lines":
        tokens = with_broken_words_joined(tokens, line_ends, document_offsets, options.hyphens)
    forms = tokens.strings()
    progress.report("Finding sentences")
    if options.boundaries == "none":
        firsts = np.empty(0, np.int64)
    elif options.boundaries == "lines":
        firsts = _first_from(tokens, line_ends)
    elif are_words:
        firsts = sentence_starts(tokens, forms, _paragraphs(line_ends, tokens), resumes)
    else:
        words = TextOptions().tokeniser.split(text, runs, progress)
        firsts = sentence_starts(words, words.strings(), _paragraphs(line_ends, words), resumes)
        firsts = _first_from(tokens, np.append(words.starts, np.uint32(len(text) + 1))[firsts])
    if options.conventions and options.layer in SPELT:
        tokens, firsts = options.conventions.applied(tokens, firsts)
        forms = tokens.strings()
    return tokens, forms, firsts


def _paragraphs(line_ends: Ints, tokens: Spans) -> Ints:
    """The tokens that follow a blank line."""
    after_lines = _first_from(tokens, line_ends)
    return after_lines[1:][np.diff(after_lines) == 0]


def _first_from(tokens: Spans, byte_offsets: Ints) -> Ints:
    return np.searchsorted(tokens.starts, byte_offsets.astype(np.uint32))


def _line_ends(text: bytes) -> Ints:
    data = np.frombuffer(text, np.uint8)
    return np.concatenate(in_spans(lambda a, b: a + np.flatnonzero(data[a:b] == 10), len(data)))


def _without_wrappers(text: bytes) -> bytes:
    """Turn each <s> … </s> that wraps a line into paragraph breaks of the same length."""
    if b"</s>" not in text:
        return text
    data = np.frombuffer(text, np.uint8).copy()
    _blank_wrappers(data, np.r_[-1, _line_ends(text), len(data)])
    return data.tobytes()


@kernel
def _blank_wrappers(data: Bytes, line_ends: Ints) -> None:
    for line in range(len(line_ends) - 1):
        start, stop = line_ends[line] + 1, line_ends[line + 1]
        while start < stop and data[start] <= 32:
            start += 1
        while start < stop and data[stop - 1] <= 32:
            stop -= 1
        wrapper = 0
        for k in range(7 if stop - start >= 7 else 0):
            wrapper = wrapper << 8 | data[start + k if k < 3 else stop - 7 + k]
        if wrapper == _WRAPPER:
            data[start : start + 3] = data[stop - 4 : stop] = 10
