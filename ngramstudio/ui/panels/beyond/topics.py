"""The corpus's subjects, and which of them the typed text is about."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.beyond.topics import OpenedTopic, TopicRow, TopicWord
from ngramstudio.analysis.search import Scope, Search
from ngramstudio.api import beyond
from ngramstudio.base.query import Query
from ngramstudio.project.settings.beyond import BeyondSettings, BeyondView
from ngramstudio.ui.panels.beyond.common import FindingsPanel
from ngramstudio.ui.widgets.basics import column, row


class TopicsPanel(FindingsPanel):
    title = "Topics"
    purpose = "Clusters of similar passages. Their weights follow the text that you type."
    finder = beyond.topic_finder

    def build(self) -> QLayout:
        sources = {"clusters": "Similar passages", "groups": "Document groups"}
        self._source = self.form(BeyondSettings).choice("topic_source", "Topics from", sources)
        self._count = self.setting_control("topics", "topics", "Number of topics")
        self.header.addLayout(row(self._source, None, "Topics", self._count, self.use_button()))
        self._topics = self.sortable_table("Topics table")
        self._words = self.sortable_table("Topic words")
        self._topics.picked.connect(self._open)
        self._words.picked.connect(self._pick)
        tables = row(self._topics, self._words)
        tables.setStretch(0, 3)
        tables.setStretch(1, 2)
        return column(tables)

    def follow(self) -> None:
        self._count.setEnabled(self.session[BeyondSettings].topic_source == "clusters")

    def request(self) -> Query:
        return beyond.shown_topic(self.session)

    def display(self, result: OpenedTopic) -> None:
        self._topics.show_table(result.topics)
        self._topics.highlight(lambda topic: topic.number == result.number)
        self._topics.scrollTo(self._topics.currentIndex())
        self._words.show_table(result.words)

    def _open(self, topic: TopicRow) -> None:
        self._words.scrollToTop()
        self.session.change(BeyondView, topic=topic.name, topic_text=self.session.selection.text)

    def _pick(self, picked: TopicWord) -> None:
        lines = Search((picked.word,), scope=Scope("topic", (self.result.number,)))
        self.session.select(word=picked.word, lines=lines)
