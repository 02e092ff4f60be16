"""The results that these panels share, and the settings that point into them."""

from collections.abc import Hashable
from typing import Any

from ngramstudio.analysis.evaluation import Candidate, Comparison, Given, Recipe
from ngramstudio.analysis.evaluation.candidates import label, read_orders
from ngramstudio.analysis.evaluation.classification import Classification, check_groups, classifying
from ngramstudio.analysis.evaluation.comparison import comparing
from ngramstudio.analysis.evaluation.outcome import Outcome
from ngramstudio.analysis.evaluation.surprisal import Surprisal
from ngramstudio.analysis.evaluation.views.classification import name
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import Stream, TextOptions
from ngramstudio.reading import read
from ngramstudio.ui.panels.evaluation.plan import CLASSIFYING, COMPARING, imported_alone
from ngramstudio.ui.results import NotReady, ask
from ngramstudio.ui.session import Session

# Settings: `a` and `b` name two models. `source` is "test" (with `fold`), "own" (with `text`),
# "files" (with `files`) or "classified" (with `document`). `spot` is a position.
_KEY = "evaluate.view"
OUTCOME = "evaluate.outcome"  # its name, and a count of clicks so that each raises the matrix


def viewed(session: Session, key: str, default: Any = None) -> Any:
    return session.setting(_KEY, {}).get(key, default)


def view(session: Session, gesture: Hashable = None, **changes: Any) -> None:
    session.set_setting(_KEY, session.setting(_KEY, {}) | changes, gesture)


def point_at(session: Session, spot: int, **changes: Any) -> None:
    """The path that opens for it is part of the same step for Back."""
    view(session, ("spot", spot), spot=spot, corpus=_size(session), **changes)


def pointed_at(session: Session) -> int | None:
    """A spot means nothing once other texts have been opened."""
    same = viewed(session, "corpus") == _size(session)
    return viewed(session, "spot") if same else None


def _size(session: Session) -> int:
    return 0 if session.library.empty else len(session.corpus.stream())


def comparison_so_far(session: Session) -> Comparison:
    plan = COMPARING.saved(session)
    experiment = plan.experiment(session)
    letters = read_orders(plan.character_orders) if experiment.trained else []
    return session.need(ask(comparing, experiment, plan.candidates(session), letters))


def comparison(session: Session) -> Comparison:
    result = comparison_so_far(session)
    if not result.finished:
        raise NotReady
    return result


def classification(session: Session) -> Classification:
    plan = CLASSIFYING.saved(session)
    session.need(ask(_check_groups, session.stream))
    recipes = [candidate for candidate in plan.candidates(session) if isinstance(candidate, Recipe)]
    return session.need(ask(classifying, plan.experiment(session), recipes))


def outcome(session: Session) -> tuple[Classification, Outcome]:
    result, (chosen, _) = classification(session), session.setting(OUTCOME, ("", 0))
    return result, next((each for each in result.ranked if name(each) == chosen), result.ranked[0])


def choose_outcome(session: Session, chosen: str) -> None:
    _, clicks = session.setting(OUTCOME, ("", 0))
    session.set_setting(OUTCOME, [chosen, clicks + 1], (OUTCOME, chosen))


def choices(session: Session) -> tuple[list[Candidate], Candidate, Candidate]:
    """The models on offer, then A and B: by default the best and its rival."""
    try:
        result = comparison(session)
        offered = [standing.row.candidate for standing in result.standings]
    except InputError:  # the user's own text can be read without a comparison
        result, offered = None, list(COMPARING.saved(session).candidates(session))
    named = {label(candidate): candidate for candidate in offered}
    first = named.get(viewed(session, "a"), offered[0])
    rival = result.rival(first) if result else offered[-1]
    return offered, first, named.get(viewed(session, "b"), rival)


def source(session: Session) -> str:
    return viewed(session, "source", "test")


def surprisal(session: Session) -> Surprisal:
    if source(session) == "classified":
        (result, chosen), row = outcome(session), viewed(session, "document", 0)
        if row >= len(result.places):
            raise InputError("Click a document in the Confusion panel.")
        return session.need(ask(result.evidence, chosen, row), surprisal)
    _, first, second = choices(session)
    if source(session) == "test":
        folds = comparison(session).experiment.folds
        fold = folds[min(viewed(session, "fold", 0), len(folds) - 1)]
        training, stream = fold.training, fold.test
    elif isinstance(first, Given) and imported_alone(session):
        stream = _own_stream(session, first.model.options)
        training = None
    else:
        training, stream = session.training, _own_stream(session, session.options)
    shown = [first, second] if viewed(session, "colouring") == "difference" else [first]
    fitted = {
        label(c): c.model
        if isinstance(c, Given)
        else session.need(ask(Recipe.fit, c, training), (_KEY, k))
        for k, c in enumerate(shown)
    }
    return session.need(ask(Surprisal.of, fitted, stream), surprisal)


def _own_stream(session: Session, options: TextOptions) -> Stream:
    if source(session) == "files":
        return session.need(ask(_read, viewed(session, "files"), options))
    if not viewed(session, "text", "").strip():
        raise InputError("Type or paste a text above.")
    return session.need(ask(_tokenise, viewed(session, "text"), options))


def _read(paths: list[str], options: TextOptions, progress: Progress) -> Stream:
    return Stream.from_documents(read(paths, None, progress).documents, options, progress)


def _tokenise(text: str, options: TextOptions, progress: Progress) -> Stream:
    return Stream.from_text(text, options)


def _check_groups(stream: Stream, progress: Progress) -> tuple[str, ...]:
    return check_groups(stream)
