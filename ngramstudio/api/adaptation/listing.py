"""The n-grams that a model lists."""

from ngramstudio.analysis.adaptation.listing import ListedNgram, ModelNgrams
from ngramstudio.analysis.exploration.frequency import FrequencyTable
from ngramstudio.analysis.exploration.patterns import read_pattern
from ngramstudio.api.adaptation.sources import Modelled, opened
from ngramstudio.api.exploration.options import (
    StopRule,
    Words,
    check_not_negative,
    checked,
    sorting,
    with_options,
)
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project import Selection, Study
from ngramstudio.project.project import Project
from ngramstudio.project.settings.exploration import NgramSettings, Sorting, StopListSettings


def model_ngrams(
    model: Modelled,
    order: int | None = None,
    *,
    pattern: str | None = None,
    markers: bool | None = None,
    stop_list: Words | None = None,
    stop_rule: StopRule | None = None,
    sort: str | None = None,
    descending: bool | None = None,
    top: int = 0,
    progress: Progress = SILENT,
) -> Table[ListedNgram]:
    """A model's n-grams with their probabilities and weights, filtered as `ngrams` does it.

    The order is 3, or the model's if that is lower. `sort` names a column.
    """
    check_not_negative(top=top)
    project = with_options(
        Project.of(opened(model, progress), progress),
        NgramSettings,
        stop_list,
        stop_rule,
        studio_markers=markers,
        sorting=sorting(sort, descending, "frequency"),
    ).with_settings(Selection, order=order, pattern=pattern)
    if order is not None and order > project.model.order:
        raise InputError(f"{project.model.title} stops at order {project.model.order}.")
    return checked(project.need(listing_query(project, top)), sort)


def listing_query(
    study: Study, top: int = 0, beside_model: bool = True
) -> Query[Table[ListedNgram]]:
    """Of the active model, up to whose order the selection's is lowered."""
    listing, selection = study.need(ask(ModelNgrams.of, study.model)), study.selection
    order = min(selection.order, listing.model.order)
    settings = study[NgramSettings]
    markers = settings.studio_markers if beside_model else settings.markers
    filters = selection.pattern, markers, study[StopListSettings]
    return ask(_table, listing, order, *filters, settings.sorting, top)


def _table(
    listing: ModelNgrams,
    order: int,
    pattern: str,
    markers: bool,
    stop_list: StopListSettings,
    sort: Sorting,
    top: int,
    progress: Progress,
) -> Table[ListedNgram]:
    counts = listing.counts
    slots = read_pattern(pattern, counts.vocabulary, counts.options, progress)
    listed = FrequencyTable.of(counts, order, slots).without(stop_list.words, stop_list.rule)
    if not markers:
        listed = listed.without_markers()
    return listing.table(listed, *sort or ("", True), top)
