"""A corpus along one of its fields: frequencies, what rises and falls, and cross-entropy."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.metadata import document_words
from ngramstudio.analysis.search import Search
from ngramstudio.analysis.trends.changes import Change, Changes
from ngramstudio.analysis.trends.cross_entropy import CostlyWord, CrossEntropy
from ngramstudio.analysis.trends.frequency import TrendPoint, trend_table
from ngramstudio.api.exploration.options import StopRule, Words, with_options
from ngramstudio.api.exploration.searches import own_search
from ngramstudio.api.lines import matches
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream
from ngramstudio.counts.index import check_order
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.exploration import StopListSettings
from ngramstudio.project.settings.trends import ChangeSettings, TrendSettings, TrendView
from ngramstudio.reading.metadata import Bins, Fields, binned, fields_of
from ngramstudio.reading.metadata.bins import AUTOMATIC, few_bins, holds_years
from ngramstudio.reading.metadata.catalogue import bins_named
from ngramstudio.reading.metadata.fields import Field

NO_FIELDS = (
    "Trends follow a field, such as a date, and these texts have none. "
    "Add a metadata sheet, or put the documents in groups."
)
_NO_SEARCH = "Type a word or a pattern above. Put a semicolon between several: freedom; liberty"
_SEARCHES = re.compile(r"""(?:\[(?:"[^"]*"|[^\]])*\]|\\;|[^;])+""")  # a slot may hold a semicolon
_PLOTTED_BINS, _MAPPED_BINS = 40, 12  # the most that are chosen automatically
Width = int | float | str


def trend(
    corpus: Studied,
    searches: str | Search | Iterable[str | Search] | None = None,
    by: str | None = None,
    *,
    bin: Width | None = None,
    split: str | None = None,
    progress: Progress = SILENT,
) -> Table[TrendPoint]:
    """The hits per million words of one search or several, for each value of the field `by`.

    `bin` gathers the values: 10 gives decades, and dates also take "month", "year" and the like.
    `split` is a second field, whose values are counted apart. Each row has a 95% interval that
    allows for hits clustering in documents. Options that are not given are a project's.
    """
    project = _along(corpus, by, bin, progress)
    if split:  # a saved one may have lost its field, but one that is asked for must have it
        bins_named(fields_of(project.corpus.stream().tokens), split)
    project = project.with_settings(TrendSettings, split=split if by is None else split or "")
    given = [searches] if isinstance(searches, str | Search) else searches or ()
    wanted = [Search(pattern=each) if isinstance(each, str) else each for each in given]
    if Search() in wanted or not (
        wanted or project[TrendView].searches or project.selection.search
    ):
        raise InputError("There is nothing to search for. Give a word, a phrase or a pattern.")
    return project.need(trend_query(project, wanted))


def changes(
    corpus: Studied,
    by: str | None = None,
    *,
    bin: Width | None = None,
    order: int | None = None,
    falling: bool | None = None,
    least: int | None = None,
    least_range: int | None = None,
    stop_list: Words | None = None,
    stop_rule: StopRule | None = None,
    progress: Progress = SILENT,
) -> Table[Change]:
    """The n-grams that rise most surely along a field of numbers or dates, or those `falling`.

    One is listed if it occurs `least` times, by default 5, in `least_range` documents.
    """
    project = with_options(
        _along(corpus, by, bin, progress),
        ChangeSettings,
        stop_list,
        stop_rule,
        order=order,
        falling=falling,
        least=least,
        least_range=least_range,
    )
    return project.need(change_table(project))


def cross_entropy(
    corpus: Studied,
    by: str | None = None,
    *,
    bin: Width | None = None,
    estimator: str | None = None,
    order: int | None = None,
    progress: Progress = SILENT,
) -> CrossEntropy:
    """How many bits a model of each period or group needs for each token of every other.

    The model is a project's active one, or else modified Kneser-Ney of order 3.
    """
    project = _along(corpus, by, bin, progress)
    return cross_entropies(project.with_work(project.work.with_model_options(estimator, order, {})))


def trend_query(study: Study, searches: Iterable[Search] = ()) -> Query[Table[TrendPoint]]:
    """Of these searches, or else of the study's own."""
    bins, split = trend_bins(study), study[TrendSettings].split
    wanted = tuple(dict.fromkeys(searches)) or own_searches(study)
    return ask(_trend, wanted, tuple(matches(study, search) for search in wanted), bins, split)


def own_searches(study: Study) -> tuple[Search, ...]:
    """Those that were typed for the trend, or else the concordance's, in the whole corpus."""
    if typed := read_searches(study[TrendView].searches):
        return typed
    search = own_search(study, _NO_SEARCH)
    return (Search(search.words, search.pattern),)


def read_searches(text: str) -> tuple[Search, ...]:
    """Patterns that stand apart by semicolons."""
    patterns = dict.fromkeys(filter(None, map(str.strip, _SEARCHES.findall(text))))
    return tuple(Search(pattern=pattern) for pattern in patterns)


def change_table(study: Study) -> Query[Table[Change]]:
    """Filtered as the settings say."""
    settings = study[ChangeSettings]
    check_order(settings.order)
    bins = trend_bins(study)
    found = study.need(ask(Changes.of, study.counts(settings.order), settings.order, bins))
    return ask(_change_table, found, settings, study[StopListSettings])


def cross_entropies(study: Study) -> CrossEntropy:
    """With the active model's estimator and order."""
    bins, spec = trend_bins(study, _MAPPED_BINS), replace(study.work.model, name="")
    if spec.file:
        raise InputError(f"{spec.label} cannot be estimated for each bin. Choose an estimator.")
    return study.need(ask(CrossEntropy.of, study.subcorpus, bins, spec))


def costly_words(study: Study) -> Query[Table[CostlyWord]] | None:
    """Of the pair of bins that was clicked, if there is one."""
    found, pair = cross_entropies(study), study[TrendView].pair
    if not pair or not set(pair) <= set(found.labels):
        return None
    return ask(CrossEntropy.costly_words, found, *pair)


def trend_bins(study: Study, most: int = _PLOTTED_BINS) -> Bins:
    """Those that the settings name, or else at `most` so many. A split does not change them."""
    settings = study[TrendSettings]
    return study.need(ask(_binned, study.stream, settings.by, settings.bin, most), (_binned, most))


def followed_field(fields: Fields, by: str) -> str:
    """`by`, unless it is gone; by default the dates, the years, any numbers, or else the first.

    A Number only tells files apart, as in ca01, so it comes last.
    """
    if by and by in fields:
        return fields[by].name
    if not fields.names:
        raise InputError(NO_FIELDS)

    def rank(field: Field) -> tuple[bool, ...]:
        serial = field.name.startswith("Number")
        return field.kind != "date", not holds_years(field), serial, field.kind == "text"

    return min(fields, key=rank).name


def _along(corpus: Studied, by: str | None, width: Width | None, progress: Progress) -> Project:
    project = Project.of(corpus, progress)
    if by is None:
        return project.with_settings(TrendSettings, bin=None if width is None else str(width))
    fields = fields_of(project.corpus.stream().tokens)
    bins = bins_named(fields, by) if width is None else binned(fields, by, width)
    return project.with_settings(TrendSettings, by=bins.field.name, bin=bins.word)


def _binned(stream: Stream, by: str, width: str, most: int, progress: Progress) -> Bins:
    fields = fields_of(stream.tokens)
    name = followed_field(fields, by)
    if width == AUTOMATIC or (by and by not in fields):
        return few_bins(fields[name], document_words(stream) > 0, most)
    return binned(fields, name, width)


def _split(stream: Stream, name: str, bins: Bins) -> Bins | None:
    fields = fields_of(stream.tokens)
    if not (name in fields or name.rpartition(":")[0] in fields):
        return None
    parts = bins_named(fields, name)
    if parts.field is bins.field:
        raise InputError(f"{bins.field.name} cannot be split by itself. Choose another field.")
    return parts


def _trend(
    searches: tuple[Search, ...],
    found: tuple[Query[Concordance], ...],
    bins: Bins,
    split: str,
    progress: Progress,
) -> Table[TrendPoint]:
    lines = {search: query(progress) for search, query in zip(searches, found, strict=True)}
    return trend_table(lines, bins, _split(lines[searches[0]].stream, split, bins))


def _change_table(
    found: Changes, settings: ChangeSettings, stop_list: StopListSettings, progress: Progress
) -> Table[Change]:
    kept = found.keeping(settings.least, settings.least_range, stop_list.words, stop_list.rule)
    return kept.table(settings.falling)
