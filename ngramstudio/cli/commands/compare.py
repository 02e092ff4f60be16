"""Rank estimators and orders by perplexity, with intervals and tests of chance."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.experiments import add_experiment, planned_project
from ngramstudio.cli.files import SURPRISAL, InputPath, add_output
from ngramstudio.cli.output import Output, warn

if TYPE_CHECKING:
    from ngramstudio.analysis.evaluation import Comparison
    from ngramstudio.analysis.evaluation.curves import Curves

_LISTED = 10


def add_arguments(parser: ArgumentParser) -> None:
    add_experiment(
        parser,
        estimators="all closed-form ones",
        orders="3",
        share="0.1",
        folds="1",
        tables=("folds", "overlap", "curves", "zeros", "gains", "sentences", "chain", "tokens"),
        needs_text=False,
    )
    add = parser.add_argument_group("comparison").add_argument
    text = "what is held out; default: auto, which is works if there are enough, or else blocks"
    add("--split", choices=("auto", "works", "documents", "blocks"), help=text)
    text = "add this model; repeatable"
    add(
        "--model",
        "--arpa",
        dest="arpa",
        action="append",
        default=[],
        type=InputPath,
        metavar="FILE",
        help=text,
    )
    add("--character-order", action="append", default=[], metavar="N", help="add a character model")
    add("--curves", action="store_true", help="also measure by training size and by order")
    text = "write each test token under the best model"
    add_output(parser, "--surprisal", kind=SURPRISAL, metavar="FILE.csv", help=text)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.evaluation.reports import comparison_report
    from ngramstudio.analysis.evaluation.tokens import write_tokens
    from ngramstudio.api import evaluation
    from ngramstudio.api.evaluation.calls import compare, evaluation_table
    from ngramstudio.cli.again import again
    from ngramstudio.project.settings.evaluation import ComparisonPlan

    if not (arguments.train or (arguments.arpa and arguments.test)):
        raise InputError("Give --train, or else both --arpa and --test.")
    project = planned_project(arguments, ComparisonPlan, progress)
    curves = evaluation.curves(project) if arguments.curves else None
    if arguments.report:
        report = comparison_report(compare(project), again("compare", arguments), curves, progress)
        report.write(arguments.report)
    if arguments.surprisal:
        write_tokens(compare(project).token_table(progress), arguments.surprisal, progress)
    if arguments.table:
        return Output.of(evaluation_table(project, arguments.table))
    result = compare(project)
    for refusal in result.refusals if arguments.estimator or project.path else ():
        warn(f"left out: {refusal}")
    return Output(_data(result, curves), _lines(result, curves))


def _data(result: "Comparison", curves: "Curves | None") -> dict[str, Any]:
    table, overlap = result.table(), result.overlap
    return {
        "rows": table[: len(result.rows)],
        "character_rows": table[len(result.rows) :],
        **table.facts,
        "overlap": overlap.facts | {"longest": [passage.text for passage in overlap[:_LISTED]]},
        **(vars(curves) if curves else {}),
    }


def _lines(result: "Comparison", curves: "Curves | None") -> Iterator[str]:
    from ngramstudio.analysis.evaluation.reports import first_rows
    from ngramstudio.analysis.evaluation.zeros import zero_table

    yield from result.table().lines()
    yield from ("", result.conclusion, result.summary, result.overlap.caption)
    for passage in result.overlap[:3]:
        yield f"  {passage.tokens} tokens: {passage.text[:80]}"
    if result.with_zeros:
        zeros = first_rows(zero_table(result.experiment, result.with_zeros[0]))
        yield from ("", zeros.caption, *zeros.lines())
    if curves and curves.by_order:
        yield from ("", *curves.table().lines())
