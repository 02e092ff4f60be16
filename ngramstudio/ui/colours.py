"""The colours of orders, of a mixture's parts and of models, which are the same in every panel."""

from PySide6.QtGui import QColor

from ngramstudio.analysis.report.colours import NEUTRAL
from ngramstudio.models import PartName
from ngramstudio.ui.theme import series

_FIRST_MODELS = 5, 7, 6, 3, 0, 1, 2, 4  # places in the series, away from the low orders'


def source_colour(source: int | str) -> QColor:
    """The colour of an order (0 is the uniform), or of a part by its place in its mixture."""
    if isinstance(source, PartName):
        return series(source.place)
    return series(int(source) - 1) if source else QColor(NEUTRAL)


def model_colour(number: int) -> QColor:
    """For models side by side."""
    return series(_FIRST_MODELS[number] if number < len(_FIRST_MODELS) else number)
