"""What a search finds: its lines, its collocates and its dispersion."""

from dataclasses import replace

from ngramstudio.analysis.concordance import Concordance, Place
from ngramstudio.analysis.exploration.collocates import Collocate, Collocates, Window
from ngramstudio.analysis.exploration.dispersion import Dispersion, DocumentHits
from ngramstudio.analysis.exploration.excerpt import NOTHING_CHOSEN, Excerpt
from ngramstudio.analysis.exploration.finding import longest_ending
from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.analysis.search import Near, Search
from ngramstudio.api import prediction
from ngramstudio.api.exploration.options import Words, checked, sorting, with_options
from ngramstudio.api.lines import matches
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.counts import Counts
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.exploration import (
    CollocateSettings,
    DispersionSettings,
    ExplorationView,
    Sorting,
    StopListSettings,
)

_NO_SEARCH = "There is nothing to search for. Give a word, a phrase or a pattern."


def concordance(
    corpus: Studied, phrase: str | Search | None = None, *, progress: Progress = SILENT
) -> Concordance:
    """The places where a phrase, a pattern or a `Search` is found, in the order of the text.

    Without one, a project's own search is used.
    """
    project = Project.of(corpus, progress)
    return project.need(matches(project, given_search(phrase) or own_search(project)))


def collocates(
    corpus: Studied,
    phrase: str | Search | None = None,
    *,
    left: int | None = None,
    right: int | None = None,
    tag: str | None = None,
    least: int | None = None,
    least_range: int | None = None,
    stop_list: Words | None = None,
    sort: str | None = None,
    descending: bool | None = None,
    progress: Progress = SILENT,
) -> Table[Collocate]:
    """The words near a search, strongest first. Options that are not given are a project's.

    The window is `left` and `right` words wide, by default 5. A word is listed if it stands there
    `least` times, in `least_range` documents. `sort` names a column, such as "log_dice".
    `tag` keeps to a part of speech, such as "ADJ" or "NOUN|PROPN", or to a slot in CQL.
    """
    project = with_options(
        Project.of(corpus, progress),
        CollocateSettings,
        stop_list,
        left=left,
        right=right,
        tag=tag,
        least=least,
        least_range=least_range,
        sorting=sorting(sort, descending, "log_likelihood"),
    )
    return checked(project.need(collocate_table(project, given_search(phrase))), sort)


def dispersion(
    corpus: Studied,
    phrase: str | Search | None = None,
    *,
    sort: str | None = None,
    descending: bool | None = None,
    progress: Progress = SILENT,
) -> Table[DocumentHits]:
    """A search's hits in each document. The table's `facts` hold `range`, `dp` and `dp_norm`.

    Documents with hits come first, unless `sort` names a column; "places" keeps the corpus's order.
    """
    project = Project.of(corpus, progress)
    project = project.with_settings(DispersionSettings, sorting=sorting(sort, descending, "places"))
    return checked(project.need(dispersion_table(project, given_search(phrase))), sort)


def own_search(study: Study, otherwise: str = _NO_SEARCH) -> Search:
    """What was typed or clicked last. `otherwise` tells the user how to start a search."""
    if search := study.selection.search:
        return search
    study.counts(1)  # the want of a corpus comes first
    raise InputError(otherwise)


def near(study: Study, word: str) -> Near:
    """This word, within the collocates' window."""
    settings = study[CollocateSettings]
    return Near(word, settings.left, settings.right, tag=settings.tag)


def collocate_search(study: Study) -> Search:
    """The study's own search, without any narrowing."""
    return own_search(study, "Search for a word to see the company it keeps.").widened()


def predicted_lines(study: Study) -> Query[Concordance]:
    """The lines that were clicked or, failing that, those of the n-gram that is being explained."""
    selection = study.selection
    if selection.lines:
        return matches(study, selection.lines)
    focus = prediction.focus(study)
    from_table = selection.history is not None and len(focus.history) < selection.order
    return ask(_predicted, focus.model.counts or study.counts(1), focus, from_table)


def collocate_table(study: Study, search: Search | None = None) -> Query[Table[Collocate]]:
    """In the settings' window, filtered and sorted as they say."""
    search = search or collocate_search(study)
    stop_words = study[StopListSettings].words
    return ask(_collocate_table, matches(study, search), study[CollocateSettings], stop_words)


def dispersion_table(
    study: Study, search: Search | None = None, order: Sorting = None
) -> Query[Table[DocumentHits]]:
    """In this order, or else in that of the settings."""
    found = matches(study, search or in_every_document(study))
    return ask(_dispersion_table, found, order or study[DispersionSettings].sorting)


def in_every_document(study: Study) -> Search:
    """The study's own search, without any narrowing to one document."""
    return replace(own_search(study, "Search for a word to see where it occurs."), document=None)


def nearest_hit(study: Study, document: str, share: float) -> Query[Place | None]:
    """The hit, if any, that is closest to this share of the way through a document."""
    return ask(_nearest, matches(study, in_every_document(study)), document, share)


def excerpt(study: Study) -> Query[Excerpt]:
    """The pages around the line that was clicked."""
    found = matches(study, study.selection.search or Search())
    if not (place := study[ExplorationView].passage):
        raise InputError(NOTHING_CHOSEN)
    return ask(_excerpt, found, place)


def given_search(phrase: str | Search | None) -> Search | None:
    """What a function of the API was asked to look for, if anything."""
    search = Search(pattern=phrase) if isinstance(phrase, str) else phrase
    if search is not None and not isinstance(search, Search):
        raise InputError(f"Give a string or a Search to look for, not {repr(phrase)[:40]}.")
    if search == Search():
        raise InputError(_NO_SEARCH)
    return search


def _predicted(counts: Counts, focus: Focus, from_table: bool, progress: Progress) -> Concordance:
    whole = focus.chosen and (from_table or len(focus.history) < counts.order)
    context = focus.history if whole else focus.forecast.context
    return longest_ending(counts, (*context, focus.word))


def _collocate_table(
    found: Query[Concordance], settings: CollocateSettings, stop_words: str, progress: Progress
) -> Table[Collocate]:
    window = Window(settings.left, settings.right)
    listed = Collocates.of(found(progress), window, settings.least, progress, settings.tag)
    listed = listed[listed.range >= settings.least_range].without(stop_words)
    if settings.sorting and settings.sorting[0] in Collocate._fields:
        listed = listed.sorted_by(*settings.sorting)
    return listed.table()


def _dispersion_table(
    found: Query[Concordance], order: Sorting, progress: Progress
) -> Table[DocumentHits]:
    return Dispersion.of(found(progress)).table(*order or ())


def _nearest(
    found: Query[Concordance], name: str, share: float, progress: Progress
) -> Place | None:
    return Dispersion.of(found(progress)).nearest(name, share)


def _excerpt(found: Query[Concordance], place: Place, progress: Progress) -> Excerpt:
    return Excerpt.of(found(progress), place)
