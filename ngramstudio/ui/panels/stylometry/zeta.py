"""The words that one author keeps using, and those that the author avoids."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.search import Scope, Search
from ngramstudio.analysis.stylometry.zeta import OTHERS, Zeta, ZetaWord, sides_of
from ngramstudio.api.stylometry import opposed, styled_texts, zeta_sides
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.stylometry import DeltaSettings, StylometryView, ZetaSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.controls import OptionSheet, led_by
from ngramstudio.ui.panels.stylometry.controls import automatic, exclusions
from ngramstudio.ui.panels.stylometry.document_map import ZETA_PLOT
from ngramstudio.ui.widgets.basics import Choice, Label, button, column, row

_ENDS = {False: "prefers", True: "avoids"}
_SIDES = {"first_share": 0, "second_share": 1}


class ZetaPanel(Panel):
    title = "Zeta"
    purpose = (
        "The words that one author uses all through, and others seldom. Click for their lines."
    )

    def build(self) -> QLayout:
        shown = self.form(StylometryView)
        self._author = Choice("Zeta's author", lambda name: self._change(author=name))
        self._against = Choice("Zeta against", lambda name: self._change(against=name))
        self._options = self._option_sheet()
        ends = shown.choice("avoided", "Prefers or avoids", _ENDS)
        top = row(self._author, ends, "vs", self._against, self._options.button, spacing=4)
        for side in self._author, self._against:
            top.setStretchFactor(side, 1)
        self.header.addLayout(top)
        self.header.addWidget(self._options)
        self._table = self.sortable_table("Zeta table")
        self._table.picked.connect(self._show_lines)
        self._summary = Label(name="Zeta summary", muted=True, wrap=True)
        tip = "Show in the Map panel how much of each side's words every segment has"
        plot = button("Plot", lambda: shown.set("show", ZETA_PLOT), tip)
        return column(self._table, led_by(self._summary, plot))

    def follow(self) -> None:
        self._options.follow()
        texts, (author, against) = styled_texts(self.session), zeta_sides(self.session)
        (author, _), _ = sides_of(texts, author, against)
        authors = sorted(texts.authors)
        self._author.offer(authors)
        self._author.show_value(author)
        others = {name: name for name in authors if name != author}
        self._against.offer({"": OTHERS} | others if len(others) > 1 else others)
        self._against.show_value(against)

    def request(self) -> Query:
        return ask(_listed, opposed(self.session), self.session[StylometryView].avoided)

    def display(self, result: Table[ZetaWord]) -> None:
        self._table.show_table(result)
        self._summary.setText(result.caption)

    def _option_sheet(self) -> OptionSheet[ZetaSettings]:
        options = OptionSheet(self, ZetaSettings)
        form = options.form
        size = form.number("segment", "Segment size", 0, 10**6, "Words in each segment")
        tip = "List only words in this many works of the side that prefers them, to keep names out"
        spread = form.number("least_range", "Zeta: least works", 1, 999, tip)
        markers = form.number("markers", "Markers", 1, 9999, "Words of each side, for the plot")
        options.add("Segment", automatic(size, 250), "Works", spread, "Markers", markers, None)
        options.add("Leave out", *exclusions(self.form(DeltaSettings), self.title))
        return options

    def _change(self, **sides: str) -> None:
        self.session.change(ZetaSettings, **{"author": self._author.value, **sides})

    def _show_lines(self, word: ZetaWord) -> None:
        side = _SIDES.get(self._table.current_column.key, int(word.zeta < 0))
        self.session.select(lines=Search((word.word,), scope=Scope("zeta", (side,))))


def _listed(found: Zeta, avoided: bool, progress: Progress) -> Table[ZetaWord]:
    return found.table()[:: -1 if avoided else 1]
