"""Weigh whether a known writer wrote each questioned text, as a likelihood ratio."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ngramstudio.base.progress import Progress
from ngramstudio.base.table import Table
from ngramstudio.cli.arguments import add_groups, add_text_options, add_top
from ngramstudio.cli.files import REPORT, InputPath, add_output
from ngramstudio.cli.output import Output, indented, warn

if TYPE_CHECKING:
    from ngramstudio.analysis.verification.verification import Verification


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    text = "files or folders to verify; default: those that are questioned in --known"
    add("questioned", nargs="*", type=InputPath, metavar="QUESTIONED", help=text)
    text = "one writer's files, a subfolder for each candidate, or a project"
    add(
        "--known",
        required=True,
        nargs="+",
        action="extend",
        type=InputPath,
        metavar="DIR",
        help=text,
    )
    text = "a subfolder for each other writer; default: the background in --known"
    add("--background", action="append", type=InputPath, metavar="DIR", help=text)
    add_groups(parser)
    add("--evidence", action="store_true", help="show the arithmetic and the telling n-grams")
    add("--validate", action="store_true", help="show Cllr and the background's error rates")
    add("--roles", action="store_true", help="list each document's role")
    text = "write a page with the evidence, Tippett plots and methods"
    add_output(parser, "--report", kind=REPORT, metavar="FILE.html", help=text)
    add_top(parser, 5)
    add_text_options(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.verification import verify
    from ngramstudio.cli import inputs
    from ngramstudio.cli.again import again

    if arguments.boundaries or arguments.keep_case:
        warn("--boundaries and --keep-case have no effect: a text is one stream, without case")
    questioned, background = (
        inputs.documents(arguments, paths, progress) if paths else None
        for paths in (arguments.questioned, arguments.background)
    )
    known = inputs.project(arguments, arguments.known, progress)
    result = verify(questioned, known, background, progress=progress)
    for warning in result.warnings:
        warn(f"note: {warning}")
    if arguments.report:
        repeat = again("verify", arguments, "questioned")
        result.report(repeat, progress=progress).write(arguments.report)
    texts = result.records(arguments.evidence, arguments.validate, progress)
    tables = {"roles": result.roles} if arguments.roles else {}
    lines = _lines(result, texts, arguments.top, list(tables.values()))
    return Output({"texts": texts, "warnings": result.warnings} | tables, lines)


def _lines(
    result: "Verification", records: list[dict[str, Any]], top: int, tables: list[Table[Any]]
) -> Iterator[str]:
    for text, record in zip(result.texts, records, strict=True):
        best, details = text.candidates[0], record["candidates"][0]
        yield f"{text.name}: {best.headline}"
        yield best.grounds
        yield from (f"Caution. {caveat}" for caveat in best.caveats)
        if len(text.candidates) > 1:
            yield from indented(text.candidates.top(top))
        for key in "validation", "arithmetic", "evidence":
            if key in details:
                yield from indented(
                    details[key].top(2 * top) if key == "evidence" else details[key]
                )
        yield ""
    for table in [result.texts, *tables] if len(records) > 1 else tables:
        yield from indented(table)
        yield ""
