"""Choosing parameters by the perplexity of validation text. Test text never comes here."""

from dataclasses import replace
from typing import Any, Self, TypeVar

import numpy as np

from ngramstudio.base.arrays import Flags
from ngramstudio.base.formatting import number
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream
from ngramstudio.counts import TrainingData
from ngramstudio.models.estimator import Estimator, Smoother
from ngramstudio.models.model import NgramModel, require_probabilities
from ngramstudio.models.tables import Lookup

S = TypeVar("S", bound=Smoother)
TOO_LITTLE = "There is too little text to hold any out, so nothing was tuned."


class Tuner:
    """Scores variants of an estimator on held-out text, which it looks up only once."""

    def __init__(
        self, training: TrainingData, text: Stream, order: int, progress: Progress
    ) -> None:
        self.text, self.order, self._progress = text, order, progress
        self.counts = training.index(order, progress)
        self.training = training.validated_on(text)
        self._lookup: Lookup | None = None

    @classmethod
    def of(cls, training: TrainingData, order: int, progress: Progress = SILENT) -> Self | None:
        return cls(*training.validation, order, progress) if training.validation else None

    def lookup(self, model: NgramModel) -> Lookup:
        self._lookup = self._lookup or model.look_up(self.text)
        return self._lookup

    def perplexity(self, estimator: Estimator) -> float:
        """On known words, since a generous <unk> flatters a worse model."""
        self._progress.check()
        quiet = self._progress.quiet()
        model = estimator.fit(self.training, self.order, quiet)
        require_probabilities(model)
        if model.levels and model.counts is self.counts:
            ngrams = model.backoff_form()
            scores = ngrams.score_lookup(self.text, self.lookup(ngrams), quiet)
        else:
            scores = model.score(self.text, quiet)
        # Plain unigrams give nothing to a word that only the held-out slice has.
        plain = getattr(estimator, "unigram", "") == "mle"
        return scores.perplexity_over(scores.known & self._counted if plain else scores.known)

    @lazy
    def _counted(self) -> Flags:
        ids = self.counts.vocabulary.encode(self.text.vocabulary.words, UNK)
        return (self.counts.counts[1][ids] > 0)[self.text.ids]


def tune(
    estimator: S,
    key: str,
    start: list[float],
    training: TrainingData,
    order: int,
    progress: Progress,
) -> tuple[S, str]:
    """The estimator with the best values for `key`, and a note that says so."""
    from scipy.optimize import minimize

    description = estimator.parameters()[key]

    def having(logs: Any) -> S:
        values = np.clip(np.exp(logs), description.low, description.high)
        changes: dict[str, Any] = {key: [float(f"{value:.8g}") for value in values]}
        return replace(estimator, **changes)

    validation = Tuner.of(training, order, progress)
    if not validation or not np.isfinite(validation.perplexity(having(np.log(start)))):
        return having(np.log(start)), TOO_LITTLE
    progress.report(f"Tuning {description.label}")
    best = minimize(
        lambda logs: np.log(validation.perplexity(having(logs))),
        np.log(start),
        method="L-BFGS-B",
        bounds=[np.log(description.slider or (description.low, description.high))] * len(start),
        options={"eps": 1e-4, "ftol": 1e-7},
    ).x
    shown = ", ".join(number(value) for value in np.exp(best))
    return having(best), f"{description.label} = {shown} was tuned on validation text."
