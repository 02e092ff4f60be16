"""Text that is typed or pasted."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ngramstudio.project.samples import PASTED, edited, pasted
from ngramstudio.ui.shell.frame import Frame
from ngramstudio.ui.widgets.basics import checkbox, described
from ngramstudio.ui.widgets.dialogs import confirm


def paste(window: Frame) -> None:
    """Text that was pasted before is offered for editing."""
    session, keeper = window.session, window.keeper
    editing = [document.name for document in session.library.documents] == [PASTED]
    before = session.library.documents[0].text if editing else ""
    if not (answer := ask_for_text(window, before, session.work.textbook)):
        return
    text, textbook = answer
    switched = textbook != session.work.textbook

    def follow_switch() -> None:
        if textbook != session.work.textbook:
            session.set_work(session.work.with_textbook(textbook))

    def opened() -> None:
        follow_switch()
        keeper.start_afresh(clean=False)

    if editing:
        session.edit(lambda old, _: edited(old, text, textbook and switched), follow_switch)
    else:
        keeper.when_safe(lambda: session.open(lambda _: pasted(text, textbook), opened))


def ask_for_text(parent: QWidget, before: str, textbook: bool) -> tuple[str, bool] | None:
    """The text, and whether to treat it as textbooks do."""
    text = described(QPlainTextEdit(before, tabChangesFocus=True), "Pasted text")
    text.setPlaceholderText("Type or paste any text, such as the sentences of an exercise.")
    text.setMinimumSize(520, 260)
    box = checkbox(
        "Textbook setting: a sentence a line, closed vocabulary, plain unigrams", lambda _: None
    )
    box.setChecked(textbook)
    with confirm(parent, "Paste text", text, box) as accepted:
        return (text.toPlainText(), box.isChecked()) if accepted else None
