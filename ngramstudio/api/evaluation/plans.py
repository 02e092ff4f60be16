"""From a plan to its models and its texts."""

from dataclasses import replace
from functools import lru_cache
from zlib import crc32

from ngramstudio.analysis.evaluation import Experiment, Split, recipes
from ngramstudio.analysis.evaluation.specs import read_orders
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.counts import Corpus, DocumentFilter
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Library, Study
from ngramstudio.project.settings.evaluation import EvaluationView, Plan

EVERY_RUN = -1  # a ticket for all work, which a script holds
_QUICK = 30_000_000  # words × models that are compared without being asked


def split_of(plan: Plan) -> Split:
    folds = plan.folds if plan.folded and not plan.test else 1
    return Split(plan.unit, plan.test_percent / 100, plan.valid_percent / 100, folds, plan.seed)


def imported_alone(study: Study) -> bool:
    """Whether there are imported models, and no corpus beside them."""
    return study.library.empty and not study.opening and any(m.file for m in study.work.models)


def specs_of(study: Study, plan: Plan) -> tuple[ModelSpec, ...]:
    """The work's own models, if the plan takes them, then each estimator at each order."""
    if imported_alone(study):
        return tuple(spec for spec in study.work.models if spec.file)
    own = study.work.models if plan.own else ()
    return tuple(dict.fromkeys([*map(compared_as, own), *_recipes(plan.estimators, plan.orders)]))


def compared_as(spec: ModelSpec) -> ModelSpec:
    """Without the user's name for it, so that it is measured only once."""
    return replace(spec, name="") if spec.name and not spec.file else spec


@lru_cache(maxsize=4)  # every panel asks at every change of the session
def _recipes(estimators: tuple[str, ...], orders: str) -> list[ModelSpec]:
    return recipes(estimators, read_orders(orders)) if estimators else []


def need_specs(study: Study, plan: Plan) -> tuple[ModelSpec, ...]:
    """The same, once the study holds any imported ones, so that nobody reads them again."""
    specs = specs_of(study, plan)
    if not specs:
        raise InputError("Choose at least one estimator, and orders such as 1-3.")
    for place, spec in enumerate(study.work.models):
        if spec.file and spec in specs:
            study.model_at(place)
    return specs


def ticket(study: Study, plan: Plan) -> int:
    """0 if the work is quick enough to start by itself. It changes whenever the work does."""
    if imported_alone(study):
        return 0
    specs, split, words = specs_of(study, plan), split_of(plan), study.stream.word_count
    letters = read_orders(plan.character_orders)
    slow = not all(spec.file or spec.estimator.closed_form for spec in specs)
    if not slow and words * (len(specs) + 10 * len(letters)) * split.folds < _QUICK:
        return 0
    texts = words, split, plan.test and plan.test.title
    models = [spec.description for spec in specs], letters
    return crc32(ascii([plan.verb, texts, models]).encode()) + 1


def waiting(study: Study, plan: Plan) -> bool:
    """Whether the work is slow, and has not been asked for."""
    started = study[EvaluationView].started
    return EVERY_RUN not in started and ticket(study, plan) not in (0, *started)


def start(study: Study, plan: Plan) -> tuple[int, ...]:
    """The view's `started`, once the user has asked for this work."""
    return *study[EvaluationView].started[-3:], ticket(study, plan)


def experiment(study: Study, plan: Plan) -> Experiment:
    if imported_alone(study):
        if not plan.test:
            raise InputError("There is no corpus to split. Choose Test on › files… above.")
        first = next(place for place, spec in enumerate(study.work.models) if spec.file)
        model = study.model_at(first)
        return study.need(ask(Experiment.for_model, model, plan.test.texts(), plan.seed))
    if waiting(study, plan):
        raise InputError(f"This may take a while. Press {plan.verb} to start.")
    query = ask(_experiment, study.corpus, study.work.filter, split_of(plan), plan.test)
    return study.need(query, (type(plan), "split"))


def _experiment(
    corpus: Corpus,
    documents: DocumentFilter,
    split: Split,
    test: Library | None,
    progress: Progress,
) -> Experiment:
    """Each split applies the vocabulary limit, in which its test text must have no say."""
    chosen = corpus.unlimited(progress).where(documents, progress)
    return Experiment.of(chosen, split, test.texts() if test else None, corpus.limit, progress)
