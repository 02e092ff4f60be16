"""A search's collocates, grouped by their relation to it in the trees."""

from itertools import groupby, islice

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.frequency import stop_flags
from ngramstudio.analysis.exploration.relations import EVERY_RELATION, Relative, relation_table
from ngramstudio.analysis.search import Search
from ngramstudio.api.exploration.options import Words, checked, sorting, with_options
from ngramstudio.api.exploration.searches import collocate_search, given_search
from ngramstudio.api.lines import matches
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.exploration import CollocateSettings, StopListSettings

TOP = 10  # of each relation, when all are listed


def relations(
    corpus: Studied,
    phrase: str | Search | None = None,
    *,
    relation: str | None = None,
    tag: str | None = None,
    top: int | None = None,
    least: int | None = None,
    least_range: int | None = None,
    stop_list: Words | None = None,
    sort: str | None = None,
    descending: bool | None = None,
    progress: Progress = SILENT,
) -> Table[Relative]:
    """The words that depend on a search, and those that it depends on, relation by relation.

    `relation` keeps one, such as "obj" for its objects or "obj of" for the verbs that take it.
    `top` words of each are listed, and 0 lists all. The other options are those of `collocates`.
    """
    project = with_options(
        Project.of(corpus, progress),
        CollocateSettings,
        stop_list,
        relation=relation,
        tag=tag,
        least=least,
        least_range=least_range,
        sorting=sorting(sort, descending, "together"),
    )
    return checked(project.need(relative_table(project, given_search(phrase), top)), sort)


def relative_table(
    study: Study, search: Search | None = None, top: int | None = None
) -> Query[Table[Relative]]:
    """As the collocates' settings say. By default one relation is listed in full."""
    settings, stop_words = study[CollocateSettings], study[StopListSettings].words
    if top is None:
        top = TOP if settings.relation in ("", EVERY_RELATION) else 0
    found = matches(study, search or collocate_search(study))
    return ask(_relative_table, found, settings, stop_words, top)


def _relative_table(
    found: Query[Concordance],
    settings: CollocateSettings,
    stop_words: str,
    top: int,
    progress: Progress,
) -> Table[Relative]:
    lines = found(progress)
    listed = np.logical_not(stop_flags(stop_words, lines.stream.vocabulary, lines.stream.options))
    table = relation_table(
        lines, settings.relation or EVERY_RELATION, settings.tag, listed, progress
    )
    turns = {name: place for place, name in enumerate(table.facts["relations"])}
    rows = [
        row
        for row in table.sorted_by(*settings.sorting or ("", False))
        if row.together >= settings.least and row.range >= settings.least_range
    ]
    rows.sort(key=lambda row: turns[row.relation])
    groups = groupby(rows, lambda row: row.relation)
    rows = [row for _, group in groups for row in islice(group, top or None)]
    return Table(Relative, rows, table.caption, **table.facts)
