"""Counts of counts, what estimators make of them, and whether they were right."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from ngramstudio.analysis.smoothing.curve import ValidationCurve, numbers_of, trace_curve
from ngramstudio.analysis.smoothing.discounts import DiscountReport, judge_discounts
from ngramstudio.analysis.smoothing.mass import Mass, redistribution
from ngramstudio.analysis.smoothing.sparsity import Sparsity, measure_sparsity
from ngramstudio.api import prediction
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus.typed import read_history
from ngramstudio.counts import Counts
from ngramstudio.counts.good_turing import GoodTuring
from ngramstudio.models import make_estimator
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Selection, Study, Work
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.smoothing import SmoothingView

_FOLLOWERS = 6
_SUGGESTED = "katz", "laplace", "witten-bell", "absolute", "good-turing", "kneser-ney"


class ModelRow(NamedTuple):
    name: Annotated[str, Column("Model")]
    settings: Annotated[str, Column("Settings", "What differs from the defaults", stretch=True)]
    active: Annotated[bool, Column("Active", detail=True)]
    place: int


# What `import ngramstudio` offers


def good_turing(
    corpus: Studied, order: int | None = None, *, progress: Progress = SILENT
) -> GoodTuring:
    """Simple Good-Turing estimates for the n-grams of one order: by default 3, or a project's."""
    project = _project(corpus, progress, order)
    return project.need(good_turing_query(project))


def discount_report(
    corpus: Studied,
    order: int | None = None,
    *,
    estimators: Sequence[str] | None = None,
    mixed_halves: bool | None = None,
    progress: Progress = SILENT,
) -> DiscountReport:
    """What n-grams seen r times in half the text get in the other half, and what models expect.

    The models are a project's own, or else modified Kneser-Ney, unless `estimators` are named.
    `mixed_halves`, the default, are alternate sentences; the others are the first and second half.
    """
    project = _project(corpus, progress, order, estimators)
    project = project.with_settings(SmoothingView, mixed_halves=mixed_halves)
    return project.need(discounts_query(project))


def sparsity(corpus: Studied, order: int | None = None, *, progress: Progress = SILENT) -> Sparsity:
    """The possible n-grams against those seen, up to order 3 or that of a project's model."""
    project = _project(corpus, progress, order)
    return project.need(sparsity_query(project))


def validation_curve(
    corpus: Studied,
    estimator: str | None = None,
    order: int | None = None,
    *,
    parameter: str | None = None,
    progress: Progress = SILENT,
    **settings: Any,
) -> ValidationCurve:
    """Validation perplexity against one parameter of the model that `train` would give.

    By default the parameter is the one whose curve a project shows, or the estimator's first.
    """
    project = Project.of(corpus, progress)
    project = project.with_work(project.work.with_model_options(estimator, order, settings))
    if parameter is not None:
        chosen = project.work.model.estimator
        keys = {key.rstrip("_"): key for key in numbers_of(chosen)}
        if not (key := keys.get(parameter.rstrip("_"))):
            known = ", ".join(keys) or "none"
            raise InputError(f"{chosen.name} has no number {parameter!r}. It has: {known}.")
        project = project.with_settings(SmoothingView, parameter=key)
    return project.need(curve_query(project))


def smoothed_counts(
    corpus: Studied,
    context: str | None = None,
    order: int | None = None,
    *,
    estimators: Sequence[str] | None = None,
    top: int = _FOLLOWERS,
    progress: Progress = SILENT,
) -> Mass:
    """Where the mass goes: the counts after a context, raw and as each model smooths them.

    The context and the models are a project's own, unless they are given. The `top` commonest
    followers are listed, or all if it is 0.
    """
    project = _project(corpus, progress, order, estimators)
    if context is not None:
        history = read_history(context, prediction.focus(project).model.options)
        project = project.with_settings(Selection, history=history)
    return project.need(mass_query(project, prediction.checked_top(top)))


def list_models(project: Studied) -> Table[ModelRow]:
    """The models of a project, with their settings."""
    opened = Project.of(project)
    return opened.need(models_query(opened))


def _project(
    corpus: Studied, progress: Progress, order: int | None, estimators: Sequence[str] | None = None
) -> Project:
    """As in the window, the order is that of both the counts and the active model."""
    project = Project.of(corpus, progress).with_settings(Selection, order=order)
    work = project.work.with_model_options(None, order, {})
    if estimators is None:
        return project.with_work(work)
    if isinstance(estimators, str) or not estimators:
        raise InputError(
            f"estimators must be a list of names such as ['katz'], not {estimators!r}."
        )
    models = tuple(work.with_model_options(name, order, {}).model for name in estimators)
    return project.with_work(replace(work, models=models, active=0))


# How each result follows from the work


def good_turing_query(study: Study) -> Query[GoodTuring]:
    return ask(GoodTuring.of, study.counts(), study.selection.order)


def spectra_query(study: Study) -> Query[list[GoodTuring]]:
    """The chosen order first, and then any others that are plotted with it."""
    order = study.selection.order
    if not study[SmoothingView].all_orders:
        return ask(_spectra, study.counts(), order, ())
    highest = max(order, _within_counts(study, study.work.model.order))
    return ask(_spectra, study.counts(highest), order, range(1, highest + 1))


def discounts_query(study: Study) -> Query[DiscountReport]:
    if not study.training.has_text:
        raise InputError("A count file has no text, so no half of it can be held out.")
    models = dict(zip(study.work.labels, study.work.models, strict=True))
    mixed = study[SmoothingView].mixed_halves
    return ask(judge_discounts, study.subcorpus, study.selection.order, mixed, models)


def sparsity_query(study: Study) -> Query[Sparsity]:
    return ask(measure_sparsity, study.training, _within_counts(study, study.work.model.order))


def curve_query(study: Study) -> Query[ValidationCurve]:
    spec = study.work.model
    if spec.file:
        raise InputError("An imported model has no parameters: its values are in the file.")
    if not (keys := numbers_of(spec.estimator)):
        raise InputError(f"{spec.estimator.title} has no number to tune.")
    chosen = study[SmoothingView].parameter
    key = chosen if chosen in keys else keys[0]
    others = spec.estimator.with_settings({key: None})  # so that a drag keeps the curve
    return ask(trace_curve, study.training, others, spec.order, key)


def shown_curve(study: Study) -> Query[ValidationCurve]:
    if curve_awaits_consent(study):
        raise InputError("This estimator is slow to fit, so its curve is drawn only on request.")
    return curve_query(study)


def curve_awaits_consent(study: Study) -> bool:
    spec = study.work.model
    if spec.file or spec.estimator.closed_form or not numbers_of(spec.estimator):
        return False
    return study[SmoothingView].slow_curve != spec.estimator.name


def mass_query(study: Study, top: int = _FOLLOWERS) -> Query[Mass]:
    focus = prediction.focus(study)
    counts = focus.model.counts or study.counts(_within_counts(study, focus.model.order))
    return ask(redistribution, counts, focus, prediction.focuses(study), top)


def models_query(study: Study) -> Query[Table[ModelRow]]:
    return ask(_models, study.work.labels, study.work.models, study.work.active)


def with_another_model(work: Work) -> Work:
    """Of the active one's order, with an estimator that is worth comparing."""
    used = [model.estimator.name for model in work.models]
    estimator = make_estimator(min(_SUGGESTED, key=used.count))
    return work.with_added(ModelSpec(order=work.model.order)).with_estimator(estimator)


def _within_counts(study: Study, order: int) -> int:
    """A count file cannot be counted further."""
    return order if study.training.has_text else min(order, study.training.counted_order)


def _spectra(
    counts: Counts, chosen: int, orders: Sequence[int], progress: Progress
) -> list[GoodTuring]:
    others = (n for n in orders if n != chosen and counts.spectrum(n).types)
    return [GoodTuring.of(counts, order) for order in (chosen, *others)]


def _models(
    labels: list[str], models: tuple[ModelSpec, ...], active: int, progress: Progress
) -> Table[ModelRow]:
    rows = []
    for place, model in enumerate(models):
        changed = model.estimator.settings
        names = (key.rstrip("_") for key in model.estimator.parameters())  # its own come first
        settings = " ".join(f"{name}={changed[name]}" for name in names if name in changed)
        described = "imported" if model.file else settings
        rows.append(ModelRow(labels[place], described, place == active, place))
    return Table(ModelRow, rows)
