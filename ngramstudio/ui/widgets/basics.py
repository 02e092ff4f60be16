"""Labels, controls and layouts. Text given to these is always shown as it is, never as markup."""

import html
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

MOST = 2**31 - 1  # the largest number that Qt's controls hold
W = TypeVar("W", bound=QWidget)
Item = QWidget | QLayout | str | None  # a string is a caption; None is stretch


class Label(QLabel):
    """Plain text. Unless it wraps, a label that may `shrink` ends in … when it lacks room."""

    def __init__(
        self,
        text: str = "",
        *,
        name: str = "",
        role: str = "",  # a class of style.qss, such as "heading"
        muted: bool = False,
        wrap: bool = False,
        shrink: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setAccessibleName(name)
        self.setProperty("role", "muted" if muted else role)
        self.setWordWrap(wrap)
        self._shrink = shrink
        if shrink:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        hint = super().minimumSizeHint()  # one long token must not widen the whole window
        return QSize(min(hint.width(), 60), hint.height()) if self.wordWrap() else hint

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._shrink:
            return super().paintEvent(event)
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        self.setToolTip(tooltip(self.text()) if text != self.text() else "")
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)
        return None


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so make it certain."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For buttons, tabs and menus, which take & as a shortcut mark."""
    return text.replace("&", "&&")


def described(widget: W, name: str, tip: str = "") -> W:
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(tooltip(tip))
    return widget


def button(text: str, clicked: Callable[[], Any], tip: str = "") -> QPushButton:
    widget = described(QPushButton(literal(text)), text, tip)
    widget.clicked.connect(lambda: clicked())
    return widget


def link(text: str, clicked: Callable[[], Any], name: str = "", tip: str = "") -> QToolButton:
    """A number or a word that leads somewhere."""
    widget = described(QToolButton(), name or text, tip)
    widget.setText(literal(text))
    widget.setProperty("role", "link")
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.clicked.connect(lambda: clicked())
    return widget


def chip(text: str, name: str, tip: str) -> QToolButton:
    """A small button that stays pressed."""
    tool = described(QToolButton(), name, tip)
    tool.setText(text)
    tool.setCheckable(True)
    tool.setProperty("role", "chip")
    return tool


def checkbox(text: str, changed: Callable[[bool], Any], tip: str = "") -> QCheckBox:
    """`changed` runs for the user's clicks only."""
    widget = described(QCheckBox(literal(text)), text, tip)
    widget.clicked.connect(lambda: changed(widget.isChecked()))
    return widget


def field(name: str, edited: Callable[[str], Any], hint: str = "", tip: str = "") -> QLineEdit:
    """`edited` runs for the user's typing only."""
    widget = described(QLineEdit(), name, tip)
    widget.setMaxLength(MOST)  # Qt would silently cut a long paste
    widget.setPlaceholderText(hint)
    widget.setClearButtonEnabled(True)
    widget.textEdited.connect(edited)
    return widget


def show_text(widget: QLineEdit, text: str) -> None:
    """Set a field's text without moving the cursor of someone who is typing it."""
    if widget.text() != text:
        widget.setText(text)


class Choice(QComboBox):
    """A list of values with labels. `chosen` runs for the user's choices only."""

    def __init__(
        self,
        name: str,
        chosen: Callable[[Any], Any],
        choices: Mapping[Any, str] | Iterable[str] = (),
        tip: str = "",
    ) -> None:
        super().__init__()
        described(self, name, tip)
        self.setMaxVisibleItems(30)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._choices: dict[Any, str] = {}
        self.offer(choices)
        self.activated.connect(lambda _: chosen(self.value))

    @property
    def value(self) -> Any:
        return list(self._choices)[self.currentIndex()] if self._choices else None

    def offer(self, choices: Mapping[Any, str] | Iterable[str]) -> None:
        offered = dict(choices) if isinstance(choices, Mapping) else {c: c for c in choices}
        if list(offered.items()) != list(self._choices.items()):
            value, self._choices = self.value, offered
            self.clear()
            self.addItems(list(offered.values()))
            self.show_value(value)

    def show_value(self, value: Any) -> None:
        if value in self._choices:
            self.setCurrentIndex(list(self._choices).index(value))

    def minimumSizeHint(self) -> QSize:
        hint = super().minimumSizeHint()
        return QSize(min(hint.width(), 90), hint.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a panel must not change the choices that pass under the pointer."""
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A label that does not fit is cut with an ellipsis, rather than through a letter."""
        option, painter = QStyleOptionComboBox(), QStylePainter(self)
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        is_path = "/" in option.currentText  # whose end tells it from its neighbours
        side = Qt.TextElideMode.ElideLeft if is_path else Qt.TextElideMode.ElideRight
        option.currentText = self.fontMetrics().elidedText(option.currentText, side, room)
        painter.drawComplexControl(box, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class Number(QSpinBox):
    """A whole number. `changed` runs for the user's changes only."""

    def __init__(
        self, name: str, changed: Callable[[int], Any], low: int, high: int, tip: str = ""
    ) -> None:
        super().__init__(minimum=low, maximum=high)
        described(self, name, tip)
        self.setKeyboardTracking(False)
        self.valueChanged.connect(changed)

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)


def row(*items: Item, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _fill(QHBoxLayout(), items, margin, spacing)


def shared_out(widths: dict[QWidget | QLayout, int]) -> QLayout:
    """Side by side, with these relative widths."""
    layout = row(*widths)
    for place, width in enumerate(widths.values()):
        layout.setStretch(place, width)
    return layout


def column(*items: Item, margin: int = 0, spacing: int = 4) -> QBoxLayout:
    return _fill(QVBoxLayout(), items, margin, spacing)


def fill_on_show(menu: QMenu, fill: Callable[[QMenu], None]) -> QMenu:
    """Make the menu's entries anew each time that it opens."""

    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def scrolling(layout: QLayout) -> QScrollArea:
    content, area = QWidget(), QScrollArea(widgetResizable=True)
    content.setLayout(layout)
    area.setWidget(content)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def _fill(layout: QBoxLayout, items: Iterable[Item], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(Label(item, muted=True) if isinstance(item, str) else item)
    return layout
