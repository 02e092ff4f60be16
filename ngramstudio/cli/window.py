"""Opening the window from the command line."""

import os
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from ngramstudio.base.errors import InputError
from ngramstudio.cli.arguments import add_fields, add_text_options
from ngramstudio.cli.files import PICTURE, InputPath, add_output, check_outputs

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
    add_fields(parser)
    add_text_options(parser)


def run(arguments: Namespace) -> int:
    for path in arguments.paths:
        if path != "-" and not Path(path).exists():
            raise InputError(f"{path} is no command, file or folder. See ngramstudio --help.")
    check_outputs(arguments)
    if sys.platform == "linux" and not _DISPLAYS & {name for name, v in os.environ.items() if v}:
        if not arguments.screenshot:
            raise InputError("There is no display for the window. See --help for the commands.")
        os.environ["QT_QPA_PLATFORM"] = "offscreen"

    from ngramstudio.cli.inputs import read_options, text_options
    from ngramstudio.cli.metadata import field_options, where
    from ngramstudio.ui.app import Launch, launch

    how = read_options(arguments), partial(text_options, arguments)
    shown = arguments.workspace, arguments.context, arguments.screenshot
    return launch(Launch(arguments.paths, *how, *shown, field_options(arguments), where(arguments)))
