"""The scores along the questioned text."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis import report
from ngramstudio.analysis.authorship.rolling import RollingScores
from ngramstudio.api.authorship import rolling, shown_text
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.authorship import AuthorshipSettings, AuthorshipView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.blocks import show_plot
from ngramstudio.ui.widgets.plot import Plot

_WINDOWS = {0: "Automatic"} | {n: f"{n:,} words" for n in (100, 250, 500, 1000, 2000, 5000)}


class RollingPanel(Panel):
    title = "Rolling plot"
    purpose = "Scores in a sliding window, to find a change of hand. Click to go to that place."

    def build(self) -> QLayout:
        window = self.form(AuthorshipSettings).choice("window", "Window", _WINDOWS)
        self._summary = Label(name="Rolling summary", wrap=True)
        self._plot = Plot("Rolling scores")
        self._plot.clicked_at.connect(self._go)
        self._marker = None
        top = row(self._summary, "Window", window)
        top.setStretch(0, 1)
        return column(top, self._plot)

    def follow(self) -> None:
        if self.result:
            spot = self.session[AuthorshipView].spot
            self._plot.move_marker(self._marker, spot and self.result[0].word_at(spot))

    def request(self) -> Query:
        return ask(_draw, rolling(self.session), shown_text(self.session).pair)

    def display(self, result: tuple[RollingScores, report.LineChart]) -> None:
        _, block = result
        self._summary.setText(block.caption)
        show_plot(self._plot, block)
        self._marker = self._plot.marker(0)
        self.follow()

    def _go(self, word: float, _: float) -> None:
        self.session.change(AuthorshipView, spot=self.result[0].token_at(word))


def _draw(
    found: RollingScores, pair: tuple[int, int], progress: Progress
) -> tuple[RollingScores, report.LineChart]:
    return found, found.plot(pair)
