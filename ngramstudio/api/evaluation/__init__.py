"""Comparing and classifying with models, and reading a text through their eyes."""

from ngramstudio.analysis.evaluation import Classification, Comparison
from ngramstudio.analysis.evaluation.classification import check_groups, classifying
from ngramstudio.analysis.evaluation.comparison import comparing
from ngramstudio.analysis.evaluation.curves import Curves
from ngramstudio.analysis.evaluation.gains import Gains
from ngramstudio.analysis.evaluation.outcome import Outcome
from ngramstudio.analysis.evaluation.specs import read_files, read_orders
from ngramstudio.analysis.evaluation.surprisal import Surprisal
from ngramstudio.api import scoring
from ngramstudio.api.evaluation.plans import (
    compared_as,
    experiment,
    imported_alone,
    need_specs,
    specs_of,
)
from ngramstudio.base.errors import InputError, NotReady
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.corpus import Stream, TextOptions
from ngramstudio.counts import TrainingData
from ngramstudio.models import Model
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Study
from ngramstudio.project.settings.evaluation import (
    ClassificationPlan,
    ComparisonPlan,
    EvaluationView,
    SurprisalSettings,
)


def comparison_so_far(study: Study) -> Comparison:
    plan = study[ComparisonPlan]
    specs, texts = need_specs(study, plan), experiment(study, plan)
    letters = read_orders(plan.character_orders) if texts.trained else []
    return study.need(ask(comparing, texts, specs, letters))


def comparison(study: Study) -> Comparison:
    result = comparison_so_far(study)
    if not result.finished:
        raise NotReady
    return result


def curves(study: Study) -> Curves:
    return study.need(ask(Comparison.curves, comparison(study)))


def choices(study: Study) -> tuple[list[ModelSpec], ModelSpec, ModelSpec]:
    """The models on offer, then A and B: by default the active or the best one, and its rival."""
    try:
        result = comparison(study)
        offered = result.ranked
    except InputError:  # the user's own text can be read without a comparison
        result = None
        offered = list(study.need(ask(read_files, need_specs(study, study[ComparisonPlan]))))
    named, view = {spec.description: spec for spec in offered}, study[EvaluationView]
    active = compared_as(study.work.model).description if study[ComparisonPlan].own else ""
    first = named.get(view.a) or named.get(active, offered[0])
    rival = result.rival(first) if result else offered[-1]
    return offered, first, named.get(view.b, rival)


def gains(study: Study) -> Gains:
    result = comparison(study)
    _, first, second = choices(study)
    if first == second:
        raise InputError("Choose two different models as A and B.")
    return study.need(ask(Comparison.gains, result, first, second))


def classification(study: Study) -> Classification:
    """As far as it has got."""
    plan = study[ClassificationPlan]
    study.need(ask(_check_groups, study.stream))
    return study.need(ask(classifying, experiment(study, plan), specs_of(study, plan)))


def outcome(study: Study) -> tuple[Classification, Outcome]:
    """The classifier that is looked at: by default, the one to rely on."""
    result, chosen = classification(study), study[EvaluationView].outcome
    return result, next((each for each in result.ranked if each.name == chosen), result.ranked[0])


def surprisal(study: Study) -> Surprisal:
    """The coloured text, under model A or under both."""
    view = study[EvaluationView]
    if view.source == "scored":
        return study.need(scoring.picked_surprisal(study), surprisal)
    if view.source == "classified":
        result, chosen = outcome(study)
        if not 0 <= view.document < len(result.places):
            raise InputError("Click a document in the Confusion panel.")
        return study.need(ask(result.evidence, chosen, view.document), surprisal)
    _, first, second = choices(study)
    training: TrainingData | None
    if view.source == "test":
        folds = comparison(study).experiment.folds
        fold = folds[min(view.fold, len(folds) - 1)]
        training, stream = fold.training, fold.test
    elif imported_alone(study):
        training, stream = None, _own_stream(study, _model(study, first, None, 0).options)
    else:
        training, stream = study.training, _own_stream(study, study.training.options)
    shown = [first, second] if view.colouring == "difference" else [first]
    models = {spec.description: _model(study, spec, training, k) for k, spec in enumerate(shown)}
    return study.need(ask(Surprisal.of, models, stream), surprisal)


def reading_models(study: Study) -> dict[str, Model]:
    return surprisal(study).explainers


def _model(study: Study, spec: ModelSpec, training: TrainingData | None, place: int) -> Model:
    query = ask(ModelSpec.fit, spec, None if spec.file else training)
    return study.need(query, (EvaluationView, place))


def _own_stream(study: Study, options: TextOptions) -> Stream:
    settings = study[SurprisalSettings]
    if study[EvaluationView].source == "files" and settings.files:
        return study.need(ask(Stream.from_documents, settings.files.texts(), options))
    if not settings.text.strip():
        raise InputError("Type or paste a text above.")
    return study.need(ask(Stream.from_text, settings.text, options), SurprisalSettings)


def _check_groups(stream: Stream, progress: Progress) -> tuple[str, ...]:
    return check_groups(stream)
