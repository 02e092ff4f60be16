"""The n-grams of a corpus, and its overview."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ngramstudio.analysis.exploration.dispersion import Spread
from ngramstudio.analysis.exploration.frequency import FrequencyTable, NgramCount, StopList
from ngramstudio.analysis.exploration.ngrams import NgramFigures, NgramRow
from ngramstudio.analysis.exploration.overview import Overview, Statistic
from ngramstudio.analysis.exploration.patterns import pattern_length, read_pattern
from ngramstudio.api.exploration.options import (
    StopRule,
    Words,
    check_not_negative,
    checked,
    sorting,
    with_options,
    with_stop_list,
)
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.counts import MAX_ORDER, Counts
from ngramstudio.counts.index import check_order
from ngramstudio.project import Selection, Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.selection import ANY_COUNT
from ngramstudio.project.settings.exploration import (
    NgramSettings,
    OverviewSettings,
    StopListSettings,
)

_UNBOUNDED = 2**62  # counts of the web are larger than ANY_COUNT


def count(corpus: Studied, order: int | None = None, top: int = 20) -> Table[NgramCount]:
    """The commonest n-grams as `(ngram, occurrences)` pairs; all of them if `top` is 0.

    The order is 3, or a project's own. Nothing is filtered out: for that, see `ngrams`.
    """
    check_not_negative(top=top)
    project = Project.of(corpus).with_settings(Selection, order=order)
    listed = FrequencyTable.of(project.counts(), project.selection.order)
    return Table(NgramCount, listed.top(top or len(listed)).rows())


def ngrams(
    corpus: Studied,
    order: int | None = None,
    *,
    pattern: str | None = None,
    least: int | None = None,
    most: int | None = None,
    least_range: int | None = None,
    markers: bool | None = None,
    fold: bool | None = None,
    stop_list: Words | None = None,
    stop_rule: StopRule | None = None,
    dispersion: bool | None = None,
    probabilities: bool = False,
    sort: str | None = None,
    descending: bool | None = None,
    top: int = 0,
    progress: Progress = SILENT,
) -> Table[NgramRow]:
    """The N-grams panel's table. Options that are not given are a project's, or the window's.

    It lists the n-grams that hold `pattern`, occur from `least` to `most` times, and are found in
    `least_range` documents. `markers` lets in those with <s> or </s>, and `fold` leaves out those
    found only inside a longer one. `sort` names a column, such as "dp" or "per_million.GROUP".

    Several documents get their range, DP and rates unless `dispersion` is false. `probabilities`
    gives the Studio's columns instead: the share, r* and the active model's P.
    """
    check_not_negative(top=top)
    project = with_stop_list(Project.of(corpus, progress), stop_list, stop_rule)
    band = _band(project.selection.band, least, most)
    project = project.with_settings(Selection, order=order, pattern=pattern, band=band)
    project = with_options(
        project,
        NgramSettings,
        markers=markers,
        studio_markers=markers,
        least_range=least_range,
        fold=fold,
        sorting=sorting(sort, descending, "count"),
    )
    length = pattern_length(project.selection.pattern, project.loaded.options)
    if length > project.selection.order:
        raise InputError(f"The pattern has {length} tokens. Raise the order: --order {length}.")
    if probabilities:
        project.model_at(project.work.active)  # the window does without one that fails
    return checked(project.need(ngram_table(project, probabilities, dispersion, top)), sort)


def overview(
    corpus: Studied, order: int | None = None, *, progress: Progress = SILENT
) -> Table[Statistic]:
    """The size and variety of the words, or of the n-grams of this order.

    The table's `facts` hold each figure by its key, and the points of `zipf` and `growth`.
    """
    project = Project.of(corpus, progress).with_settings(OverviewSettings, order=order)
    return project.need(overview_of(project)).table()


def overview_of(study: Study) -> Query[Overview]:
    """Of the chosen groups."""
    order = study[OverviewSettings].order
    check_order(order)
    return ask(Overview.of, study.counts(order), order)


class _Filters(NamedTuple):
    order: int
    pattern: str
    band: tuple[int, int] | None
    markers: bool
    stop_list: StopList
    fold: bool
    least_range: int
    spread: Spread | None  # if the range has to be known


def ngram_table(
    study: Study, probabilities: bool = False, dispersion: bool | None = None, top: int = 0
) -> Query[Table[NgramRow]]:
    """As `ngrams` describes it. Dispersion is measured only if it is shown or filtered by."""
    settings, selection = study[NgramSettings], study.selection
    figures = NgramFigures(not probabilities if dispersion is None else dispersion, probabilities)
    if probabilities:
        with suppress(NotReady, InputError, Cancelled):  # the counts need not wait for it
            figures = replace(figures, model=study.model)
    counts = study.counts(min(selection.order + settings.fold, MAX_ORDER))
    if dispersion is None:
        dispersion = not probabilities and len(study.library.documents) > 1
    spread = None
    if dispersion or settings.least_range > 1:
        spread = study.need(ask(Spread.of, study.counts(), selection.order))
    if dispersion:
        figures = replace(figures, spread=spread)
    filters = _Filters(
        selection.order,
        selection.pattern,
        selection.band,
        settings.studio_markers if probabilities else settings.markers,
        study[StopListSettings].stop_list,
        settings.fold,
        settings.least_range,
        spread,
    )
    sort, descending = settings.sorting or ("count", True)
    return ask(_ngram_table, counts, filters, figures, sort, descending, top)


def commonest_words(study: Study, how_many: int) -> Query[str]:
    """As a stop list."""
    return ask(_commonest, study.counts(1), how_many)


def _band(
    own: tuple[int, int] | None, least: int | None, most: int | None
) -> tuple[int, int] | None:
    if least is None and most is None:
        return own
    low, high = own or (1, ANY_COUNT)
    band = low if least is None else least, high if most is None else most
    if not 0 <= min(band) <= max(band) <= ANY_COUNT:
        raise InputError(f"The least and greatest count must be from 0 to {ANY_COUNT:,}.")
    return band


def _ngram_table(
    counts: Counts,
    filters: _Filters,
    figures: NgramFigures,
    sort: str,
    descending: bool,
    top: int,
    progress: Progress,
) -> Table[NgramRow]:
    band = filters.band
    if band and band[1] == ANY_COUNT:
        band = band[0], _UNBOUNDED
    pattern = read_pattern(filters.pattern, counts.vocabulary, counts.options, progress)
    listed = FrequencyTable.of(counts, filters.order, pattern, band).without(filters.stop_list)
    progress.check()
    if not filters.markers:
        listed = listed.without_markers()
    if filters.fold:
        listed = listed.folded()
    if filters.spread and filters.least_range > 1:
        listed = listed.where(filters.spread.range >= filters.least_range)
    return figures.table(listed, sort, descending, top, progress)


def _commonest(counts: Counts, how_many: int, progress: Progress) -> str:
    top = FrequencyTable.of(counts, 1).without_markers().top(how_many)
    return " ".join(word for (word,) in top.ngrams())
