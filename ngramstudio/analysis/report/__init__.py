"""Results as plain values that the window can show, and as one self-contained HTML page."""

from ngramstudio.analysis.report.blocks import (
    Block,
    Code,
    ColouredText,
    HeatMap,
    LineChart,
    Section,
    Series,
)
from ngramstudio.analysis.report.colours import Scale
from ngramstudio.analysis.report.page import Report
from ngramstudio.analysis.report.passage import Passage

__all__ = [
    "Block",
    "Code",
    "ColouredText",
    "HeatMap",
    "LineChart",
    "Passage",
    "Report",
    "Scale",
    "Section",
    "Series",
]
