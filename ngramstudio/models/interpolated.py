"""A weighted sum of models whose vocabularies may differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import chain
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, plural
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream, TextOptions, Vocabulary
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.models.blend import WeightedForecast
from ngramstudio.models.explanation import Explanation, PartName
from ngramstudio.models.forecast import Forecast
from ngramstudio.models.model import Model, require_probabilities
from ngramstudio.models.scores import Scores

_ANY_TOKENS = TextOptions("whitespace")  # all that is known of another toolkit's model
# Models that differ only in these options still share most of their tokens.
_DETAILS = {"boundaries", "case", "punctuation", "ascii_spaces", "language", "tagger"}
_DETAILS |= {"hyphens", "elision", "addresses", "conventions"}
_CAPITALS = 0.01  # the share of its words above which a model tells the cases apart
_ROUNDS = 2000
_SETTLED = 1e-7  # the largest change of a weight in one round
_SLACK = 0.011  # lets 0.33,0.33,0.33 pass for a sum of 1


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Interpolated(Model):
    """P(w | h) = Σ weight × Pᵢ(w | h), over all the models' words.

    As in SRILM, a model gives nothing to a word that only another one knows, so the sum is 1.
    """

    no_backoff_form = "it adds up its models token by token. Merge them into one"

    models: dict[str, Model]
    weights: tuple[float, ...]
    own_ids: tuple[Ints, ...]  # per model and word, its id there, or MISSING

    @classmethod
    def of(cls, models: Mapping[str, Model], progress: Progress = SILENT) -> Self:
        """With equal weights."""
        parts = list(models.values())
        for model in parts:
            require_probabilities(model)
        options = common_options(models)
        progress.report("Joining the vocabularies")
        vocabulary = Vocabulary(chain.from_iterable(model.vocabulary.words for model in parts))
        own_ids = tuple(model.vocabulary.encode(vocabulary.words) for model in parts)
        pairs = zip(parts, own_ids, strict=True)
        predictable = np.any([model.predictable[ids] & (ids >= 0) for model, ids in pairs], axis=0)
        return cls(
            title=" + ".join(models),
            order=max(model.order for model in parts),
            vocabulary=vocabulary,
            options=options,
            predictable=predictable,
            files=tuple(dict.fromkeys(chain.from_iterable(model.sources for model in parts))),
            notes=tuple(
                f"{name} was made for {model.options.token_description}, but text is now read as "
                f"{options.token_description}."
                for name, model in models.items()
                if model.options.token_description != options.token_description
            ),
            models=dict(models),
            weights=(1 / len(parts),) * len(parts),
            own_ids=own_ids,
        )

    @remembered
    def weighted(self, weights: tuple[float, ...]) -> Self:
        """The same models with other weights."""
        return replace(self, weights=checked_weights(weights, len(self.models)))

    def score(self, stream: Stream, progress: Progress = SILENT) -> Scores:
        parts = self.scores_of_each(stream, progress)
        total = np.average([part.probability for part in parts], axis=0, weights=self.weights)
        matched = np.max([part.matched for part in parts], axis=0)
        return replace(parts[0], probability=total, matched=matched)

    def scores_of_each(self, stream: Stream, progress: Progress = SILENT) -> list[Scores]:
        """What each model puts into the sum. A word is unknown only if none of them knows it."""
        parts = [model.score(stream, progress) for model in self.models.values()]
        unknown = np.all([part.unknown for part in parts], axis=0)
        nothing = np.where(np.any([part.scored for part in parts], axis=0), 0.0, np.nan)
        return [
            replace(
                part,
                probability=np.where(
                    part.scored & (part.unknown == unknown), part.probability, nothing
                ),
                unknown=unknown,
            )
            for part in parts
        ]

    def score_ngrams(self, rows: Ints) -> Floats:
        total, scored = np.zeros(len(rows)), np.zeros(len(rows), np.bool_)
        for model, weight, ids in zip(
            self.models.values(), self.weights, self.own_ids, strict=True
        ):
            own = np.where(rows >= 0, ids[rows], rows)
            values = model.score_ngrams(own)
            foreign = (own[:, -1] == MISSING) & (rows[:, -1] != MISSING)
            total += np.where(foreign, 0, weight * np.nan_to_num(values))
            scored |= ~np.isnan(values)
        return np.where(scored, total, np.nan)

    def forecast(self, history: Sequence[str]) -> WeightedForecast:
        terms = []
        for place, (name, model) in enumerate(self.models.items()):
            own = model.forecast(history)
            widened = _Widened(own.context, own, self.own_ids[place], self)
            terms.append((PartName(name, place), self.weights[place], widened))
        parts = WeightedForecast.of(terms).parts
        return _Sum(max((part.forecast.context for part in parts), key=len), parts=parts)


@dataclass(frozen=True, eq=False, repr=False)
class _Widened(Forecast):
    """One model's forecast, over the words of all."""

    own: Forecast
    ids: Ints
    whole: Interpolated

    @lazy
    def probabilities(self) -> Floats:
        return np.append(self.own.probabilities, 0)[self.ids]

    def shares(self, words: Ints) -> dict[int | str, Floats]:
        ids = self.ids[words]
        shares = self.own.shares(np.where(ids == MISSING, UNK, ids))
        return {source: share * (ids != MISSING) for source, share in shares.items()}

    def explain(self, word: str) -> Explanation:
        found, id_ = self.own.explain(word), self.whole.vocabulary.id(word, UNK)
        scores_it = self.ids[id_] != MISSING and not np.isnan(found.probability)
        if scores_it or not self.whole.predictable[id_]:
            return found
        note = f"“{word}” is not in this model's vocabulary, so it adds nothing."
        return Explanation(word=word, context=self.context, probability=0.0, notes=(note,))


class _Sum(WeightedForecast):
    def explain(self, word: str) -> Explanation:
        """One model's notes are not the sum's, unless they say that no model knows the word."""
        total = super().explain(word)
        unknown = [part.explanation for part in total.parts if part.explanation.unknown]
        notes = unknown[0].notes if unknown else ()
        return replace(total, context=self.context, unknown=bool(unknown), notes=notes)


def common_options(models: Mapping[str, Model]) -> TextOptions:
    """How to read text for all these models at once, unless their tokens can never meet."""
    (first_name, first), *others = ((name, model.options) for name, model in models.items())
    options = first
    for name, other in others:
        # The odd capital, such as the Penn Treebank's N, is no reason to stop folding raw text.
        cased = other.tokens == first.tokens or _has_capitals(models[name].vocabulary)
        kinds = {_kind_of_token(first), _kind_of_token(other)} - {_kind_of_token(_ANY_TOKENS)}
        if (
            first.marked != other.marked
            or not first.cuts_like(other)
            or len(kinds) > 1
            or {first.case, other.case} in ({"upper", "lower"}, {"upper", "turkish"})
        ):
            raise InputError(
                f"The tokens of {first_name} are {first.description}, but those of {name} are "
                f"{other.description}. Make both models from text that is tokenised alike."
            )
        options = replace(
            options,
            case="keep" if other.case == "keep" and cased else options.case,
            punctuation=options.punctuation or other.punctuation,
            ascii_spaces=options.ascii_spaces or other.ascii_spaces,
        )
    return options


def _has_capitals(vocabulary: Vocabulary) -> bool:
    return sum(word != word.lower() for word in vocabulary.words) > _CAPITALS * len(vocabulary)


def _kind_of_token(options: TextOptions) -> tuple[object, ...]:
    return tuple(getattr(options, f.name) for f in fields(options) if f.name not in _DETAILS)


def checked_weights(weights: Sequence[float], models: int) -> tuple[float, ...]:
    """Shares that add up to 1, or whole numbers as a ratio."""
    if len(weights) != models:
        given = plural(len(weights), "weight")
        raise InputError(f"There are {models} models and {given}. Give one weight for each.")
    total = sum(weights)
    if not (all(weight >= 0 for weight in weights) and 0 < total < np.inf):
        raise InputError("Weights must be numbers from 0 up, and at least one must be above 0.")
    if abs(total - 1) > _SLACK and any(weight % 1 for weight in weights):
        raise InputError(f"The weights add up to {number(total)}. Make them add up to 1.")
    return tuple(float(weight / total) for weight in weights)


def fitted_weights(probabilities: Floats, progress: Progress = SILENT) -> tuple[float, ...]:
    """The weights under which some tokens are likeliest, given a row of them for each model.

    Expectation-maximisation (Jelinek and Mercer 1980). The likelihood has a single maximum.
    """
    weights = np.full(len(probabilities), 1 / len(probabilities))
    for _ in range(_ROUNDS):
        progress.report("Fitting the weights")
        before = weights
        weights = before * (probabilities @ (1 / (before @ probabilities))) / probabilities.shape[1]
        if np.abs(weights - before).max() < _SETTLED:
            break
    return tuple((weights / weights.sum()).tolist())
