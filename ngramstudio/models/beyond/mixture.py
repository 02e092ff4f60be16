"""A base model and components, averaged with weights fitted on held-out text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, percent, plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import EOS, UNK, Stream
from ngramstudio.corpus.vocabulary import MARKERS
from ngramstudio.models.beyond.text import Text, shared_text
from ngramstudio.models.beyond.weights import Buckets, MixtureWeights
from ngramstudio.models.blend import WeightedForecast, weighted_sum
from ngramstudio.models.explanation import Explanation, Part, PartName
from ngramstudio.models.forecast import ForecastPart
from ngramstudio.models.model import MixtureFit, Model
from ngramstudio.models.scores import Scores
from ngramstudio.models.tuning import TOO_LITTLE

_BLOCK = 1 << 16  # tokens weighed at a time


class Member(NamedTuple):
    family: str  # members of one family are shown together
    title: str
    model: Model


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MixtureModel(Model):
    members: tuple[Member, ...]  # the first is the base
    weights: MixtureWeights
    buckets: Buckets | None = None

    @classmethod
    def of(cls, title: str, members: Sequence[Member], shares: Floats) -> Self:
        """With fixed weights."""
        weights = MixtureWeights(shares)
        return cls.like(members[0].model, title=title, members=tuple(members), weights=weights)

    @property
    def base(self) -> Model:
        return self.members[0].model

    def score(self, stream: Stream, progress: Progress = SILENT) -> Scores:
        scores, text, values = self._score_members(stream, progress)
        probability = scores.probability.copy()
        probability[text.at] = self._mixed(values, self.sort(text))
        return replace(scores, probability=probability)

    def score_ngrams(self, rows: Ints) -> Floats:
        text = Text.of_rows(rows, self.options)
        values = [member.model.score_ngrams(rows) for member in self.members]
        return self._mixed(np.array(values).T, [way[text.lasts] for way in self.sort(text)])

    def forecast(self, history: Sequence[str]) -> "MixtureForecast":
        forecasts = [member.model.forecast(history) for member in self.members]
        factors = self.weights.terms(self.sort(Text.after(history, self)), -1).T
        strengths = factors.prod(axis=1) * [not forecast.silent for forecast in forecasts]
        total = sum(strengths.tolist())
        parts = tuple(
            ForecastPart(self._names[title], self._names[family], float(strength / total), forecast)
            for (family, title, _), strength, forecast in zip(
                self.members, strengths, forecasts, strict=True
            )
        )
        causes = self.buckets.titles if self.buckets else ()
        return MixtureForecast(forecasts[0].context, factors, causes, total, parts=parts)

    def _score_members(self, stream: Stream, progress: Progress) -> tuple[Scores, Text, Floats]:
        """The base's scores, and [token, member]: its probability, or NaN if it is silent."""
        scores, recoded = self.base.score(stream, progress), stream.recoded(self.vocabulary)
        text = shared_text(recoded, self.vocabulary)
        values = np.empty((len(text), len(self.members)))
        values[:, 0] = scores.probability[text.at]

        def fill(column: int) -> None:
            _, title, model = self.members[column]
            progress.report(f"Scoring: {title}", column / len(self.members))
            values[:, column] = model.score(recoded, progress.quiet()).probability[text.at]

        parallel_map(fill, range(1, len(self.members)))
        return scores, text, values

    def sort(self, text: Text) -> list[Ints]:
        return self.buckets.sort(text) if self.buckets else []

    def fitted(self, valid: Stream, least: float, progress: Progress) -> Self:
        """With weights by EM on known words, less the members with a mean under `least`."""
        _, text, values = self._score_members(self._as_unseen_text(valid), progress)
        known = self._trained(text.words) & ~np.isnan(values[:, 0]) & (np.nansum(values, 1) > 0)
        if not known.any():
            return self.unfitted()
        values, buckets = values[known], [way[known] for way in self.sort(text)]
        weights = self.weights.fitted(values, buckets, progress)
        kept = np.r_[True, weights.at(values, buckets).mean(axis=0)[1:] >= least]
        members, values = tuple(compress(self.members, kept)), values[:, kept]
        model = replace(self, members=members, weights=weights.of(kept))
        with np.errstate(divide="ignore"):
            before, after = np.exp(-np.log([values[:, 0], model._mixed(values, buckets)]).mean(1))
        means = model.weights.at(values, buckets).mean(axis=0)
        dropped = tuple(member.title for member in compress(self.members, ~kept))
        return model.with_fit(MixtureFit(len(values), before, after, means, dropped))

    def unfitted(self) -> Self:
        """With a note that there was no text to fit its weights to."""
        return replace(self, buckets=None, notes=(*self.base.notes, TOO_LITTLE))

    def with_fit(self, fit: MixtureFit) -> Self:
        """With this record of how its weights did, and notes that tell of it."""
        families = dict.fromkeys((member.family for member in self.members), 0.0)
        for member, mean in zip(self.members, fit.means, strict=True):
            families[member.family] += mean
        listed = ", ".join(f"{family} {percent(mean)}" for family, mean in families.items())
        notes = [f"Mean weights, by EM on {plural(fit.tokens, 'held-out token')}: {listed}."]
        if fit.dropped:
            notes.append(f"Left out, as they added too little: {', '.join(fit.dropped)}.")
        return replace(self, fit=fit, notes=(*self.base.notes, *notes))

    @lazy
    def _names(self) -> dict[str, PartName]:
        """The families, and then the members of those that have several."""
        families, titles, _ = zip(*self.members, strict=True)
        names = dict.fromkeys((*families, *titles))
        return {name: PartName(name, place) for place, name in enumerate(names)}

    def _trained(self, words: Ints) -> Flags:
        return self.counts.counts[1][words] > 0 if self.counts else words != UNK

    def _as_unseen_text(self, valid: Stream) -> Stream:
        """A word that only the held-out slice has would be unknown in a test text."""
        valid = valid.recoded(self.vocabulary)
        known = self._trained(valid.ids) | (valid.ids < UNK)
        return replace(valid, ids=np.where(known, valid.ids, UNK).astype(np.int32))

    def _mixed(self, values: Floats, buckets: list[Ints]) -> Floats:
        mixed = np.empty(len(values))
        for start in range(0, len(values), _BLOCK):
            block = slice(start, start + _BLOCK)
            weights = self.weights.at(values[block], [way[block] for way in buckets])
            mixed[block] = np.einsum("tk,tk->t", weights, np.nan_to_num(values[block]))
        return np.where(np.isnan(values[:, 0]), np.nan, mixed)


@dataclass(frozen=True, eq=False, repr=False)
class MixtureForecast(WeightedForecast):
    """Its explanations group the members in families, and give the arithmetic of each weight."""

    factors: Floats  # per part: its share, then a factor for each way of sorting histories
    causes: Sequence[str]  # what each of those factors depends on
    total: float  # of the products of the factors

    def explain(self, word: str) -> Explanation:
        families: dict[PartName, list[Part]] = {}
        for column, (name, family, weight, forecast) in enumerate(self.parts):
            if not weight:
                continue
            own = forecast.explain(word)
            if np.isnan(own.probability):
                return own
            own = replace(own, notes=(*own.notes, self._reason(column)))
            families.setdefault(family, []).append(Part(name, weight, own))
        whole = weighted_sum([_as_family(*family) for family in families.items()])
        notes = list(whole.notes[:-1]) if whole.unknown else []  # the base's, less its reason
        if silent := [part.name for part in self.parts if part.forecast.silent]:
            notes.append(f"Nothing to say here: {', '.join(silent)}.")
        return replace(whole, notes=tuple(notes))

    def _reason(self, part: int) -> str:
        share, *factors = (number(factor, 3) for factor in self.factors[part])
        named = (f" × {value} for {what}" for value, what in zip(factors, self.causes, strict=True))
        return (
            f"Weight in the mixture: (share {share}{''.join(named)}) / {number(self.total)}"
            f" for all parts = {number(self.parts[part].weight)}."
        )


def _as_family(family: PartName, members: list[Part]) -> Part:
    if members[0].name == family:
        return members[0]
    weight = sum(member.weight for member in members)
    pooled = weighted_sum([replace(member, weight=member.weight / weight) for member in members])
    # Its members each have a context of their own.
    return Part(family, weight, replace(pooled, context=("…",), notes=()))


def mix(models: Mapping[str, Model], valid: Stream, progress: Progress = SILENT) -> MixtureModel:
    """Any fitted models over one vocabulary, by name, with weights by EM on `valid`."""
    if not models:
        raise InputError("There are no models to mix. Give at least one.")
    base = next(iter(models.values()))
    for name, model in models.items():
        unseen = (model.forecast([marker] * model.order) for marker in MARKERS[EOS:])
        if not model.normalised or not all(forecast.probabilities.any() for forecast in unseen):
            raise InputError(f"{name} does not always sum to 1, so leave it out of the mix.")
        same_words = model.vocabulary.words == base.vocabulary.words
        if not same_words or (model.predictable != base.predictable).any():
            raise InputError(f"{name} has a different vocabulary. Train all on the same corpus.")
    members = [Member(name, name, model) for name, model in models.items()]
    even = MixtureModel.of("Mixture", members, np.full(len(models), 1 / len(models)))
    buckets = Buckets.of(base.counts, base.order) if base.counts else None
    return replace(even, buckets=buckets).fitted(valid, 0.0, progress)
