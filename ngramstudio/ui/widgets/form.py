"""Controls that are bound to the fields of one class of settings."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Generic

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QPlainTextEdit, QToolButton

from ngramstudio.project.settings import S
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import (
    Choice,
    Number,
    checkbox,
    chip,
    described,
    field,
    show_text,
)
from ngramstudio.ui.widgets.table_view import TableView


class Form(Generic[S]):
    """Each method makes a control for the field `key`. The session holds the only value."""

    def __init__(self, session: Session, kind: type[S]) -> None:
        self._session = session
        self._kind = kind
        self._shows: list[tuple[str, Callable[[Any], None]]] = []

    @property
    def values(self) -> S:
        return self._session[self._kind]

    @property
    def bound(self) -> list[str]:
        """The fields that have a control, in the order that they got one."""
        return [key for key, _ in self._shows]

    def is_default(self, key: str) -> bool:
        return getattr(self.values, key) == getattr(self._kind, key)

    def set(self, key: str, value: Any) -> None:
        """A run of changes to one field is one step for Undo or Back."""
        self._session.change(self._kind, (self._kind, key), **{key: value})

    def follow(self) -> None:
        values = self.values
        for key, show in self._shows:
            show(getattr(values, key))

    def number(self, key: str, name: str, low: int, high: int, tip: str = "") -> Number:
        box = Number(name, partial(self.set, key), low, high, tip)
        self._shows.append((key, lambda value: box.show_value(min(max(int(value), low), high))))
        return box

    def decimal(
        self, key: str, name: str, low: float, high: float, step: float, tip: str = ""
    ) -> QDoubleSpinBox:
        box = described(QDoubleSpinBox(minimum=low, maximum=high, singleStep=step), name, tip)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(partial(self.set, key))

        def show(value: float) -> None:
            if value != box.value():
                with QSignalBlocker(box):
                    box.setValue(value)

        self._shows.append((key, show))
        return box

    def choice(
        self, key: str, name: str, choices: Mapping[Any, str] | Iterable[str], tip: str = ""
    ) -> Choice:
        box = Choice(name, partial(self.set, key), choices, tip)
        self._shows.append((key, box.show_value))
        return box

    def check(self, key: str, text: str, tip: str = "") -> QCheckBox:
        box = checkbox(text, partial(self.set, key), tip)
        self._shows.append((key, box.setChecked))
        return box

    def chip(self, key: str, text: str, name: str, tip: str = "") -> QToolButton:
        tool = chip(text, name, tip)
        tool.clicked.connect(lambda: self.set(key, tool.isChecked()))
        self._shows.append((key, tool.setChecked))
        return tool

    def table(self, key: str, name: str) -> TableView:
        """A table of `Pages`. The field holds a column's name and whether it descends, or None."""
        view = TableView(name)
        view.sorted.connect(lambda column, descending: self.set(key, (column, descending)))
        self._shows.append((key, lambda sorting: view.show_sorting(*sorting or ("", False))))
        return view

    def line(self, key: str, name: str, hint: str = "", tip: str = "") -> QLineEdit:
        widget = field(name, partial(self.set, key), hint, tip)
        self._shows.append((key, partial(show_text, widget)))
        return widget

    def text(self, key: str, name: str, hint: str = "", lines: int = 3) -> QPlainTextEdit:
        widget = described(QPlainTextEdit(placeholderText=hint, tabChangesFocus=True), name)
        widget.setFixedHeight(lines * widget.fontMetrics().lineSpacing() + 12)
        shown = ""  # asking the widget would copy a long text on every change of the session

        def edited() -> None:
            nonlocal shown
            shown = widget.toPlainText()
            self.set(key, shown)

        def show(text: str) -> None:
            nonlocal shown
            if text != shown:
                shown = text
                with QSignalBlocker(widget):
                    widget.setPlainText(text)

        widget.textChanged.connect(edited)
        self._shows.append((key, show))
        return widget
