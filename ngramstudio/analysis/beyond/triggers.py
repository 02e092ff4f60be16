"""Word pairs that act at a distance."""

from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.beyond.listing import counted, typed_word
from ngramstudio.analysis.prediction.focus import TypedText
from ngramstudio.base.columns import Column
from ngramstudio.base.progress import Progress
from ngramstudio.base.rounding import two_digits
from ngramstudio.base.table import Table
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.beyond.triggers import LEAST_TOGETHER, Triggers

_TOGETHER = (
    "Uses of the target that have the trigger in their window, and not one or two words back"
)
_EXPECTED = "The same, if the two words had nothing to do with each other"
_SHARE = "The target's share of all that the trigger predicts"
_NONE = f"No such pair occurs at least {LEAST_TOGETHER} times and more often than by chance."
_STRONG = (
    4  # times chance; weaker pairs of very common words, such as "i … you", would fill the top
)
_RATIO = f"Together / Expected. Pairs with {_STRONG} or more are listed first"


class TriggerRow(NamedTuple):
    trigger: Annotated[str, Column("Trigger", stretch=True)]
    target: Annotated[str, Column("Target", stretch=True)]
    together: Annotated[int, Column("Together", _TOGETHER)]
    expected: Annotated[float, Column("Expected", _EXPECTED, two_digits)]
    ratio: Annotated[float, Column("Times chance", _RATIO, "{:.1f}".format)]
    information: Annotated[float, Column("Mutual information", "In bits per token", two_digits)]
    probability: Annotated[float, Column("Target's share", _SHARE, two_digits)]


def trigger_table(
    found: Triggers, word: str, selves: bool, after: TypedText | None, top: int, progress: Progress
) -> Table[TriggerRow]:
    """The pairs that hold this word and act after this text.

    The strong ones come first, and then the rest, each by falling mutual information.
    """
    wanted = selves | (found.triggers != found.targets)
    if word := typed_word(word, found.stream.options):
        id_ = found.vocabulary.id(word)
        wanted &= (found.triggers == id_) | (found.targets == id_)
    if after:
        text = Text.after(after.read(found.stream)[0], found.stream)
        wanted &= found.in_window(text)[found.triggers]
    ratios, pairs = found.together / found.expected, np.flatnonzero(wanted)
    total = len(pairs)
    listed = pairs[np.argsort(ratios[pairs] < _STRONG, kind="stable")][: top or None]
    words = (found.vocabulary.decode(ids[listed]) for ids in (found.triggers, found.targets))
    numbers = found.together, found.expected, ratios, found.information, found.probability
    rows = map(TriggerRow, *words, *(column[listed].tolist() for column in numbers))
    caption = counted(total, len(listed), "pair") if total else _NONE
    return Table(TriggerRow, rows, caption, window=found.window, total=total)
