"""How many lines have each label, in all and by a field."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np

from ngramstudio.analysis.coding.lines import NO_VALUE, CodedLines
from ngramstudio.base.arrays import Ints
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import number, percent, plural
from ngramstudio.base.table import Table

_LEAST_EXPECTED, _MOST_SPARSE = 5, 0.2  # Cochran's rule, with no cell under 1


class LabelCount(NamedTuple):
    label: Annotated[str, Column("Label")]
    lines: Annotated[int, Column("Lines", "Click for them")]
    share: Annotated[float | None, Column("Share", "Of the labelled lines", percent)]


class LabelsByValue(NamedTuple):
    value: Annotated[str, Column("")]
    labels: Annotated[dict[str, int], Column("{}", "Lines labelled {}. Click for them.")]
    lines: Annotated[int, Column("All labels", "Lines with any label. Click for them.")]


def label_facts(coded: CodedLines, offered: Sequence[str]) -> dict[str, Any]:
    """The lines of each label, and those that are struck out."""
    labels = {label: int(coded.having(label).sum()) for label in coded.labels(offered)}
    return {"labels": labels, "struck": int(coded.struck.sum())}


def label_table(coded: CodedLines, offered: Sequence[str]) -> Table[LabelCount]:
    """Lines that are struck out count under no label."""
    facts, total = label_facts(coded, offered), int(coded.labelled.sum())
    counts = facts["labels"].items()
    rows = [LabelCount(label, count, count / total if total else None) for label, count in counts]
    return Table(LabelCount, rows, _caption(coded), total=len(coded.found), **facts)


def cross_table(
    coded: CodedLines, offered: Sequence[str], field: str, width: str = ""
) -> Table[LabelsByValue]:
    """A row for each value that a labelled line has, and Pearson's test of independence."""
    facts = label_facts(coded, offered)
    labels, (values, places) = list(facts["labels"]), coded.values(field, width)
    tallies = [np.bincount(places[coded.having(label)], minlength=len(values)) for label in labels]
    counts = np.array(tallies, np.int64).reshape(-1, len(values)).T
    rows = [
        LabelsByValue(value, dict(zip(labels, row, strict=True)), sum(row))
        for value, row in zip(values, counts.tolist(), strict=True)
        if any(row)
    ]
    test, sentence = _independence(counts[: values.index(NO_VALUE, -1)])
    caption = f"{_caption(coded)} {sentence}".strip()
    table = Table(LabelsByValue, rows, caption, total=len(coded.found), **facts, **test)
    return table.with_column("value", heading=field).spread("labels", labels)


def _caption(coded: CodedLines) -> str:
    found, struck = coded.found, int(coded.struck.sum())
    text = f"{int(coded.labelled.sum()):,} of {plural(len(found), 'line')} labelled"
    if struck:
        text += f", and {struck:,} struck out"
    text += f": {found.description}."
    if coded.lost:
        text += f" No longer in the texts: {plural(coded.lost, 'coded place')}."
    return text


def _independence(counts: Ints) -> tuple[dict[str, float], str]:
    """Without Yates's correction. There is no p where the expected counts are too small for it."""
    counts = counts[counts.any(1)][:, counts.any(0)]
    if min(counts.shape) < 2:
        return {}, ""
    from scipy.special import chdtrc

    expected = np.outer(counts.sum(1), counts.sum(0)) / counts.sum()
    if expected.min() < 1 or (expected < _LEAST_EXPECTED).mean() > _MOST_SPARSE:
        return {}, "Too few lines in each cell for a χ² test."
    statistic = float(((counts - expected) ** 2 / expected).sum())
    freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    p = float(chdtrc(freedom, statistic))
    strength = float(np.sqrt(statistic / counts.sum() / (min(counts.shape) - 1)))
    facts = {"chi_square": statistic, "df": freedom, "p": p, "cramers_v": strength}
    sentence = f"χ² = {number(statistic)}, df = {freedom}, p = {number(p, 2)}"
    return facts, f"{sentence}, Cramér's V = {number(strength, 2)}."
