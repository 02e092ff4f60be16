"""One message and one button, in place of a workspace that lacks what it needs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from ngramstudio.analysis.authorship.roles import BACKGROUND, KNOWN, QUESTIONED
from ngramstudio.analysis.stylometry.delta import FEWEST_DOCUMENTS
from ngramstudio.api.authorship import roles, with_questioned
from ngramstudio.api.metadata import field_names
from ngramstudio.base.errors import Cancelled, InputError, NeedsSample, NotReady
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.project import Library, Work
from ngramstudio.reading.stored import require_text_in_memory
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.authorship.setup import SetupPanel
from ngramstudio.ui.panels.documents.metadata import GroupingButton, has_fields, list_sources
from ngramstudio.ui.panels.verification.ratio import VERIFYING
from ngramstudio.ui.shell.desk import Desk
from ngramstudio.ui.shell.frame import Frame
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Label, button, column, described, fill_on_show, row
from ngramstudio.ui.workspaces import Need

_WIDTH = 460  # of the message


@dataclass(frozen=True)
class Lack:
    heading: str
    advice: str
    remedy: Callable[[], QPushButton] = field(compare=False)  # makes the button
    beside: type[Panel] | None = None  # a panel that is another way to the same end


class Needs:
    def __init__(self, window: Frame) -> None:
        self._window = window
        self._session = window.session
        self._shown: dict[Desk, Lack | None] = {}
        self._weighed = -1  # the last generation of work for which the ratio was brought forward
        window.session.changed.connect(self._follow)
        window.switching.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        desk = self._window.desk
        if self._window.at_start:
            return
        try:
            lack = self._lack(desk.workspace.needs)
        except NotReady:
            return
        except NeedsSample:
            lack = Lack(
                "This index is too large to compare its documents in memory",
                "Work on a sample of it. Corpus › Undo brings the index back.",
                partial(button, "Use a sample", self._session.use_a_sample),
            )
        except (InputError, Cancelled):  # the panels explain it, and offer to try again
            lack = None
        if lack != self._shown.get(desk):
            self._shown[desk] = lack
            desk.show_notice(_notice(lack) if lack else None)
            if lack and lack.beside:
                desk.reveal(lack.beside)

    def _lack(self, need: Need) -> Lack | None:
        library, models = self._session.library, self._session.work.models
        if need == "nothing" or (library.empty and self._session.opening):
            return None
        if library.empty and not any(model.file for model in models):
            return self._no_text("Nothing is open yet", "Drop files or a folder on the window.")
        if need == "anything":
            return None
        if not library.documents:
            advice = "Counts and models hold no sentences or documents. Open the texts themselves."
            return self._no_text("This needs text", advice)
        if library.index and need in ("authors", "documents"):
            self._session.need(ask(_require_room, library))
        checks = {"fields": self._fields, "authors": self._authors, "documents": self._documents}
        return checks[need]() if need in checks else None

    def _no_text(self, heading: str, advice: str) -> Lack:
        return Lack(heading, advice, partial(button, "Open files…", self._window.choose_files))

    def _fields(self) -> Lack | None:
        if field_names(self._session):
            return None

        def sources() -> QPushButton:
            widget = described(QPushButton("Add a field"), "Add a field")
            fill = partial(list_sources, parent=self._window, session=self._session)
            widget.setMenu(fill_on_show(QMenu(widget), fill))
            return widget

        return Lack(
            "These texts have no dates or other fields",
            "A trend follows a field. Take it from a sheet with a row for each file, or from "
            "file names such as 1789-Washington.txt.",
            sources,
        )

    def _documents(self) -> Lack | None:
        if len(self._session.library.documents) >= FEWEST_DOCUMENTS:
            return None
        return self._more_texts(f"This compares at least {FEWEST_DOCUMENTS} documents")

    def _authors(self) -> Lack | None:
        session, found = self._session, roles(self._session)
        authors = {document.group for document in found.offered_as(KNOWN)}
        if len(authors) > 1 or (authors and found.offered_as(BACKGROUND)):
            if not found.offered_as(QUESTIONED):
                return self._question()
            if len(authors) == 1 and self._weighed != session.generation:
                self._weighed = session.generation  # one author has a ratio, but no verdict
                QTimer.singleShot(0, session, lambda: session.wanted_panel.emit(VERIFYING))
            return None
        heading = "This compares the texts of known authors"
        if session.work.filter:
            widen = partial(session.change, Work, groups=(), where=())
            advice = f"The chosen documents have {plural(len(authors), 'author')}."
            return Lack(heading, advice, partial(button, "Use all the documents", widen))
        if has_fields(session):
            advice = "These texts are not grouped by author, but one of their fields may name them."
            return Lack(heading, advice, partial(GroupingButton, session, "Authors from a field"))
        if authors and len(found.table) > 1:
            advice = (
                f"Only “{min(authors)[:60]}” is known. Add a second author with Corpus › Add "
                "folder, or weigh this one against a background of other writers."
            )
            set_up = partial(self._window.reveal, SetupPanel)
            return Lack(heading, advice, partial(button, "Set up the case", set_up))
        return self._more_texts(heading)

    def _question(self) -> Lack:
        def add() -> None:
            if paths := dialogs.files_to_open(self._window, "Questioned texts"):
                self._session.edit(partial(with_questioned, paths))

        return Lack(
            "Which text is in question?",
            "Add it, or double-click a document in the list to ask who wrote that. "
            "Panels › Trust tests the method on the known texts alone.",
            partial(button, "Add a questioned text…", add),
            beside=SetupPanel,
        )

    def _more_texts(self, heading: str) -> Lack:
        def add() -> None:
            self._window.opener.add(dialogs.folder_to_open(self._window, "A folder of authors"))

        advice = (
            "Add a folder that has a subfolder for each author, or files named like "
            "Author_Title.txt. What is open stays."
        )
        return Lack(heading, advice, partial(button, "Add a folder of authors…", add))


def _require_room(library: Library, progress: Progress) -> None:
    require_text_in_memory(library.documents)


def _notice(lack: Lack) -> QFrame:
    heading = Label(lack.heading, name="What is missing", role="title", wrap=True)
    advice = Label(lack.advice, name="How to get it", muted=True, wrap=True)
    for label in heading, advice:
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    remedy = lack.remedy()
    remedy.setProperty("role", "primary")
    message = QWidget(maximumWidth=_WIDTH)
    message.setLayout(column(heading, advice, row(None, remedy, None), spacing=14))
    middle = row(None, message, None)
    middle.setStretch(1, 100)
    notice = QFrame()
    notice.setObjectName("card")
    notice.setLayout(column(None, middle, None, margin=16))
    remedy.show()
    return notice
