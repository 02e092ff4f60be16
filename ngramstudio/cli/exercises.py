"""What the commands for textbook exercises share: a text or a table of counts, and V."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_groups, add_text_options
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import warn

if TYPE_CHECKING:
    from ngramstudio.project.project import Project


def add_exercise(parser: ArgumentParser) -> None:
    text = "files, folders or a project"
    parser.add_argument("paths", nargs="*", type=InputPath, metavar="PATH", help=text)
    add = parser.add_argument_group("exercise").add_argument
    text = "a table of counts as it was copied, in place of a text; - is standard input"
    add("--table", type=InputPath, metavar="FILE", help=text)
    add("--v", type=int, metavar="N", help="the size of the vocabulary; default: counted")
    add("--count-start", action="store_true", default=None, help="count <s> in V")
    add_groups(parser)
    add_text_options(parser)


def exercise_project(arguments: Namespace, progress: Progress) -> "Project":
    """How a table was understood goes to standard error."""
    from ngramstudio.api.textbook import pasted
    from ngramstudio.api.textbook.calls import exercise
    from ngramstudio.cli import inputs

    given = inputs.project(arguments, arguments.paths, progress) if arguments.paths else None
    if given and not given.path and arguments.table:
        raise InputError("A table takes the place of a text. Give PATH or --table, not both.")
    table = arguments.table and Path(arguments.table)
    project = exercise(given, table, arguments.v, arguments.count_start, progress)
    if counts := pasted(project):
        warn(f"note: {counts.summary}")
    return project
