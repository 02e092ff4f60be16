"""The option that writes a command's table as CSV."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from ngramstudio.base.outputs import FileKind, check_output, starts_with
from ngramstudio.base.progress import Progress
from ngramstudio.cli.files import add_output

if TYPE_CHECKING:
    from ngramstudio.base.table import Table

_TABLE = FileKind("a table from N-gram Studio", starts_with("\ufeff".encode()))


def add_table_output(parser: ArgumentParser) -> None:
    """--write FILE.csv"""
    add_output(parser, "--write", kind=_TABLE, metavar="FILE.csv", help="write the whole table")


def write_table(arguments: Namespace, table: "Table[Any]", progress: Progress) -> None:
    """If --write asks for it. Only now are the headings known, which an old file must share."""
    from ngramstudio.base.spreadsheet import with_headings

    if arguments.write:
        kind = with_headings([column.heading for column in table.shown])
        check_output(arguments.write, kind, force=arguments.force)
        table.write_csv(arguments.write, progress, force=True)
