"""Why the chosen word has its probability."""

from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.prediction.explaining import chain_rule
from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.api import prediction
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus.typed import read_word
from ngramstudio.models import Explanation
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.prediction.path_cards import PathView, pooled
from ngramstudio.ui.widgets.basics import clear, column, field, row, scrolling, show_text

_NARROWEST = 215  # pixels for each model; more models than fit will scroll


class Path(NamedTuple):
    name: str
    explanation: Explanation
    symbol: str
    chain: str
    active: bool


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

    def request(self) -> Query:
        session = self.session
        focuses = prediction.focuses(session)
        self._options = prediction.focus(session).model.options
        return ask(_explain, prediction.focus(session), focuses, session.work.textbook)

    def display(self, result: list[Path]) -> None:
        views = pooled(self._views, len(result), self._columns, self._new_view)
        for place, (view, path) in enumerate(zip(views, result, strict=True)):
            name = path.name if len(result) > 1 else ""
            view.show_path(path.explanation, (place,), name, path.symbol, path.chain)
        active = next(view for view, path in zip(views, result, strict=True) if path.active)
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
        view = PathView(lambda lines: self.session.select(lines=lines))
        view.setMinimumWidth(_NARROWEST)
        return view

    def _choose(self, text: str) -> None:
        self.session.select("word", word=read_word(text, self._options))


def _explain(
    focus: Focus, focuses: dict[str, Focus], textbook: bool, progress: Progress
) -> list[Path]:
    def path(name: str, f: Focus) -> Path:
        explanation = f.explanation if f is focus else f.explain(focus.word)
        chain = chain_rule(f.model, (*f.history, focus.word)) if textbook else ""
        return Path(name, explanation, "P" if f.model.normalised else "S", chain, f is focus)

    return [path(name, f) for name, f in focuses.items()]
