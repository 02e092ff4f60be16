"""The options that `stylometry` and `zeta` share."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.files import InputPath, add_output
from ngramstudio.cli.tables import add_table_output

_FIGURE = "ngramstudio.analysis.report.drawing:FIGURE"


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
    add_table_output(parser)


def listed(
    arguments: Namespace, typed: str | None, file: str | None, progress: Progress
) -> str | None:
    """The words that were typed and those of a file, or None if there is neither."""
    from ngramstudio.project.stop_list_files import read_stop_list

    if file is None:
        return typed
    return f"{typed or ''} {read_stop_list(file, arguments.encoding, progress)}"
