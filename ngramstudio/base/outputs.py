"""What an output may replace: never an input, and another file only if it is of the same kind."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ngramstudio.base.errors import InputError


class FileKind(NamedTuple):
    title: str  # such as "an ARPA file"
    fits: Callable[[Path], bool]  # by its content


def starts_with(beginning: bytes) -> Callable[[Path], bool]:
    """A test for `FileKind`."""

    def fits(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(len(beginning)) == beginning

    return fits


def check_output(
    path: str | Path,
    kind: FileKind,
    inputs: Iterable[str | Path] = (),
    force: bool = False,
    forcing: str = "--force",
) -> None:
    """Raise InputError unless the output may be written. `inputs` are files, folders or -."""
    target = Path(path)
    if not target.resolve().parent.is_dir():
        raise InputError(f"Cannot write {path}: its folder does not exist. Create it first.")
    if not target.is_file():
        return
    check_not_input(target, inputs)
    if not force and target.stat().st_size and not kind.fits(target):
        raise InputError(
            f"{path} exists and is not {kind.title}. Choose another name, or add {forcing}."
        )


def check_not_input(target: Path, inputs: Iterable[str | Path]) -> None:
    """Links and other spellings of a path count as the file itself."""
    if not target.is_file():
        return
    status = target.stat()
    others = (other for given in inputs if given for other in _statuses(given))
    if any(os.path.samestat(status, other) for other in others):
        raise InputError(f"{target} is also an input, and would be lost. Choose another name.")


def _statuses(given: str | Path) -> Iterator[os.stat_result]:
    """Of the file, or of every file in and below the folder."""
    with suppress(OSError, ValueError):
        yield os.fstat(sys.stdin.fileno()) if str(given) == "-" else Path(given).stat()
    visited = set()
    for folder, subfolders, names in os.walk(given, followlinks=True):
        if (real := Path(folder).resolve()) in visited:
            subfolders.clear()
            continue
        visited.add(real)
        for name in names:
            with suppress(OSError):
                yield Path(folder, name).stat()
