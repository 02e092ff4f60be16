"""Models: training, scoring, and the ones whose predictions and paths are on show."""

from typing import Any

from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.analysis.prediction.perplexity import score_documents
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.models import Model, Scores
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.sources import Sources, gather


def train(
    corpus: Studied,
    estimator: str | None = None,
    order: int | None = None,
    *,
    progress: Progress = SILENT,
    **settings: Any,
) -> Model:
    """A model of the corpus: by default modified Kneser-Ney of order 3, or a project's active one.

    `settings` are the estimator's; write `lambda_` for `lambda`.
    """
    project = Project.of(corpus, progress)
    work = project.work.with_model_options(estimator, order, settings)
    return project.with_work(work).model


def score(model: Model, sources: Sources, progress: Progress = SILENT) -> Scores:
    """Per-token probabilities and the perplexity of a test text."""
    return score_documents(model, gather(sources, None, progress).texts(), progress)


def shown_models(study: Study) -> dict[str, Model]:
    """The work's own models or, after a click in an analysis, the ones that it made."""
    if study.selection.models_of == "authorship":
        from ngramstudio.api.authorship import compared_models

        return compared_models(study)
    if study.selection.models_of == "evaluation":
        from ngramstudio.api.evaluation import reading_models

        return reading_models(study)
    return study.models


def focuses(study: Study) -> dict[str, Focus]:
    """The typed text as each of the shown models reads it."""
    return {name: study.focus_of(model) for name, model in shown_models(study).items()}


def focus(study: Study) -> Focus:
    """The typed text as the leading one of the shown models reads it."""
    if study.selection.models_of:
        return next(iter(focuses(study).values()))
    return study.focus_of(study.model)
