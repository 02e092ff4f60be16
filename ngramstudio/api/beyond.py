"""What an n-gram model cannot see: classes, topics, triggers and structural zeros."""

from functools import partial

from ngramstudio.analysis.search import Searched
from ngramstudio.api.lines import GONE
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.counts import Counts
from ngramstudio.models.beyond.estimators import Classes, TopicMixture, TriggerPairs
from ngramstudio.models.beyond.exchange import Clustering
from ngramstudio.models.beyond.topics import Topics
from ngramstudio.models.beyond.triggers import Triggers
from ngramstudio.models.beyond.zeros import Zeros
from ngramstudio.models.beyond.zeros_estimator import StructuralZeros
from ngramstudio.project import Study
from ngramstudio.project.settings.beyond import BeyondSettings


def class_finder(settings: BeyondSettings) -> Classes:
    return Classes(classes=settings.classes)


def topic_finder(settings: BeyondSettings) -> TopicMixture:
    return TopicMixture(topics=settings.topics, source=settings.topic_source)


def trigger_finder(settings: BeyondSettings) -> TriggerPairs:
    return TriggerPairs(window=settings.trigger_window)


def zero_finder(settings: BeyondSettings) -> StructuralZeros:
    return StructuralZeros(expected=settings.zeros_expected)


def found_classes(study: Study) -> Clustering:
    return study.need(ask(Classes.find, class_finder(study[BeyondSettings]), study.subcorpus))


def found_topics(study: Study) -> Topics:
    return study.need(ask(TopicMixture.find, topic_finder(study[BeyondSettings]), study.subcorpus))


def found_triggers(study: Study) -> Triggers:
    return study.need(
        ask(TriggerPairs.find, trigger_finder(study[BeyondSettings]), study.subcorpus)
    )


def found_zeros(study: Study) -> Zeros:
    settings = study[BeyondSettings]
    finder = zero_finder(settings)
    return study.need(ask(StructuralZeros.find, finder, study.training, settings.zeros_order))


def topic_text(study: Study, number: int) -> Query[Searched]:
    return ask(_topic_text, found_topics(study), number)


def trigger_text(study: Study, trigger: str, target: str) -> Query[Searched]:
    return ask(_trigger_text, found_triggers(study), study.counts(1), trigger, target)


def _topic_text(found: Topics, number: int, progress: Progress) -> Searched:
    if not 0 <= number < len(found):
        raise InputError(GONE)
    return Searched(found.parts[number].index(1, progress), f"topic {number + 1}")


def _trigger_text(
    found: Triggers, counts: Counts, trigger: str, target: str, progress: Progress
) -> Searched:
    return Searched(counts, locate=partial(found.places, trigger, target))
