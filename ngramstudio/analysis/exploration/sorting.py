"""Ordering concordance lines by the words around them or by surprisal."""

from collections.abc import Sequence

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.base.arrays import Floats, Ints, offsets, ranges, run_sums
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS, EOS
from ngramstudio.corpus.collation import dictionary_ranks
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.models import Model

OFFSETS = {f"{'L' if k < 0 else 'R'}{abs(k)}": k for k in range(-5, 6) if k}
KEYS = (*OFFSETS, "match", "document", "surprisal")


def tinted_words(found: Concordance, keys: Sequence[str]) -> list[Ints]:
    """The positions of the lines' collocates, and then of the words that each key sorts by."""
    if found.collocates is None and not keys:
        return []
    none = np.full(len(found), MISSING)
    words = [neighbours(found, OFFSETS[key]) if key in OFFSETS else none for key in keys]
    return [none if found.collocates is None else found.collocates, *words]


def neighbours(found: Concordance, offset: int) -> Ints:
    """Per line, the position of the word this far left (< 0) or right; MISSING past its document.

    Like the line that is shown, it runs on into the next sentence.
    """
    stream, step = found.stream, 1 if offset > 0 else -1
    at = (found.lasts if offset > 0 else found.starts).copy()
    for _ in range(abs(offset)):
        at += step
        for _marker in BOS, EOS:
            at += step * (stream.ids.take(at, mode="clip") <= EOS)
    there = stream.tokens.document_of(stream.origin.take(at, mode="clip"))
    return np.where((at >= 0) & (at < len(stream)) & (there == found.documents), at, MISSING)


def surprisals(found: Concordance, model: Model, progress: Progress = SILENT) -> Floats:
    """Per line, the mean of -log2 P over the match's tokens, given the sentence before each."""
    stream = found.stream
    if not model.options.cuts_like(stream.options):
        raise InputError("The model and the text have different kinds of token. Choose another.")
    if not len(found):
        return np.empty(0)
    segments, wanted = stream.segment_of(found.starts), np.zeros(stream.segment_count, np.bool_)
    wanted[segments] = True
    part = stream.take_segments(wanted)
    shift = part.bounds[np.cumsum(wanted)[segments] - 1] - stream.bounds[segments]
    positions = ranges(found.starts + shift, found.lasts + shift + 1)
    probability = model.score(part, progress).probability[positions]
    scored, bounds = ~np.isnan(probability), offsets(found.lasts - found.starts + 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        bits = np.where(scored, -np.log2(probability), 0)
        return run_sums(bits, bounds) / run_sums(scored, bounds)


def read_keys(text: str) -> tuple[str, ...]:
    """From text such as "R1,r2 document"."""
    known = {key.lower(): key for key in KEYS}
    typed = text.lower().replace(",", " ").split()
    if unknown := [key for key in typed if key not in known]:
        raise InputError(f"Cannot sort by {unknown[0]!r}. Choose from: {', '.join(KEYS)}.")
    return tuple(known[key] for key in typed)


def arranged(
    found: Concordance,
    keys: Sequence[str],
    by_frequency: bool = False,
    model: Model | None = None,
    progress: Progress = SILENT,
) -> tuple[Ints, Floats | None]:
    """The rows in order of `keys`, and each line's surprisal if that is among them.

    Words go alphabetically or, `by_frequency`, with the commonest among these lines first. The
    most surprising come first. Ties keep the order of the text.
    """
    columns, classes, bits = [], np.zeros(len(found), np.int64), None
    for key in progress.each("Sorting lines", read_keys(" ".join(keys))):
        if key == "surprisal":
            if model is None:
                raise InputError("Sorting by surprisal needs a model. Train one first.")
            bits = surprisals(found, model, progress)
            columns.append(-bits)
            continue
        ranks = _ranks(found, key)
        if by_frequency:
            classes = _refined(classes, ranks)
            columns.append(-np.bincount(classes)[classes])
        columns.append(ranks)
    return np.lexsort(columns[::-1]) if columns else np.arange(len(found)), bits


def _ranks(found: Concordance, key: str) -> Ints:
    stream = found.stream

    def word_ranks(positions: Ints) -> Ints:
        ranks = dictionary_ranks(stream.vocabulary, stream.options)
        return np.where(positions < 0, 0, ranks[stream.ids[positions]] + 1)

    if key == "document":
        return found.documents
    if key in OFFSETS:
        return word_ranks(neighbours(found, OFFSETS[key]))
    ranks = np.zeros(len(found), np.int64)
    for step in range(int((found.lasts - found.starts).max(initial=0)) + 1):
        at = found.starts + step
        ranks = _refined(ranks, word_ranks(np.where(at <= found.lasts, at, MISSING)))
    return ranks


def _refined(classes: Ints, ranks: Ints) -> Ints:
    return np.unique(classes << 32 | ranks, return_inverse=True)[1]
