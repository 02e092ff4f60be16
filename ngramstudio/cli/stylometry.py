"""The options that `stylometry` and `zeta` share."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from ngramstudio.base.outputs import FileKind, starts_with
from ngramstudio.base.progress import Progress
from ngramstudio.cli.files import InputPath, add_output

if TYPE_CHECKING:
    from ngramstudio.base.table import Table

_FIGURE = "ngramstudio.analysis.report.drawing:FIGURE"
_OPENINGS = "Document,", "Documents,", "Word,Rank,", "Word,Zeta,", "Word,Adds,"
_TABLE = FileKind(
    "a table from this command",
    lambda path: any(starts_with(opening.encode("utf-8-sig"))(path) for opening in _OPENINGS),
)


def add_exclusions(parser: ArgumentParser) -> None:
    """The words that are never used."""
    add = parser.add_argument
    add("--leave-out", metavar="WORDS", help="words not to use, between spaces")
    add("--stop-list", type=InputPath, metavar="FILE", help="likewise, from a file")
    text = "leave out this language's pronouns: de en es fr it la nl pl pt ru"
    add("--pronouns", metavar="CODE", help=text)


def add_outputs(parser: ArgumentParser, figure: str) -> None:
    """A figure and a table. `figure` says what the first shows."""
    add_output(parser, "--figure", kind=_FIGURE, metavar="FILE.svg", help=f"draw {figure}")
    add_output(parser, "--write", kind=_TABLE, metavar="FILE.csv", help="write the whole table")


def listed(arguments: Namespace, typed: str | None, file: str | None, progress: Progress) -> Any:
    """The words that were typed and those of a file, or None if there is neither."""
    from ngramstudio.cli import inputs

    if file is None:
        return typed
    return [*(typed or "").split(), *inputs.library(arguments, [file], progress).words()]


def write_table(arguments: Namespace, table: "Table[Any]", progress: Progress) -> None:
    """If --write asks for it. Its file has been checked."""
    if arguments.write:
        table.write_csv(arguments.write, progress, force=True)
