"""Opening the window from the command line."""

import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_estimator_options, add_groups, add_text_options
from ngramstudio.cli.files import PICTURE, InputPath, add_output, check_outputs, expanded

if TYPE_CHECKING:
    from ngramstudio.project.records import Snapshot

_NEUTRAL = "screenshot", "force", "given"  # every other option leads past the start page
_DISPLAYS = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=InputPath, metavar="PATH", help="texts, or a project, to open"
    )
    parser.add_argument("--workspace", metavar="NAME", help="the workspace to show first")
    parser.add_argument("--context", metavar="TEXT", help="what to type in the context field")
    add_output(
        parser,
        "--screenshot",
        kind=PICTURE,
        metavar="FILE.png",
        help="wait until idle, save, and exit",
    )
    add_groups(parser)
    add_estimator_options(parser)
    add_text_options(parser)


def run(arguments: Namespace) -> int:
    paths = [path for pattern in arguments.paths for path in expanded(pattern)]
    for path in paths:
        if path != "-" and not Path(path).exists():
            raise InputError(f"{path} is no command, file or folder. See ngramstudio --help.")
    check_outputs(arguments)
    if sys.platform == "linux" and not _DISPLAYS & {name for name, v in os.environ.items() if v}:
        if not arguments.screenshot:
            raise InputError("There is no display for the window. See --help for the commands.")
        os.environ["QT_QPA_PLATFORM"] = "offscreen"

    from ngramstudio.cli.inputs import read_options, text_options
    from ngramstudio.ui.app import Launch, launch
    from ngramstudio.ui.opening import Shape

    _check_model_options(arguments, paths)
    shape = Shape(partial(_shaped, arguments, paths), partial(text_options, arguments))
    shown = arguments.workspace, arguments.context, arguments.screenshot
    wants_sample = any(value for name, value in vars(arguments).items() if name not in _NEUTRAL)
    return launch(Launch(paths, read_options(arguments), shape, *shown, wants_sample))


def _check_model_options(arguments: Namespace, paths: list[str]) -> None:
    """A slip is refused now, not after the texts have been read."""
    from ngramstudio.cli.inputs import settings
    from ngramstudio.project import Work
    from ngramstudio.project.file import is_project
    from ngramstudio.ui.opening import texts_and_models

    choice = arguments.estimator, arguments.order, settings(arguments)
    texts, models = texts_and_models(paths)
    if any(choice) and models and not texts:
        raise InputError(f"{models[0]} is already estimated. Drop --estimator, --order and --set.")
    if arguments.estimator or not any(map(is_project, texts)):
        Work().with_model_options(*choice)


def _shaped(
    arguments: Namespace, paths: list[str], given: "Snapshot", progress: Progress
) -> "Snapshot":
    """As any command would take the options. The tables of counts follow --order too."""
    from ngramstudio.cli.inputs import shaped, with_model
    from ngramstudio.project.file import is_project
    from ngramstudio.project.project import Project

    project = Project(given, next(map(Path, filter(is_project, paths)), None), progress)
    work = with_model(arguments, shaped(arguments, project, progress)).work
    if arguments.group:
        work.filter.check(work.library.documents)
    order = arguments.order or given.selection.order
    return replace(given, work=work, selection=replace(given.selection, order=order))
