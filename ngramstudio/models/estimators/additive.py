"""Relative frequencies, plain or with something added to every count."""

from dataclasses import dataclass, replace
from typing import ClassVar

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import Counts, CountTable, TrainingData
from ngramstudio.models.applied_rule import Level
from ngramstudio.models.estimator import Help, Smoother
from ngramstudio.models.parameters import parameter
from ngramstudio.models.rules import Additive, Reserve, Rule
from ngramstudio.models.smoothed import SmoothedModel
from ngramstudio.models.tuning import tune


@dataclass(frozen=True)
class MaximumLikelihood(Smoother):
    name, title, chained = "mle", "Maximum likelihood", False
    help = Help(
        "P(w | h) = c(h w) / c(h)",
        "It describes the training text exactly, and is the baseline that smoothing corrects.",
        "Anything unseen gets probability zero, so new text has infinite perplexity.",
    )

    def rule(self, table: CountTable, size: int) -> Rule:
        return Reserve(unseen_weight=0.0)


@dataclass(frozen=True)
class Adding(Smoother):
    """V stands in every denominator, so exercises say what it is."""

    chained = False

    v: int | None = parameter(
        None,
        "V",
        "The size of the vocabulary, if it has words that the text lacks.",
        shared=True,
        low=1,
        high=1e12,
        whole=True,
        tunable=False,
    )
    count_start: str = parameter(
        "no",
        "<s> in V",
        "Some courses count <s> in V, although it is never predicted.",
        shared=True,
        choices=("no", "yes"),
    )

    def size(self, counts: Counts) -> int:
        words = super().size(counts)
        if self.v and self.v < words:
            raise InputError(f"V is {self.v:,}, but there are {words:,} words. Raise V.")
        return self.v or words + (self.count_start == "yes" and counts.options.marked)

    def assemble(self, counts: Counts, levels: list[Level], *notes: str) -> SmoothedModel:
        size, words = self.size(counts), super().size(counts)
        if size > words:
            notes += (f"V is {size:,}, so the {words:,} known words sum to less than 1.",)
        return super().assemble(counts, levels, *notes)


@dataclass(frozen=True)
class Laplace(Adding):
    name, title = "laplace", "Laplace (add one)"
    help = Help(
        "P(w | h) = (c(h w) + 1) / (c(h) + V)",
        "Small vocabularies with plenty of data, such as letters, and exercises done by hand.",
        "With many words, V swamps c(h): nearly all the mass goes to what was never seen.",
    )
    added: ClassVar[float] = 1.0

    def rule(self, table: CountTable, size: int) -> Rule:
        return Additive(self.added, size)


@dataclass(frozen=True)
class JeffreysPerks(Laplace):
    name, title, added = "jeffreys-perks", "Jeffreys-Perks (add half)", 0.5
    help = Laplace.help._replace(formula="P(w | h) = (c(h w) + ½) / (c(h) + V/2)")


@dataclass(frozen=True)
class Lidstone(Adding):
    name, title = "lidstone", "Lidstone (add λ)"
    help = Help(
        "P(w | h) = (c(h w) + λ) / (c(h) + λV)",
        "With a small tuned λ it is far better than adding one, and as simple.",
        "All unseen words get the same probability, however common they are elsewhere.",
    )

    lambda_: float | None = parameter(
        None,
        "λ",
        "What is added to every count.",
        low=1e-12,
        high=1e6,
        slider=(1e-6, 10),
        logarithmic=True,
        aliases=("alpha", "k", "gamma"),
    )

    @property
    def needs_text(self) -> bool:
        return self.lambda_ is None

    def fit(self, training: TrainingData, order: int, progress: Progress = SILENT) -> SmoothedModel:
        counts = training.index(order, progress)
        if self.lambda_ is not None:
            return self.model(counts, order)
        tuned, note = tune(self, "lambda_", [0.01], training, order, progress)
        return tuned.model(counts, order, note)

    def rule(self, table: CountTable, size: int) -> Rule:
        assert self.lambda_ is not None
        return Additive(self.lambda_, size, settings={"lambda_": self.lambda_})


@dataclass(frozen=True)
class StupidBackoff(Smoother):
    """Brants, Popat, Xu, Och and Dean 2007."""

    name, title = "stupid-backoff", "Stupid back-off (a score)"
    help = Help(
        "S(w | h) = c(h w) / c(h) if seen, else α S(w | h′)",
        "Ranking candidates with a very large corpus, where it nears Kneser-Ney at no cost.",
        "Its scores do not sum to 1, so it has no perplexity and cannot be mixed or exported.",
    )

    alpha: float = parameter(0.4, "α", "The factor for each step down.", low=1e-6, slider=(0.01, 1))

    def rule(self, table: CountTable, size: int) -> Rule:
        return Reserve(backs_off=True, fixed_weight=self.alpha, unseen_weight=self.alpha)

    def assemble(self, counts: Counts, levels: list[Level], *notes: str) -> SmoothedModel:
        model = super().assemble(counts, levels, *notes)
        return replace(model, uniform=1 / counts.spectrum(1).tokens, normalised=False)
