"""The n-grams of a corpus, and its overview."""

from contextlib import suppress
from dataclasses import replace

from ngramstudio.analysis.exploration.bundles import (
    GroupBundles,
    GroupRanges,
    cut_at_punctuation,
    reaches,
)
from ngramstudio.analysis.exploration.dispersion import Spread
from ngramstudio.analysis.exploration.frequency import FrequencyTable, NgramCount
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
)
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import TextOptions
from ngramstudio.counts import MAX_ORDER, Corpus, Counts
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
    per_million: float | None = None,
    least_groups: int | None = None,
    stop_at_punctuation: bool | None = None,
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

    For lexical bundles, `per_million` is a least rate. With `least_groups`, that and the range
    apply within a group, and must be met in so many. `stop_at_punctuation` counts only the
    occurrences that have no mark between their words.

    Several documents get their range, DP and rates unless `dispersion` is false. `probabilities`
    gives the Studio's columns instead: the share, r* and the active model's P.
    """
    check_not_negative(top=top)
    if per_million is not None and not 0 <= per_million <= 1e6:
        raise InputError(f"A rate per million is from 0 to 1,000,000, not {per_million}.")
    if probabilities and (per_million or least_groups or stop_at_punctuation):
        raise InputError("A model's probabilities do not go with the options of lexical bundles.")
    project = with_options(
        Project.of(corpus, progress),
        NgramSettings,
        stop_list,
        stop_rule,
        markers=markers,
        studio_markers=markers,
        least_range=least_range,
        least_rate=per_million,
        least_groups=least_groups,
        unbroken=stop_at_punctuation,
        fold=fold,
        sorting=sorting(sort, descending, "count"),
    )
    band = _band(project.selection.band, least, most)
    project = project.with_settings(Selection, order=order, pattern=pattern, band=band)
    length = pattern_length(project.selection.pattern, project.loaded.options)
    if length > project.selection.order:
        raise InputError(f"The pattern has {length} tokens. Raise the order: --order {length}.")
    if least_groups and least_groups > (groups := len(project.subcorpus.groups)):
        raise InputError(
            f"Bundles cannot be in {least_groups} groups, as the texts have {groups}. "
            "Make groups from a field, with --group-by."
        )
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


def ngram_table(
    study: Study, probabilities: bool = False, dispersion: bool | None = None, top: int = 0
) -> Query[Table[NgramRow]]:
    """As `ngrams` describes it. Dispersion is measured only if it is shown or filtered by."""
    selection, order = study.selection, study.selection.order
    settings = study[NgramSettings]
    model = None
    if probabilities:
        settings = replace(settings, least_rate=0, least_groups=0, unbroken=False)
        with suppress(NotReady, InputError, Cancelled):  # the counts need not wait for it
            model = study.model
    if len(study.library.groups) < 2:
        settings = replace(settings, least_groups=0)  # which has no control then
    counts = _counts(study, min(order + settings.fold, MAX_ORDER), settings.unbroken)
    rates = not probabilities if dispersion is None else dispersion
    dispersion = dispersion or (rates and len(study.library.documents) > 1)
    dispersion = dispersion or settings.least_groups > 0
    spread = within = None
    if dispersion or settings.least_range > 1:
        measured = _counts(study, order, settings.unbroken)
        spread = study.need(ask(Spread.of, measured, order))
        if settings.least_groups:
            ranges = study.need(ask(GroupRanges.of, spread))
            within = GroupBundles(ranges, settings.least_rate, settings.least_range)
    rates = rates or settings.least_rate > 0
    figures = NgramFigures(rates, probabilities, model, spread if dispersion else None, within)
    listed = ask(_selected, counts, order, selection.pattern, selection.band)
    return ask(_ngram_table, listed, settings, study[StopListSettings], spread, figures, top)


def order_to_hold(pattern: str, options: TextOptions) -> int:
    """The lowest order in which the pattern can match. A faulty one is the table's to refuse."""
    try:
        return min(pattern_length(pattern, options), MAX_ORDER)
    except InputError:
        return 1


def commonest_words(study: Study, how_many: int) -> Query[str]:
    """As a stop list."""
    return ask(_commonest, study.counts(1), how_many)


def _counts(study: Study, order: int, unbroken: bool) -> Counts:
    if not unbroken:
        return study.counts(order)
    return study.need(ask(_unbroken_counts, study.subcorpus, order), slot=("unbroken", order))


def _unbroken_counts(corpus: Corpus, order: int, progress: Progress) -> Counts:
    return cut_at_punctuation(corpus, progress).index(order, progress)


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


def _selected(
    counts: Counts, order: int, pattern: str, band: tuple[int, int] | None, progress: Progress
) -> FrequencyTable:
    if band and band[1] == ANY_COUNT:
        band = band[0], _UNBOUNDED
    slots = read_pattern(pattern, counts.vocabulary, counts.options, progress)
    return FrequencyTable.of(counts, order, slots, band)


def _ngram_table(
    selected: Query[FrequencyTable],
    settings: NgramSettings,
    stop_list: StopListSettings,
    spread: Spread | None,
    figures: NgramFigures,
    top: int,
    progress: Progress,
) -> Table[NgramRow]:
    listed = selected(progress).without(stop_list.words, stop_list.rule)
    progress.check()
    markers = settings.studio_markers if figures.estimates else settings.markers
    if settings.unbroken or not markers:
        listed = listed.without_markers()
    if settings.fold:
        listed = listed.folded()
    if figures.within:
        listed = listed.where(figures.within.passed >= settings.least_groups)
    elif settings.least_rate:
        words = listed.counts.words_and_types[0]
        listed = listed[reaches(listed.occurrences, words, settings.least_rate)]
    if spread and settings.least_range > 1:
        listed = listed.where(spread.range >= settings.least_range)
    sort, descending = settings.sorting or ("count", True)
    table = figures.table(listed, sort, descending, top, progress)
    if settings.unbroken:  # the total would count the marks that stand for its cuts
        table.caption = plural(len(listed), "unbroken n-gram")
    return table


def _commonest(counts: Counts, how_many: int, progress: Progress) -> str:
    top = FrequencyTable.of(counts, 1).without_markers().top(how_many)
    return " ".join(word for (word,) in top.ngrams())
