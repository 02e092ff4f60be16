"""Which tokens and n-grams of a questioned text speak for which of two authors."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.authorship.colours import between
from ngramstudio.analysis.authorship.discriminant import AuthorWeights
from ngramstudio.analysis.authorship.models import AuthorModels, training_text
from ngramstudio.analysis.authorship.passages import Runs, positions
from ngramstudio.analysis.authorship.scores import AuthorScores
from ngramstudio.analysis.authorship.views import FeatureView
from ngramstudio.analysis.authorship.vocabulary import CAPITAL, MARK, WORD
from ngramstudio.analysis.report import ColouredText, Passage
from ngramstudio.base.arrays import Floats, largest
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import number, one_place, signed
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import Stream
from ngramstudio.counts import NgramIndex
from ngramstudio.models import Model

RATE = 10_000  # tokens
_LISTED = 20  # n-grams on each side
_LONGER_BONUS = 1.2  # a phrase that holds nearly all of its last word's evidence is listed for it
_STRONGEST = 0.97  # the quantile at which the colours saturate
_MASKS = {WORD: "any masked word", CAPITAL: "a masked capitalised word", MARK: "a masked mark"}
_RATIO = "Summed ln of the ratio of probabilities, or weights. Positive favours the first author."
_RATE = f"Uses in {RATE:,} tokens of known text by {{}}."


class StyleMarker(NamedTuple):
    """An n-gram, with the evidence of its last token summed over the questioned text."""

    ngram: Annotated[tuple[str, ...], Column("N-gram", stretch=True)]
    log_ratio: Annotated[float, Column("Evidence", _RATIO, signed)]
    uses: Annotated[int, Column("Uses", "In the questioned text.")]
    counts: Annotated[dict[str, int], Column("Uses by {}", detail=True)]
    rates: Annotated[dict[str, float], Column("{} rate", _RATE, one_place)]
    token: int  # its strongest use, as a number among the tokens of the text


@dataclass(frozen=True, eq=False, repr=False)
class ViewEvidence:
    models: AuthorModels | AuthorWeights
    stream: Stream  # the text in this view
    # Per position: ln P(first author) − ln P(second), or NaN if it is not scored. Weights have
    # one such array for each length of n-gram, and what they add stands in for the ratio.
    by_order: list[Floats]
    bias: float  # what each ratio owes to one model being more generous to everybody
    weight: float  # of a ratio, in the text's combined colours

    @lazy
    def ratios(self) -> Floats:
        return np.sum(self.by_order, axis=0)


@dataclass(frozen=True, eq=False, repr=False)
class Evidence(Tabular):
    """One text, weighed between two authors: as a `coloured` text, and as its `markers`."""

    scores: AuthorScores
    pair: tuple[int, int]
    stream: Stream  # the text, with all its tokens
    parts: dict[FeatureView, ViewEvidence]
    shown: FeatureView | None  # None is all of them

    @classmethod
    def of(
        cls,
        scores: AuthorScores,
        text: int,
        pair: tuple[int, int],
        shown: FeatureView | None = None,
        progress: Progress = SILENT,
    ) -> Self:
        runs, bounds = scores.material.text_passages
        runs = runs.where(slice(*bounds[text : text + 2]))
        stream = runs.of(scores.material.stream)
        views = [shown] if shown else scores.views
        parts = {
            view: _view_evidence(scores, view, runs, pair, stream.word_count)
            for view in progress.each("Weighing the evidence", views)
        }
        return cls(scores, pair, stream, parts, shown)

    @property
    def authors(self) -> list[str]:
        return [self.scores.authors[author] for author in self.pair]

    @property
    def view(self) -> FeatureView:
        """The one whose n-grams and models are shown."""
        return next(iter(self.parts))

    @lazy
    def passage(self) -> Passage:
        return Passage.of(self.stream)

    @lazy
    def values(self) -> Floats:
        """Per position of `stream`; positive for the first author, NaN where no view scores."""
        total, seen = np.zeros(len(self.stream)), np.zeros(len(self.stream), np.bool_)
        for part in self.parts.values():
            scored = ~np.isnan(part.ratios)
            at = self._places(part)[scored]
            weight = 1 if self.shown else part.weight
            total += weight * np.bincount(at, part.ratios[scored] - part.bias, len(total))
            seen[at] = True
        return np.where(seen, total, np.nan)

    @property
    def coloured(self) -> ColouredText:
        limit = float(np.quantile(np.abs(np.nan_to_num(self.values)), _STRONGEST))
        first, second = self.authors
        scale = between(self.scores.material.roles, first, second, float(f"{limit:.1g}"))
        return self.passage.coloured(self.values, scale, self.describe)

    def describe(self, position: int) -> str:
        lines = []
        for view, part in self.parts.items():
            ratios = part.ratios[self._within(part, position)]
            if not np.isnan(ratios).all():
                ratio = np.nansum(ratios)
                amount, author = min(abs(ratio), 700), self.authors[int(ratio < 0)]
                if view.estimator:
                    lines.append(
                        f"{view.title}: {number(np.exp(amount), 3)}× as likely from {author}"
                    )
                else:
                    lines.append(f"{view.title}: a weight of {number(amount, 3)} for {author}")
        return "\n".join(lines) or "Not scored: it is a recent repeat, or this view leaves it out."

    def ngram(self, token: int) -> tuple[str, ...]:
        """What `view` predicts for this token, after its context; the most telling of several."""
        part = self.parts[self.view]
        within = self._within(part, token + 1)
        if within.start >= within.stop:
            return ()
        last = within.start + int(np.abs(np.nan_to_num(part.ratios[within])).argmax())
        ids = part.stream.ids[max(last - self.view.order + 1, 1) : last + 1]
        return part.stream.vocabulary.decode(ids)

    def favoured(self, ngram: tuple[str, ...]) -> int:
        """Which of the two uses an n-gram of `view` more."""
        first, second = (each.count(ngram) / each.stream.word_count for each in self.indexes)
        return int(second > first)

    def models(self) -> dict[str, Model]:
        """Both authors' models by name. A view of weights has none."""
        models = self.parts[self.view].models
        if isinstance(models, AuthorWeights):
            return {}
        return dict(zip(self.authors, map(models.model, self.pair), strict=True))

    @lazy
    def indexes(self) -> list[NgramIndex]:
        """All the known text of each of the two, in `view`."""
        known, whole = self.scores.material.passages, self.parts[self.view].models.stream
        texts = (training_text(whole, known.where(known.author == a)) for a in self.pair)
        return [NgramIndex.build(text, self.view.order) for text in texts]

    @lazy
    def markers(self) -> Table[StyleMarker]:
        """The n-grams that count most on each side, strongest first."""
        markers = self._strongest()
        first, second = self.authors
        shown = {word for marker in markers for word in marker.ngram}
        key = "".join(f" {mask} is {meaning}." for mask, meaning in _MASKS.items() if mask in shown)
        caption = (
            f"{self.view.title}: + favours {first}, − {second}. Rates are per {RATE:,} tokens.{key}"
        )
        table = Table(StyleMarker, markers, caption)
        table = table.with_column("ngram", format=self.view.separator.join)
        return table.spread("counts", self.authors).spread("rates", self.authors)

    def table(self) -> Table[StyleMarker]:
        """The markers."""
        return self.markers

    def _strongest(self) -> list[StyleMarker]:
        def strength(marker: StyleMarker) -> float:
            return abs(marker.log_ratio) * _LONGER_BONUS ** len(marker.ngram)

        listed: list[StyleMarker] = []
        for marker in sorted(self._candidates(), key=strength, reverse=True):
            for_first = marker.log_ratio > 0
            side = [m.ngram for m in listed if (m.log_ratio > 0) == for_first]
            repeats = any(m[-len(marker.ngram) :] == marker.ngram[-len(m) :] for m in side)
            if not self.view.estimator:  # each part of a run has a weight of its own
                repeats |= any(m.uses == marker.uses and m.token == marker.token for m in listed)
            first, second = marker.rates.values()
            commoner = first > second if for_first else second > first
            if len(side) < _LISTED and commoner and not repeats:
                listed.append(marker)
        return sorted(listed, key=lambda marker: -abs(marker.log_ratio))

    def _candidates(self) -> list[StyleMarker]:
        part, order = self.parts[self.view], self.view.order
        if not part.stream.word_count:
            return []
        index, found = NgramIndex.build(part.stream, order), []
        places = self._places(part)
        known = dict(zip(self.authors, self.indexes, strict=True))
        for n, nodes in enumerate(index.walk(part.stream.ids, order), 1):
            own = part.ratios - part.bias if self.view.estimator else part.by_order[n - 1]
            ratios = np.nan_to_num(own)
            sums = np.bincount(np.maximum(nodes, 0), ratios * (nodes >= 0))
            for node in {*largest(sums, 3 * _LISTED), *largest(-sums, 3 * _LISTED)}:
                if sums[node]:
                    words = index.words(n, node)
                    ends = index.occurrences(words) + n - 1
                    strongest = ends[(ratios[ends] * sums[node]).argmax()]
                    counts = {author: each.count(words) for author, each in known.items()}
                    rates = {a: RATE * counts[a] / known[a].stream.word_count for a in known}
                    at = int(places[strongest]) - 1
                    found.append(
                        StyleMarker(words, float(sums[node]), len(ends), counts, rates, at)
                    )
        return found

    def _places(self, part: ViewEvidence) -> Floats:
        """Per position in the view, its token's position in `stream`."""
        return np.maximum(positions(self.stream, part.stream.origin), 1)

    def _within(self, part: ViewEvidence, position: int) -> slice:
        start, stop = positions(part.stream, self.stream.origin[position] + np.arange(2))
        return slice(max(int(start), 1), min(int(stop), len(part.stream) - 1))


def _view_evidence(
    scores: AuthorScores,
    view: FeatureView,
    runs: Runs,
    pair: tuple[int, int],
    tokens: int,
) -> ViewEvidence:
    models = scores.measurements.scores[view].models
    stream, by_order = models.contrast(runs, *pair)
    place, size = scores.views.index(view), max(stream.word_count, 1)
    bias, scored = scores.adjustment.bias[place], np.count_nonzero(~np.isnan(by_order[0]))
    return ViewEvidence(
        models,
        stream,
        by_order,
        (bias[pair[0]] - bias[pair[1]]) * size / max(scored, 1),
        scores.weights[place] / scores.adjustment.spread[place] * tokens / size,
    )
