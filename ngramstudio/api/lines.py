"""From a search to its lines, in whichever text its scope stands for."""

from functools import partial

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.finding import find
from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.analysis.search import GONE, Search, Searched
from ngramstudio.api import prediction
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.counts import Counts
from ngramstudio.project import Study


def matches(study: Study, search: Search) -> Query[Concordance]:
    return ask(_find, searched(study, search), search)


def searched(study: Study, search: Search) -> Query[Searched]:
    """Each analysis is loaded only when a search points into it."""
    match search.scope.kind, search.scope.key:
        case "corpus", ():
            return ask(_whole, study.counts(1))
        case "unbroken", () if search.words:
            return ask(_unbroken, study.counts(1), search.words)
        case "stretch", () | (0,) if search.words:
            from ngramstudio.api.stretches import stretch_text

            return stretch_text(study, search)
        case "path", (model, *parts, step):
            return _path(study, model, tuple(parts), step, search.as_context)
        case "keyness", (0 | 1 as side,):
            from ngramstudio.api.exploration.keyness import keyness_side

            return keyness_side(study, side)
        case "author", (0 | 1 as side,):
            from ngramstudio.api.authorship import author_text

            return author_text(study, side)
        case "verification", (0 | 1 as side,):
            from ngramstudio.api.verification import side_text

            return side_text(study, side)
        case "topic", (number,):
            from ngramstudio.api.beyond import topic_text

            return topic_text(study, number)
        case "trigger", () if search.words:
            from ngramstudio.api.beyond import trigger_text

            return trigger_text(study, search.words[0], search.words[-1])
        case "document", (number,):
            from ngramstudio.api.stylometry import document_text

            return document_text(study, number)
        case "zeta", (0 | 1 as side,):
            from ngramstudio.api.stylometry import zeta_text

            return zeta_text(study, side)
    raise InputError(GONE)


def _find(text: Query[Searched], search: Search, progress: Progress) -> Concordance:
    return find(text(progress), search, progress)


def _whole(counts: Counts, progress: Progress) -> Searched:
    return Searched(counts)


def _unbroken(counts: Counts, words: tuple[str, ...], progress: Progress) -> Searched:
    from ngramstudio.analysis.exploration.bundles import unbroken_places

    index = counts.with_text()
    locate = partial(unbroken_places, index.stream, index.occurrences(words), len(words))
    return Searched(counts, "stretches without punctuation", locate)


def _path(
    study: Study, model: int, parts: tuple[int, ...], step: int, as_context: bool
) -> Query[Searched]:
    if not 0 <= model < len(prediction.model_names(study)):
        raise InputError(GONE)
    focus = prediction.focus_at(study, model)
    return ask(_step, prediction.focus(study), focus, parts, step, as_context)


def _step(
    leading: Focus,
    focus: Focus,
    parts: tuple[int, ...],
    step: int,
    as_context: bool,
    progress: Progress,
) -> Searched:
    """The text that one step of a back-off path counted."""
    explanation = focus.explain(leading.word)
    for place in parts:
        inner = {part.name.place: part.explanation for part in explanation.parts}
        if place not in inner:
            raise InputError(GONE)
        explanation = inner[place]
    counts = explanation.counts or focus.model.counts
    if not (counts and 0 <= step < len(explanation.steps)):
        raise InputError(GONE)
    locate = explanation.locate and partial(explanation.locate, step, as_context)
    return Searched(counts, locate=locate)
