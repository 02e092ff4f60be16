"""Words that keep the same company."""

from dataclasses import replace

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.beyond.classes import OpenedClass
from ngramstudio.analysis.search import Search
from ngramstudio.api import beyond
from ngramstudio.base.query import Query
from ngramstudio.project.settings.beyond import BeyondView
from ngramstudio.ui.panels.beyond.common import FindingsPanel
from ngramstudio.ui.widgets.basics import Label, column, row


class ClassesPanel(FindingsPanel):
    title = "Word classes"
    purpose = "Words grouped by their neighbours. The selected word's class is opened."
    finder = beyond.class_finder

    def build(self) -> QLayout:
        word = self.word_field("class_word", "Word in classes")
        size = self.setting_control("classes", "classes", "Number of classes")
        self.header.addLayout(row(word, "Classes", size, self.use_button()))
        self._classes = self.sortable_table("Classes table")
        self._members = self.sortable_table("Class members")
        self._classes.picked.connect(lambda found: self._pick(found.commonest[0]))
        self._members.picked.connect(lambda member: self._pick(member.word))
        self._summary = Label(name="Classes summary", muted=True, shrink=True)
        tables = row(self._classes, self._members)
        tables.setStretch(0, 2)
        tables.setStretch(1, 1)
        return column(tables, self._summary)

    def request(self) -> Query:
        return beyond.shown_class(self.session)

    def display(self, result: OpenedClass) -> None:
        self._classes.show_table(result.classes)
        self._members.show_table(result.members)
        self._classes.highlight(lambda listed: listed.name == result.name)
        self._members.highlight(lambda member: member.word == result.word)
        for view in self._classes, self._members:
            view.scrollTo(view.model().index(max(view.currentIndex().row(), 0), 0))
        self._summary.setText(result.summary)

    def _pick(self, word: str) -> None:
        view = replace(self.session[BeyondView], class_word="")
        self.session.select(word=word, lines=Search((word,)), beyond=view)
