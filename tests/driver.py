"""Drives the real window by clicks and keys, finding widgets by their accessible names."""

import gc
from contextlib import contextmanager
from unittest.mock import patch

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from ngramstudio.corpus import TextOptions
from ngramstudio.project import Library
from ngramstudio.reading import Document
from ngramstudio.ui.app import prepare
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.window import MainWindow

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 120_000  # ms; on a first run, kernels compile


def headings(table):
    model = table.model()
    return [model.headerData(k, Qt.Orientation.Horizontal) for k in range(model.columnCount())]


class Driver:
    def __init__(self, qtbot, folder):
        application = QApplication.instance()
        if not application.property("collector"):
            prepare(application)
        self.qtbot, self.folder = qtbot, folder
        self.window = MainWindow()
        self.session = self.window.session
        self.window.show()
        self.window.activateWindow()

    def close(self):
        self.session.jobs.close()
        self.window.recovery.close()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect(1)

    def settle(self):
        """Wait until every panel on screen shows its final result."""
        for _ in range(2):  # a panel that has just come into view starts work on the next turn
            QApplication.processEvents()
            self.qtbot.waitUntil(lambda: self.window.idle, timeout=PATIENCE)

    def open_text(self, text, **options):
        self.open_documents([Document.from_text("text", text)], **options)

    def open_documents(self, documents, **options):
        library = Library("Test", tuple(documents), options=TextOptions(**options))
        self.session.open(lambda _: library)
        self.settle()

    def save(self, name="work.ngs"):
        """File › Save project as…, into the test's folder."""
        path = self.folder / name
        with patch.object(dialogs, "file_to_save", lambda *_: path):
            self.menu("File", "Save project as…")
        assert not self.window.keeper.unsaved, self.window.problem.text
        return path

    def open_files(self, *paths):
        self.window.open([str(path) for path in paths])
        self.settle()

    def save_and_reopen(self):
        """With other work in between, so that only the file can bring it back."""
        path = self.save()
        self.open_text("something else")
        self.open_files(path)
        return path

    def picking(self, *paths):
        """Within this block, a dialog that asks for files gets these."""
        return patch.object(dialogs, "files_to_open", lambda *_: [str(path) for path in paths])

    def workspace(self, name):
        self.window.show_workspace(name)
        self.settle()

    def reveal(self, panel_class):
        self.window.desk.reveal(panel_class)
        self.settle()
        return self.window.desk.docks[panel_class].panel

    def find_all(self, name):
        widgets = self.window.findChildren(QWidget)
        named = (w for w in widgets if w.accessibleName() == name and w.isVisible())
        # Qt parks the docks that lie behind other tabs off the screen.
        return [w for w in named if w.mapTo(self.window, w.rect().bottomRight()).x() >= 0]

    def find(self, name):
        found = self.find_all(name)
        assert found, f"nothing named {name!r} is on screen"
        return found[0]

    def text(self, name):
        return self.find(name).text()

    def click(self, name):
        widget = self.find(name)
        point = widget.rect().center()
        if widget.inherits("QCheckBox"):
            point.setX(8)
        self.qtbot.mouseClick(widget, LEFT, pos=point)
        self.settle()

    def type(self, name, text):
        """Replace what a field holds."""
        widget = self.find(name)
        widget.setFocus()
        widget.selectAll()
        self.qtbot.keyClick(widget, Qt.Key.Key_Delete)
        if text.isascii():
            self.qtbot.keyClicks(widget, text)
        else:
            widget.insert(text)
        if widget.inherits("QAbstractSpinBox"):
            self.qtbot.keyClick(widget, Qt.Key.Key_Return)
        self.settle()

    def press(self, name, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(self.find(name), key, modifier)
        self.settle()

    def choose(self, name, label):
        """Pick an entry of a drop-down list."""
        box = self.find(name)
        place = box.findText(label)
        assert place >= 0, f"{name} does not offer {label!r}"
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(place, 0))
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def menu(self, *path):
        """Choose an entry of the menu bar, such as ("File", "Quit")."""
        self.trigger(self.window.menuBar(), *path)

    def trigger(self, menu, *path):
        for title in path:
            if menu.inherits("QMenu"):
                menu.aboutToShow.emit()
            (action,) = (a for a in menu.actions() if a.text().replace("&", "") == title)
            menu = action.menu()
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def pop_up(self, button, entry=None):
        """Open a button's real menu, and click the entry of this place or text, or press Esc."""
        entries = []

        def answer():
            if not (menu := QApplication.activePopupWidget()):
                return
            timer.stop()
            actions = [action for action in menu.actions() if not action.isSeparator()]
            entries.extend(action.text() for action in actions)
            if entry is None:
                self.qtbot.keyClick(menu, Qt.Key.Key_Escape)
            else:
                action = actions[entry if isinstance(entry, int) else entries.index(entry)]
                self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())

        timer = QTimer(interval=1)
        timer.timeout.connect(answer)
        timer.start()
        self.qtbot.mouseClick(self.find(button), LEFT)
        self.qtbot.waitUntil(lambda: not timer.isActive())
        self.settle()
        return entries

    @contextmanager
    def answering(self, fill=lambda dialog: None):
        """Fill in and accept the dialog that the block opens."""

        def answer():
            if dialog := QApplication.activeModalWidget():
                timer.stop()
                try:
                    fill(dialog)
                finally:
                    dialog.accept()

        timer = QTimer(interval=5)
        timer.timeout.connect(answer)
        timer.start()
        yield
        assert not timer.isActive(), "no dialog opened"

    def column(self, name, title, most=200):
        """The texts that a table shows under a title."""
        model = self.find(name).model()
        place = headings(self.find(name)).index(title)
        return [model.index(row, place).data() for row in range(min(model.rowCount(), most))]

    def click_row(self, name, row, column=0):
        table = self.find(name)
        self._uncover(table, column)
        index = table.model().index(row, column)
        table.scrollTo(index)
        self.qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
        self.settle()

    def click_header(self, name, title):
        table = self.find(name)
        header, place = table.horizontalHeader(), headings(table).index(title)
        self._uncover(table, place)
        point = header.rect().center()
        point.setX(header.sectionViewportPosition(place) + header.sectionSize(place) // 2)
        self.qtbot.mouseClick(header.viewport(), LEFT, pos=point)
        self.settle()

    def _uncover(self, table, column):
        """One that does not fit waits behind the table's button."""
        if table.isColumnHidden(column):
            self.click(f"{table.accessibleName()}: all columns")
        table.scrollTo(table.model().index(max(table.rowAt(0), 0), column))

    def click_plot(self, name, x, y):
        plot = self.find(name)
        plot.grab()  # pyqtgraph settles its range when it paints
        self.qtbot.mouseClick(plot.viewport(), LEFT, pos=plot.position_of(x, y).toPoint())
        self.settle()
