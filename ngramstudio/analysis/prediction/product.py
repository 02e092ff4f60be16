"""A sentence's probability by the chain rule."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import conditional, exactly, fraction, number
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus.typed import START
from ngramstudio.models import Explanation, Model
from ngramstudio.models.rules import Additive

_SMALLEST_LOG10 = -300  # near the end of what a float holds


class Factor(NamedTuple):
    word: Annotated[str, Column("Word")]
    context: Annotated[tuple[str, ...], Column("After")]
    probability: Annotated[float, Column("Probability", format=exactly)]
    written: str  # as it stands in the product


@dataclass(frozen=True, repr=False)
class Product(Tabular):
    """The probability of a sentence, or of its beginning: a factor for each word."""

    factors: tuple[Factor, ...]
    given: tuple[str, ...] = ()  # opening words that have no factor
    symbol: str = "P"  # or S for a score

    @classmethod
    def of(cls, model: Model, words: Sequence[str], given: int = 0) -> Self:
        """For the last sentence of `words`, after its first `given` ones."""
        start = sentence_start(words)
        steps = (
            model.forecast(words[:at]).explain(words[at]) for at in range(start + given, len(words))
        )
        factors = tuple(Factor(s.word, s.context, s.probability, written(model, s)) for s in steps)
        return cls(factors, tuple(words[start : start + given]), "P" if model.normalised else "S")

    @property
    def probability(self) -> float:
        """NaN if a word is outside a closed vocabulary."""
        return math.prod(factor.probability for factor in self.factors)

    @property
    def log10(self) -> float:
        values = (factor.probability for factor in self.factors)
        return sum(math.log10(value) if value else -math.inf for value in values)

    @property
    def perplexity(self) -> float:
        return 10 ** (-self.log10 / len(self.factors))

    @property
    def working(self) -> str:
        """The product written out."""
        label = conditional(" ".join(f.word for f in self.factors), self.given, self.symbol)
        if outside := [f.word for f in self.factors if math.isnan(f.probability)]:
            return f"{label} is undefined: “{outside[0]}” is outside the vocabulary."
        terms = " × ".join(factor.written for factor in self.factors)
        tiny = -math.inf < self.log10 < _SMALLEST_LOG10
        result = f"10^{number(self.log10)}" if tiny else exactly(self.probability)
        return f"{label} = {terms} = {result}"

    def table(self) -> Table[Factor]:
        """A row for each factor."""
        facts = {key: getattr(self, key) for key in ("probability", "log10", "perplexity")}
        return Table(Factor, self.factors, self.working, **facts)


def counted_ratio(model: Model, explanation: Explanation) -> str:
    """The probability as a count over a total, unreduced, if it is one: 3/12 and not 1/4."""
    if not (model.levels and explanation.steps):
        return ""
    top = explanation.steps[0]
    count, total = float(top.count or 0), float(top.context_count or 0)
    if isinstance(rule := model.levels[top.order - 1].rule, Additive):
        count += rule.added
        total += rule.added * rule.size
    is_ratio = total and math.isclose(count / total, explanation.probability, rel_tol=1e-12)
    return f"{number(count, 7)}/{number(total, 7)}" if is_ratio else ""


def written(model: Model, explanation: Explanation) -> str:
    value = explanation.probability
    return counted_ratio(model, explanation) or fraction(value) or number(value)


def sentence_start(words: Sequence[str]) -> int:
    """The place after the last <s>."""
    return max((at + 1 for at, word in enumerate(words) if word == START), default=0)
