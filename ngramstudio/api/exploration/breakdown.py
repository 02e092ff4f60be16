"""A search, broken down by what its slots matched."""

from dataclasses import replace

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.breakdown import WHOLE, Filler, breakdown_table, slot_names
from ngramstudio.analysis.search import Search
from ngramstudio.api.exploration.options import checked, sorting, with_options
from ngramstudio.api.exploration.searches import given_search, own_search
from ngramstudio.api.lines import matches
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus.layers import WORD
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.exploration import BreakdownSettings

_HOW_TO_START = 'Search for a pattern, such as un*, as * as or [lemma="be"], to see what fills it.'


def breakdown(
    corpus: Studied,
    phrase: str | Search | None = None,
    *,
    slot: int | None = None,
    by: str | None = None,
    sort: str | None = None,
    descending: bool | None = None,
    progress: Progress = SILENT,
) -> Table[Filler]:
    """How often each distinct match occurs. Options that are not given are a project's.

    `slot` is one piece of the pattern, from 1; by default, 0, it is the whole match. `by` is the
    layer that is listed, by default the words. `sort` is "hits", "range" or "words".
    """
    project = with_options(
        Project.of(corpus, progress),
        BreakdownSettings,
        slot=slot,
        layer=by,
        sorting=sorting(
            sort, False if descending is None and sort == "words" else descending, "hits"
        ),
    )
    exact = slot is not None or by is not None
    return checked(project.need(filler_table(project, given_search(phrase), exact)), sort)


def filler_table(
    study: Study, search: Search | None = None, exact: bool = False
) -> Query[Table[Filler]]:
    """Unless `exact`, a slot or layer of the settings that this search lacks is passed over."""
    search = search or own_search(study, _HOW_TO_START).widened()
    return ask(_filler_table, matches(study, search), study[BreakdownSettings], exact)


def _filler_table(
    found: Query[Concordance], settings: BreakdownSettings, exact: bool, progress: Progress
) -> Table[Filler]:
    lines = found(progress)
    if not exact and settings.slot > len(slot_names(lines)):
        settings = replace(settings, slot=WHOLE)
    if not exact and settings.layer not in lines.stream.tokens.layers:
        settings = replace(settings, layer=WORD)
    sort, descending = settings.sorting or ("hits", True)
    return breakdown_table(lines, settings.slot, settings.layer, sort, descending, progress)
