"""A model's own n-grams as a table, filtered as those of a corpus are."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.exploration.frequency import FrequencyTable, Ngram
from ngramstudio.base.arrays import Floats
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import three_digits
from ngramstudio.base.table import Pages, Table
from ngramstudio.counts import Counts
from ngramstudio.models import Model
from ngramstudio.models.arpa import ArpaModel
from ngramstudio.models.arpa.pruning import as_listed
from ngramstudio.models.arpa.standard import joint_probabilities

_USUAL_SORT = "frequency"


class ListedNgram(NamedTuple):
    ngram: Ngram
    probability: Annotated[
        float, Column("Probability", "Of the last word after the others", three_digits)
    ]
    frequency: Annotated[
        float,
        Column(
            "Frequency",
            "How often the model expects the whole n-gram: the chain rule",
            three_digits,
        ),
    ]
    backoff: Annotated[
        float | None,
        Column("Back-off", "The weight that it passes down when it is the context", three_digits),
    ]


@dataclass(frozen=True, eq=False)
class ModelNgrams:
    """What a model lists."""

    model: ArpaModel
    counts: Counts  # 1 for each listed n-gram, so that a `FrequencyTable` can filter them
    frequencies: list[Floats]  # from order 1 up

    @classmethod
    def of(cls, model: Model, progress: Progress = SILENT) -> Self:
        stored = as_listed(model, progress)
        trie, order = stored.trie, stored.order
        ones = [stored.listed(n).astype(np.int32) for n in range(1, order + 1)]
        layout = trie.vocabulary, trie.suffixes[: order + 1], trie.firsts[:order]
        counts = Counts(*layout, stored.options, (np.ones(1, np.int32), *ones))
        frequencies = joint_probabilities(trie, [table.probability for table in stored.stored])
        return cls(stored, counts, frequencies)

    def table(
        self, listed: FrequencyTable, sort: str = "", descending: bool = True, top: int = 0
    ) -> Table[ListedNgram]:
        """Sorted by the column of this name or, if there is none, likeliest first."""
        order, stored = listed.order, self.model.stored
        columns = {
            "probability": stored[order - 1].probability,
            "frequency": self.frequencies[order - 1],
        }
        if order < self.model.order:
            columns["backoff"] = stored[order].weight
        if sort == "ngram":
            values = listed.alphabetical_ranks()
        else:
            values = columns.get(sort, columns[_USUAL_SORT])[listed.nodes]
            descending = descending or sort not in columns
        ordered = listed.sorted_by(values, descending)[: top or None]

        def rows(part: slice) -> list[ListedNgram]:
            page = ordered[part]
            figures = [column[page.nodes].tolist() for column in columns.values()]
            missing = [] if "backoff" in columns else [[None] * len(page)]
            return list(map(ListedNgram, page.ngrams(), *figures, *missing))

        total = self.counts.spectrum(order).types
        caption = f"{plural(total, 'n-gram')} of {self.model.title}"
        if len(listed) < total:
            caption = f"{len(listed):,} of {caption}"
        facts = {"matching": len(listed), "types": self.model.sizes}
        table = Table(ListedNgram, Pages(len(ordered), rows), caption, **facts)
        return table if "backoff" in columns else table.as_details("backoff")
