"""Noisy-channel correction (Kernighan, Church and Gale 1990; Mays, Damerau and Mercer 1991).

The best text has the highest sum of a channel score, for typing it as it was typed, and a model
score. Both are log10 values.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, pairwise
from textwrap import shorten
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.uses.candidates import WrittenForm, read_forms
from ngramstudio.analysis.uses.choices import WordChoice, stands_at
from ngramstudio.analysis.uses.lattice import Lattice, ModelScorer, WordOptions
from ngramstudio.analysis.uses.reranker import ORDER, NgramWeight, Reranker, score_column
from ngramstudio.analysis.uses.spellings import Spellings
from ngramstudio.base.arrays import Flags, Floats, Ints, offsets, ranges
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import BOS, UNK, Stream
from ngramstudio.corpus.layers import WORD
from ngramstudio.corpus.typed import START
from ngramstudio.models import Model
from ngramstudio.models.arpa import compiled
from ngramstudio.models.model import NgramModel
from ngramstudio.reading import Document

# log10 values, tuned on the development text of benchmarks/accuracy/correction.py.
_ERROR = -0.3  # for any change
_NAME = -1.75  # more, for a word with a capital; half of it at the start of a sentence
_REPEATED = -0.75  # more, for an unknown word, with each tenfold of its occurrences in the text
_NEW_WORD = -1.0  # for a word of usual length that is outside the vocabulary
_LONGER, _USUAL_LENGTH = 2.5, 6  # long words are likelier to be new: most short ones are known

_HOPELESS = 2.5  # a candidate this far behind, among the typed neighbours, is not searched
_LOOK_UPS = 20  # n-grams for each token; compiling pays once they outnumber the model's own
_SHOWN = 8
_QUOTED = 400  # characters of the text, in its table's caption


def _tick(chosen: bool) -> str:
    return "✓" if chosen else ""


def _slip(edits: str) -> str:
    return edits or "as typed"


class Suggestion(NamedTuple):
    offset: Annotated[int, Column("Offset", "Of the typed word, in characters", detail=True)]
    typed: Annotated[str, Column("Typed")]
    chosen: Annotated[bool, Column("✓", "The word that is in the text", _tick, width=2)]
    word: Annotated[str, Column("Suggestion", "Click one to explain it")]
    edits: Annotated[
        str, Column("Slip", "How it would have become what was typed", _slip, stretch=True)
    ]
    channel: Annotated[
        float, score_column("Channel", "log₁₀ of the odds of that slip, less the caution")
    ]
    model: Annotated[
        float, score_column("Model", "log₁₀ P of the word and of those that follow within reach")
    ]
    reranker: Annotated[float, score_column("Rerank", "The sum of the reranker's weights")]
    total: Annotated[float, score_column("Total", "Channel + model + any reranker")]
    window: tuple[str, ...]  # the model's tokens, with this one in the middle

    @property
    def ngram(self) -> tuple[str, ...]:
        """The word after its context in the sentence."""
        words = self.window[: len(self.window) // 2 + 1]
        return words[max((at for at, word in enumerate(words) if word == START), default=0) :]


class Doubt(NamedTuple):
    """A word that was changed, or that is unknown and has neighbours in the vocabulary."""

    offset: int  # in characters
    typed: str
    chosen: str
    known: bool
    suggestions: tuple[Suggestion, ...]  # best first; the typed word is among them
    by_user: bool = False

    @property
    def changed(self) -> bool:
        return self.chosen != self.typed

    @property
    def end(self) -> int:
        return self.offset + len(self.typed)

    def suggestion(self, word: str) -> Suggestion | None:
        return next((found for found in self.suggestions if found.word == word), None)

    def table(self) -> Table[Suggestion]:
        """Its suggestions."""
        return _table(self.suggestions).as_details("typed")

    def deciding(self, word: str, reranker: Reranker) -> Table[NgramWeight]:
        """The weights for a word against the typed one, or for that against the best other."""
        windows = {found.word: found.window for found in self.suggestions}
        others = (other for other in windows if other != self.typed)
        rival = next(others, word) if word == self.typed else self.typed
        return reranker.deciding(windows[word], windows[rival])

    def choosing(self, word: str) -> "Doubt":
        """With the user's choice, which this model may not have thought of."""
        rows = [found._replace(chosen=found.word == word) for found in self.suggestions]
        for missing in dict.fromkeys([self.typed, word]):
            if not self.suggestion(missing):
                edits = "" if missing == self.typed else "your choice"
                named = self.offset, self.typed, missing == word, missing, edits
                rows.append(Suggestion(*named, math.nan, math.nan, math.nan, math.nan, (missing,)))
        return self._replace(chosen=word, suggestions=tuple(rows), by_user=True)


@dataclass(frozen=True, repr=False)
class Correction(Tabular):
    """A text and its doubtful words. Its table has a row for each suggestion."""

    source: str
    doubts: tuple[Doubt, ...]

    @property
    def changes(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.changed]

    @property
    def kept(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if not doubt.changed]

    @property
    def text(self) -> str:
        return "".join(self.pieces())

    @property
    def summary(self) -> str:
        changes, kept = plural(len(self.changes), "change"), len(self.kept)
        return f"{changes}; {plural(kept, 'doubtful word')} kept." if kept else f"{changes}."

    def pieces(self) -> Iterator[str]:
        """The corrected text: by turns, a stretch that was not doubted and a chosen word."""
        done = 0
        for doubt in self.doubts:
            yield self.source[done : doubt.offset]
            yield doubt.chosen
            done = doubt.end
        yield self.source[done:]

    def choosing(self, choices: Iterable[WordChoice]) -> Self:
        """With the user's own choices, whether or not this model doubts their words."""
        doubts = {(doubt.offset, doubt.typed): doubt for doubt in self.doubts}
        for offset, typed, word in choices:
            doubt = doubts.get((offset, typed))
            if not doubt and stands_at(self.source, offset, typed):
                doubt = Doubt(offset, typed, typed, True, ())
                # This model may cut the text into other words.
                apart = (d for d in doubts.values() if d.end <= offset or d.offset >= doubt.end)
                doubts = {(other.offset, other.typed): other for other in apart}
            if doubt:
                doubts[offset, typed] = doubt.choosing(word)
        return replace(self, doubts=tuple(doubts[key] for key in sorted(doubts)))

    def table(self) -> Table[Suggestion]:
        rows = [found for doubt in self.doubts for found in doubt.suggestions]
        return _table(rows, shorten(self.text, _QUOTED, placeholder=" …"))


def _table(rows: Sequence[Suggestion], caption: str = "") -> Table[Suggestion]:
    table = Table(Suggestion, rows, caption)
    return table if any(abs(row.reranker) > 0 for row in rows) else table.as_details("reranker")


def correct(
    model: Model,
    text: str,
    caution: float = 0.0,
    real_words: bool = True,
    reranker: Reranker | None = None,
    progress: Progress = SILENT,
) -> Correction:
    """Each unit of `caution` asks for ten times the evidence before a word is changed."""
    if model.options.tokeniser.within_words:
        raise InputError("Correction needs a model of words. Count words instead of their parts.")
    if model.options.layer != WORD:
        raise InputError("Correction needs a model of words. Count words instead of their labels.")
    if not np.isfinite(caution):
        raise InputError(f"The caution must be a number such as 1 or -0.5, not {caution}.")
    # The bytes are not tidied, so that everything but the changed words comes back as it was.
    document = Document("Text", text.encode(errors="replace"))
    stream = Stream.from_documents([document], model.options, progress)
    if not stream.word_count:
        return Correction(text, ())
    if isinstance(model, NgramModel) and _LOOK_UPS * len(stream) > sum(model.sizes):
        model = compiled(model, progress)
    search = _Search(model, stream, reranker, progress)
    return Correction(text, tuple(search.run(caution, real_words)))


class _Rivals(NamedTuple):
    """The options of the doubtful words, by position. Each word's first is as it was typed."""

    positions: Ints
    numbers: Ints  # among the candidates
    chosen: Flags
    scores: Floats  # [option, channel … total]

    def best_first(self) -> "_Rivals":
        """For each word: the best few, with the typed and the chosen one."""
        order = np.lexsort((-self.scores[:, -1], self.positions))
        ranks = np.arange(len(order)) - self.positions.searchsorted(self.positions)
        kept = order[(ranks < _SHOWN) | (self.chosen | (ranks == 0))[order]]
        return _Rivals(*(column[kept] for column in self))


class _Search:
    """Candidates of all distinct tokens lie end to end; an option is one of them at a position."""

    def __init__(
        self, model: Model, stream: Stream, reranker: Reranker | None, progress: Progress
    ) -> None:
        self.model, self.stream, self.reranker, self.progress = model, stream, reranker, progress
        self.model_scores = ModelScorer(model)
        self.forms = read_forms(model, self.model_scores.alone, stream.tokens.forms, progress)
        self.candidates = [found for form in self.forms for found in form.candidates]
        self.firsts = offsets(np.array([len(form.candidates) for form in self.forms]))
        self.words = np.array([found.id for found in self.candidates], np.int32)
        self.form_at = stream.tokens.ids[stream.origin]
        ids = np.where(stream.ids < UNK, stream.ids, self.words[self.firsts[self.form_at]])
        predicted = stream.predicted
        # Text that stops at a letter may be a fragment, so its end is no evidence.
        predicted[-1] &= not stream.tokens.documents[0].text[-1].isalnum()
        self.typed = Lattice(ids, predicted, max(model.order, ORDER if reranker else 1))
        if reranker:
            self.reranker_ids = reranker.vocabulary.encode(model.vocabulary.words, UNK)

    def run(self, caution: float, real_words: bool) -> Iterator[Doubt]:
        sizes = np.diff(self.firsts)[self.form_at] * (self.stream.ids >= UNK)
        places = np.flatnonzero((sizes > 1) & (real_words | (self.typed.ids == UNK)))
        if not len(places):
            return
        sizes, firsts = sizes[places], self.firsts[self.form_at[places]]
        numbers, bounds = ranges(firsts, firsts + sizes), offsets(sizes)
        positions, words = np.repeat(places, sizes), self.words[numbers]
        channel = np.array([found.slip for found in self.candidates])[numbers]
        channel += np.repeat(self._chance_of_error(places) - caution, sizes)
        channel[bounds[:-1]] = 0
        novelty = np.zeros(len(words))
        novelty[bounds[:-1]] = self._novelty()[self.form_at[places]]

        own, scorer = channel + novelty, self._reranked if self.reranker else self.model_scores
        totals = own + self.typed.in_context(scorer, positions, words, self.progress)
        close = totals >= np.repeat(np.maximum.reduceat(totals, bounds[:-1]), sizes) - _HOPELESS
        close[bounds[:-1]] = True
        close = np.flatnonzero(close & np.repeat(np.add.reduceat(close, bounds[:-1]) > 1, sizes))
        options = WordOptions(positions[close], words[close], own[close])
        taken = close[self.typed.search(scorer, options, self.progress)]

        chosen, ids = bounds[:-1].copy(), self.typed.ids.copy()
        chosen[np.searchsorted(places, positions[taken])] = taken
        ids[places] = words[chosen]
        asked = np.flatnonzero((chosen != bounds[:-1]) | (self.typed.ids[places] == UNK))
        shown = ranges(bounds[asked], bounds[asked + 1])
        text = replace(self.typed, ids=ids)
        scores = self._scored(text, positions[shown], words[shown], channel[shown], novelty[shown])
        ticked = shown == np.repeat(chosen[asked], sizes[asked])
        rivals = _Rivals(positions[shown], numbers[shown], ticked, scores)
        yield from self._doubts(text, rivals.best_first())

    def _reranked(self, rows: Ints) -> Floats:
        return self.model_scores(rows) + self._reranker_scores(rows)

    def _reranker_scores(self, rows: Ints) -> Floats:
        if not self.reranker:
            return np.zeros(len(rows))
        return self.reranker.score_rows(self.reranker_ids[rows])

    def _chance_of_error(self, places: Ints) -> Floats:
        forms, unknown = self.form_at[places], self.typed.ids[places] == UNK
        capital = np.array([form.candidates[0].written[:1].isupper() for form in self.forms])[forms]
        inside = self.typed.ids[places - 1] != BOS
        repeats = np.log10(np.bincount(forms)[forms])
        return _ERROR + _REPEATED * repeats * unknown + _NAME * capital * np.where(inside, 1, 0.5)

    def _novelty(self) -> Floats:
        """Per form, what turns the score of <unk> into that of this particular new word."""
        new = [n for n, form in enumerate(self.forms) if _is_new(form)]
        lexicon = Spellings.of(self.model.vocabulary, self.model.options)
        values = np.zeros(len(self.forms))
        spellings = [self.forms[n].spelling for n in new]
        values[new] = lexicon.log10_spelling(spellings)
        values[new] += _LONGER * np.log10([len(word) / _USUAL_LENGTH for word in spellings])
        values[new] += _NEW_WORD - np.log10(self.model_scores.alone[UNK])
        return values

    def _scored(
        self, text: Lattice, positions: Ints, words: Ints, channel: Floats, novelty: Floats
    ) -> Floats:
        """Per option, the four scores of a suggestion."""
        model = text.in_context(self.model_scores, positions, words, self.progress) + novelty
        reranker = text.in_context(self._reranker_scores, positions, words, self.progress)
        return np.c_[channel, model, reranker, channel + model + reranker]

    def _doubts(self, text: Lattice, rivals: _Rivals) -> Iterator[Doubt]:
        """Built a column at a time, since a novel has tens of thousands of suggestions."""
        positions, chosen = rivals.positions, rivals.chosen
        typed = [
            self.forms[form].candidates[0].written for form in self.form_at[positions].tolist()
        ]
        found = [self.candidates[number] for number in rivals.numbers.tolist()]
        spellings = self.model.vocabulary.words
        windows = text.windows(positions, self.words[rivals.numbers]).T.tolist()
        columns = zip(
            self._offsets(positions),
            typed,
            chosen.tolist(),
            (each.written for each in found),
            (each.edits for each in found),
            *rivals.scores.T.tolist(),
            zip(*(map(spellings.__getitem__, column) for column in windows), strict=True),
            strict=True,
        )
        rows = tuple(map(Suggestion._make, columns))
        starts = np.flatnonzero(np.diff(positions, prepend=-1, append=-1)).tolist()
        known = (self.typed.ids[positions[chosen]] != UNK).tolist()
        for best, is_known, (start, stop) in zip(
            compress(rows, chosen), known, pairwise(starts), strict=True
        ):
            yield Doubt(best.offset, best.typed, best.word, is_known, rows[start:stop])

    def _offsets(self, places: Ints) -> list[int]:
        """Where these words start, in characters."""
        corpus = self.stream.tokens
        data = np.frombuffer(corpus.documents[0].utf8, np.uint8)
        starts = offsets(data & 0xC0 != 0x80)[corpus.starts[self.stream.origin[places]]].tolist()
        leads = (len(self.forms[form].lead) for form in self.form_at[places].tolist())
        return [start + lead for start, lead in zip(starts, leads, strict=True)]


def _is_new(form: WrittenForm) -> bool:
    return form.candidates[0].id == UNK and len(form.candidates) > 1
