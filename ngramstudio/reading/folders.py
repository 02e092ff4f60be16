"""Lists and opens the files in and below a path."""

import os
import stat
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.reading.limits import blocks, check_size
from ngramstudio.reading.names import is_litter, natural_order, readable

STANDARD_INPUT = "-"
INDEX_SUFFIX, DRAFT_SUFFIX = ".ngi", ".part"  # the folder of an index, and of one being built


@dataclass(frozen=True, slots=True)
class File:
    path: str
    name: str
    group: str
    root: str  # the name of the folder that `name` is relative to
    given: bool = False
    problem: str = ""

    def load(self, limit: int, progress: Progress) -> bytes:
        if self.problem:
            raise InputError(self.problem)
        if self.path == STANDARD_INPUT:
            return b"".join(blocks(sys.stdin.buffer, limit, progress))
        try:
            status = os.stat(self.path)  # noqa: PTH116 (a Path costs as much as a short file)
            # A pipe that the user names is the shell's <(command).
            if not (stat.S_ISREG(status.st_mode) or (self.given and stat.S_ISFIFO(status.st_mode))):
                raise InputError("a device, pipe or socket, not an ordinary file")
            check_size(status.st_size, limit)
            with open(self.path, "rb", buffering=0, opener=_open_without_waiting) as stream:
                return b"".join(blocks(stream, limit, progress))
        except OSError as error:
            raise InputError(_cannot_open(self.path, error)) from error


def list_files(given: str | Path, progress: Progress) -> Iterator[File]:
    if str(given) == STANDARD_INPUT:
        yield File(STANDARD_INPUT, "standard input", "", "", given=True)
        return
    # Not resolved: a link's own name is the one that the user knows.
    path = Path(os.path.normpath(Path(given).absolute()))
    try:
        is_folder = stat.S_ISDIR(os.stat(given).st_mode)  # noqa: PTH116 (Path("") would exist)
    except FileNotFoundError:
        raise InputError(f"{readable(str(given))!r} does not exist. Check the path.") from None
    except OSError:
        is_folder = False  # loading it gives the reason
    if is_folder:
        yield from _walk(Path(given).absolute(), readable(path.name), progress)
    else:
        folder = readable(path.parent.name)
        yield File(str(Path(given).absolute()), readable(path.name), folder, folder, given=True)


def _walk(top: Path, root: str, progress: Progress) -> Iterator[File]:
    visited: set[Path] = set()
    pending: list[tuple[str, tuple[str, ...], bool]] = [(str(top), (), True)]
    while pending:
        path, parts, is_folder = pending.pop()
        problem = ""
        if is_folder:
            progress.report("Finding files")
            try:
                if (real := Path(path).resolve()) in visited:
                    problem = "a link to a folder that is already read"
                elif real.name.removesuffix(DRAFT_SUFFIX).lower().endswith(INDEX_SUFFIX):
                    problem = "an index, not text; open it on its own"
                else:
                    visited.add(real)
                    pending += [
                        (entry.path, (*parts, readable(entry.name)), _is_folder(entry))
                        for entry in reversed(_entries(path))
                    ]
                    continue
            except OSError as error:
                problem = _cannot_open(path, error)
        group = parts[0] if len(parts) > 1 else root
        yield File(path, "/".join(parts) or root, group, root, problem=problem)


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        wanted = [entry for entry in entries if not is_litter(entry.name)]
    return sorted(wanted, key=lambda entry: natural_order(entry.name))


def _is_folder(entry: os.DirEntry[str]) -> bool:
    """An ordinary file is known from the listing. A link may lead anywhere, or nowhere."""
    return not entry.is_file(follow_symlinks=False) and os.path.isdir(entry)  # noqa: PTH112


def _open_without_waiting(path: str, flags: int) -> int:
    """Open so that a pipe with no writer reads as empty instead of hanging."""
    if sys.platform == "win32":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def _cannot_open(path: str, error: OSError) -> str:
    if isinstance(error, PermissionError):
        return "no permission to read it; change its permissions"
    if os.path.islink(path):  # noqa: PTH114 (Path.is_symlink can raise)
        return "a link that leads nowhere"
    return f"it cannot be opened ({error.strerror})"
