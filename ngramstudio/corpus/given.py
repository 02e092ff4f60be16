"""Documents that come with their words, sentences and layers, as treebanks do."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ngramstudio.base.arrays import Ints, distinct, ranges
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.layers import CONTRACTION, LATER_PART, NO_LABEL, WORD, Layer
from ngramstudio.corpus.spans import ASCII_SPACES, Spans, chunks
from ngramstudio.reading import Document


def given_words(
    documents: Sequence[Document], text: bytes, progress: Progress
) -> tuple[Spans, dict[str, Layer]]:
    """The words of these documents, which are all that `text` holds, and their other layers."""
    written = chunks(text, progress, ASCII_SPACES)
    names = dict.fromkeys(name for document in documents for name in document.layers or ())
    layers = {name: _layer(documents, name) for name in progress.each("Reading layers", names)}
    words = written
    if WORD in layers:
        words = _parts(written, layers.pop(WORD), layers[CONTRACTION])
    if any(len(layer.ids) != len(words.ids) for layer in layers.values()):
        raise InputError("A text's labels do not match its words. Read its file again.")
    return words, layers


def opening(document: Document, size: int) -> Document:
    """About so many of its first bytes, with the labels of just those words."""
    text = document.utf8[:size].decode(errors="ignore").encode()
    if len(text) == len(document.utf8):
        return document
    if document.tagging and document.tagging.checksum == zlib.crc32(document.utf8):
        document = replace(document, tagging=replace(document.tagging, checksum=zlib.crc32(text)))
    if not document.layers:
        return replace(document, utf8=text)
    words = written = len(text.split())
    if contractions := document.layers.get(CONTRACTION):
        labels = [*contractions.split(" ", 4 * written), NO_LABEL]
        words = [at for at, label in enumerate(labels) if label != LATER_PART][written]
    layers = {
        name: " ".join(all_.split(" ", words)[:words]) for name, all_ in document.layers.items()
    }
    return replace(document, utf8=text, layers=layers)


def head_distances(heads: Layer, sentence_starts: Ints) -> Layer:
    """From the number of each word's head in its sentence, to how far on that head stands."""
    bounds = distinct(np.r_[0, sentence_starts, len(heads.ids)])
    lengths, numbers = np.diff(bounds), heads.numbers()
    own = ranges(np.ones_like(lengths), lengths + 1)
    valid = (numbers > 0) & (numbers <= np.repeat(lengths, lengths))
    return Layer.of_numbers(np.where(valid, numbers - own, 0))


def _layer(documents: Sequence[Document], name: str) -> Layer:
    return Layer.read(b" ".join(_labels(document, name) for document in documents))


def _labels(document: Document, name: str) -> bytes:
    layers = document.layers or {}
    if name in layers:
        return layers[name].encode()
    if name == WORD:
        return document.utf8
    other = next(iter(layers.values()), "")
    return f"{NO_LABEL} ".encode() * (other.count(" ") + 1 if other else len(document.utf8.split()))


def _parts(written: Spans, words: Layer, contractions: Layer) -> Spans:
    """Each part of a contraction takes the place of the whole, so "de" and "el" show as "del"."""
    later = contractions.having(LATER_PART)
    wholes = np.cumsum(~later) - 1
    if len(words.ids) != len(later) or np.count_nonzero(~later) != len(written.ids):
        raise InputError("A text's contractions do not match its words. Read its file again.")
    parts = np.flatnonzero(~contractions.having(NO_LABEL))
    sizes = written.sizes[written.ids[wholes[parts]]]
    kinds, numbers = np.unique(sizes << 32 | words.ids[parts], return_inverse=True)
    ids = words.ids.copy()
    ids[parts] = len(words.vocabulary) + numbers
    forms = [*words.vocabulary, *(words.vocabulary[kind & 0xFFFFFFFF] for kind in kinds.tolist())]
    own_sizes = [len(form.encode()) for form in words.vocabulary]
    lexicon = "".join(f"{form}\n" for form in forms).encode()
    return Spans(ids, written.starts[wholes], lexicon, np.r_[own_sizes, kinds >> 32].astype(int))
