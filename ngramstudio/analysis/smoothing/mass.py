"""Where the mass goes: one context's counts before and after smoothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.base.arrays import distinct, largest
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import percent, plural, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus.typed import respelt
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import Counts

UNSEEN = "all unseen"  # no token holds a space
_MOST_NAMED = 2  # models in the summary


class MassRow(NamedTuple):
    word: Annotated[str, Column("Next", "The last row is all unseen words together")]
    raw: Annotated[int, Column("Raw count", "How often it follows the context")]
    smoothed: Annotated[
        Mapping[str, float], Column("{}", "{}: P(w | h) × c(h)", width=11, stretch=True)
    ]


@dataclass(frozen=True, repr=False)
class Mass(Tabular):
    """The counts of one context's followers, before and after smoothing."""

    context: tuple[str, ...]
    total: int  # c(h)
    seen: tuple[MassRow, ...]  # the commonest followers
    unseen: MassRow

    @property
    def summary(self) -> str:
        """The share that unseen words get."""
        shares = {name: percent(v / self.total) for name, v in self.unseen.smoothed.items()}
        named = 1 < len(shares) <= _MOST_NAMED
        *others, last = (f"{v} under {name}" if named else v for name, v in shares.items())
        given = f"{', '.join(others)} and {last}" if others else last
        if not self.context:
            return f"With no context, of {plural(self.total, 'token')} unseen words get {given}."
        seen = plural(self.total, "time")
        return f"After {quoted(self.context)}, seen {seen}, unseen words get {given}."

    def table(self) -> Table[MassRow]:
        """A row for each of the commonest followers, and one for all unseen words."""
        rows = [*self.seen, self.unseen]
        table = Table(MassRow, rows, self.summary, context=self.context, total=self.total)
        return table.spread("smoothed", self.unseen.smoothed)


def redistribution(
    counts: Counts, leading: Focus, focuses: Mapping[str, Focus], top: int, progress: Progress
) -> Mass:
    """For the leading context or, if nothing ever followed it, its longest ending that has been.

    A model that looks further back than that is asked again, so that all bars are about the same
    counts. The `top` commonest followers are listed, or all if it is 0.
    """
    context = leading.forecast.context
    seen = tuple(respelt(context, counts.vocabulary, counts.options))
    while (node := counts.find(seen)) == MISSING or not _has_followers(counts, len(seen), node):
        seen = seen[1:]
    order, children = len(seen) + 1, counts.children(len(seen), node)
    raw = counts.table(order).counts[children]
    ids = counts.last_words(order, np.arange(children.start, children.stop))[raw > 0]
    raw = raw[raw > 0]
    shown = largest(raw, top or len(raw))
    total = int(raw.sum())
    smoothed = {}
    for name, focus in focuses.items():
        forecast, vocabulary = focus.forecast, focus.model.vocabulary
        if len(seen) < len(context) or len(forecast.context) > len(seen):
            forecast = focus.model.forecast(focus.own(seen))
        own = ids
        if vocabulary is not counts.vocabulary:
            own = vocabulary.encode(focus.own(counts.vocabulary.decode(ids.tolist())))
        values = forecast.probabilities
        kept = np.where(own[shown] == MISSING, 0, values[own[shown]])
        # A model that folds case has one word for several of the followers.
        unseen = max(round(values.sum() - values[distinct(own[own != MISSING])].sum(), 15), 0)
        smoothed[name] = (total * np.r_[kept, unseen]).tolist()
    words = [*counts.vocabulary.decode(ids[shown]), UNSEEN]
    rows = [
        MassRow(words[k], count, {name: values[k] for name, values in smoothed.items()})
        for k, count in enumerate([*raw[shown].tolist(), 0])
    ]
    return Mass(seen, total, tuple(rows[:-1]), rows[-1])


def _has_followers(counts: Counts, order: int, node: int) -> bool:
    if order >= counts.order:
        return False
    children = counts.children(order, node)
    return children.stop > children.start
