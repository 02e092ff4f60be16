"""What each document contributes to a corpus, and how its text became tokens."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ngramstudio.base.arrays import Ints
from ngramstudio.base.parallel import kernel
from ngramstudio.corpus import EOS, Stream, TextOptions, Tokens
from ngramstudio.reading import Document

_PREVIEW_BYTES, _PREVIEW_TOKENS = 20_000, 40
_OPENERS = re.compile(r"(?<=\s)[^\s\w]+$")


def document_sizes(stream: Stream) -> tuple[Ints, Ints]:
    """Per document: its words, and its distinct words."""
    tokens, types = np.zeros((2, len(stream.tokens.documents)), np.int64)
    last_seen = np.full(len(stream.vocabulary), -1, np.int64)
    _tally(stream.ids, stream.bounds, stream.segment_documents, last_seen, tokens, types)
    return tokens, types


def preview(document: Document, options: TextOptions) -> list[tuple[str, tuple[str, ...]]]:
    """The document's opening as (text, its tokens): a sentence at a time, long ones in pieces."""
    text = document.utf8[:_PREVIEW_BYTES].decode(errors="ignore").encode()
    stream = Stream.for_training(Tokens.tokenise([replace(document, utf8=text)], options), options)
    firsts = [
        at
        for start, stop in pairwise(stream.bounds.tolist())
        for at in (start, *range(start + 1 + _PREVIEW_TOKENS, stop - 1, _PREVIEW_TOKENS))
    ]
    cuts = [0, *stream.tokens.starts[stream.origin[firsts[1:]]].tolist(), len(text)]
    cuts[1:-1] = [_before_openers(text, cut) for cut in cuts[1:-1]]
    pieces = (stream.ids[a:b] for a, b in pairwise([*firsts, len(stream)]))
    words = [stream.vocabulary.decode(ids if options.marked else ids[ids > EOS]) for ids in pieces]
    texts = (" ".join(text[a:b].decode(errors="ignore").split()) for a, b in pairwise(cuts))
    return list(zip(texts, words, strict=False))


def _before_openers(text: bytes, cut: int) -> int:
    """An opening quotation mark belongs with the words that follow it."""
    marks = _OPENERS.search(text[max(cut - 12, 0) : cut].decode(errors="ignore"))
    return cut - len(marks[0].encode()) if marks else cut


@kernel
def _tally(
    ids: Ints, bounds: Ints, documents: Ints, last_seen: Ints, tokens: Ints, types: Ints
) -> None:
    for segment in range(len(documents)):
        document = documents[segment]
        for word in ids[bounds[segment] + 1 : bounds[segment + 1] - 1]:
            tokens[document] += 1
            types[document] += last_seen[word] != document
            last_seen[word] = document
