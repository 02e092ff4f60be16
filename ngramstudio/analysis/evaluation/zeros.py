"""Single test tokens in their context, such as those to which a model gives probability zero."""

import math
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.evaluation.measurement import Measurement
from ngramstudio.analysis.evaluation.splits import Experiment
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import plural, signed
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Pages, Table
from ngramstudio.corpus import EOS

_CONTEXT = 40  # characters on each side of a token


class TokenInContext(NamedTuple):
    before: Annotated[str, Column("Before", stretch=True, align="right", shorten="start")]
    token: Annotated[str, Column("Token", align="centre", bold=True)]
    after: Annotated[str, Column("After", stretch=True)]
    document: Annotated[str, Column("Document", shorten="start")]
    gain: Annotated[
        float, Column("Bits A saves", "Bits that A saves over B on this token.", signed)
    ]
    fold: int
    position: int  # in the fold's test text

    @classmethod
    def of(cls, experiment: Experiment, fold: int, position: int, gain: float = math.nan) -> Self:
        test, at = experiment.folds[fold].test, np.array([position])
        (line,) = Concordance(test, at, at).lines(_CONTEXT)
        before, after = line.left, line.right
        if test.ids[position] == EOS:
            before += line.match
        if len(before) >= _CONTEXT // 2:  # it may start or end with a piece of a word
            before = "… " + before.split(" ", 1)[-1]
        if len(after) >= _CONTEXT // 2:
            after = after.rsplit(" ", 1)[0] + " …"
        token = test.vocabulary.words[test.ids[position]]
        return cls(before, token, after, line.document, gain, fold, position)


def zero_table(
    experiment: Experiment, row: Measurement, progress: Progress = SILENT
) -> Table[TokenInContext]:
    """In the order of the test text."""
    folds = np.repeat(np.arange(len(row.zeros)), list(map(len, row.zeros)))
    places = np.c_[folds, np.concatenate(row.zeros)]

    def fetch(part: slice) -> list[TokenInContext]:
        return [TokenInContext.of(experiment, *place) for place in places[part].tolist()]

    tokens = plural(row.zero_count, "token")
    caption = f"{row.spec.description} gives probability zero to {tokens}."
    return Table(TokenInContext, Pages(len(places), fetch), caption).without("gain")


def first_zeros(experiment: Experiment, row: Measurement, most: int) -> list[str]:
    """The tokens alone."""
    texts = zip((fold.test for fold in experiment.folds), row.zeros, strict=True)
    return [w for test, at in texts for w in test.vocabulary.decode(test.ids[at[:most]])][:most]
