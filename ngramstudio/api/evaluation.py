"""Comparing and classifying with models, and reading a text through their eyes."""

from dataclasses import asdict, replace
from zlib import crc32

from ngramstudio.analysis.evaluation import (
    Candidate,
    Comparison,
    Experiment,
    Given,
    Recipe,
    Split,
    recipes,
)
from ngramstudio.analysis.evaluation.candidates import label, read_orders
from ngramstudio.analysis.evaluation.classification import Classification, check_groups, classifying
from ngramstudio.analysis.evaluation.comparison import comparing
from ngramstudio.analysis.evaluation.outcome import Outcome
from ngramstudio.analysis.evaluation.surprisal import Surprisal
from ngramstudio.analysis.evaluation.views.classification import name
from ngramstudio.base.errors import InputError, NotReady
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.corpus import Stream, TextOptions
from ngramstudio.counts import Corpus, DocumentFilter, TrainingData
from ngramstudio.models import Model
from ngramstudio.project import Library, Study
from ngramstudio.project.settings.evaluation import (
    ClassificationPlan,
    ComparisonPlan,
    EvaluationView,
    Plan,
    SurprisalSettings,
)

VERBS: dict[type[Plan], str] = {ComparisonPlan: "Compare", ClassificationPlan: "Classify"}
_QUICK = 30_000_000  # words × models that are compared without being asked


def split_of(plan: Plan) -> Split:
    folds = plan.folds if plan.folded and not plan.test else 1
    return Split(plan.unit, plan.test_percent / 100, plan.valid_percent / 100, folds, plan.seed)


def imported_alone(study: Study) -> tuple[Given, ...]:
    """The imported models, if there is no corpus beside them."""
    specs = study.work.models if study.library.empty and not study.opening else ()
    places = {spec.file: place for place, spec in enumerate(specs) if spec.file}
    return tuple(Given(file.name, study.model_at(place)) for file, place in places.items())


def candidates(study: Study, plan: Plan) -> tuple[Candidate, ...]:
    if alone := imported_alone(study):
        return alone
    found: list[Candidate] = []
    for place, spec in enumerate(study.work.models if plan.own else ()):
        if spec.file:
            found.append(Given(spec.file.name, study.model_at(place)))
        else:
            found.append(Recipe(spec.estimator, spec.order))
    found += recipes(plan.estimators, read_orders(plan.orders)) if plan.estimators else ()
    if not found:
        raise InputError("Choose at least one estimator, and orders such as 1-3.")
    return tuple(dict.fromkeys(found))


def ticket(study: Study, plan: Plan) -> int:
    """0 if the work is quick enough to start by itself. It changes whenever the work does."""
    if imported_alone(study):
        return 0
    chosen, words = candidates(study, plan), study.stream.word_count
    slow = any(isinstance(c, Recipe) and not c.estimator.closed_form for c in chosen)
    models = len(chosen) + 10 * len(read_orders(plan.character_orders))
    if not slow and words * models * split_of(plan).folds < _QUICK:
        return 0
    work = asdict(replace(plan, test=None)), plan.test and plan.test.title, words
    return crc32(ascii([work, *map(label, chosen)]).encode()) + 1


def waiting(study: Study, plan: Plan) -> bool:
    return ticket(study, plan) not in (0, *study[EvaluationView].started)


def experiment(study: Study, plan: Plan) -> Experiment:
    if alone := imported_alone(study):
        if not plan.test:
            raise InputError("There is no corpus to split. Choose Test on › files… above.")
        return study.need(ask(_test_alone, alone[0].model, plan.test, plan.seed))
    if waiting(study, plan):
        raise InputError(f"This may take a while. Press {VERBS[type(plan)]} to start.")
    query = ask(_experiment, study.corpus, study.work.groups, split_of(plan), plan.test)
    return study.need(query, (type(plan), "split"))


def comparison_so_far(study: Study) -> Comparison:
    plan = study[ComparisonPlan]
    texts = experiment(study, plan)
    letters = read_orders(plan.character_orders) if texts.trained else []
    return study.need(ask(comparing, texts, candidates(study, plan), letters))


def comparison(study: Study) -> Comparison:
    result = comparison_so_far(study)
    if not result.finished:
        raise NotReady
    return result


def classification(study: Study) -> Classification:
    plan = study[ClassificationPlan]
    study.need(ask(_check_groups, study.stream))
    chosen = [each for each in candidates(study, plan) if isinstance(each, Recipe)]
    return study.need(ask(classifying, experiment(study, plan), chosen))


def outcome(study: Study) -> tuple[Classification, Outcome]:
    result, chosen = classification(study), study[EvaluationView].outcome
    return result, next((each for each in result.ranked if name(each) == chosen), result.ranked[0])


def choices(study: Study) -> tuple[list[Candidate], Candidate, Candidate]:
    """The models on offer, then A and B: by default the best and its rival."""
    try:
        result = comparison(study)
        offered = [standing.row.candidate for standing in result.standings]
    except InputError:  # the user's own text can be read without a comparison
        result, offered = None, list(candidates(study, study[ComparisonPlan]))
    named, view = {label(candidate): candidate for candidate in offered}, study[EvaluationView]
    first = named.get(view.a, offered[0])
    rival = result.rival(first) if result else offered[-1]
    return offered, first, named.get(view.b, rival)


def surprisal(study: Study) -> Surprisal:
    view = study[EvaluationView]
    if view.source == "classified":
        result, chosen = outcome(study)
        if view.document >= len(result.places):
            raise InputError("Click a document in the Confusion panel.")
        return study.need(ask(result.evidence, chosen, view.document), surprisal)
    _, first, second = choices(study)
    training: TrainingData | None
    if view.source == "test":
        folds = comparison(study).experiment.folds
        fold = folds[min(view.fold, len(folds) - 1)]
        training, stream = fold.training, fold.test
    elif isinstance(first, Given) and imported_alone(study):
        stream = _own_stream(study, first.model.options)
        training = None
    else:
        training, stream = study.training, _own_stream(study, study.training.options)
    shown = [first, second] if view.colouring == "difference" else [first]
    fitted = {
        label(c): c.model
        if isinstance(c, Given)
        else study.need(ask(Recipe.fit, c, training), (EvaluationView, k))
        for k, c in enumerate(shown)
    }
    return study.need(ask(Surprisal.of, fitted, stream), surprisal)


def reading_models(study: Study) -> dict[str, Model]:
    return surprisal(study).explainers


def _test_alone(model: Model, test: Library, seed: int, progress: Progress) -> Experiment:
    return Experiment.for_model(model, list(test.texts()), seed, progress)


def _experiment(
    corpus: Corpus, groups: tuple[str, ...], split: Split, test: Library | None, progress: Progress
) -> Experiment:
    """Each split applies the vocabulary limit, in which its test text must have no say."""
    chosen = corpus.unlimited(progress).where(DocumentFilter(groups), progress)
    return Experiment.of(
        chosen, split, list(test.texts()) if test else None, corpus.limit, progress
    )


def _own_stream(study: Study, options: TextOptions) -> Stream:
    settings = study[SurprisalSettings]
    if study[EvaluationView].source == "files" and settings.files:
        return study.need(ask(_read, settings.files, options))
    if not settings.text.strip():
        raise InputError("Type or paste a text above.")
    return study.need(ask(_tokenise, settings.text, options))


def _read(files: Library, options: TextOptions, progress: Progress) -> Stream:
    return Stream.from_documents(files.texts(), options, progress)


def _tokenise(text: str, options: TextOptions, progress: Progress) -> Stream:
    return Stream.from_text(text, options)


def _check_groups(stream: Stream, progress: Progress) -> tuple[str, ...]:
    return check_groups(stream)
