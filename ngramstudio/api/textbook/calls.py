"""The tables of the textbooks, for scripts and commands."""

from pathlib import Path
from typing import Any, get_args

from ngramstudio.analysis.textbook.matrix import BigramMatrix
from ngramstudio.api.textbook import expected_query, matrix_query, why_unsuited
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.models.estimators.additive import Laplace, Lidstone
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Selection, Work
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.records import Snapshot
from ngramstudio.project.settings.textbook import MatrixView, Method, TextbookSettings, TextbookView
from ngramstudio.reading import ReadOptions, read


def bigram_matrix(
    corpus: Studied | None = None,
    words: str | None = None,
    show: MatrixView | None = None,
    *,
    table: str | Path | None = None,
    estimator: str | None = None,
    v: int | None = None,
    count_start: bool | None = None,
    progress: Progress = SILENT,
    **settings: Any,
) -> BigramMatrix:
    """The bigrams of some words: counts, probabilities, smoothed, or reconstituted counts.

    `table` is a pasted table of counts, or the `Path` of one, in place of a corpus. Smoothing is
    by adding one, unless a project or `estimator` says otherwise.
    """
    project = exercise(corpus, table, v, count_start, progress)
    project = with_smoothing(project, estimator, settings)
    project = project.with_settings(TextbookSettings, words=words)
    project = project.with_settings(TextbookView, matrix=_one_of("show", show, MatrixView))
    return project.need(matrix_query(project))


def expected_counts(
    corpus: Studied | None = None,
    order: int | None = None,
    method: Method | None = None,
    *,
    table: str | Path | None = None,
    v: int | None = None,
    count_start: bool | None = None,
    lambda_: float | None = None,
    progress: Progress = SILENT,
) -> Table[Any]:
    """For each count r from 0: Nr, the expected count r* with its working, and its probability.

    The method "bins" gives instead the number of bins at each order, and needs only `v`.
    """
    project = exercise(corpus, table, v, count_start, progress)
    project = project.with_settings(Selection, order=order)
    if lambda_ is not None:
        project = project.with_settings(TextbookSettings, added=Lidstone(lambda_=lambda_).lambda_)
    project = project.with_settings(TextbookView, method=_one_of("method", method, Method))
    return project.need(expected_query(project))


def exercise(
    corpus: Studied | None,
    table: str | Path | None,
    v: int | None,
    count_start: bool | None,
    progress: Progress,
) -> Project:
    """A corpus or a project, with these in place of its own settings."""
    project = Project(Snapshot(Work()), None, progress)
    if corpus is not None:
        project = Project.of(corpus, progress)
    if isinstance(table, Path):
        table = "\n".join(each.text for each in read([table], ReadOptions(plain=True)).documents)
    if table is not None and not table.strip():
        raise InputError("The table is empty.")
    size = Laplace(v=v).v
    return project.with_settings(
        TextbookSettings, table=table, size=size, start_in_size=count_start
    )


def with_smoothing(project: Project, estimator: str | None, settings: dict[str, Any]) -> Project:
    """An estimator that is named is used, or refused: add-one never stands in for it."""
    work = project.work
    if not project.path and work.model == ModelSpec():
        work = work.with_estimator(Laplace())
    project = project.with_work(work.with_model_options(estimator, None, settings))
    if estimator and (cause := why_unsuited(project)):
        raise InputError(f"{cause} Choose laplace, jeffreys-perks or lidstone.")
    return project


def _one_of(name: str, value: str | None, kind: Any) -> str | None:
    if value not in (None, *get_args(kind)):
        raise InputError(f"{name} must be one of {', '.join(get_args(kind))}, not {value!r}.")
    return value
