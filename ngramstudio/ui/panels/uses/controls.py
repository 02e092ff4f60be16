"""What these panels ask the user for: a reranker, and text from files."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from ngramstudio.analysis.uses.confusions import learn_from_corpus
from ngramstudio.analysis.uses.nbest import NbestLists, learn_from_lists, read_lines
from ngramstudio.analysis.uses.ranking import Weights
from ngramstudio.analysis.uses.reranker import Reranker
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.models import Model
from ngramstudio.project.settings.uses import RankingSettings, RerankerSettings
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

    def reranker(self) -> Reranker | None:
        session = self._session
        if self.value == "corpus":
            return session.need(ask(learn_from_corpus, session.model))
        if self.value == "lists":
            weights = Weights(session[RankingSettings].weight, session[RankingSettings].word_bonus)
            return session.need(
                ask(_learn, session.model, session[RerankerSettings].lists, weights)
            )
        return None

    def _choose(self, source: str) -> None:
        session = self._session

        def learn(text: str) -> None:
            session.change(RerankerSettings, lists=text, source=source)

        if source == "lists":
            self.follow()
            open_text(self, session, "Open n-best lists with references", learn, as_lines=True)
        else:
            session.change(RerankerSettings, source=source)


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


def _read(paths: list[str], as_lines: bool, progress: Progress) -> str:
    if as_lines:
        return "\n".join(map(read_lines, paths))
    return "\n\n".join(document.text for document in read(paths, None, progress).documents)


def _learn(model: Model, text: str, weights: Weights, progress: Progress) -> Reranker:
    return learn_from_lists(model, NbestLists.read(text), weights, progress)
