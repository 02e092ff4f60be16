"""The controls that the panels of this workspace share."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from ngramstudio.api.adaptation import pair
from ngramstudio.project import Library
from ngramstudio.project.settings.adaptation import AdaptationSettings, ModelOrigin
from ngramstudio.ui.opening import Opener, texts_and_models
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Choice, Label

_FILES, _FOLDER = "Other texts, or a model file…", "A folder of other texts…"
_SIDES = {"first": "A", "second": "B"}
_OPEN = "Choose files…"


class PairChoice(QWidget):
    """Which two models are merged and compared."""

    def __init__(self, session: Session, changed: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._changed = changed
        self._boxes: list[Choice] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        tip = "One of your models, or a group or other texts, counted with your estimator"
        for line, (side, letter) in enumerate(_SIDES.items()):
            self._boxes.append(Choice(f"Model {letter}", partial(self._choose, side), tip=tip))
            grid.addWidget(Label(letter, role="heading"), line, 0)
            grid.addWidget(self._boxes[-1], line, 1)

    def follow(self) -> None:
        offered, chosen = pair.offered(self._session), pair.chosen(self._session)
        for box, origin in zip(self._boxes, [*chosen, None, None], strict=False):
            choices: dict[Any, str] = {} if origin else {None: "None yet"}
            box.offer(choices | offered | {_FILES: _FILES, _FOLDER: _FOLDER})
            box.show_value(origin)

    def _choose(self, side: str, choice: ModelOrigin | str | None) -> None:
        if isinstance(choice, ModelOrigin):
            self._set(side, choice)
        elif choice == _FILES:
            self._open(side, dialogs.files_to_open(self, "Texts to count, or a model file"))
        elif choice == _FOLDER:
            self._open(side, dialogs.folder_to_open(self))
        self.follow()

    def _open(self, side: str, paths: list[str]) -> None:
        opener, (texts, models) = Opener(self, self._session), texts_and_models(paths)

        def imported() -> None:
            self._set(side, ModelOrigin("model", self._session.work.active))

        if models:
            opener.import_model(models[0], imported)
        else:
            opener.read_for(texts, lambda found: self._set(side, pair.OTHER_TEXTS, texts=found))

    def _set(self, side: str, origin: ModelOrigin, **more: Library) -> None:
        """The other side stays as it is shown, unless the two would be one: then they swap."""
        shown = dict(zip(_SIDES, pair.chosen(self._session), strict=False))
        sides = {name: shown.get(side) if own == origin else own for name, own in shown.items()}
        self._session.change(AdaptationSettings, **sides | {side: origin}, **more)
        self._changed()


class ValidationChoice(Choice):
    """The text whose perplexity is plotted."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(name, self._choose, tip="Text like that which the model is meant for")
        self._session = session

    def follow(self, otherwise: str = "None") -> None:
        """`otherwise` says what is used when there is no such text."""
        own = self._session[AdaptationSettings].validation
        usual = "The corpus's validation text" if self._session.library.valid else otherwise
        choices: dict[Any, str] = {None: usual, own: own.title} if own else {None: usual}
        self.offer(choices | {_OPEN: _OPEN})
        self.show_value(own)

    def _choose(self, choice: Library | str | None) -> None:
        if choice is None:
            self._take(None)
        elif choice == _OPEN:
            paths = dialogs.files_to_open(self, "Validation text")
            Opener(self, self._session).read_for(paths, self._take)
        self.show_value(self._session[AdaptationSettings].validation)

    def _take(self, text: Library | None) -> None:
        self._session.change(AdaptationSettings, validation=text)
