"""Why the chosen word has its probability."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.prediction.paths import ModelPath
from ngramstudio.api import prediction
from ngramstudio.base.query import Query
from ngramstudio.corpus.typed import read_word
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.prediction.path_cards import PathView, pooled
from ngramstudio.ui.widgets.basics import clear, column, field, row, scrolling, show_text

_NARROWEST = 200  # pixels for each model; more models than fit will scroll


class PathPanel(Panel):
    title = "Back-off path"
    purpose = "What each order adds to the word's probability. Click a count to see its lines."
    raised_by = "models_of"

    def build(self) -> QLayout:
        self._word = field(
            "Word",
            self._choose,
            "the likeliest word",
            "Type any word to see why it gets its probability",
        )
        self._options = self.session.options
        self._columns = row(spacing=10)
        self._views: list[PathView] = []
        self.header.addLayout(row("Explain", self._word))
        self._active: PathView | None = None
        self.session.opened.connect(self._drop_views)
        self._area = scrolling(self._columns)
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
        views = pooled(self._views, len(result), self._columns, self._new_view)
        for view, path in zip(views, result, strict=True):
            view.show_path(path)
        active = next(view for view, path in zip(views, result, strict=True) if path.leading)
        if len(views) > 1 and active is not self._active:
            QTimer.singleShot(
                0, active, lambda: self._area.horizontalScrollBar().setValue(active.x())
            )
        self._active = active

    def _drop_views(self) -> None:
        """Their links would keep the old corpus in memory."""
        clear(self._columns)
        self._views, self._active, self.query = [], None, None

    def _new_view(self) -> PathView:
        view = PathView(self.session)
        view.setMinimumWidth(_NARROWEST)
        return view

    def _choose(self, text: str) -> None:
        self.session.select("word", word=read_word(text, self._options))
