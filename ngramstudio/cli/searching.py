"""The options that the commands for exploring a corpus share, and what they stand for."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import TYPE_CHECKING, Any

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths, natural
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output

if TYPE_CHECKING:
    from ngramstudio.analysis.search import Search
    from ngramstudio.project.project import Project

WIDTH = 40  # characters on each side of a match, which fit a terminal


def add_search(parser: ArgumentParser) -> None:
    text = (
        "words, or a pattern: as * as, un*, is|was, not *{0,3} but, /colou?r/,"
        ' [lemma="be"] [pos="ADJ"];'
        " default: a project's own search"
    )
    parser.add_argument("phrase", nargs="?", metavar="PHRASE", help=text)
    add_paths(parser)


def add_window(parser: ArgumentParser) -> None:
    for side in "left", "right":
        text = f"words in the window to the {side}; default: 5"
        parser.add_argument(f"--{side}", type=natural, metavar="N", help=text)


def add_tag(parser: ArgumentParser) -> None:
    text = "only collocates with this part of speech, such as ADJ or NOUN|PROPN"
    parser.add_argument("--tag", metavar="TAG", help=text)


def add_switch(parser: ArgumentParser, option: str, text: str) -> None:
    """It comes with a --no-… form, to overrule a project."""
    parser.add_argument(option, action=BooleanOptionalAction, help=text)


def add_sort(parser: ArgumentParser, *columns: str) -> None:
    """The columns' keys may be spelt with hyphens."""
    names = "{" + ",".join(columns).replace("_", "-") + "}"
    text = "the column to sort by"
    parser.add_argument("--sort", type=_key, choices=columns, metavar=names, help=text)


def add_filters(parser: ArgumentParser, rules: bool = True) -> None:
    """What the lists of n-grams, collocates and keywords all take."""
    for option, unit in ("--least", "N times"), ("--min-range", "in N documents"):
        text = f"list only those seen at least {unit}"
        parser.add_argument(option, type=natural, metavar="N", help=text)
    parser.add_argument(
        "--stop-list", type=InputPath, metavar="FILE", help="words to leave out of the list"
    )
    if rules:
        text = "which of an n-gram's words must be listed to leave it out; default: any"
        parser.add_argument("--stop-rule", choices=("any", "edges", "all"), help=text)


def explored(arguments: Namespace, progress: Progress, order: int | None = None) -> "Project":
    """The texts of `add_paths`, tokenised. They will be counted to `order`."""
    from ngramstudio.cli import inputs
    from ngramstudio.project.file import is_project

    if vars(arguments).get("phrase", "") is None and not is_project(arguments.paths[0]):
        raise InputError("Give a PHRASE and then a PATH. Only a project has a search of its own.")
    return inputs.loaded(inputs.project(arguments, arguments.paths, progress), order)


def lines_of(project: "Project", search: "Search", top: int) -> Output:
    """The first lines of a search, as `concordance` prints them."""
    from ngramstudio.api.exploration.line_tables import concordance_lines

    return Output.of(concordance_lines(project, search, width=WIDTH).top(top), "lines")


def filters(arguments: Namespace, progress: Progress) -> dict[str, Any]:
    """The options of `add_filters`, as the API's functions take them."""
    from ngramstudio.project.stop_list_files import read_stop_list

    options = {"least": arguments.least, "least_range": arguments.min_range}
    if arguments.stop_list:
        options["stop_list"] = read_stop_list(arguments.stop_list, arguments.encoding, progress)
    if "stop_rule" in arguments:
        options["stop_rule"] = arguments.stop_rule
    return options


def _key(column: str) -> str:
    return column.replace("-", "_")
