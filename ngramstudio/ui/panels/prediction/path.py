"""Why the chosen word has its probability."""

from typing import ClassVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLayout

from ngramstudio.analysis.prediction.paths import ModelPath
from ngramstudio.api import prediction
from ngramstudio.base.query import Query
from ngramstudio.corpus.typed import read_word
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.prediction.path_cards import PathView
from ngramstudio.ui.widgets.basics import clear, column, field, row, scrolling, show_text

_NARROWEST = 250  # pixels for each model; those that do not fit go underneath


class PathPanel(Panel):
    title = "Back-off path"
    purpose = "What each order adds to the word's probability. Click a count to see its lines."
    raised_by = "models_of"
    default_word: ClassVar[str] = "the likeliest word"

    def build(self) -> QLayout:
        self._word = field(
            "Word",
            self._choose,
            self.default_word,
            "Type any word to see why it gets its probability",
        )
        self._options = self.session.options
        self._grid = QGridLayout()
        self._grid.setSpacing(10)
        self._arranged = 0, 0  # how many views, and how many abreast
        self._views: list[PathView] = []
        self.header.addLayout(row("Explain", self._word))
        self._active: PathView | None = None
        self.session.opened.connect(self._drop_views)
        self._area = scrolling(column(self._grid, None))
        return column(self._area)

    def follow(self) -> None:
        if not self._word.hasFocus():
            show_text(self._word, self.session.selection.word or "")
        for view in self._views:
            view.follow()

    def request(self) -> Query:
        self._options = prediction.focus(self.session).model.options
        return prediction.shown_paths(self.session)

    def display(self, result: list[ModelPath]) -> None:
        self._views += [PathView(self.session) for _ in result[len(self._views) :]]
        for view, path in zip(self._views, result, strict=False):
            view.show_path(path)
        self._arrange(len(result))
        active = next(view for view, path in zip(self._views, result, strict=False) if path.leading)
        if len(result) > 1 and active is not self._active:
            QTimer.singleShot(
                0, active, lambda: self._area.verticalScrollBar().setValue(active.y())
            )
        self._active = active

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange(self._arranged[0])

    def _arrange(self, count: int) -> None:
        abreast = max(min(self.width() // _NARROWEST, count), 1)
        if (count, abreast) == self._arranged:
            return
        self._arranged = count, abreast
        for place, view in enumerate(self._views):
            self._grid.addWidget(view, *divmod(place, abreast))
            view.setVisible(place < count)
        for place in range(self._grid.columnCount()):
            self._grid.setColumnStretch(place, int(place < abreast))

    def _drop_views(self) -> None:
        """Their links would keep the old corpus in memory."""
        clear(self._grid)
        self._views, self._active, self.query = [], None, None
        self._arranged = 0, 0

    def _choose(self, text: str) -> None:
        self.session.select("word", word=read_word(text, self._options))
