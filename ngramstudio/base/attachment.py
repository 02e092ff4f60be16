"""A model or count file that belongs to the user's work."""

import os
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import IO, Self

from ngramstudio.base.errors import InputError
from ngramstudio.base.files import safe_name
from ngramstudio.base.places import scratch
from ngramstudio.base.progress import SILENT, Progress

_BLOCK = 1 << 22


class Attachment:
    """Such files are too large to hold in memory, so a private copy on disk holds their content.

    A command that reads the file only once needs no copy.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.origin = str(self.path.absolute())  # the user's own file

    def __repr__(self) -> str:
        return f"Attachment({self.name!r})"

    @property
    def name(self) -> str:
        return self.path.name

    def copied(self, progress: Progress = SILENT) -> Self:
        """One that no later change to the user's file can touch. A folder stays where it is."""
        if self.path.is_dir():
            return self
        try:
            with self.path.open("rb") as source:
                copy = self.of_content(self.name, source, progress)
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {error.strerror}.") from error
        copy.origin = self.origin
        return copy

    @classmethod
    def of_content(cls, name: str, source: IO[bytes], progress: Progress = SILENT) -> Self:
        """A private copy, which is deleted once nothing refers to it."""
        folder = tempfile.mkdtemp(dir=scratch())
        copy = cls(Path(folder, safe_name(name)))
        weakref.finalize(copy, _delete, folder, os.getpid())
        with copy.path.open("wb") as target:
            while block := source.read(_BLOCK):
                progress.report(f"Copying {name}")
                target.write(block)
        return copy

    def reworded(self, error: InputError) -> InputError:
        """A reader's complaint, about the file that the user knows and not about the copy."""
        return InputError(str(error).replace(str(self.path), self.name))


def _delete(folder: str, owner: int) -> None:
    if os.getpid() == owner:  # not in a forked worker
        shutil.rmtree(folder, ignore_errors=True)
