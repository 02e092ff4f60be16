"""What an n-gram model cannot see: classes, topics, triggers and structural zeros."""

from functools import partial

from ngramstudio.analysis.beyond.classes import (
    CLASS_WORDS,
    ClassRow,
    OpenedClass,
    class_table,
    opened_class,
)
from ngramstudio.analysis.beyond.components import ComponentRow, component_table
from ngramstudio.analysis.beyond.topics import (
    TOPIC_WORDS,
    OpenedTopic,
    TopicRow,
    opened_topic,
    topic_table,
)
from ngramstudio.analysis.beyond.triggers import TriggerRow, trigger_table
from ngramstudio.analysis.beyond.zeros import StructuralZero, zero_table
from ngramstudio.analysis.search import GONE, Searched
from ngramstudio.api import prediction
from ngramstudio.api.prediction import checked_top
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.counts import Counts
from ngramstudio.models import Model
from ngramstudio.models.beyond.estimators import Classes, TopicMixture, TriggerPairs
from ngramstudio.models.beyond.exchange import Clustering
from ngramstudio.models.beyond.topics import Topics
from ngramstudio.models.beyond.triggers import Triggers
from ngramstudio.models.beyond.zeros_estimator import StructuralZeros
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.beyond import BeyondSettings, BeyondView

MOST_ROWS = 10_000  # in the window


def components(
    model: Model | Studied, text: str | None = None, *, progress: Progress = SILENT
) -> Table[ComponentRow]:
    """A mixture's members: their weights, and their own probabilities of a text's last word.

    A project gives its active model and, unless `text` is given, the word selected in it.
    """
    return component_table(prediction.word_focus(Project.of(model, progress), text), progress)


def classes(
    corpus: Studied,
    classes: int | None = None,
    *,
    top: int = CLASS_WORDS,
    progress: Progress = SILENT,
) -> Table[ClassRow]:
    """Words in at most this many classes (by default 150, or a project's), by their neighbours.

    Each row's `words` is a table of the class's `top` commonest words, or of all if that is 0.
    """
    project = Project.of(corpus, progress).with_settings(BeyondSettings, classes=classes)
    return class_table(_found_classes(project), checked_top(top), progress)


def topics(
    corpus: Studied,
    topics: int | None = None,
    *,
    groups: bool = False,
    top: int = TOPIC_WORDS,
    progress: Progress = SILENT,
) -> Table[TopicRow]:
    """At most this many clusters of passages (by default 20, or a project's), or else the groups.

    Each row's `words` is a table of the `top` words that mark it out, or of all if that is 0.
    """
    project = Project.of(corpus, progress)
    if groups or topics is not None:
        source = "groups" if groups else "clusters"
        project = project.with_settings(BeyondSettings, topics=topics, topic_source=source)
    return topic_table(_found_topics(project), project.selection.typed, checked_top(top), progress)


def triggers(
    corpus: Studied,
    window: int | None = None,
    *,
    word: str | None = None,
    selves: bool | None = None,
    acting: bool | None = None,
    top: int = 0,
    progress: Progress = SILENT,
) -> Table[TriggerRow]:
    """Pairs in which one word makes another likelier for `window` tokens (by default 50).

    The two tokens just after it are left to the n-grams, and the window follows them.
    `word` keeps the pairs that hold it, and `acting` those that act after a project's typed text.
    `selves` adds words that trigger themselves. A project supplies whatever is not given.
    """
    project = Project.of(corpus, progress).with_settings(BeyondSettings, trigger_window=window)
    project = project.with_settings(
        BeyondView, trigger_word=word, self_triggers=selves, acting_triggers=acting
    )
    return project.need(shown_triggers(project, checked_top(top)))


def zeros(
    corpus: Studied,
    order: int | None = None,
    *,
    expected: float | None = None,
    word: str | None = None,
    top: int = 0,
    progress: Progress = SILENT,
) -> Table[StructuralZero]:
    """Unseen n-grams (by default pairs) whose parts predict at least `expected` (by default 5).

    `word` keeps those that hold it. A project supplies whatever is not given.
    """
    project = Project.of(corpus, progress).with_settings(BeyondView, zeros_word=word)
    project = project.with_settings(BeyondSettings, zeros_order=order, zeros_expected=expected)
    return project.need(shown_zeros(project, checked_top(top)))


def shown_components(study: Study) -> Query[Table[ComponentRow]]:
    return ask(component_table, prediction.focus(study))


def shown_class(study: Study) -> Query[OpenedClass]:
    found = _found_classes(study)
    listed = study.need(ask(class_table, found, CLASS_WORDS))
    typed = study[BeyondView].class_word
    return ask(opened_class, found, listed, typed, study.selection.word or "")


def shown_topic(study: Study) -> Query[OpenedTopic]:
    view, typed = study[BeyondView], study.selection.typed
    name = view.topic if view.topic_text == typed.text else ""
    return ask(opened_topic, _found_topics(study), typed, name)


def shown_triggers(study: Study, top: int = MOST_ROWS) -> Query[Table[TriggerRow]]:
    view, found = study[BeyondView], _found_triggers(study)
    after = study.selection.typed if view.acting_triggers else None
    return ask(trigger_table, found, view.trigger_word, view.self_triggers, after, top)


def shown_zeros(study: Study, top: int = MOST_ROWS) -> Query[Table[StructuralZero]]:
    settings = study[BeyondSettings]
    finder = zero_finder(settings)
    found = study.need(ask(StructuralZeros.find, finder, study.training, settings.zeros_order))
    return ask(zero_table, found, study[BeyondView].zeros_word, top)


def class_finder(settings: BeyondSettings) -> Classes:
    return Classes(classes=settings.classes)


def topic_finder(settings: BeyondSettings) -> TopicMixture:
    return TopicMixture(topics=settings.topics, source=settings.topic_source)


def trigger_finder(settings: BeyondSettings) -> TriggerPairs:
    return TriggerPairs(window=settings.trigger_window)


def zero_finder(settings: BeyondSettings) -> StructuralZeros:
    return StructuralZeros(expected=settings.zeros_expected)


def _found_classes(study: Study) -> Clustering:
    return study.need(ask(Classes.find, class_finder(study[BeyondSettings]), study.subcorpus))


def _found_topics(study: Study) -> Topics:
    return study.need(ask(TopicMixture.find, topic_finder(study[BeyondSettings]), study.subcorpus))


def _found_triggers(study: Study) -> Triggers:
    return study.need(
        ask(TriggerPairs.find, trigger_finder(study[BeyondSettings]), study.subcorpus)
    )


def topic_text(study: Study, number: int) -> Query[Searched]:
    return ask(_topic_text, _found_topics(study), number)


def trigger_text(study: Study, trigger: str, target: str) -> Query[Searched]:
    return ask(_trigger_text, _found_triggers(study), study.counts(1), trigger, target)


def _topic_text(found: Topics, number: int, progress: Progress) -> Searched:
    if not 0 <= number < len(found):
        raise InputError(GONE)
    return Searched(found.parts[number].index(1, progress), f"topic {number + 1}")


def _trigger_text(
    found: Triggers, counts: Counts, trigger: str, target: str, progress: Progress
) -> Searched:
    return Searched(counts, locate=partial(found.places, trigger, target))
