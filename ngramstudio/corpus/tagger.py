"""Tags and trees from a spaCy model, and how they are laid on tokens."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from importlib.metadata import entry_points
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ngramstudio.base.arrays import Ints, offsets
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import Lock
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.layers import (
    DEPREL,
    FEATS,
    HEAD,
    LEMMA,
    NO_LABEL,
    POS,
    TAG,
    Layer,
    needs_tagger,
)
from ngramstudio.corpus.normalising import standard_letters
from ngramstudio.reading.document import Document, Tagging

if TYPE_CHECKING:
    from ngramstudio.corpus.tokens import Tokens

_NAMES = LEMMA, POS, TAG, FEATS, DEPREL, HEAD
_LONGEST_SENTENCE, _LONGEST_TOKEN = 500, 200  # in tokens and in letters; the rest is cut off
_LETTERS = re.compile(r"\w(?:.*\w)?")
_BATCH = 64  # sentences; Cancel waits for one batch
_TURN = Lock()  # a pipeline changes its own tables as it runs
_HOW_TO_INSTALL = "Install one with: python -m spacy download en_core_web_sm"


def installed_taggers() -> list[str]:
    """The names of spaCy's models on this computer. It does not load spaCy."""
    return sorted(entry_points(group="spacy_models").names)


def is_untagged(document: Document, tagger: str) -> bool:
    """Whether this tagger has yet to see this text."""
    kept = document.tagging
    current = kept and (kept.tagger, kept.checksum) == (tagger, zlib.crc32(document.utf8))
    return needs_tagger(document) and not current


def tagged(tokens: "Tokens", tagger: str, progress: Progress) -> list[Document]:
    """The documents with their `tagging`. spaCy cuts its own tokens, within our sentences."""
    progress.report("Loading the tagger")
    with _TURN:
        pipeline = _pipeline(tagger)
    model = "{lang}_{name} {version}".format_map(pipeline.meta)
    rows = _rows(tokens, pipeline, progress)
    documents = []
    for number, document in enumerate(tokens.documents):
        first, stop = tokens.document_bounds[number : number + 2].tolist()
        columns = zip(*(next(rows) for _ in range(first, stop)), strict=True)
        labels = {name: " ".join(column) for name, column in zip(_NAMES, columns, strict=False)}
        layers = {name: each for name, each in labels.items() if each.strip(f"{NO_LABEL} ")}
        if DEPREL not in layers:
            layers.pop(HEAD, None)
        steps = np.diff(tokens.starts[first:stop], prepend=tokens.document_offsets[number])
        spelt = " ".join(map(str, steps.tolist()))
        tagging = Tagging(tagger, model, zlib.crc32(document.utf8), spelt, layers)
        documents.append(replace(document, tagging=tagging))
    return documents


def tagged_layers(tokens: "Tokens") -> dict[str, Layer]:
    """Each token takes the labels of the tagged one that holds its last letter.

    So a compound that was tagged in parts is labelled as its last part, but is its own lemma.
    """
    starts, tagged = _stored(tokens)
    letters = np.array([_letters(form) for form in tokens.forms], np.int64).reshape(-1, 2)
    letters = np.minimum(letters, tokens.sizes[:, None] - 1)
    opening, own = (
        starts.searchsorted(tokens.starts + offset[tokens.ids], "right") - 1 for offset in letters.T
    )
    layers = {name: Layer(labels, ids[own]) for name, (labels, ids) in tagged.items()}
    if LEMMA in layers:
        labels, ids = layers[LEMMA]
        ids = np.where(opening == own, ids, tokens.ids + np.int32(len(labels)))
        layers[LEMMA] = (
            Layer(labels + tokens.forms, ids) if (opening != own).any() else layers[LEMMA]
        )
    if HEAD in layers:
        distances = layers[HEAD].numbers()
        head_starts = starts.take(own + distances, mode="clip")
        heads = tokens.starts.searchsorted(head_starts, "right") - 1
        layers[HEAD] = Layer.of_numbers(np.where(distances, heads - np.arange(len(heads)), 0))
    return layers


def _stored(tokens: "Tokens") -> tuple[Ints, dict[str, Layer]]:
    """The tagged tokens of all documents. A blank one opens each, so that no label runs on."""
    taggings = [each.tagging if needs_tagger(each) else None for each in tokens.documents]
    labels: dict[str, list[str]] = {name: [] for each in taggings if each for name in each.layers}
    starts = []
    for tagging, (start, stop) in zip(taggings, pairwise(tokens.document_offsets), strict=True):
        steps = [0, *map(int, tagging.steps.split())] if tagging else [0]
        starts.append(np.minimum(start + np.cumsum(steps), stop - 1))  # the text may be cut short
        for name, parts in labels.items():
            own = tagging and tagging.layers.get(name)
            parts.append(f"{NO_LABEL} {own}" if own else f"{NO_LABEL} " * len(steps))
    layers = {name: Layer.read(" ".join(parts).encode()) for name, parts in labels.items()}
    if any(len(layer.ids) != sum(map(len, starts)) for layer in layers.values()):
        raise InputError("The stored tags do not match the text. Add its files again.")
    return np.concatenate(starts), layers


def _letters(form: str) -> tuple[int, int]:
    """The byte offsets of its first and last letter or digit."""
    found = _LETTERS.search(form)
    return (
        (len(form[: found.start()].encode()), len(form[: found.end()].encode()) - 1)
        if found
        else (0, 0)
    )


def _rows(tokens: "Tokens", pipeline: Any, progress: Progress) -> Iterator[tuple[str, ...]]:
    """The labels of each token, in the order of `_NAMES`."""
    forms = [standard_letters(form)[:_LONGEST_TOKEN] or form for form in tokens.forms]
    forms = ["unk" if form == "<unk>" else form for form in forms]  # or it is taken for markup
    cuts = [
        at
        for first, stop in pairwise(tokens.sentence_bounds.tolist())
        for at in range(first, stop, _LONGEST_SENTENCE)
    ]
    sentences = list(pairwise([*cuts, len(tokens)]))
    for at in progress.each("Tagging", range(0, len(sentences), _BATCH)):
        spelt = [_spelt(tokens, forms, *sentence) for sentence in sentences[at : at + _BATCH]]
        with _TURN:
            parsed = list(pipeline.pipe(_one_sentence(pipeline, text) for text, _ in spelt))
        for sentence, (_, places) in zip(parsed, spelt, strict=True):
            yield from _labels(sentence, places)


def _spelt(tokens: "Tokens", forms: list[str], first: int, stop: int) -> tuple[str, Ints]:
    """A sentence with single spaces, and where each of our tokens starts in it."""
    each = np.arange(first, stop)
    spaced = np.append(tokens.ends(each[:-1]) != tokens.starts[each[1:]], False)
    pairs = zip(tokens.ids[each].tolist(), spaced.tolist(), strict=True)
    pieces = [f"{forms[form]} " if space else forms[form] for form, space in pairs]
    return "".join(pieces), offsets(np.array(list(map(len, pieces))))[:-1]


def _one_sentence(pipeline: Any, text: str) -> Any:
    sentence = pipeline.make_doc(text)
    for token in sentence[1:]:
        token.is_sent_start = False
    return sentence


def _labels(sentence: Any, places: Ints) -> Iterator[tuple[str, ...]]:
    starts = np.array([token.idx for token in sentence])
    ours = (places.searchsorted(starts, "right") - 1).tolist()
    for number, theirs in enumerate((starts.searchsorted(places, "right") - 1).tolist()):
        token = sentence[theirs]
        labels = token.lemma_, token.pos_, token.tag_, str(token.morph), token.dep_
        head = 0 if token.head.i == theirs else ours[token.head.i] - number
        yield *("\xa0".join(label.split()) or NO_LABEL for label in labels), str(head)


@lru_cache(maxsize=1)
def _pipeline(tagger: str) -> Any:
    try:
        import spacy
    except ModuleNotFoundError:
        raise InputError("Tagging needs spaCy. Install it with: pip install spacy") from None

    source: str | Path = tagger
    if tagger not in installed_taggers():
        # A model's package holds its files in a folder of their own.
        configs = [*Path(tagger).glob("config.cfg"), *Path(tagger).glob("*/config.cfg")]
        if not configs:
            known = f" Installed: {', '.join(installed_taggers())}." if installed_taggers() else ""
            raise InputError(
                f"{tagger!r} is neither an installed spaCy model nor a model's folder.{known} "
                + _HOW_TO_INSTALL
            )
        source = configs[0].parent
    try:
        pipeline = spacy.load(source, exclude=["ner"])
    except Exception as error:  # each of a model's parts may fail in its own way
        raise InputError(
            f"spaCy cannot load {tagger}: {' '.join(str(error).split())[:300]}"
        ) from None
    if not pipeline.pipe_names:
        raise InputError(f"{tagger} only cuts text into tokens. Choose a model with a tagger.")
    return pipeline
