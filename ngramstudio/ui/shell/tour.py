"""A short tour from a prediction down to its lines of text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer

from ngramstudio.project import Selection
from ngramstudio.ui.panels.exploration.lines import ConcordancePanel
from ngramstudio.ui.panels.prediction.path import PathPanel
from ngramstudio.ui.panels.prediction.predictions import PredictionsPanel
from ngramstudio.ui.shell.frame import Frame

_STOPS = (
    (
        PredictionsPanel,
        "Type in the field above, and Predictions lists what may come next. Click any word there.",
    ),
    (PathPanel, "Back-off path shows the arithmetic behind that word. Click an underlined count."),
    (
        ConcordancePanel,
        "Concordance shows exactly the lines that were counted. "
        "Every number can be followed down like this. Now drop your own texts on the window.",
    ),
)


class Tour:
    def __init__(self, window: Frame) -> None:
        self._window = window
        self._place: int | None = None
        window.session.selected.connect(self._follow)
        window.advice.replaced.connect(self._unmark)
        window.switching.connect(self._leave)

    def offer_once(self) -> None:
        if not self._window.preferences.contains("toured"):
            answers = {"Take the tour": self.start, "No thanks": self._end}
            self._window.advice.say(
                "New here? Three steps lead from a prediction to its text.", answers
            )

    def start(self) -> None:
        """On the user's own texts, if any are open."""
        if self._window.session.library.documents:
            self._stop(0)
        else:
            self._window.open_sample(partial(self._stop, 0))

    def _stop(self, place: int) -> None:
        self._end()
        window, (kind, text) = self._window, _STOPS[place]
        onward = {"Next": partial(self._stop, place + 1)} if place + 1 < len(_STOPS) else {}
        answers: dict[str, Callable[[], None]] = {**onward, "Skip" if onward else "Done": self._end}
        window.show_workspace("Studio")
        window.reveal(kind)
        window.advice.say(f"{place + 1} of {len(_STOPS)}. {text}", answers)
        self._place = place
        dock = window.desk.docks[kind]
        dock.mark(True)
        # A turn later, as the click that led here takes the focus too.
        QTimer.singleShot(0, dock, dock.take_focus if place else window.start_typing)

    def _follow(self, before: Selection) -> None:
        """Doing what a stop asks leads to the next."""
        now = self._window.session.selection
        if self._place == 0 and now.word not in (None, before.word):
            self._stop(1)
        elif self._place == 1 and now.lines not in (None, before.lines):
            self._stop(2)

    def _leave(self) -> None:
        """Its words would be wrong anywhere else."""
        if self._place is not None:
            self._window.advice.hide()
            self._end()

    def _end(self) -> None:
        self._window.preferences.setValue("toured", True)
        self._unmark()

    def _unmark(self) -> None:
        if self._place is None:
            return
        self._place = None
        for desk in self._window.desks.values():
            for dock in desk.docks.values():
                dock.mark(False)
