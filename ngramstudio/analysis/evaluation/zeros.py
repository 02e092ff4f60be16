"""The test tokens to which a model gives probability zero."""

from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.evaluation.measurement import Measurement
from ngramstudio.analysis.evaluation.splits import Experiment
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Pages, Table

Before = Annotated[str, Column("Before", stretch=True, align="right", shorten="start")]


class ZeroToken(NamedTuple):
    before: Before
    token: Annotated[str, Column("Token", align="centre", bold=True)]
    after: Annotated[str, Column("After", stretch=True)]
    document: Annotated[str, Column("Document", shorten="start")]
    fold: int
    position: int  # in the fold's test text


def zero_table(
    experiment: Experiment, row: Measurement, progress: Progress = SILENT
) -> Table[ZeroToken]:
    """In the order of the test text."""
    folds = np.repeat(np.arange(len(row.zeros)), list(map(len, row.zeros)))
    positions = np.concatenate(row.zeros)

    def fetch(part: slice) -> list[ZeroToken]:
        rows = []
        for fold, at in zip(folds[part].tolist(), positions[part].tolist(), strict=True):
            before, token, after, document = experiment.folds[fold].in_context(at)
            rows.append(ZeroToken(before, token, after, document, fold, at))
        return rows

    tokens = plural(row.zero_count, "token")
    caption = f"{row.spec.description} gives probability zero to {tokens}."
    return Table(ZeroToken, Pages(len(folds), fetch), caption)


def first_zeros(experiment: Experiment, row: Measurement, most: int) -> list[str]:
    """The tokens alone."""
    folds = zip(experiment.folds, row.zeros, strict=True)
    return [fold.token(at) for fold, zeros in folds for at in zeros[:most]][:most]
