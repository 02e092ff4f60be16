"""The tokens of a set of documents, exactly as written."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Bytes, Ints, distinct, offsets
from ngramstudio.base.errors import InputError
from ngramstudio.base.parallel import in_spans, kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus.breaking import split
from ngramstudio.corpus.options import TextOptions
from ngramstudio.corpus.sentences import sentence_starts
from ngramstudio.corpus.spans import Spans, chunks
from ngramstudio.reading import Document

MOST_BYTES = 2**31 - 2**20  # token positions are 32-bit
_BETWEEN_DOCUMENTS = b"\n\n"


@dataclass(frozen=True, eq=False, repr=False)
class Tokens:
    """Case and punctuation are kept; a `Stream` applies the other options to these tokens."""

    documents: tuple[Document, ...]
    forms: list[str]  # the distinct tokens
    ids: Ints  # per token, its form
    starts: Ints  # per token, its byte offset in the documents laid end to end
    sentence_bounds: Ints  # the first token of each sentence, then the number of tokens
    document_bounds: Ints  # likewise
    document_offsets: Ints  # the byte offset of each document

    @classmethod
    def tokenise(
        cls, documents: Iterable[Document], options: TextOptions, progress: Progress = SILENT
    ) -> Self:
        """Only `options.tokens` and `options.boundaries` matter here."""
        documents = tuple(documents)
        sizes = np.array([len(d.utf8) + len(_BETWEEN_DOCUMENTS) for d in documents], np.int64)
        if sizes.sum() > MOST_BYTES:
            raise InputError("The limit is 2 GB of text at a time. Open a part of this corpus.")
        text = _without_wrappers(_BETWEEN_DOCUMENTS.join(d.utf8 for d in documents))
        found = chunks(text, progress, options.ascii_spaces)
        tokens = found if options.tokens == "whitespace" else split(found, options.tokens, progress)
        forms = tokens.strings()
        progress.report("Finding sentences")
        document_offsets = offsets(sizes)
        bounds = document_bounds = _first_from(tokens, document_offsets)
        if options.boundaries == "lines":
            bounds = np.r_[bounds, _first_from(tokens, _line_ends(text))]
        elif options.boundaries == "sentences":
            words = tokens if options.tokens == "words" else split(found, "words", progress)
            after_lines = _first_from(words, _line_ends(text))
            paragraphs = after_lines[1:][np.diff(after_lines) == 0]
            firsts = sentence_starts(
                words, forms if words is tokens else words.strings(), paragraphs
            )
            if words is not tokens:
                firsts = _first_from(tokens, words.starts[firsts[:-1]])
            bounds = np.r_[bounds, firsts]
        arrays = tokens.ids, tokens.starts, distinct(bounds), document_bounds, document_offsets
        return cls(documents, forms, *arrays)

    def __len__(self) -> int:
        return len(self.ids)

    def document_of(self, tokens: Ints) -> Ints:
        return np.searchsorted(self.document_bounds, tokens, side="right") - 1

    def locate(self, firsts: Ints, lasts: Ints) -> Iterator[tuple[Document, int, int]]:
        """For each run of tokens from first to last: its document, and its byte range there."""
        numbers = self.document_of(firsts)
        starts, ends = (self.starts[t] - self.document_offsets[numbers] for t in (firsts, lasts))
        columns = numbers.tolist(), starts.tolist(), ends.tolist(), self.ids[lasts].tolist()
        for number, start, end, form in zip(*columns, strict=True):
            yield self.documents[number], start, end + len(self.forms[form].encode())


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
        if wrapper == 0x3C733E3C2F733E:  # the bytes of "<s></s>"
            data[start : start + 3] = data[stop - 4 : stop] = 10
