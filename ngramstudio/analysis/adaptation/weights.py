"""How the weights of an interpolation do on a validation text."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.prediction.perplexity import score_stream
from ngramstudio.base.arrays import Floats
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import number, plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import Stream
from ngramstudio.models.interpolated import Interpolated, fitted_weights

WEIGHTS = tuple(step / 100 for step in range(1, 100))  # at 0 or 1, some words would get nothing


class WeightPoint(NamedTuple):
    weight: Annotated[float, Column("Weight", "Of the first model")]
    perplexity: Annotated[float, Column("Perplexity", "Of the validation text's known words")]


@dataclass(frozen=True, eq=False, repr=False)
class WeightFit(Tabular):
    """The best weights. Its table is perplexity against the first model's weight."""

    probabilities: Floats  # [model, token], for the tokens that some model knows
    weights: tuple[float, ...]

    @classmethod
    def of(cls, mixture: Interpolated, valid: Stream, progress: Progress = SILENT) -> Self:
        """Unknown words are left out: they would favour the model with the fewest words."""
        scores = score_stream(mixture, valid, progress)
        used = scores.known & (scores.probability > 0)
        rows = np.array(
            [each.probability[used] for each in mixture.scores_of_each(valid, progress)]
        )
        return cls(rows, fitted_weights(rows, progress))

    @property
    def perplexity(self) -> float:
        """Under the best weights."""
        return self._perplexity(np.array(self.weights))

    def table(self) -> Table[WeightPoint]:
        """Any further models share what the first one leaves, as they do at the best weights."""
        return self._curve

    @lazy
    def _curve(self) -> Table[WeightPoint]:
        others = np.maximum(self.weights[1:], 1e-12)
        points = [
            WeightPoint(
                weight, self._perplexity(np.r_[weight, (1 - weight) * others / others.sum()])
            )
            for weight in WEIGHTS
        ]
        shares = " and ".join(f"{weight:.3f}" for weight in self.weights)
        tokens = plural(self.probabilities.shape[1], "known token")
        caption = f"Best: {shares}, with perplexity {number(self.perplexity)} on {tokens}."
        return Table(WeightPoint, points, caption, weights=self.weights)

    def _perplexity(self, weights: Floats) -> float:
        return float(np.exp(-np.log(weights @ self.probabilities).mean()))
