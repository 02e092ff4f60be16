"""All the documents at once: as a map, a tree or a table."""

from typing import Any

from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from ngramstudio.analysis.report.drawing import Drawing
from ngramstudio.analysis.search import Search
from ngramstudio.analysis.stylometry.measures import MEASURES
from ngramstudio.analysis.stylometry.projection import Projection
from ngramstudio.analysis.stylometry.trees import LINKAGES
from ngramstudio.analysis.stylometry.word_list import MOST_WORDS
from ngramstudio.analysis.stylometry.zeta import Zeta
from ngramstudio.api.authorship import scores
from ngramstudio.api.stylometry import TREES, Shown, compared, opposed, view
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.project.settings.stylometry import DeltaSettings, StylometryView, TreeSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.choices import examine
from ngramstudio.ui.panels.exploration.controls import OptionSheet
from ngramstudio.ui.panels.stylometry.controls import automatic, exclusions
from ngramstudio.ui.panels.stylometry.perplexities import PerplexityPlot, ShadedMap, shaded_map
from ngramstudio.ui.widgets.basics import Item, Label, chip, column, row
from ngramstudio.ui.widgets.drawing_view import DrawingView

_MOST_NAMED = 150  # points; the lines to more names hide the map
_FIGURES = {
    "mds": "Map (MDS)",
    "pca": "Principal components",
    "clusters": "Cluster tree",
    "consensus": "Consensus tree",
}
_TABLES = {
    "nearest": "Nearest authors",
    "distances": "Distances",
    "words": "Word list",
    "frequencies": "Frequencies",
}
_BY_DELTA = *_FIGURES, *_TABLES
ZETA_PLOT, _PERPLEXITY = "zeta", "perplexity"
_VIEWS = _FIGURES | _TABLES | {ZETA_PLOT: "Zeta's segments", _PERPLEXITY: "Cross-perplexity"}


class MapPanel(Panel):
    title = "Map"
    purpose = "Which documents are alike, by their commonest words. Diamonds are questioned texts."
    lane = "build"

    def build(self) -> QLayout:
        self._figure = DrawingView("Document map")
        self._figure.picked.connect(self._choose_point)
        self._table = self.sortable_table("Map table")
        self._table.picked.connect(self._choose_row)
        self._plot = PerplexityPlot("Cross-perplexity map")
        self._plot.picked.connect(self._examine)
        self._plot.clicked_at.connect(self._read_cell)
        self._views = QStackedWidget()
        for widget in self._figure, self._table, self._plot:
            self._views.addWidget(widget)
        self._caption = Label(name="Map summary", muted=True, wrap=True)
        self._build_controls()
        self._figure.resized.connect(self.refresh)
        layout = column(self._views, self._caption)
        layout.setStretch(0, 1)
        return layout

    def follow(self) -> None:
        self._options.follow()
        name, shown = self._view, self.session[StylometryView]
        for widget, views in self._only_for.items():
            widget.setVisible(name in views)
        self._options.setVisible(self._options.button.isChecked() and name in _BY_DELTA)
        self._figure.ring(shown.pair)
        if isinstance(self.result, ShadedMap):
            self._describe_cell(self.result)

    def request(self) -> Query:
        session, name = self.session, self._view
        if name == _PERPLEXITY:
            return ask(shaded_map, scores(session).measurements.vocabulary)
        found: Shown | Zeta
        if name == ZETA_PLOT:
            found = opposed(session)
        else:
            found = session.need(view(compared(session), name, session[TreeSettings]))
        if name in _TABLES or session[StylometryView].as_table:
            return ask(_tabled, found)
        named = session[StylometryView].named
        if named is None:
            named = not isinstance(found, Projection) or len(found.texts) <= _MOST_NAMED
        self._named.setChecked(named)
        return ask(_drawn, found, self._figure.room, named)

    def display(self, result: ShadedMap | Drawing | Table[Any]) -> None:
        if isinstance(result, ShadedMap):
            self._plot.draw(*result)
            self._describe_cell(result)
            self._views.setCurrentWidget(self._plot)
        elif isinstance(result, Table):
            self._caption.setText(result.caption)
            self._table.show_table(result)
            self._views.setCurrentWidget(self._table)
        else:
            self._caption.setText(result.title)
            self._figure.show_drawing(result)
            self._views.setCurrentWidget(self._figure)

    @property
    def _view(self) -> str:
        name = self.session[StylometryView].show
        return name if name in _VIEWS else StylometryView.show

    def _build_controls(self) -> None:
        shown, delta = self.form(StylometryView), self.form(DeltaSettings)
        self._only_for: dict[QWidget, tuple[str, ...]] = {}
        self._options = self._option_sheet()
        titles = {key: measure.title for key, measure in MEASURES.items()}
        measure = delta.choice("measure", "Distance", titles, "How z-scores become a distance")
        words = delta.number("words", "Commonest words", 0, MOST_WORDS, "How many to use")
        words.setSuffix(" words")
        words.setSingleStep(50)
        tip = "Name every document, although the figure may then outgrow the panel"
        named = self._named = chip("Names", "Name the documents", tip)
        named.clicked.connect(lambda: shown.set("named", named.isChecked()))
        as_table = shown.chip("as_table", "Table", "Map as a table", "The figure's numbers")
        self._only_for |= dict.fromkeys((words, self._options.button), _BY_DELTA)
        self._only_for |= dict.fromkeys((named, as_table), (*_FIGURES, ZETA_PLOT))
        self._only_for[measure] = "mds", *TREES, "nearest", "distances"
        views = shown.choice("show", "Map view", _VIEWS)
        self.header.addLayout(
            row(views, measure, words, None, named, as_table, self._options.button, spacing=4)
        )
        self.header.addWidget(self._options)

    def _option_sheet(self) -> OptionSheet[DeltaSettings]:
        options = OptionSheet(self, DeltaSettings)
        form, trees = options.form, self.form(TreeSettings)
        tip = "Use only words that this share of the documents have. It removes names and topics."
        culling = form.number("culling", "Culling", 0, 100, tip)
        culling.setSuffix("%")
        culling.setSingleStep(10)
        skip = form.number("skip", "Words to skip", 0, MOST_WORDS, "Start after the very commonest")
        tip = "Take the word list and its z-scores from the known texts alone"
        known = form.check("from_known", "From known texts", tip)
        options.add("Culling", culling, "Skip", skip, known, None)
        tip = "Words to use whatever their rank. With 0 commonest words, they are the whole list."
        options.add("Add", form.line("added", "Words to add", "such as: upon whilst", tip))
        options.add("Leave out", *exclusions(form, self.title))
        fewest = trees.number("fewest", "Fewest words", 0, MOST_WORDS, "In the first tree")
        step = trees.number("step", "Step", 0, MOST_WORDS, "Words more in each further tree")
        tip = "Keep the clusters that this share of the trees have, and always more than half"
        strength = trees.number("strength", "Consensus strength", 50, 100, tip)
        strength.setSuffix("%")
        consensus = "From", automatic(fewest, 50), "step", automatic(step, 10), "keep", strength
        linkage = trees.choice("linkage", "Linkage", LINKAGES)
        options.add(
            "", self._shown_for(TREES, linkage, self._shown_for(TREES[1:], *consensus), None)
        )
        return options

    def _shown_for(self, views: tuple[str, ...], *items: Item) -> QWidget:
        widget = QWidget()
        widget.setLayout(row(*items))
        self._only_for[widget] = views
        return widget

    def _choose(self, name: str, other: str = "") -> None:
        self.session.change(StylometryView, pair=(name, other) if other else (name,))

    def _choose_point(self, name: str) -> None:
        self._choose(name)
        if any(dot.diamond and dot.key == name for dot in self._figure.drawing.dots):
            examine(self.session, name)

    def _choose_row(self, picked: Any) -> None:
        column_ = self._table.current_column
        if hasattr(picked, "word"):
            self.session.select(lines=Search((picked.word,)))
        elif hasattr(picked, "document"):
            other = column_.member if column_.key == "to" else getattr(picked, "neighbour", "")
            self._choose(picked.document, other)

    def _describe_cell(self, result: ShadedMap) -> None:
        reading = result.found.describe(self.session[AuthorshipView].cell)
        hint = f"{result.heat.caption} Click a cell, or zoom with the wheel."
        self._caption.setText(reading or hint)

    def _read_cell(self, model: float, text: float) -> None:
        names, cell = self.result.found.names, (round(text), round(model))
        inside = all(0 <= place < len(names) for place in cell)
        chosen = tuple(names[place] for place in cell) if inside else ()
        self.session.change(AuthorshipView, cell=chosen)

    def _examine(self, place: int) -> None:
        found = self.result.found
        if not found.groups[place]:
            examine(self.session, found.names[place])


def _tabled(found: Shown | Zeta, progress: Progress) -> Table[Any]:
    if isinstance(found, Zeta):
        return found.segments()
    return found if isinstance(found, Table) else found.table()


def _drawn(found: Shown | Zeta, room: tuple[int, int], named: bool, progress: Progress) -> Drawing:
    assert not isinstance(found, Table)
    return found.figure(*room, named, progress)
