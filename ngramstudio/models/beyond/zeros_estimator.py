"""The estimator that lowers structural zeros, and tunes by how much."""

from dataclasses import dataclass, replace

import numpy as np

from ngramstudio.base.formatting import number, plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import TrainingData
from ngramstudio.models.beyond import zeros
from ngramstudio.models.beyond.bases import BASES, base_parameter
from ngramstudio.models.beyond.component import held_out
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.beyond.zeros import ZeroedModel, rescaling
from ngramstudio.models.estimator import Estimator, Help, Recursive
from ngramstudio.models.parameters import parameter


@dataclass(frozen=True)
class StructuralZeros(Estimator):
    name, title, closed_form = "structural-zeros", "Structural zeros", False
    help = Help(
        "P(w | h) ∝ P_base(w | h) × s / (s + E)  if h w was never seen though E were expected",
        "“The of” is missing because it is wrong, and back-off should not treat it as just rare.",
        "It frees little mass, and hard zeros make a slip in the test text impossible.",
    )

    softness: float | None = parameter(
        None,
        "Softness s",
        "Large values change nothing, and 0 makes the zeros impossible. Tuned on held-out text.",
        high=1e12,
        slider=(0.01, 1000),
        logarithmic=True,
        aliases=("s",),
    )
    expected: float = parameter(
        zeros.LEAST_EXPECTED,
        "Least expected",
        "An unseen n-gram is flagged if its parts predict at least this many.",
        low=1,
        high=1e9,
        slider=(1, 100),
        logarithmic=True,
    )
    base: str = base_parameter(
        [n for n, e in BASES.items() if issubclass(e, Recursive) and n != "pitman-yor"]
    )

    def find(
        self, training: TrainingData, order: int = 2, progress: Progress = SILENT
    ) -> zeros.Zeros:
        training.index(1, progress).require_memory("Finding structural zeros")
        return zeros.find_zeros(training, order, self.expected, progress=progress)

    def fit(self, training: TrainingData, order: int, progress: Progress = SILENT) -> ZeroedModel:
        model = self._model(training, order, progress)
        notes = [f"{plural(sum(map(len, model.zeros)), 'structural zero')} found."]
        if any(model.zeros) and (split := held_out(training)):
            trial = model if split[0] is training else self._model(split[0], order, progress)
            text = Text.of(split[1], trial)
            text = text[split[0].index(1, progress).counts[1][text.words] > 0]
            exposures = trial.exposures(text)

            def gain(softness: float) -> float:
                return np.log(rescaling(exposures, softness, len(text))).sum()

            if self.softness is None:
                best = max(progress.each("Tuning s", np.geomspace(0.01, 1e4, 25)), key=gain)
                model = replace(model, softness=float(best))
                notes.append(f"Softness s = {number(best)} was tuned on validation text.")
            hits = sum(np.count_nonzero(exposure.hits >= 0) for exposure in exposures)
            effect = "is 0 for" if self.softness == 0 else "is lowered for"
            if model.softness and len(text):
                ratio = np.exp(-gain(model.softness) / len(text))
                notes.append(f"They multiply held-out perplexity by {ratio:.4f}.")
            notes.append(f"The probability {effect} {hits:,} of {len(text):,} held-out tokens.")
        return replace(model, notes=(*model.base.notes, *notes))

    def _model(self, training: TrainingData, order: int, progress: Progress) -> ZeroedModel:
        base = BASES[self.base]().fit(training, order, progress)
        found = (self.find(training, n, progress) for n in range(2, order + 1))
        softness = 1.0 if self.softness is None else self.softness
        return ZeroedModel.like(
            base, title=self.title, base=base, zeros=tuple(filter(len, found)), softness=softness
        )
