"""A corpus's subjects, their words, and which of them a typed text is about."""

from typing import Annotated, NamedTuple

from ngramstudio.analysis.prediction.focus import TypedText
from ngramstudio.base.bars import Bar
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent
from ngramstudio.base.progress import Progress
from ngramstudio.base.table import Table
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.beyond.topics import DRIFT, PASSAGE, Topics

TOPIC_WORDS = 8  # listed for each topic
WORDS_OPENED = 200
_RATIO = "How many times commoner it is there than in the corpus"


class TopicWord(NamedTuple):
    word: Annotated[str, Column("Word", "The words that mark the topic out", stretch=True)]
    tokens: Annotated[int, Column("Count", "In the topic. Click for the lines")]
    ratio: Annotated[float, Column("Times commoner", _RATIO, "{:.1f}".format)]


def _spelt(words: Table[TopicWord]) -> str:
    return " ".join(row.word for row in words)


class TopicRow(NamedTuple):
    name: Annotated[str, Column("Topic", stretch=True)]
    share: Annotated[float, Column("Share of the corpus", "Its share of the corpus", percent)]
    weight: Annotated[float, Column("Weight now", "Its weight after the typed text", percent, 6)]
    passages: Annotated[int, Column("Passages", detail=True)]
    words: Annotated[Table[TopicWord], Column("Words", "", _spelt, align="left", detail=True)]
    number: int  # from 0


class OpenedTopic(NamedTuple):
    topics: Table[TopicRow]
    number: int
    words: Table[TopicWord]


def topic_table(found: Topics, typed: TypedText, top: int, progress: Progress) -> Table[TopicRow]:
    """The largest topics first, each with its `top` most telling words, or all if that is 0."""
    text = Text.after(typed.read(found.stream)[0], found.stream)
    weights = found.weights(text, DRIFT)[-1].tolist()
    rows = []
    for number, (name, share, passages, _, part) in enumerate(found.topics):
        weight = Bar(weights[number], {part: weights[number]})
        rows.append(TopicRow(name, share, weight, passages, _words(found, number, top), number))
    return Table(TopicRow, rows, "" if len(found) > 1 else _why_single(found))


def opened_topic(found: Topics, typed: TypedText, name: str, progress: Progress) -> OpenedTopic:
    """The words of the topic of this name or, if there is none, of the likeliest."""
    topics = topic_table(found, typed, TOPIC_WORDS, progress)
    if len(topics) < 2:
        raise InputError(topics.caption)
    number = max(topics, key=lambda topic: (topic.name == name, topic.weight)).number
    return OpenedTopic(topics, number, _words(found, number, WORDS_OPENED))


def _words(found: Topics, number: int, top: int) -> Table[TopicWord]:
    ids = found.topics[number].words[: top or None]
    tokens, ratios = found.parts[number].stream().frequencies[ids], found.ratios(number, ids)
    words = found.stream.vocabulary.decode(ids)
    return Table(TopicWord, map(TopicWord, words, tokens.tolist(), ratios.tolist()))


def _why_single(found: Topics) -> str:
    if found.labels:
        return "The documents are all in one group, so there is one topic."
    return f"There is one topic. More need at least four unlike passages of {PASSAGE} words."
