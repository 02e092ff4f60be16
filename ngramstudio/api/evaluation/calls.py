"""Comparing and classifying, for scripts and commands."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

from ngramstudio.analysis import evaluation as analysis
from ngramstudio.analysis.evaluation import Classification, Comparison, Experiment
from ngramstudio.analysis.evaluation.comparison import NEEDS_TRAINING
from ngramstudio.analysis.evaluation.specs import CLOSED_FORM, read_orders, with_setting
from ngramstudio.api import evaluation
from ngramstudio.api.evaluation.plans import EVERY_RUN, specs_of
from ngramstudio.api.evaluation.tables import TABLES
from ngramstudio.base.attachment import Attachment
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.models import Estimator
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.evaluation import (
    ClassificationPlan,
    ComparisonPlan,
    EvaluationView,
    Plan,
)
from ngramstudio.project.sources import Sources, gather


class PlanOptions(TypedDict, total=False):
    """What overrides a project's plan, or the defaults. None overrides nothing."""

    estimators: str | Sequence[str | Estimator] | None  # in place of all the plan's models
    orders: int | Collection[int] | None  # of every estimator
    settings: Mapping[str, Any] | None  # for each estimator that has them
    arpa: str | Path | Sequence[str | Path] | None  # files of models to add
    test: Sources | None  # in place of a split
    unit: str | None  # this and the others are as in `Split`
    test_share: float | None
    valid_share: float | None
    folds: int | None
    seed: int | None


def compare(
    source: Studied | Experiment,
    recipes: Sequence[ModelSpec] | None = None,
    character_orders: Sequence[int] | None = None,
    progress: Progress = SILENT,
    **options: Unpack[PlanOptions],
) -> Comparison:
    """Rank models by their perplexity on the same held-out tokens.

    A project brings its own plan. Otherwise all closed-form estimators of order 3 are tested on
    a tenth of the text. `character_orders` add models of the same text's characters.
    """
    if isinstance(source, Experiment):
        _refuse_beside_experiment(options)
        specs = analysis.recipes() if recipes is None else recipes
        return analysis.compare(source, specs, character_orders or (), progress)
    project = Project.of(source, progress)
    return evaluation.comparison(
        planned(project, ComparisonPlan, options, recipes, character_orders)
    )


def classify(
    source: Studied | Experiment,
    recipes: Sequence[ModelSpec] | None = None,
    progress: Progress = SILENT,
    **options: Unpack[PlanOptions],
) -> Classification:
    """Sort held-out documents into their groups, with one model for each group.

    A project brings its own plan. Otherwise modified Kneser-Ney of orders 1 to 3 is tested in
    five folds.
    """
    if isinstance(source, Experiment):
        _refuse_beside_experiment(options)
        plan = ClassificationPlan()
        usual = analysis.recipes(plan.estimators, read_orders(plan.orders))
        return analysis.classify(source, usual if recipes is None else recipes, progress)
    project = Project.of(source, progress)
    return evaluation.classification(planned(project, ClassificationPlan, options, recipes))


def evaluation_table(
    source: Studied, name: str, progress: Progress = SILENT, **options: Unpack[PlanOptions]
) -> Table[Any]:
    """One of the further tables of the Evaluate workspace, as a project's window shows it.

    Of `compare`: folds, overlap, curves, zeros, gains, sentences, chain and tokens.
    Of `classify`: classes and documents.
    """
    if name not in TABLES:
        raise InputError(f"There is no table {name!r}. Choose from: {', '.join(TABLES)}.")
    kind, table = TABLES[name]
    project = planned(Project.of(source, progress), kind, options)
    return project.need(table(project))


def planned(
    project: Project,
    kind: type[Plan],
    options: PlanOptions,
    specs: Sequence[ModelSpec] | None = None,
    character_orders: Sequence[int] | None = None,
) -> Project:
    """The project, with a plan of this kind that says what the options say."""
    if unknown := options.keys() - PlanOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if project.library.empty and (options.get("estimators") or character_orders):
        raise InputError(NEEDS_TRAINING)
    project = project.with_settings(EvaluationView, started=(EVERY_RUN,))
    if kind is ComparisonPlan and not project.path and project[kind] == kind():
        project = project.with_settings(kind, estimators=CLOSED_FORM, orders="3", own=False)
    if character_orders is not None:
        project = project.with_settings(kind, character_orders=",".join(map(str, character_orders)))
    return _with_models(_with_split(project, kind, options), kind, options, specs)


def _with_split(project: Project, kind: type[Plan], options: PlanOptions) -> Project:
    test, folds, share = options.get("test"), options.get("folds"), options.get("test_share")
    unit, has_folds = options.get("unit"), folds is not None and folds > 1
    if share is not None and (test is not None or has_folds):
        raise InputError("--test-share sizes a single split. Leave out --test and --folds.")
    if test is not None and has_folds:
        raise InputError("Folds are cut from one corpus. Give either folds or test files.")
    changes: dict[str, Any] = {}
    if folds is not None or share is not None:
        changes = {"test": None, "folded": folds not in (None, 1)}
    if test is not None:
        changes["test"] = gather(test, None, project.progress)
    elif unit:
        changes["test"] = None
    return project.with_work(project.work.with_changes(kind, **changes)).with_settings(
        kind,
        unit=unit,
        folds=folds,
        seed=options.get("seed"),
        test_percent=_percent(share),
        valid_percent=_percent(options.get("valid_share")),
    )


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 12)


def _with_models(
    project: Project, kind: type[Plan], options: PlanOptions, given: Sequence[ModelSpec] | None
) -> Project:
    estimators, orders = _listed(options.get("estimators")), _listed(options.get("orders"))
    files, settings = _listed(options.get("arpa")), options.get("settings") or {}
    if given is None and not (estimators or orders or files or settings):
        return project
    plan = project[kind]
    if given is not None and estimators:
        raise InputError("Give either recipes or estimators, not both.")
    if estimators:
        specs = analysis.recipes(estimators, orders or read_orders(plan.orders))
    else:
        specs = list(specs_of(project, plan) if given is None else given)
        if orders and (named := [spec.estimator for spec in specs if not spec.file]):
            specs = [*analysis.recipes(named, orders), *(spec for spec in specs if spec.file)]
    for name, value in settings.items():
        specs = with_setting(specs, name, value)
    specs += [ModelSpec(name=str(path), file=Attachment(path)) for path in dict.fromkeys(files)]
    work = project.work.with_changes(kind, estimators=(), own=bool(specs))
    return project.with_work(replace(work, models=tuple(specs) or work.models, active=0))


def _listed(given: Any) -> list[Any]:
    """One name, path or number stands for a list of it."""
    if isinstance(given, str | Path | int | Estimator):
        return [given]
    return [] if given is None else list(given)


def _refuse_beside_experiment(options: PlanOptions) -> None:
    if given := [name for name, value in options.items() if value is not None]:
        raise InputError(f"With an Experiment, give recipes and not {given[0]}=.")
