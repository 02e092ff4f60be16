"""What the results of putting a model to work have in common."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import decimals
from ngramstudio.base.table import Table

if TYPE_CHECKING:
    import pandas as pd


class Tabular(ABC):
    """A result that shows itself as its table, at the prompt, in a notebook and in pandas."""

    @abstractmethod
    def table(self) -> Table[Any]:
        """Its rows, with a caption that sums them up."""

    def to_pandas(self) -> "pd.DataFrame":
        """The table as a data frame. It needs pandas."""
        return self.table().to_pandas()

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


def score_column(heading: str, help: str) -> Column:
    """For a log10 score."""
    return Column(heading, help, format=_two_decimals)


def as_details(table: Table[Any], *keys: str) -> Table[Any]:
    """With these columns kept for programs alone."""
    for key in keys:
        table = table.with_column(key, detail=True)
    return table


def _two_decimals(value: float) -> str:
    return decimals(value, 2).replace("inf", "∞").replace("nan", "–")
