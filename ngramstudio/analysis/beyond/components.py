"""What a mixture is made of."""

from typing import Annotated, NamedTuple

from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.base.bars import Bar
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.base.rounding import two_digits
from ngramstudio.base.table import Table
from ngramstudio.models.beyond.estimators import FAMILIES


class ComponentRow(NamedTuple):
    name: Annotated[str, Column("Component", stretch=True)]
    family: Annotated[str, Column("Family", detail=True)]
    mean: Annotated[
        float | None, Column("Usual weight", "Its mean weight on held-out text", percent, 6)
    ]
    weight: Annotated[float, Column("Weight now", "Its weight after the typed text", percent, 6)]
    probability: Annotated[float | None, Column("Probability", "", two_digits, 7)]


def component_table(focus: Focus, progress: Progress) -> Table[ComponentRow]:
    """Each member's weight, and its own probability of the word unless it has nothing to say."""
    parts, fit = focus.forecast.parts, focus.model.fit
    if not parts:
        added = ", ".join(family.title.lower() for family in FAMILIES.values())
        raise InputError(f"The active model is not a mixture. The best one adds {added}.")
    (word,) = focus.ids([focus.word])
    rows = [
        ComponentRow(
            name,
            family,
            float(fit.means[place]) if fit else None,
            Bar(weight, {name: weight}),
            None if forecast.silent else float(forecast.probabilities[word]),
        )
        for place, (name, family, weight, forecast) in enumerate(parts)
    ]
    caption = "The weights were not fitted."
    if fit:
        caption = f"Tuning perplexity {fit.perplexity:,.1f}; base alone {fit.base_perplexity:,.1f}."
    table = Table(ComponentRow, rows, caption, word=focus.word)
    return table.with_column("probability", help=f"Its own probability of {quoted([focus.word])}")
