"""Every question that the window asks with a standard dialog."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QInputDialog,
    QMessageBox,
    QWidget,
)

from ngramstudio.base.files import safe_name
from ngramstudio.ui.widgets.basics import Item, column

Button = QMessageBox.StandardButton


def files_to_open(parent: QWidget, caption: str, kinds: str = "All files (*)") -> list[str]:
    return QFileDialog.getOpenFileNames(parent, caption, "", kinds)[0]


def folder_to_open(parent: QWidget, caption: str = "Choose a folder of texts") -> list[str]:
    """One folder, or none."""
    folder = QFileDialog.getExistingDirectory(parent, caption)
    return [folder] if folder else []


def file_to_save(parent: QWidget, caption: str, name: str | Path, kinds: str) -> Path | None:
    """The suffix of `name` is added if the user types none, before asking about overwriting.

    A `Path` also says where to start.
    """
    dialog = QFileDialog(parent, caption, "", kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(str(name) if isinstance(name, Path) else safe_name(name))
    chosen = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    return Path(chosen[0]) if chosen else None


def ask_text(parent: QWidget, caption: str, question: str, text: str = "") -> str | None:
    """`question` must be the program's own words."""
    answer, accepted = QInputDialog.getText(parent, caption, question, text=text)
    return answer if accepted else None


def ask_choice(parent: QWidget, caption: str, question: str, choices: list[str]) -> str | None:
    answer, accepted = QInputDialog.getItem(parent, caption, question, choices, editable=False)
    return answer if accepted else None


@contextmanager
def confirm(parent: QWidget, caption: str, *controls: Item) -> Iterator[bool]:
    """Show the controls with OK and Cancel. They can be read until the block ends."""
    dialog, kinds = QDialog(parent), QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    dialog.setWindowTitle(caption)
    dialog.setLayout(column(*controls, buttons, margin=10, spacing=8))
    yield bool(dialog.exec())
    dialog.deleteLater()


def ask_button(parent: QWidget, question: str, buttons: Button) -> Button:
    box = QMessageBox(QMessageBox.Icon.Question, "N-gram Studio", question, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    answer = Button(box.exec())
    box.deleteLater()
    return answer
