"""The controls and the keys with which lines are labelled."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from ngramstudio.analysis.coding.codes import CodedPlace, LineFilter, recoded
from ngramstudio.base.table import Table
from ngramstudio.project.settings.coding import CodingSettings, CodingView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.controls import led_by
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import (
    Label,
    column,
    described,
    field,
    fill_on_show,
    literal,
    shared_out,
    show_text,
)
from ngramstudio.ui.widgets.table_view import TableView

_KEYS = "123456789"
_MOST_AT_ONCE = 10_000
_KINDS = {
    LineFilter(): "All lines",
    LineFilter("unlabelled"): "Still to do",
    LineFilter("labelled"): "Labelled",
    LineFilter("kept"): "Not struck out",
    LineFilter("struck"): "Struck out",
}
_HOW_TO_START = "Type labels with commas between them, and press Enter. Options draws a sample."


class CodingBar(QWidget):
    """Its `button` brings it out. Keys then act on the selected lines of the `table`."""

    def __init__(self, panel: Panel, table: TableView) -> None:
        super().__init__()
        self._session = panel.session
        self._table = table
        form = panel.form(CodingView)
        self.button = form.chip("active", "Code", "Code lines", "Sort the lines by hand")
        tip = "With commas between them. The keys 1 to 9 stand for the first nine."
        self._labels = field("Labels", self._set_labels, "Labels: literal, figurative", tip)
        self._note = field("Note", self._set_note, "Note on this line")
        for box in self._labels, self._note:
            box.returnPressed.connect(self._to_lines)
        self._filter = form.choice("lines", "Lines to show", _KINDS)
        self._keys = Label(name="Coding keys", muted=True, wrap=True)
        everything = form.check("all_searches", "All searches", "List every place that is coded")
        menu = described(QToolButton(), "Label the lines", "The same as the keys, and renaming")
        menu.setText("Label")
        menu.setMenu(fill_on_show(QMenu(menu), self._list_actions))
        menu.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        top = shared_out({self._labels: 3, self._note: 2, self._filter: 0})
        self.setLayout(column(top, led_by(self._keys, everything, menu)))
        self._filter.setMaximumWidth(22 * self.fontMetrics().horizontalAdvance("0"))
        self.button.clicked.connect(self._begin)
        table.installEventFilter(self)
        table.selectionModel().selectionChanged.connect(self._show_note)

    def follow(self) -> None:
        view, coding = self._session[CodingView], self._session[CodingSettings]
        self.setVisible(view.active)
        if not view.active:
            return
        if _parsed(self._labels.text()) != coding.labels:
            show_text(self._labels, ", ".join(coding.labels))
        offered = _KINDS | {LineFilter(label=label): f"“{label}”" for label in coding.all_labels}
        offered.setdefault(view.lines, view.lines.description.removeprefix(", "))
        self._filter.offer(offered)
        self._filter.show_value(view.lines)
        self._show_note()

    def show_counts(self, lines: Table[Any]) -> None:
        """Each key, with how many of the search's lines it has been used on."""
        counts, labels = lines.facts.get("labels", {}), self._session[CodingSettings].labels
        if not (labels and counts):
            self._keys.setText(_HOW_TO_START)
            return
        keyed = zip(_KEYS, labels, strict=False)
        keys = [f"{key} {label} ({counts.get(label, 0):,})" for key, label in keyed]
        keys += ["0 none", f"X strike out ({lines.facts['struck']:,})", "N note"]
        keys.append(f"{lines.facts['unlabelled']:,} to do")
        self._keys.setText(" · ".join(key.replace(" ", "\xa0") for key in keys))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not self._session[CodingView].active:
            return False
        assert isinstance(event, QKeyEvent)
        key, typed, labels = event.key(), event.text().lower(), self._session[CodingSettings].labels
        if typed and typed in _KEYS[: len(labels)]:
            self._label(labels[_KEYS.index(typed)])
        elif typed == "0" or key == Qt.Key.Key_Backspace:
            self._label("")
        elif typed == "x" or key == Qt.Key.Key_Delete:
            self._strike()
        elif typed == "n" or key == Qt.Key.Key_F2:
            self._note.setFocus()
        else:  # Qt would jump to a row that starts with any other letter
            return bool(typed.strip()) and typed.isprintable()
        return True

    def _list_actions(self, menu: QMenu) -> None:
        coding = self._session[CodingSettings]
        keys = dict(zip(coding.labels, _KEYS, strict=False))
        for label in coding.all_labels:
            menu.addAction(f"{literal(label)}\t{keys.get(label, '')}", partial(self._label, label))
        menu.addAction("No label\t0", partial(self._label, ""))
        menu.addAction("Strike out, or restore\tX", self._strike)
        menu.addSeparator()
        for label in coding.all_labels:
            menu.addAction(f"Rename “{literal(label)}”…", partial(self._rename, label))

    def _selected(self, most: int = _MOST_AT_ONCE) -> list[CodedPlace]:
        """As they are now: the table may be a keystroke behind."""
        places = [line.code for line in self._table.selected_rows(most) if line.code]
        known = {place.key: place for place in self._session[CodingSettings].places}
        return [known.get(place.key, CodedPlace(*place.key)) for place in places]

    def _label(self, label: str) -> None:
        self._code(label=label, struck=False)

    def _strike(self) -> None:
        self._code(struck=not any(place.struck for place in self._selected(1)))

    def _code(self, **changes: Any) -> None:
        """Change the selected lines, and go on to the next."""
        table, chosen = self._table, self._selected(_MOST_AT_ONCE + 1)
        if not 0 < len(chosen) <= _MOST_AT_ONCE:
            self._session.notice.emit(f"Select from 1 to {_MOST_AT_ONCE:,} lines first.")
            return
        spans = table.selectionModel().selection()
        after = max(spans.at(n).bottom() for n in range(spans.count())) + 1
        self._change(chosen, None, **changes)
        self._go_to(min(after, len(table.table) - 1))

    def _change(self, chosen: list[CodedPlace], gesture: object, **changes: Any) -> None:
        places = recoded(self._session[CodingSettings].places, chosen, **changes)
        self._session.change(CodingSettings, gesture, places=places)

    def _go_to(self, row: int) -> None:
        table = self._table
        table.setFocus()
        table.setCurrentIndex(table.model().index(row, 0))
        table.scrollTo(table.model().index(min(row + 1, len(table.table) - 1), 0))
        table.picked.emit(table.table[row])

    def _begin(self) -> None:
        """Send the next keys to the labels, or to the lines once there are labels."""
        self.follow()
        if self.isHidden():
            return
        if self._session[CodingSettings].labels:
            self._to_lines()
        else:
            self._labels.setFocus()

    def _to_lines(self) -> None:
        if len(self._table.table):
            self._go_to(max(self._table.currentIndex().row(), 0))

    def _show_note(self) -> None:
        chosen = self._selected(1) if self.isVisible() else []
        self._note.setReadOnly(not chosen)
        show_text(self._note, chosen[0].note if chosen else "")

    def _set_note(self, note: str) -> None:
        if chosen := self._selected(1):
            self._change(chosen, ("note", chosen[0].key), note=note)

    def _set_labels(self, text: str) -> None:
        self._session.change(CodingSettings, "labels", labels=_parsed(text))

    def _rename(self, old: str) -> None:
        question = "Its new name. That of another label merges the two."
        if new := (dialogs.ask_text(self, "Rename a label", question, old) or "").strip():
            session = self._session
            session.change(CodingSettings, **vars(session[CodingSettings].renamed(old, new)))
            if session[CodingView].lines.label == old:
                session.change(CodingView, lines=LineFilter(label=new))


def _parsed(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))
