"""The files that a command names. Its outputs are checked against its inputs before it starts."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from glob import glob
from pathlib import Path
from pkgutil import resolve_name
from typing import Self

from ngramstudio.base.errors import InputError
from ngramstudio.base.outputs import FileKind, check_output, starts_with

_PAGE_END = b"<footer>Made with N-gram Studio"


class InputPath(str):
    """The argument type of a file or folder that is read."""


class OutputPath(str):
    kind: FileKind | str

    @classmethod
    def of(cls, kind: FileKind | str, path: str) -> Self:
        output = cls(path)
        output.kind = kind
        return output


def _is_report(path: Path) -> bool:
    """Not any web page, which may be one of the user's texts."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 200, 0))
        return _PAGE_END in file.read()


# This one is only named, so that --help does not load the engine.
COUNTS = "ngramstudio.counts.count_files:COUNT_FILE"
REPORT = FileKind("a report", _is_report)
PICTURE = FileKind("a PNG picture", starts_with(b"\x89PNG"))
SURPRISAL = FileKind("a table of surprisals", starts_with("\ufefffold,".encode()))


def add_output(
    parser: ArgumentParser,
    *flags: str,
    kind: FileKind | str,
    metavar: str,
    help: str,
    required: bool = False,
) -> None:
    """An option that names a file to write. The first one brings --force with it."""
    path = partial(OutputPath.of, kind)
    parser.add_argument(*flags, type=path, metavar=metavar, help=help, required=required)
    if parser.get_default("force") is None:
        text = "let an output replace a file of another kind, but never an input"
        parser.add_argument("--force", action="store_true", help=text)


def check_outputs(arguments: Namespace) -> None:
    outputs = [value for value in _values(arguments) if isinstance(value, OutputPath)]
    if len({Path(output).resolve() for output in outputs}) < len(outputs):
        raise InputError("Two outputs have the same name. Give each its own.")
    for output in outputs:
        given = (value for value in _values(arguments) if isinstance(value, InputPath))
        inputs = (path for pattern in given for path in expanded(pattern))
        kind = resolve_name(output.kind) if isinstance(output.kind, str) else output.kind
        check_output(output, kind, inputs, arguments.force)


def expanded(path: str) -> list[str]:
    """Windows's shells leave patterns such as *.txt to the program."""
    return (not Path(path).exists() and sorted(glob(path))) or [path]  # noqa: PTH207


def _values(arguments: Namespace) -> Iterator[object]:
    for value in vars(arguments).values():
        yield from value if isinstance(value, list) else [value]
