"""The button that says which documents are in use, and unfolds the filter."""

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtWidgets import QFrame, QToolButton

from ngramstudio.reading.metadata.conditions import described as in_words
from ngramstudio.ui.panels.documents.filter import FilterPanel
from ngramstudio.ui.panels.documents.metadata import has_fields
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import column, described, literal

_SIZE = QSize(72, 24)  # of the unfolded filter, in digits and lines
_WIDEST = 140  # pixels, of the button's text


class _Unfolded(QFrame):
    """It closes like a menu, and does no work while it is closed."""

    def __init__(self, button: QToolButton, session: Session) -> None:
        super().__init__(button, Qt.WindowType.Popup)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or the button would reopen it
        self.panel = FilterPanel(session)
        self.setLayout(column(self.panel, margin=4))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self.panel.set_on_screen(event.type() == QEvent.Type.Show)
        return super().event(event)


class FilterButton(QToolButton):
    """It is there only while the texts have fields."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        described(self, "Filter documents", "Choose documents by their fields, for every panel")
        self.setProperty("role", "chip")
        self.setCheckable(True)
        self._session = session
        self._unfolded: _Unfolded | None = None
        self.clicked.connect(self._unfold)
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        where = self._session.work.where
        text = self.fontMetrics().elidedText(in_words(where), Qt.TextElideMode.ElideRight, _WIDEST)
        self.setText(literal(f"{text or 'Filter'} ▾"))
        self.setChecked(bool(where))
        if not self._session.editing:  # or it would flicker, and take the open filter with it
            self.setVisible(bool(where) or has_fields(self._session))

    def _unfold(self) -> None:
        self._follow()
        unfolded = self._unfolded = self._unfolded or _Unfolded(self, self._session)
        metrics = self.fontMetrics()
        width = _SIZE.width() * metrics.horizontalAdvance("0")
        unfolded.resize(width, _SIZE.height() * metrics.height())
        unfolded.move(self.mapToGlobal(QPoint(self.width() - width, self.height() + 2)))
        unfolded.show()
