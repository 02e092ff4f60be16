"""Which tokens and n-grams of a questioned text speak for the candidate, and which against."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.authorship.roles import BACKGROUND, KNOWN
from ngramstudio.analysis.report import ColouredText, Passage, Scale
from ngramstudio.analysis.report.colours import NEUTRAL, series_colour
from ngramstudio.analysis.verification.case import Pairing, VerificationCase
from ngramstudio.analysis.verification.design import Design, candidate_samples
from ngramstudio.analysis.verification.kneser_ney import SampleModels
from ngramstudio.analysis.verification.reference import Reference
from ngramstudio.analysis.verification.scores import in_batches
from ngramstudio.analysis.verification.views import (
    ANY_WORD,
    VIEWS,
    Spelling,
    SymbolView,
    view_named,
)
from ngramstudio.analysis.verification.weighing import Weighings
from ngramstudio.analysis.verification.writers import Extract
from ngramstudio.base.arrays import Floats, Ints, largest, offsets
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import number, one_place, percent, signed
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import thousandths
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import BOS, EOS, Stream, Vocabulary
from ngramstudio.counts import NgramIndex

SIDES = "candidate", "background"
_RATES = dict(zip(SIDES, ("Known", "Others"), strict=True))
RATE = 10_000  # symbols
_LISTED = 20  # n-grams on each side
_LONGER_BONUS = 1.3  # a phrase that holds most of its last word's evidence is listed for it
_STRONGEST = 0.97  # the quantile at which the colours saturate
_EVIDENCE = "Summed ln of the ratio of probabilities. Positive favours the candidate."
_MEAN = "Mean ln probability of a symbol under the models of the "


class RatioMarker(NamedTuple):
    """An n-gram, with the evidence of its last symbol summed over the questioned text."""

    ngram: Annotated[tuple[str, ...], Column("N-gram", stretch=True)]
    log_ratio: Annotated[float, Column("Evidence", _EVIDENCE, signed)]
    uses: Annotated[int, Column("Uses", "In the questioned text", detail=True)]
    counts: Annotated[dict[str, int], Column("Uses by the {}", detail=True)]
    rates: Annotated[dict[str, float], Column("{}", f"Uses in {RATE:,} by the {{}}", one_place)]
    token: int  # its strongest use, as a number among the tokens of the text


class ScorePart(NamedTuple):
    part: Annotated[str, Column("Part", stretch=True)]
    candidate: Annotated[float | None, Column("Candidate", f"{_MEAN}candidate", thousandths)]
    background: Annotated[float | None, Column("Background", f"{_MEAN}background", thousandths)]
    weight: Annotated[float | None, Column("Weight")]
    adds: Annotated[float, Column("Adds", "The difference times the weight", thousandths)]


class BackgroundWeight(NamedTuple):
    writer: Annotated[str, Column("Background writer", stretch=True)]
    works: Annotated[int, Column("Works")]
    words: Annotated[int, Column("Words")]
    weight: Annotated[float, Column("Weight", "In the background's probabilities", thousandths)]


class SymbolLogs(NamedTuple):
    """One view of the questioned text. The logs are NaN for a symbol that is not scored."""

    symbols: Ints
    tokens: Ints  # per symbol, its token's number in the text
    candidate: Floats
    background: Floats

    @property
    def ratios(self) -> Floats:
        """Positive favours the candidate."""
        return self.candidate - self.background


@dataclass(frozen=True, eq=False, repr=False)
class RatioEvidence(Tabular):
    """One text between one candidate and the background: `coloured`, and as its `markers`."""

    weighings: Weighings
    text: int
    pairing: Pairing
    design: Design
    weights: Floats  # of the background writers
    bias: float
    views: dict[SymbolView, SymbolLogs]

    @classmethod
    def of(
        cls, weighings: Weighings, text: int, candidate: int, progress: Progress = SILENT
    ) -> Self:
        """The pair must have a ratio."""
        pairing = weighings.pairings[text][candidate]
        assert pairing.design
        design, scored = pairing.design, weighings.scored[pairing.design.sample_size]
        reference = Reference.of(design, scored)
        own = candidate_samples(pairing.candidate, design.sample_size)
        (weights,), (bias,) = reference.weighting(scored.under(own)[None])
        counts = np.array([len(writer.cutting.samples) for writer in reference.cohort])
        others = [sample for writer in reference.cohort for _, sample in writer.cutting.samples]
        shares = np.repeat(weights / counts, counts)
        sides = (own, np.full(len(own), 1 / len(own))), (others, shares)
        ids, places = pairing.text.ids, pairing.text.places
        views = {}
        for view, spelling in progress.each(
            "Weighing the evidence", weighings.case.spellings.items()
        ):
            symbols, sizes = spelling.of(ids)
            tokens = np.repeat(np.arange(len(ids)) if places is None else places, sizes)
            logs = (_logs(view, spelling, *side, ids) for side in sides)
            views[view] = SymbolLogs(symbols, tokens, *logs)
        return cls(weighings, text, pairing, design, weights, float(bias), views)

    @property
    def author(self) -> str:
        """The candidate."""
        return self.pairing.candidate.name

    @lazy
    def values(self) -> Floats:
        """Per token of the text, and NaN where no view scores. Their mean is the score."""
        size = len(self._case.wordings.of_document[self.text])
        total, seen = np.zeros(size), np.zeros(size, np.bool_)
        for view, logs in self.views.items():
            scored = ~np.isnan(logs.ratios)
            sums = np.bincount(logs.tokens[scored], logs.ratios[scored], size)
            total += view.weight * sums / max(int(scored.sum()), 1)
            seen[logs.tokens[scored]] = True
        return np.where(seen, total * np.count_nonzero(seen) - self.bias, np.nan)

    @lazy
    def coloured(self) -> ColouredText:
        """In the candidate's own colour, and in grey for the background."""
        limit = float(np.nanquantile(np.abs(self.values), _STRONGEST))
        scale = Scale.diverging("Favours", float(f"{limit:.1g}"), "others", self.author)
        own = series_colour(self._case.roles.places[self.author])
        above, below = (Scale.sequential("", 1, colour).colours for colour in (own, NEUTRAL))
        scale = replace(scale, colours=below[:0:-1] + above, legend=scale.legend[::2])
        passage = Passage.of(_stream(self._case, [self.text], VIEWS[0]))
        return ColouredText(
            passage.text, passage.starts, passage.stops, self.values, scale, self.describe
        )

    def describe(self, token: int) -> str:
        """What each view makes of a token."""
        lines = []
        for view, logs in self.views.items():
            own = logs.tokens == token
            if not np.isnan(logs.ratios[own]).all():
                ours, theirs = (np.nansum(side[own]) for side in (logs.candidate, logs.background))
                lines.append(
                    f"{view.title}: P = {number(float(np.exp(ours)), 2)} from {self.author}, "
                    f"{number(float(np.exp(theirs)), 2)} from the background"
                )
        return "\n".join(lines) or "Not scored: the known text has this passage too."

    def marker_at(self, token: int, view: SymbolView) -> RatioMarker | None:
        """The longest n-gram ending in this token that the favoured side has used."""
        logs = self.views[view]
        places = np.flatnonzero(logs.tokens == token)
        if not len(places):
            return None
        ratios = np.nan_to_num(logs.ratios)
        last = int(places[np.abs(ratios[places]).argmax()])
        favoured = self.index(view, 0 if ratios[last] > 0 else 1)
        symbols = self._case.spellings[view].symbols
        ngram = tuple(symbols[s] for s in logs.symbols[max(last - view.order + 1, 0) : last + 1])
        while len(ngram) > 1 and not favoured.count(ngram):
            ngram = ngram[1:]
        return self._marker(view, ngram, ratios, np.array([last]))

    def markers(self, name: str = "words") -> Table[RatioMarker]:
        """The n-grams of the view of this name that count most on each side, strongest first."""
        view = view_named(name)
        key = f" {ANY_WORD} is any word." if view.name == "punctuation" else ""
        caption = (
            f"{view.title}: + favours {self.author}. Known and Others are uses in {RATE:,}, by "
            f"{self.author} and in the background.{key}"
        )
        table = Table(RatioMarker, self._strongest(view), caption)
        table = table.with_column("ngram", format=view.separator.join)
        columns = table.spread("counts", SIDES).spread("rates", SIDES).columns
        headed = (replace(c, heading=_RATES[c.member]) if c.key == "rates" else c for c in columns)
        return Table(headed, table.rows, caption)

    def table(self) -> Table[RatioMarker]:
        """The markers among the words."""
        return self.markers()

    def arithmetic(self) -> Table[ScorePart]:
        """How the views add up to the score, and the score becomes the ratio."""
        rows = []
        for view, logs in self.views.items():
            if len(logs.symbols):
                ours, theirs = float(np.nanmean(logs.candidate)), float(np.nanmean(logs.background))
                adds = view.weight * (ours - theirs)
                rows.append(ScorePart(view.title, ours, theirs, view.weight, adds))
        rows.append(ScorePart("Less the lead on others' texts", None, None, None, -self.bias))
        weighed = self.weighings.weighed[self.pairing]
        calibration = self.weighings.calibration(self.design)
        line = calibration.slope * weighed.score + calibration.intercept
        caption = (
            f"The score is {thousandths(weighed.score)}. Calibration multiplies it by "
            f"{number(calibration.slope, 3)} and adds {thousandths(calibration.intercept)}, "
            f"giving {signed(line)}; the trials' limits make that {signed(weighed.calibrated)}."
        )
        if weighed.kept < 1:
            caption += f" This background supports {percent(weighed.kept)} of that."
        return Table(ScorePart, rows, caption)

    def background(self) -> Table[BackgroundWeight]:
        """The writers who stand for the alternative, the weightiest first."""
        rows = [
            BackgroundWeight(", ".join(writer.names), len(writer.works), writer.words, weight)
            for writer, weight in zip(
                self.design.background.cohort, self.weights.tolist(), strict=True
            )
        ]
        caption = f"Every model is of a sample of {self.design.sample_size:,} tokens."
        return Table(BackgroundWeight, sorted(rows, key=lambda row: -row.weight), caption)

    def index(self, view: SymbolView, side: int) -> NgramIndex:
        """All the text of the candidate, or for side 1 of the background, in this view."""
        return self._indexes(view)[side]

    @property
    def _case(self) -> VerificationCase:
        return self.weighings.case

    @remembered
    def _indexes(self, view: SymbolView) -> list[NgramIndex]:
        sides = ((self.pairing.candidate,), KNOWN), (self.design.background.cohort, BACKGROUND)
        streams = (_stream(self._case, self._case.documents_of(*side), view) for side in sides)
        return [NgramIndex.build(stream, view.order) for stream in streams]

    @remembered
    def _strongest(self, view: SymbolView) -> list[RatioMarker]:
        logs, symbols = self.views[view], self._case.spellings[view].symbols
        ratios, found = np.nan_to_num(logs.ratios), []
        for n in range(min(view.order, len(ratios)), view.shortest - 1, -1):
            windows = np.lib.stride_tricks.sliding_window_view(logs.symbols, n)
            ngrams, numbers = np.unique(windows, axis=0, return_inverse=True)
            sums = np.bincount(numbers, ratios[n - 1 :])
            for each in (*largest(sums, 3 * _LISTED), *largest(-sums, 3 * _LISTED)):
                ngram = tuple(symbols[symbol] for symbol in ngrams[each])
                found.append(
                    self._marker(view, ngram, ratios, np.flatnonzero(numbers == each) + n - 1)
                )
        listed: list[RatioMarker] = []
        for marker in sorted(found, key=_strength, reverse=True):
            lead = marker.rates[SIDES[0]] - marker.rates[SIDES[1]]
            side = [m.ngram for m in listed if m.log_ratio * marker.log_ratio > 0]
            repeats = any(m[-len(marker.ngram) :] == marker.ngram[-len(m) :] for m in side)
            if len(side) < _LISTED and lead * marker.log_ratio > 0 and not repeats:
                listed.append(marker)
        return sorted(listed, key=lambda marker: -abs(marker.log_ratio))

    def _marker(
        self, view: SymbolView, ngram: tuple[str, ...], ratios: Floats, ends: Ints
    ) -> RatioMarker:
        indexes = dict(zip(SIDES, self._indexes(view), strict=True))
        counts = {side: index.count(ngram) for side, index in indexes.items()}
        rates = {s: RATE * counts[s] / max(indexes[s].stream.word_count, 1) for s in SIDES}
        total = float(ratios[ends].sum())
        token = int(self.views[view].tokens[ends[(ratios[ends] * total).argmax()]])
        return RatioMarker(ngram, total, len(ends), counts, rates, token)


def _logs(
    view: SymbolView, spelling: Spelling, samples: list[Extract], shares: Floats, text: Ints
) -> Floats:
    """Per symbol of the text, the weighted mean of the samples' log probabilities."""
    batches = in_batches(samples)
    weights = np.split(shares, offsets(np.array([len(batch) for batch in batches]))[1:-1])
    models = (SampleModels(view, spelling, [s.ids for s in batch], [text]) for batch in batches)
    return np.sum([each.logs(own) for each, own in zip(models, weights, strict=True)], axis=0)


def _strength(marker: RatioMarker) -> float:
    return abs(marker.log_ratio) * _LONGER_BONUS ** len(marker.ngram)


def _stream(case: VerificationCase, documents: Sequence[int], view: SymbolView) -> Stream:
    """These documents in a view, each as a segment, with the way back to their lines."""
    wordings, spelling = case.wordings, case.spellings[view]
    vocabulary = Vocabulary(spelling.symbols)
    renumbered = spelling._replace(ids=vocabulary.encode(spelling.symbols)[spelling.ids])
    ids, origins = [], []
    for document in documents:
        symbols, sizes = renumbered.of(wordings.of_document[document].ids)
        origin = np.repeat(wordings.origins[document], sizes)
        ids.append(np.r_[BOS, symbols, EOS].astype(np.int32))
        origins.append(np.r_[wordings.origins[document][0], origin, wordings.origins[document][-1]])
    bounds = offsets(np.array([len(each) for each in ids]))
    origin = np.concatenate(origins).astype(np.int32)
    return Stream(
        wordings.tokens, wordings.options, vocabulary, np.concatenate(ids), origin, bounds
    )
