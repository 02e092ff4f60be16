"""The tokens of a set of documents, exactly as written."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Bytes, Ints, distinct, offsets
from ngramstudio.base.errors import InputError
from ngramstudio.base.parallel import in_spans, kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus.breaking import into_words
from ngramstudio.corpus.options import TextOptions
from ngramstudio.corpus.sentences import sentence_starts
from ngramstudio.corpus.spans import Spans, chunks
from ngramstudio.corpus.tokenisers import WordTokeniser
from ngramstudio.reading import Document

WORD = "word"  # the layer of the tokens themselves
MOST_BYTES = 2**31 - 2**20  # token positions are 32-bit
_BETWEEN_DOCUMENTS = b"\n\n"
_WRAPPER = int.from_bytes(b"<s></s>")


class Layer(NamedTuple):
    """One label for each token: token i has `vocabulary[ids[i]]`."""

    vocabulary: list[str]
    ids: Ints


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
        """Case and punctuation do not matter here."""
        documents = tuple(documents)
        sizes = np.array([len(d.utf8) + len(_BETWEEN_DOCUMENTS) for d in documents], np.int64)
        if sizes.sum() > MOST_BYTES:
            raise InputError("The limit is 2 GB of text at a time. Open a part of this corpus.")
        text = _without_wrappers(_BETWEEN_DOCUMENTS.join(d.utf8 for d in documents))
        tokens, forms, firsts = segment(text, options, progress)
        document_offsets = offsets(sizes)
        document_bounds = _first_from(tokens, document_offsets)
        sentence_bounds = distinct(np.r_[document_bounds, firsts])
        arrays = tokens.starts, tokens.sizes, sentence_bounds, document_bounds, document_offsets
        return cls(documents, {WORD: Layer(forms, tokens.ids)}, *arrays)

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def forms(self) -> list[str]:
        """The distinct tokens, as written."""
        return self.layers[WORD].vocabulary

    @property
    def ids(self) -> Ints:
        """Per token, its form."""
        return self.layers[WORD].ids

    def layer(self, name: str) -> Layer:
        """The layer of this name, or an error that lists those that there are."""
        if name not in self.layers:
            raise InputError(f"This text has no layer {name!r}. It has: {', '.join(self.layers)}.")
        return self.layers[name]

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


def segment(
    text: bytes, options: TextOptions, progress: Progress = SILENT, resumes: int | None = None
) -> tuple[Spans, list[str], Ints]:
    """A text's tokens, their forms, and the tokens that start a sentence or line, maybe repeated.

    For `resumes`, see `sentence_starts`.
    """
    runs = chunks(text, progress, options.ascii_spaces)
    tokeniser = options.tokeniser
    tokens = tokeniser.split(text, runs, progress)
    forms = tokens.strings()
    progress.report("Finding sentences")
    if options.boundaries == "none":
        return tokens, forms, np.empty(0, np.int64)
    if options.boundaries == "lines":
        return tokens, forms, _first_from(tokens, _line_ends(text))
    if isinstance(tokeniser, WordTokeniser):
        return tokens, forms, sentence_starts(tokens, forms, _paragraphs(text, tokens), resumes)
    words = into_words(runs, progress)
    firsts = sentence_starts(words, words.strings(), _paragraphs(text, words), resumes)
    beyond = np.uint32(len(text) + 1)
    return tokens, forms, _first_from(tokens, np.append(words.starts, beyond)[firsts])


def _paragraphs(text: bytes, tokens: Spans) -> Ints:
    """The tokens that follow a blank line."""
    after_lines = _first_from(tokens, _line_ends(text))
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
