"""What these panels have in common: a reranker, text from files, and the selection."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from ngramstudio.analysis.uses.nbest import read_lines
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.project.settings.uses import RerankerSettings, UsesView
from ngramstudio.reading import read
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Choice


class RerankerChoice(Choice):
    """Ranking and correction share one reranker."""

    def __init__(self, session: Session) -> None:
        sources = {"": "No reranker", "corpus": "Learn from corpus", "lists": "Learn from n-best…"}
        tip = (
            "A perceptron that adds a weight for each n-gram. It learns from the corpus's words "
            "that are one edit apart, or from a file of n-best lists with references."
        )
        super().__init__("Reranker", self._choose, sources, tip)
        self._session = session

    def follow(self) -> None:
        self.show_value(self._session[RerankerSettings].source)

    def _choose(self, source: str) -> None:
        def learn(text: str) -> None:
            self._session.change(RerankerSettings, lists=text, source=source)

        if source == "lists":
            self.follow()
            open_text(self, self._session, "Open n-best lists with references", learn, True)
        else:
            learn("")


def open_text(
    parent: QWidget,
    session: Session,
    caption: str,
    done: Callable[[str], Any],
    as_lines: bool = False,
) -> None:
    """Ask for files, and hand on their text: as it stands, or as the corpus readers extract it."""
    if paths := dialogs.files_to_open(parent, caption):
        session.run(ask(_read, paths, as_lines), done)


def explain(session: Session, ngram: Sequence[str], **view: Any) -> None:
    """Select an n-gram and change the view, as one step for Back."""
    session.select_ngram(ngram, uses=replace(session[UsesView], **view))


def _read(paths: list[str], as_lines: bool, progress: Progress) -> str:
    if as_lines:
        return "\n".join(map(read_lines, paths))
    return "\n\n".join(document.text for document in read(paths, None, progress).documents)
