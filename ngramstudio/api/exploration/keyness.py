"""The keywords of one part of a corpus, against another part or a reference corpus."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ngramstudio.analysis.exploration.keyness import BOTH_SIDES, Keyness, Keyword, split_groups
from ngramstudio.analysis.search import Searched
from ngramstudio.api.exploration.options import StopRule, Words, checked, sorting, with_options
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import VocabularyLimit
from ngramstudio.counts import DocumentFilter, TrainingData
from ngramstudio.counts.filters import conditions, still_valid
from ngramstudio.project import Library, Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.exploration import KeynessSettings, StopListSettings
from ngramstudio.project.sources import Sources, gather
from ngramstudio.reading.metadata import Condition, fields_of
from ngramstudio.reading.metadata.conditions import is_condition

Groups = tuple[str, ...]  # their names, or conditions such as "Party=Whig"


class Sides(NamedTuple):
    """What keyness compares."""

    target: Groups  # none means all
    reference: Groups | Library  # none means the rest
    groups: Groups  # all that there are
    within: tuple[Condition, ...] = ()  # what the documents of both sides meet

    def filter(self, side: Groups) -> DocumentFilter:
        """The documents of the target, or of the reference."""
        named = tuple(each for each in side if each in self.groups)
        return DocumentFilter(named, where=conditions(each for each in side if each not in named))

    @property
    def names(self) -> tuple[str, str]:
        target = self.filter(self.target).label or "Whole corpus"
        if isinstance(self.reference, Library):
            return target, self.reference.title
        return target, self.filter(self.reference).label or "the rest"


def keywords(
    corpus: Studied,
    target: str | Iterable[str] | None = None,
    *,
    against: str | Iterable[str] | None = None,
    reference: Sources | Library | None = None,
    order: int | None = None,
    least: int | None = None,
    least_range: int | None = None,
    p: float | None = None,
    bonferroni: bool | None = None,
    stop_list: Words | None = None,
    stop_rule: StopRule | None = None,
    sort: str | None = None,
    descending: bool | None = None,
    progress: Progress = SILENT,
) -> Table[Keyword]:
    """What sets the `target` groups apart. Options that are not given are a project's.

    They are compared with the groups of `against`, by default the rest, or else with `reference`:
    other texts, or a count file. A condition such as "Party=Whig" may stand for a group. Without a
    target, that is the chosen groups, or else the filter; failing those, the whole corpus if there
    is a reference, and otherwise the first group.

    An n-gram is listed if it occurs `least` times on either side, in `least_range` documents, and
    differs at the level `p`. `sort` names a column, such as "log_ratio".
    """
    if against is not None and reference is not None:
        raise InputError("Compare with groups or with a reference corpus, not with both.")
    project = with_options(
        Project.of(corpus, progress),
        KeynessSettings,
        stop_list,
        stop_rule,
        order=order,
        least=least,
        least_range=least_range,
        p=p,
        bonferroni=bonferroni,
        sorting=sorting(sort, descending, "log_likelihood"),
    )
    project = project.with_settings(KeynessSettings, target=_groups(project, target))
    if reference is not None:
        texts = reference if isinstance(reference, Library) else gather(reference, None, progress)
        project = project.with_settings(KeynessSettings, reference=texts, use_reference=True)
    elif (others := _groups(project, against)) is not None:
        project = project.with_settings(KeynessSettings, against=others, use_reference=False)
        if set(others) & set(keyness_sides(project).target):
            raise InputError(BOTH_SIDES)
    return checked(project.need(keyword_table(project)), sort)


def keyword_table(study: Study, strongest: int = 0) -> Query[Table[Keyword]]:
    """Filtered as the settings say. For a plot, only so many of the `strongest`, of both sides."""
    stop_list = study[StopListSettings]
    return ask(_keyword_table, _comparison(study), study[KeynessSettings], stop_list, strongest)


def keyness_sides(study: Study) -> Sides:
    """As the settings name them, or else the likeliest to be meant.

    The work's filter narrows both sides, unless it is the target itself.
    """
    settings, groups = study[KeynessSettings], tuple(study.library.groups)
    reference = settings.reference if settings.use_reference else None
    target, filtered = settings.target, tuple(map(str, study.work.where))
    if target is None or target != _present(study, target) or not (target or reference):
        whole = reference or len(groups) < 2
        target = study.work.groups or filtered or (() if whole else (groups[0],))
    against = tuple(each for each in _present(study, settings.against) if each not in target)
    within = () if target == filtered else study.work.where
    return Sides(target, reference or against, groups, within)


def keyness_side(study: Study, side: int) -> Query[Searched]:
    """The text of the target (0) or of the reference (1), to search in."""
    return ask(_side, _comparison(study), side, keyness_sides(study).names[side])


def _groups(project: Project, names: str | Iterable[str] | None) -> Groups | None:
    if names is None:
        return None
    given, groups = (names,) if isinstance(names, str) else tuple(names), project.library.groups
    named = [name for name in given if name in groups or not is_condition(name)]
    where = conditions(name for name in given if name not in named)
    DocumentFilter(tuple(named), where=where).mask(fields_of(project.library))
    return given


def _present(study: Study, side: Groups) -> Groups:
    """Without the groups, fields and values that are gone."""

    def can_be_tested(name: str) -> bool:
        return is_condition(name) and bool(still_valid(conditions(name), fields_of(study.library)))

    return tuple(name for name in side if name in study.library.groups or can_be_tested(name))


def _keyword_table(
    listed: Keyness,
    settings: KeynessSettings,
    stop_list: StopListSettings,
    strongest: int,
    progress: Progress,
) -> Table[Keyword]:
    listed = listed.significant(settings.p, settings.bonferroni)
    listed = listed.widespread(settings.least_range).without(stop_list.words, stop_list.rule)
    progress.check()
    if strongest:
        whole = listed.table()
        return Table(Keyword, listed.strongest(strongest).rows(), whole.caption, **whole.facts)
    if settings.sorting and settings.sorting[0] in Keyword._fields:
        listed = listed.sorted_by(*settings.sorting)
    return listed.table()


def _comparison(study: Study) -> Keyness:
    loaded, sides, settings = study.loaded, keyness_sides(study), study[KeynessSettings]
    only_group = len(sides.groups) < 2 and not sides.filter(sides.target).where
    if not isinstance(sides.reference, Library) and only_group:
        raise InputError(
            "Keyness compares two texts. Choose other files as the reference,"
            " or put the documents in groups, or choose a target by a field."
        )
    texts = study.need(ask(_texts, loaded, sides))
    return study.need(ask(_compared, texts, settings.order, settings.least))


def _side(table: Keyness, side: int, name: str, progress: Progress) -> Searched:
    return Searched(table.sides[side], name)


def _texts(
    target: TrainingData, sides: Sides, progress: Progress
) -> tuple[TrainingData, TrainingData]:
    """Without a vocabulary limit, under which a rare word would seem absent."""
    progress.report("Choosing the texts to compare")
    chosen = replace(sides.filter(sides.target), within=DocumentFilter(where=sides.within) or None)
    if not isinstance(sides.reference, Library):
        target.with_text().stream().require_memory("Comparing parts of the corpus")
        return split_groups(target.with_text(), chosen, sides.filter(sides.reference), progress)
    if target.has_text:
        whole = target.with_text().unlimited(progress)
        target = whole.where(chosen, progress)
    reference = replace(sides.reference, options=target.options, limit=VocabularyLimit())
    return target, reference.load(progress)


def _compared(
    texts: tuple[TrainingData, TrainingData], order: int, least: int, progress: Progress
) -> Keyness:
    target, reference = (text.index(order, progress) for text in texts)
    return Keyness.of(target, reference, order, least, progress)
