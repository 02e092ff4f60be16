"""Beside the predictions: how much of the typed text the corpus has, and what follows it there."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ngramstudio.analysis.stretches.following import Ending
from ngramstudio.api.stretches import typed_ending
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.formatting import percent, plural, quoted
from ngramstudio.base.query import Query
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import Label, column, link, literal, row, tooltip

_LISTED = 3
_WIDEST = 12  # characters of a word


class LongestStretch(QWidget):
    """It shows once the corpus has the typed text's last word."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._query: Query[Ending] | None = None
        self._ending: Ending | None = None
        self._stretch = link("", self._open, "Longest stretch")
        self._then = Label("Then:", muted=True)
        self._words = [
            link("", partial(self._open, k), f"After the stretch {k + 1}") for k in range(_LISTED)
        ]
        for each in self._stretch, *self._words:
            each.setMinimumWidth(1)
        heading = row(Label("Longest match:", muted=True), self._stretch, None)
        self.setLayout(column(heading, row(self._then, *self._words, None), spacing=0))
        self.hide()
        session.opened.connect(self._forget)

    def follow(self) -> None:
        selection = self._session.selection
        try:
            typed = (selection.text.strip() or selection.history) and not selection.models_of
            query = typed_ending(self._session, _LISTED) if typed else None
        except (NotReady, InputError, Cancelled):  # there is no text to look in
            query = None
        if not query:
            self._forget()
        elif query != self._query:
            self._query = query
            self._session.jobs.submit(self, query, self._show, self._session.complain)

    def _forget(self) -> None:
        self._session.jobs.drop(self)
        self._query = self._ending = None
        self.hide()

    def _show(self, ending: Ending) -> None:
        self._ending = ending
        size, times = plural(len(ending.stretch), "token"), plural(ending.times, "time")
        self._stretch.setText(f"last {size}, {times}" if ending.stretch else "none")
        self._stretch.setToolTip(tooltip(ending.summary))
        self._stretch.setEnabled(bool(ending.stretch))
        self._then.setText("Then:" if ending.following else "")
        for place, word in enumerate(self._words):  # their line stays, so the table does not jump
            word.setEnabled(place < len(ending.following))
            word.setText("")
            word.setToolTip("")
        for word, (token, count, share) in zip(self._words, ending.following, strict=False):
            shown = token if len(token) <= _WIDEST else f"{token[: _WIDEST - 1]}…"
            word.setText(literal(f"{shown} ×{count:,}"))
            tip = f"{quoted([token])} is {percent(share)} of what follows. Click for the lines."
            word.setToolTip(tooltip(tip))
        self.show()

    def _open(self, place: int | None = None) -> None:
        if self._ending:
            token = None if place is None else self._ending.following[place].token
            self._session.select(lines=self._ending.search(token))
