"""The `ngramstudio` command. Each module in `commands` is one command, found by its name.

A command module has a docstring (its help), `add_arguments(parser)` and
`run(arguments, progress) -> Output`. It imports the engine inside `run`, so help is instant.
"""

import argparse
import errno
import gc
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import takewhile
from types import ModuleType
from typing import Any, NoReturn

from ngramstudio import __version__
from ngramstudio.base.errors import InputError, NeedsSample
from ngramstudio.base.places import drop_scratch
from ngramstudio.cli import commands, window
from ngramstudio.cli.files import check_outputs
from ngramstudio.cli.output import progress_bar, warn

_YOUNG_OBJECTS = 200_000  # importing makes about as many, and hardly any garbage
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Once(argparse.Action):
    """An option that takes one value refuses a second, which would silently replace the first."""

    def __call__(
        self, parser: argparse.ArgumentParser, namespace: Any, value: Any, option: str | None = None
    ) -> None:
        earlier = vars(namespace).setdefault("given", {}).setdefault(self.dest, value)
        if option and str(earlier) != str(value):
            parser.error(f"{option} takes one value, but was given {earlier} and {value}")
        setattr(namespace, self.dest, value)


class Parser(argparse.ArgumentParser):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.register("action", None, _Once)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def run() -> NoReturn:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(_YOUNG_OBJECTS)
    status = main(sys.argv[1:])
    drop_scratch()
    os._exit(status)  # freeing a large index object by object is wasted time


def main(argv: Sequence[str]) -> int:
    try:
        status = _dispatch(list(argv))
        sys.stdout.flush()
        return status
    except NeedsSample as error:
        warn(f"error: {error.cause} Add --sample-tokens N, such as 5000000.")
    except InputError as error:
        warn(f"error: {error}")
    except MemoryError:
        warn("error: there is not enough memory. Lower --order, or use less text.")
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except OSError as error:
        if error.errno == errno.EINVAL and not error.filename:  # Windows's closed pipe
            return _PIPE_CLOSED
        warn(f"error: {error.filename or 'output'}: {error.strerror}.")
    return 2


def command_names() -> list[str]:
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]


def _dispatch(argv: list[str]) -> int:
    if not argv or argv[0] not in command_names():
        return window.run(_window_parser("-h" in argv or "--help" in argv).parse_args(argv))
    command = _command(argv[0])
    parser = Parser(f"ngramstudio {argv[0]}", description=command.__doc__, allow_abbrev=False)
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments = _parse(parser, argv[1:])
    check_outputs(arguments)
    with progress_bar() as progress:
        output = command.run(arguments, progress)
    output.print(arguments.json)
    return 0


def _parse(parser: Parser, words: list[str]) -> argparse.Namespace:
    try:
        return parser.parse_intermixed_args(words)
    except InputError as error:
        if "--train" not in words or "are required" not in str(error):
            raise
        # --train takes every word up to the next option, even one that was meant for the command.
        start = words.index("--train") + 1
        taken = list(takewhile(lambda word: not word.startswith("--"), words[start:]))
        if len(taken) < 2:
            raise
        if len(taken) > 2 and parser.prog.endswith("perplexity"):
            raise InputError(f"--train took {len(taken)} paths. Put the test text first.") from None
        return parser.parse_intermixed_args([words.pop(start + len(taken) - 1), *words])


def _command(name: str) -> ModuleType:
    return import_module(f"{commands.__name__}.{name.replace('-', '_')}")


def _window_parser(list_commands: bool) -> Parser:
    names = command_names() if list_commands else []
    listed = [f"  {name:14}{(_command(name).__doc__ or '').splitlines()[0]}" for name in names]
    parser = Parser(
        "ngramstudio",
        usage="ngramstudio [PATH ...] [options]\n       ngramstudio COMMAND [options]",
        description="Explore corpora, debug smoothing and compare authors with n-gram models.",
        epilog="\n".join(["commands (each has its own --help):", *listed]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"ngramstudio {__version__}")
    window.add_arguments(parser)
    return parser
