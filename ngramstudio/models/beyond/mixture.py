"""A base model and components, averaged with weights fitted on held-out text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, percent, plural, quoted
from ngramstudio.base.lazy import lazy
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import EOS, UNK, Stream
from ngramstudio.corpus.vocabulary import MARKERS
from ngramstudio.models.beyond.gate import ADDED_COUNT, ADDED_USES, Gate, GateInputs
from ngramstudio.models.beyond.text import Text, shared_text
from ngramstudio.models.beyond.weights import MixtureWeights, fit_gate, fit_shares
from ngramstudio.models.blend import WeightedForecast, weighted_sum
from ngramstudio.models.explanation import Explanation, Part, PartName
from ngramstudio.models.forecast import ForecastPart
from ngramstudio.models.model import MixtureFit, Model
from ngramstudio.models.scores import Scores
from ngramstudio.models.tuning import TOO_LITTLE

_BLOCK = 1 << 14  # tokens weighed at a time


class Member(NamedTuple):
    family: str  # members of one family are shown together
    title: str
    model: Model


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MixtureModel(Model):
    members: tuple[Member, ...]  # the first is the base
    weights: MixtureWeights
    gate: Gate | None = None  # what the weights depend on

    @classmethod
    def of(cls, title: str, members: Sequence[Member], shares: Floats) -> Self:
        """With fixed weights."""
        weights = MixtureWeights.fixed(shares)
        return cls.like(members[0].model, title=title, members=tuple(members), weights=weights)

    @property
    def base(self) -> Model:
        return self.members[0].model

    def score(self, stream: Stream, progress: Progress = SILENT) -> Scores:
        scores, text, values = self._score_members(stream, progress)
        probability = scores.probability.copy()
        probability[text.at] = self._mixed(values, self._evidence(text))
        return replace(scores, probability=probability)

    def score_ngrams(self, rows: Ints) -> Floats:
        text = Text.of_rows(rows, self.options)
        values = [member.model.score_ngrams(rows) for member in self.members]
        return self._mixed(np.array(values).T, self._evidence(text).of(text.lasts))

    def forecast(self, history: Sequence[str]) -> "MixtureForecast":
        forecasts = [member.model.forecast(history) for member in self.members]
        text = Text.after(history, self)
        strengths = self.weights.strengths(self._evidence(text).of(slice(-1, None)))[0]
        strengths *= [not forecast.silent for forecast in forecasts]
        total = sum(strengths.tolist())
        parts = tuple(
            ForecastPart(self._names[title], self._names[family], float(strength / total), forecast)
            for (family, title, _), strength, forecast in zip(
                self.members, strengths, forecasts, strict=True
            )
        )
        return MixtureForecast(forecasts[0].context, self, text, total, parts=parts)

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

    def _evidence(self, text: Text) -> GateInputs:
        return self.gate.read(text) if self.gate else GateInputs.none(len(text))

    def fitted(self, valid: Stream, least: Floats | float, progress: Progress) -> Self:
        """With weights fitted on known words, less the members with a mean under `least`."""
        _, text, values = self._score_members(self._as_unseen_text(valid), progress)
        known = self._trained(text.words) & ~np.isnan(values[:, 0]) & (np.nansum(values, 1) > 0)
        if not known.any():
            return self.unfitted()
        values, evidence = values[known], self._evidence(text).of(known)
        weights = self._best_weights(values, self.weights.shares, evidence, progress)
        kept = weights.at(values, evidence).mean(axis=0) >= least
        kept[0] = True
        values = np.ascontiguousarray(values[:, kept])
        if not kept.all():
            weights = self._best_weights(values, self.weights.shares[kept], evidence, progress)
        model = replace(self, members=tuple(compress(self.members, kept)), weights=weights)
        with np.errstate(divide="ignore"):
            before, after = np.exp(-np.log([values[:, 0], model._mixed(values, evidence)]).mean(1))
        means = model.weights.at(values, evidence).mean(axis=0)
        dropped = tuple(member.title for member in compress(self.members, ~kept))
        return model.with_fit(MixtureFit(len(values), before, after, means, dropped))

    def _best_weights(
        self, values: Floats, prior: Floats, evidence: GateInputs, progress: Progress
    ) -> MixtureWeights:
        possible = np.nansum(values, axis=1) > 0  # no weights can help the other tokens
        values, evidence = values[possible], evidence.of(possible)
        fixed = fit_shares(values, prior / prior.sum(), progress)
        if not self.gate:
            return fixed
        return fit_gate(values, fixed.shares, evidence, self.gate.class_count, progress)

    def unfitted(self) -> Self:
        """With a note that there was no text to fit its weights to."""
        return replace(self, gate=None, notes=(*self.base.notes, TOO_LITTLE))

    def with_fit(self, fit: MixtureFit) -> Self:
        """With this record of how its weights did, and notes that tell of it."""
        families = dict.fromkeys((member.family for member in self.members), 0.0)
        for member, mean in zip(self.members, fit.means, strict=True):
            families[member.family] += mean
        listed = ", ".join(f"{family} {percent(mean)}" for family, mean in families.items())
        notes = [f"Mean weights, fitted on {plural(fit.tokens, 'held-out token')}: {listed}."]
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

    def _mixed(self, values: Floats, evidence: GateInputs) -> Floats:
        mixed = np.empty(len(values))
        for start in range(0, len(values), _BLOCK):
            block = slice(start, start + _BLOCK)
            weights = self.weights.at(values[block], evidence.of(block))
            mixed[block] = np.einsum("tk,tk->t", weights, np.nan_to_num(values[block]))
        return np.where(np.isnan(values[:, 0]), np.nan, mixed)


@dataclass(frozen=True, eq=False, repr=False)
class MixtureForecast(WeightedForecast):
    """Its explanations group the members in families, and give the arithmetic of each weight."""

    model: MixtureModel
    text: Text
    total: float  # of the members' strengths

    def explain(self, word: str) -> Explanation:
        families: dict[PartName, list[Part]] = {}
        notes: list[str] = []
        for column, (name, family, weight, forecast) in enumerate(self.parts):
            if not weight:
                continue
            own = forecast.explain(word)
            if np.isnan(own.probability):
                return own
            if own.unknown and not families:
                notes += own.notes
            own = replace(own, notes=(*own.notes, *self._reasons(column)))
            families.setdefault(family, []).append(Part(name, weight, own))
        whole = weighted_sum([_as_family(*family) for family in families.items()])
        if silent := [part.name for part in self.parts if part.forecast.silent]:
            notes.append(f"Nothing to say here: {', '.join(silent)}.")
        return replace(whole, notes=tuple(notes))

    def _reasons(self, part: int) -> Iterator[str]:
        """The arithmetic of one member's weight, a factor to a line."""
        weights, gate, weight = self.model.weights, self.model.gate, self.parts[part].weight
        strength = number(weight * self.total)
        yield f"Weight in the mixture: {strength} / {number(self.total)} for all = {number(weight)}"
        if not gate:
            return
        yield f"{strength} = its share, {number(weights.shares[part])}"
        for (name, size, usual), power in zip(self._measures, weights.powers[:, part], strict=True):
            formula = f"({number(size)} / {number(usual)})^{number(power, 2)}"
            yield f"× {number((size / usual) ** power, 3)} = {formula}: {name}"
        class_ = gate.clustering.of[self.text.before(1)[-1]] if gate.clustering else 0
        named = gate.clustering.classes[class_].name if gate.clustering else "any word"
        yield f"× {number(np.exp(weights.class_logs[class_, part]), 3)} after {named}"
        yield (
            f"Each bracket is a count over its usual size. Counts in the corpus have {ADDED_COUNT}"
            f" added, and those in this text, which fade with distance, {ADDED_USES}."
        )

    @lazy
    def _measures(self) -> list[tuple[str, float, float]]:
        """Each one's name, its size after this history, and its usual size."""
        gate, usuals = self.model.gate, np.exp(self.model.weights.usual).tolist()
        measures = gate.measures(self.text) if gate else ()
        return [
            (name.format(self._last_words(length)), float(sizes[-1]), usual)
            for (name, length, sizes), usual in zip(measures, usuals, strict=True)
        ]

    def _last_words(self, length: int) -> str:
        text = self.text
        first = max(text.at[-1] - length, text.openings[-1])
        return quoted(self.model.vocabulary.decode(text.ids[first : text.at[-1]]))


def _as_family(family: PartName, members: list[Part]) -> Part:
    if members[0].name == family:
        return members[0]
    weight = sum(member.weight for member in members)
    pooled = weighted_sum([replace(member, weight=member.weight / weight) for member in members])
    # Its members each have a context of their own.
    return Part(family, weight, replace(pooled, context=("…",), notes=()))


def mix(models: Mapping[str, Model], valid: Stream, progress: Progress = SILENT) -> MixtureModel:
    """Any fitted models over one vocabulary, by name, with weights fitted on `valid`."""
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
    gate = Gate(base.counts) if base.counts else None
    return replace(even, gate=gate).fitted(valid, 0.0, progress)
