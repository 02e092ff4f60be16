"""Say which of the known authors wrote each questioned text, and how sure that is."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ngramstudio.base.progress import Progress
from ngramstudio.base.table import Table
from ngramstudio.cli.arguments import add_groups, add_text_options, add_top
from ngramstudio.cli.files import REPORT, InputPath, add_output
from ngramstudio.cli.output import Output, indented, warn

if TYPE_CHECKING:
    from ngramstudio.analysis.authorship.attribution import Attribution


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    text = "files or folders to attribute; default: those that are questioned in --known"
    add("questioned", nargs="*", type=InputPath, metavar="QUESTIONED", help=text)
    text = "a subfolder per author, files named like Author_Title.txt, or a project"
    add("--known", required=True, action="append", type=InputPath, metavar="DIR", help=text)
    text = "other writers, a subfolder for each, who help to tell a stranger"
    add("--background", action="append", type=InputPath, metavar="DIR", help=text)
    add_groups(parser)
    add("--views", metavar="A,B", help="such as words,endings; default: all, or a project's own")
    names = parser.add_mutually_exclusive_group().add_argument
    names("--keep-names", action="store_true", help="do not mask names")
    names("--mask-names", action="store_true", help="mask them, although a project does not")
    habits = "case, dashes, ellipses, punctuation, spelling, speakers, directions"
    add("--leave-out", metavar="A,B", help=f"habits of an edition that never count: {habits}")
    add("--keep", metavar="A,B", help="habits that count as they are, even where they differ")
    add("--evidence", action="store_true", help="show the arithmetic and the telling n-grams")
    add("--validate", action="store_true", help="show the accuracy on held-out known works")
    add("--roles", action="store_true", help="list the authors, and each document's role")
    text = "write a page with the evidence, plots and methods"
    add_output(parser, "--report", kind=REPORT, metavar="FILE.html", help=text)
    add_top(parser, 5)
    add_text_options(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.authorship import attribute
    from ngramstudio.cli import inputs
    from ngramstudio.cli.again import again

    paths, others = arguments.questioned, arguments.background
    if arguments.boundaries:
        warn("--boundaries has no effect: for attribution, a document is one stream")
    result = attribute(
        inputs.documents(arguments, paths, progress) if paths else None,
        inputs.project(arguments, arguments.known, progress),
        mask_names=False if arguments.keep_names else arguments.mask_names or None,
        views=_names(arguments.views) or None,
        background=inputs.documents(arguments, others, progress) if others else None,
        leave_out=_names(arguments.leave_out),
        keep=_names(arguments.keep),
        progress=progress,
    )
    for warning in *result.skipped, *(f"note: {warning}" for warning in result.warnings):
        warn(warning)
    tables: dict[str, Table[Any]] = {}
    if arguments.validate:
        tables["validation"] = result.accuracy(progress)
    if arguments.roles:
        tables |= {"candidates": result.candidates, "roles": result.roles}
    if arguments.report:
        result.report(again("attribute", arguments, "questioned"), progress).write(arguments.report)
    texts = result.records(arguments.evidence, progress)
    data = {"texts": texts, "weights": result.weights, "warnings": result.warnings}
    lines = _lines(result, texts, arguments.top, list(tables.values()))
    return Output(data | {"authors": result.authors} | tables, lines)


def _names(given: str | None) -> list[str]:
    return [name.strip() for name in given.split(",")] if given else []


def _lines(
    result: "Attribution", texts: list[dict[str, Any]], top: int, tables: list[Table[Any]]
) -> Iterator[str]:
    for number, verdict in enumerate(result.verdicts):
        text = texts[number]
        yield f"{verdict.name}: {verdict.sentence}"
        yield verdict.grounds
        yield from (f"Caution. {caveat}" for caveat in text["caveats"])
        yield from indented(verdict.ranking.top(top))
        yield from result.remarks(number)
        if "evidence" in text:
            yield from indented(text["arithmetic"])
            yield from indented(text["evidence"].top(2 * top))
        yield ""
    for table in [result.verdicts, *tables] if len(texts) > 1 else tables:
        yield from indented(table)
        yield ""
