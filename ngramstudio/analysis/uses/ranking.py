"""Which of several texts a model prefers, and where they part ways."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.uses.channel import shared_start
from ngramstudio.analysis.uses.reranker import NgramWeight, Reranker, feature_rows, score_column
from ngramstudio.analysis.uses.templates import expand
from ngramstudio.base.arrays import Flags, Floats, Ints, run_sums
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, percent, quoted
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import EOS, UNK, Stream
from ngramstudio.corpus.typed import END, START
from ngramstudio.models import Model
from ngramstudio.reading import Document


class _Probability(float):
    """It keeps its logarithm, since a long sentence's probability is too small for a float."""

    log10: float

    @classmethod
    def of(cls, log10: float) -> Self:
        probability = cls(10**log10)
        probability.log10 = log10
        return probability

    def written(self) -> str:
        if not -math.inf < self.log10 < -300:
            return number(self, 3)
        return f"{number(10 ** (self.log10 % 1), 3)}e{math.floor(self.log10)}"


def _arrow(parts: bool) -> str:
    return "▸" if parts else ""


def _order(matched: int) -> str:
    return str(matched or "none")


class RankedToken(NamedTuple):
    parts: Annotated[bool, Column("▸", "Where it parts from its rival", _arrow, width=2)]
    token: Annotated[str, Column("Token", "Click one to explain it", stretch=True)]
    context: Annotated[tuple[str, ...], Column("Context", detail=True)]
    probability: Annotated[
        float, Column("Probability", "After the tokens before it", _Probability.written)
    ]
    log10: Annotated[
        float, score_column("Log probability", "To base 10, after the tokens before it")
    ]
    matched: Annotated[int, Column("Order", "Of the longest n-gram that was seen", _order)]
    unknown: Annotated[bool, Column("Unknown", detail=True)]


class Alternative(NamedTuple):
    number: Annotated[int, Column("Number", "Its place as given, from 0", detail=True)]
    name: Annotated[str, Column("List")]
    text: Annotated[str, Column("Alternative", stretch=True)]
    share: Annotated[float, Column("Share", "Of 10^total among the alternatives", percent)]
    system: Annotated[float, score_column("System", "The score that came with the list")]
    probability: Annotated[
        float,
        Column("Probability", "The model's probability of the sentence", _Probability.written),
    ]
    log10: Annotated[
        float, score_column("Log probability", "To base 10, for the whole sentence and its end")
    ]
    reranker: Annotated[float, score_column("Reranker", "The sum of the reranker's weights")]
    total: Annotated[
        float, score_column("Total", "System + weight × log probability + bonus × words + reranker")
    ]
    words: Annotated[int, Column("Words", detail=True)]
    unknown: Annotated[int, Column("Unknown", detail=True)]
    parts_at: Annotated[
        str, Column("Parts at", "Its first token that differs from the best (or the runner-up)")
    ]


@dataclass(frozen=True, eq=False, repr=False)
class ScoredTexts:
    """Many texts scored in one call, each as a document of its own."""

    model: Model
    texts: Sequence[str]
    stream: Stream
    bounds: Ints  # of each text's positions
    log10: Floats  # per position; 0 where nothing is predicted
    matched: Ints
    unknown: Flags

    @classmethod
    def of(cls, model: Model, texts: Sequence[str], progress: Progress = SILENT) -> Self:
        """A word outside a closed vocabulary counts as the rarest word, and not as free."""
        documents = (Document.from_text("Text", text) for text in texts)
        stream = Stream.from_documents(documents, model.options, progress)
        if not stream.word_count:
            raise InputError("There are no words to score. Give two or more sentences.")
        scores = model.score(stream, progress)
        log10 = np.where(scores.scored, scores.log10, 0)
        if (unscored := scores.unknown & ~scores.scored).any():
            alone = model.forecast(()).probabilities
            log10[unscored] = np.log10(alone[alone > 0].min())
        segments = np.searchsorted(stream.segment_documents, np.arange(len(texts) + 1))
        bounds = stream.bounds[segments]
        return cls(model, texts, stream, bounds, log10, scores.matched, scores.unknown)

    def sums(self, values: Floats) -> Floats:
        return run_sums(values, self.bounds)

    def totals(self) -> Floats:
        """Per text, its log10 probability. An empty one has that of ending at once."""
        totals, empty = self.sums(self.log10), np.diff(self.bounds) == 0
        if empty.any() and self.model.options.marked:
            with np.errstate(divide="ignore"):
                totals[empty] = np.log10(self.model.forecast([START]).probabilities[EOS])
        return totals

    def reranked(self, reranker: Reranker) -> Floats:
        """Per text, the sum of its n-grams' weights."""
        rows = feature_rows(self.stream.recoded(reranker.vocabulary).ids)
        return self.sums(reranker.score_rows(rows))

    def words(self, number: int) -> tuple[str, ...]:
        """With markers."""
        return self._words[self.bounds.item(number) : self.bounds.item(number + 1)]

    @lazy
    def _words(self) -> tuple[str, ...]:
        return self.stream.vocabulary.decode(self.stream.ids.tolist())

    def predicted(self, number: int) -> list[str]:
        """The tokens that have a probability."""
        silent = (START,) if self.model.options.marked else (START, END)
        return [word for word in self.words(number) if word not in silent]

    def tokens(self, number: int, parts_at: int) -> Table[RankedToken]:
        """Those that are predicted, with one of them marked."""
        marked = self.model.options.marked
        rows: list[RankedToken] = []
        history: tuple[str, ...] = ()
        for at, word in enumerate(self.words(number), int(self.bounds[number])):
            if word == START:
                history = (START,) if marked else ()
            elif marked or word != END:
                context = history[max(len(history) - self.model.order + 1, 0) :]
                log10, unknown = float(self.log10[at]), bool(self.unknown[at])
                matched = 0 if unknown else int(self.matched[at])
                scores = _Probability.of(log10), log10, matched, unknown
                rows.append(RankedToken(len(rows) == parts_at, word, context, *scores))
                history = (*context, word)
        return Table(RankedToken, rows)


class RankingWeights(NamedTuple):
    """total = the system's score + model × log10 P + word_bonus × words + the reranker's score"""

    model: float = 1.0
    word_bonus: float = 0.0


class Totals:
    """Per text, in the order given, its total and what that is made of."""

    def __init__(
        self,
        scored: ScoredTexts,
        system: Floats,
        weights: RankingWeights | None,
        reranker: Reranker | None = None,
    ) -> None:
        weights = weights or RankingWeights()
        if not np.isfinite(weights).all() or weights.model < 0:
            raise InputError("The model's weight must be 0 or more, and the word bonus a number.")
        self.scored = scored
        self.reranker = reranker
        log10 = scored.totals()
        reranked = scored.reranked(reranker) if reranker else np.zeros(len(log10))
        words = scored.sums(scored.stream.ids >= UNK).astype(int)
        unknown = scored.sums(scored.unknown).astype(int)
        self.total = system + weights.word_bonus * words + reranked
        self.total += weights.model * log10 if weights.model else 0
        self._figures = system, log10, reranked, self.total, words, unknown

    def figures(self, number: int) -> tuple[float, ...]:
        """The fields of an `Alternative`, from `system` to `unknown`."""
        system, log10, *others = (values.item(number) for values in self._figures)
        return system, _Probability.of(log10), log10, *others


class Parting(NamedTuple):
    """An alternative beside its rival: the best one, or for the best the runner-up."""

    alternative: Alternative
    rival: Alternative
    tokens: Table[RankedToken]
    at: int  # the first of them that the rival does not share
    deciding: Table[NgramWeight] | None  # what any reranker adds to its lead over the rival


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Tabular):
    """Texts that compete with one another."""

    totals: Totals
    numbers: range  # of its texts
    name: str = ""  # of an n-best list

    @lazy
    def alternatives(self) -> tuple[Alternative, ...]:
        """Best first."""
        totals = self.totals
        total = {n: totals.total.item(n) for n in self.numbers}
        ranked = sorted(total, key=lambda n: -total[n])
        odds = [10 ** (total[n] - total[ranked[0]]) for n in ranked]  # NaN if all are impossible
        whole = sum(odds)
        tokens = [totals.scored.predicted(n) for n in ranked]
        rows = []
        for place, n in enumerate(ranked):
            at = shared_start(tokens[place], tokens[self._rival(place)])
            parts_at = tokens[place][at] if at < len(tokens[place]) else ""
            named = n, self.name, totals.scored.texts[n], odds[place] / whole
            rows.append(Alternative._make((*named, *totals.figures(n), parts_at)))
        return tuple(rows)

    def parting(self, place: int) -> Parting:
        """Why the alternative in this place, from 0, wins or loses."""
        scored, reranker = self.totals.scored, self.totals.reranker
        ours, rival = self.alternatives[place], self.alternatives[self._rival(place)]
        at = shared_start(scored.predicted(ours.number), scored.predicted(rival.number))
        words = scored.words(ours.number), scored.words(rival.number)
        deciding = reranker.deciding(*words) if reranker else None
        return Parting(ours, rival, scored.tokens(ours.number, at), at, deciding)

    def table(self) -> Table[Alternative]:
        idle = ["name", "system"]
        if not self.totals.reranker:
            idle.append("reranker")
            if all(found.total == found.log10 for found in self.alternatives):
                idle.append("total")
        return Table(Alternative, self.alternatives, self._summary()).as_details(*idle)

    def _rival(self, place: int) -> int:
        return 0 if place else min(1, len(self.numbers) - 1)

    def _summary(self) -> str:
        if all(found.log10 == -math.inf for found in self.alternatives):
            return "The model gives every alternative probability 0. Choose a smoothed estimator."
        text = f"Best of {len(self.numbers):,}: {quoted([self.alternatives[0].text])}."
        unknown = sum(bool(found.unknown) for found in self.alternatives)
        return f"{text} Unknown words occur in {unknown:,}." if unknown else text


def rank(
    model: Model,
    alternatives: str | Sequence[str],
    weights: RankingWeights | None = None,
    reranker: Reranker | None = None,
    progress: Progress = SILENT,
) -> Ranking:
    """Rank whole sentences, given as a list or as one template."""
    texts = expand(alternatives) if isinstance(alternatives, str) else list(alternatives)
    scored = ScoredTexts.of(model, texts, progress)
    return Ranking(Totals(scored, np.zeros(len(texts)), weights, reranker), range(len(texts)))
