"""Frequency lists, concordances, collocates and keywords."""

from dataclasses import replace
from typing import NamedTuple

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.frequency import FrequencyTable, NgramCount, StopList
from ngramstudio.analysis.exploration.keyness import Keyness, split_groups
from ngramstudio.analysis.search import Searched, group_name
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus import VocabularyLimit
from ngramstudio.counts import Corpus, DocumentFilter, TrainingData
from ngramstudio.project import Library, Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.exploration import KeynessSettings, StopListSettings

Groups = tuple[str, ...]


class Sides(NamedTuple):
    """What keyness compares."""

    target: Groups  # none means all
    reference: Groups | Library  # none means the rest

    @property
    def names(self) -> tuple[str, str]:
        target = " + ".join(map(group_name, self.target)) or "Whole corpus"
        if isinstance(self.reference, Library):
            return target, self.reference.title
        return target, " + ".join(map(group_name, self.reference)) or "the rest"


def count(corpus: Studied, order: int | None = None, top: int = 20) -> list[NgramCount]:
    """The most frequent n-grams of one order, by default 3; all of them if `top` is 0."""
    project = Project.of(corpus)
    order = project.selection.order if order is None else order
    table = FrequencyTable.of(project.training.index(order), order)
    return table.top(top or len(table)).rows()


def concordance(corpus: Studied, phrase: str) -> Concordance:
    """The places where a phrase or pattern occurs."""
    return Concordance.search(Project.of(corpus).counts(1), phrase)


def stop_list(study: Study) -> StopList:
    settings = study[StopListSettings]
    return StopList(tuple(settings.words.split()), settings.rule)


def keyness_sides(study: Study) -> Sides:
    """As the settings name them, or else the likeliest to be meant."""
    settings, groups = study[KeynessSettings], study.library.groups
    reference = settings.reference if settings.use_reference else None
    target = settings.target
    if target is None or not set(target) <= set(groups) or not (target or reference):
        whole = reference or len(groups) < 2
        target = study.work.groups or (() if whole else (groups[0],))
    against = tuple(g for g in settings.against if g in groups and g not in target)
    return Sides(target, reference or against)


def compared(study: Study) -> Keyness:
    loaded, sides, settings = study.loaded, keyness_sides(study), study[KeynessSettings]
    if not isinstance(sides.reference, Library) and len(study.library.groups) < 2:
        raise InputError(
            "Keyness compares two texts. Choose other files as the reference,"
            " or put the documents in groups."
        )
    texts = study.need(ask(_texts, loaded, sides))
    return study.need(ask(_compared, texts, settings.order, settings.least))


def keyness_side(study: Study, side: int) -> Query[Searched]:
    return ask(_side, compared(study), side, keyness_sides(study).names[side])


def _side(table: Keyness, side: int, name: str, progress: Progress) -> Searched:
    return Searched(table.sides[side], name)


def _texts(
    target: TrainingData, sides: Sides, progress: Progress
) -> tuple[TrainingData, TrainingData]:
    """Without a vocabulary limit, under which a rare word would seem absent."""
    progress.report("Choosing the texts to compare")
    if not isinstance(sides.reference, Library):
        return split_groups(target.with_text().unlimited(progress), sides.target, sides.reference)
    if target.has_text:
        corpus: Corpus = target.with_text().unlimited(progress)
        target = corpus.where(DocumentFilter(sides.target), progress)
    reference = replace(sides.reference, options=target.options, limit=VocabularyLimit())
    return target, reference.load(progress)


def _compared(
    texts: tuple[TrainingData, TrainingData], order: int, least: int, progress: Progress
) -> Keyness:
    target, reference = (text.index(order, progress) for text in texts)
    return Keyness.of(target, reference, order, least, progress)
