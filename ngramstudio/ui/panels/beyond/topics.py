"""The corpus's subjects, and which of them the typed text is about."""

from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.search import Scope, Search
from ngramstudio.api import beyond, prediction
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.models.beyond.estimators import TopicMixture
from ngramstudio.models.beyond.topics import Topics, TopicWord
from ngramstudio.project.settings.beyond import BeyondSettings
from ngramstudio.ui.panels.beyond.common import FindingsPanel
from ngramstudio.ui.widgets.bars import Bar
from ngramstudio.ui.widgets.basics import column, row
from ngramstudio.ui.widgets.table import Column, Row, Table, text_column

_WORDS = 200
_NUMBER = 3  # rides along in a topic's row
_TOPICS = (
    text_column("Topic"),
    Column("Corpus", "Its share of the corpus", width=6, format=percent),
    Column("Now", "Its weight after the typed text", width=7, format=percent),
)
_TOPIC_WORDS = (
    text_column("Word", "The words that mark the topic out"),
    Column("Count", "In the topic. Click for the lines", width=5),
    Column(
        "×",
        "How many times commoner it is there than in the corpus",
        width=4,
        format="{:.1f}".format,
    ),
)


class _Weighed(NamedTuple):
    found: Topics
    history: tuple[str, ...]
    rows: list[Row]
    opened: int
    words: list[TopicWord]


class TopicsPanel(FindingsPanel):
    title = "Topics"
    purpose = "Clusters of similar passages. Their weights follow the text that you type."
    finder = beyond.topic_finder

    def build(self) -> QLayout:
        sources = {"clusters": "Similar passages", "groups": "Document groups"}
        self._source = self.form(BeyondSettings).choice("topic_source", "Topics from", sources)
        self._count = self.setting_control("topics", "topics", "Number of topics")
        self.header.addLayout(row(self._source, None, "Topics", self._count, self.use_button()))
        self._topics, self._words = (
            Table("Topics table", _TOPICS),
            Table("Topic words", _TOPIC_WORDS),
        )
        self._topics.picked.connect(self._open)
        self._words.picked.connect(self._pick)
        self._opened: tuple[Topics, tuple[str, ...], int] | None = None
        self.session.opened.connect(self._forget_corpus)
        tables = row(self._topics, self._words)
        tables.setStretch(0, 3)
        tables.setStretch(1, 2)
        return column(tables)

    def follow(self) -> None:
        self._count.setEnabled(self.session[BeyondSettings].topic_source == "clusters")

    def request(self) -> Query:
        session = self.session
        found = beyond.found_topics(session)
        if len(found) < 2:
            raise InputError(found.why_single)
        asked = found, prediction.focus(session).history
        # A topic that was clicked stays open until the text changes; otherwise the likeliest is.
        opened = self._opened[2] if self._opened and self._opened[:2] == asked else None
        return ask(_weigh, *asked, opened)

    def display(self, result: _Weighed) -> None:
        self._topics.show_rows(result.rows)
        self._topics.highlight(lambda topic: topic[_NUMBER] == result.opened)
        self._words.show_rows(result.words)

    def _forget_corpus(self) -> None:
        self._opened = None

    def _open(self, topic: Row) -> None:
        self._opened = self.result.found, self.result.history, topic[_NUMBER]
        self.refresh()

    def _pick(self, picked: TopicWord) -> None:
        lines = Search((picked.word,), scope=Scope("topic", (self.result.opened,)))
        self.session.select(word=picked.word, lines=lines)


def _weigh(
    found: Topics, history: tuple[str, ...], opened: int | None, progress: Progress
) -> _Weighed:
    weights = found.weights_after(history)
    number = int(weights.argmax()) if opened is None else opened
    rows: list[Row] = [
        (topic.name, topic.share, Bar(weight, {TopicMixture.title: weight}), place)
        for place, (topic, weight) in enumerate(zip(found.topics, weights.tolist(), strict=True))
    ]
    return _Weighed(found, history, rows, number, found.words(number, _WORDS))
