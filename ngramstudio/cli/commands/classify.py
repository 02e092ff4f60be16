"""Classify held-out documents by their groups, with one model for each class."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ngramstudio.base.progress import Progress
from ngramstudio.cli.experiments import add_experiment, planned_project
from ngramstudio.cli.output import Output

if TYPE_CHECKING:
    from ngramstudio.analysis.evaluation import Classification


def add_arguments(parser: ArgumentParser) -> None:
    add_experiment(
        parser,
        estimators="modified-kneser-ney",
        orders="1-3",
        share="none",
        folds="5",
        tables=("classes", "documents"),
    )


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.evaluation.reports import classification_report
    from ngramstudio.api.evaluation.calls import classify, evaluation_table
    from ngramstudio.cli.again import again
    from ngramstudio.project.settings.evaluation import ClassificationPlan

    project = planned_project(arguments, ClassificationPlan, progress)
    result = classify(project)
    if arguments.report:
        classification_report(result, again("classify", arguments)).write(arguments.report)
    if arguments.table:
        return Output.of(evaluation_table(project, arguments.table))
    documents = result.document_table(result.ranked[0])
    data = {"classes": result.classes, "rows": result.table(), "documents": documents}
    return Output(data, _lines(result))


def _lines(result: "Classification") -> Iterator[str]:
    first = result.ranked[0]
    if first.confusion.any():
        yield from (*result.table().lines(), "", *result.confusion_table(first).lines(), "")
    if len(first.unlabelled):
        yield from (*result.document_table(first, first.unlabelled).lines(), "")
    yield result.summary
