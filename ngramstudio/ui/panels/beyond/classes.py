"""Words that keep the same company."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.search import Search
from ngramstudio.api import beyond
from ngramstudio.base.formatting import plural, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.models.beyond.exchange import Clustering
from ngramstudio.ui.panels.beyond.common import FindingsPanel
from ngramstudio.ui.widgets.basics import Label, column, row
from ngramstudio.ui.widgets.table import Column, Row, Table, text_column

_PREVIEW = 12
_WORD, _NUMBER = 3, 4  # riding along in a class's row: its commonest word, and its number
_Opened = tuple[Clustering, tuple[Row, ...], int, list[tuple[str, int]], str]


class ClassesPanel(FindingsPanel):
    title = "Word classes"
    purpose = "Words grouped by their neighbours. The selected word's class is opened."
    finder = beyond.class_finder

    def build(self) -> QLayout:
        self._word = self.word_field("Word in classes")
        size = self.setting_control("classes", "classes", "Number of classes")
        self.header.addLayout(row(self._word, "Classes", size, self.use_button()))
        self._classes = Table(
            "Classes table",
            (text_column("Commonest words"), Column("Words", width=5), Column("Tokens", width=7)),
        )
        self._members = Table("Class members", (text_column("Word"), Column("Count", width=6)))
        self._classes.picked.connect(lambda found: self._pick(found[_WORD]))
        self._members.picked.connect(lambda member: self._pick(member[0]))
        self._summary = Label(name="Classes summary", muted=True, shrink=True)
        self._listed: tuple[Clustering | None, int] = None, MISSING
        self.session.opened.connect(self._forget_corpus)
        tables = row(self._classes, self._members)
        tables.setStretch(0, 2)
        tables.setStretch(1, 1)
        return column(tables, self._summary)

    def request(self) -> Query:
        session = self.session
        found = beyond.found_classes(session)
        rows = session.need(ask(_overview, found))
        return ask(_open, found, rows, self.word_in(self._word) or session.selection.word or "")

    def display(self, result: _Opened) -> None:
        found, rows, number, members, word = result
        if found is not self._listed[0]:
            self._classes.show_rows(rows)
        if (found, number) != self._listed:
            self._members.show_rows(members)
        self._listed = found, number
        self._classes.highlight(lambda listed: listed[_NUMBER] == number)
        self._members.highlight(lambda member: member[0] == word)
        summary = plural(len(rows), "class", "classes")
        missing = word and found.class_of(word) == MISSING
        self._summary.setText(summary + f"; {quoted([word])} is in none" * bool(missing))

    def _forget_corpus(self) -> None:
        self._listed = None, MISSING

    def _pick(self, word: str) -> None:
        self._word.clear()
        self.session.select(word=word, lines=Search((word,)))
        self.refresh()


def _overview(found: Clustering, progress: Progress) -> tuple[Row, ...]:
    rows = []
    for number in found.numbers:
        words = [word for word, _ in found.members(number)]
        tokens = found.classes[number].tokens
        rows.append((" ".join(words[:_PREVIEW]), len(words), tokens, words[0], number))
    return tuple(rows)


def _open(found: Clustering, rows: tuple[Row, ...], word: str, progress: Progress) -> _Opened:
    number = max(found.class_of(word), found.numbers.start)
    return found, rows, number, found.members(number) if rows else [], word
