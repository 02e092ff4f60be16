"""How often searches are found along a field."""

from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.trends.frequency import TrendPoint, arithmetic
from ngramstudio.api.trends import followed_field, read_searches, trend_query
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.trends import TrendSettings, TrendView
from ngramstudio.reading.metadata import Field
from ngramstudio.reading.metadata.bins import AUTOMATIC, holds_years
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.documents.metadata import ready_fields
from ngramstudio.ui.panels.trends.plot import TrendPlot
from ngramstudio.ui.widgets.basics import Choice, Label, field, row, show_text
from ngramstudio.ui.widgets.plot_or_table import PlotOrTable

_SEARCH_TIP = """Words or patterns, with a semicolon between them.
While this is empty, the trend is that of the concordance's search."""


class TrendPanel(Panel):
    title = "Trend"
    purpose = "How often a search is found in each period or group. Click a point for its lines."

    def build(self) -> QLayout:
        form, view = self.form(TrendSettings), self.form(TrendView)
        hint = "The concordance's search; or type: peace; war"
        self._searches = field("Trend searches", self._typed, hint, _SEARCH_TIP)
        self._by = Choice("Trend field", self._choose_field, tip="The field to follow")
        self._bin = Choice("Bin width", partial(form.set, "bin"), tip="How much each point holds")
        self._split = Choice("Split by", partial(form.set, "split"), tip="A line for each value")
        tip = "95% intervals, which allow for hits that cluster in documents"
        intervals = view.chip("intervals", "Intervals", "Show intervals", tip)
        top = row(self._searches, "by", self._by, self._bin, self._split, intervals, spacing=4)
        top.setStretchFactor(self._searches, 1)
        self.header.addLayout(top)
        self._summary = Label(name="Trend summary", muted=True, wrap=True)
        self._table = self.sortable_table("Trend table")
        self._plot = TrendPlot("Trend plot")
        self._table.picked.connect(self._pick)
        self._plot.picked.connect(self._pick)
        self._views = PlotOrTable.switched(self._plot, self._table, view, "plotted", "trend")
        self._drawn_as: object = None
        return self._views.above(self._summary)

    def follow(self) -> None:
        settings, view = self.session[TrendSettings], self.session[TrendView]
        fields = ready_fields(self.session)
        show_text(self._searches, view.searches)
        by = followed_field(fields, settings.by) if fields.names else ""
        self._by.offer(fields.names)
        self._by.show_value(by)
        widths = _widths(fields[by]) if by else {}
        self._bin.offer(widths and {settings.bin: settings.bin} | widths)
        self._bin.show_value(settings.bin)
        self._bin.setVisible(bool(widths))
        others = {name: f"split by {name}" for name in fields.names if name != by}
        self._split.offer({"": "no split"} | others)
        self._split.show_value(settings.split if settings.split in others else "")
        self._split.setVisible(bool(others))
        if self.result is not None and self._drawn_as != (view.plotted, view.intervals):
            self.display(self.result)

    def request(self) -> Query:
        return trend_query(self.session)

    def display(self, result: Table[TrendPoint]) -> None:
        view = self.session[TrendView]
        self._drawn_as = view.plotted, view.intervals
        caption = result.caption
        if not self._views.turn():
            self._table.show_table(result)
        elif (drawn := self._plot.show_trend(result, view.intervals)) < len(result):
            caption += f" The plot has room for {drawn:,} of the table's {len(result):,} rows."
        self._summary.setText(caption)

    def _typed(self, text: str) -> None:
        session, gesture = self.session, ("trend", text.count(" "))
        session.change(TrendView, gesture, searches=text)
        session.select(gesture, lines=next(reversed(read_searches(text)), None))

    def _choose_field(self, name: str) -> None:
        split = self.session[TrendSettings].split
        split = "" if split == name else split
        self.session.change(TrendSettings, by=name, bin=AUTOMATIC, split=split)

    def _pick(self, point: TrendPoint) -> None:
        self._summary.setText(arithmetic(point))
        self.session.select(lines=point.lines)


def _widths(followed: Field) -> dict[str, str]:
    if followed.kind == "text":
        return {}
    automatic = {AUTOMATIC: "automatic bins"}
    years = {"5": "5 years", "10": "decade", "25": "25 years", "50": "50 years", "100": "century"}
    if followed.kind == "date":
        return (
            automatic | {"day": "day", "month": "month", "quarter": "quarter", "1": "year"} | years
        )
    if holds_years(followed):
        return automatic | {"": "year"} | years
    widths = (f"{step * 10.0**power:g}" for power in range(-1, 5) for step in (1, 2, 5))
    return automatic | {"": "each value"} | {width: f"bins of {width}" for width in widths}
