"""Where the program keeps its own files. They hold users' text, so only the owner may read them."""

import os
import shutil
from functools import cache
from pathlib import Path
from typing import Literal

Kind = Literal["cache", "config", "state"]
_OWNER_ALONE = 0o700
_SCRATCH = "ngramstudio-imports-"


def place(kind: Kind) -> Path:
    """NGRAMSTUDIO_HOME puts them all in one folder."""
    if home := os.environ.get("NGRAMSTUDIO_HOME"):
        return Path(home, kind)
    import platformdirs

    return Path(getattr(platformdirs, f"user_{kind}_dir")("ngramstudio", appauthor=False))


def make_private(folder: Path) -> Path:
    """Create the folder if need be, and close it to everybody else."""
    folder.mkdir(_OWNER_ALONE, parents=True, exist_ok=True)
    folder.chmod(_OWNER_ALONE)
    return folder


@cache
def scratch() -> Path:
    """A private folder that lasts as long as this process."""
    import atexit
    import tempfile

    drop_abandoned_scratch()
    atexit.register(drop_scratch)
    return Path(tempfile.mkdtemp(prefix=f"{_SCRATCH}{os.getpid()}-"))


def drop_abandoned_scratch() -> None:
    """Those of processes that crashed."""
    import tempfile

    import psutil

    for folder in Path(tempfile.gettempdir()).glob(f"{_SCRATCH}*-*"):
        owner = folder.name.removeprefix(_SCRATCH).partition("-")[0]
        if owner.isdecimal() and not psutil.pid_exists(int(owner)):
            shutil.rmtree(folder, ignore_errors=True)


def drop_scratch() -> None:
    if scratch.cache_info().currsize:
        shutil.rmtree(scratch(), ignore_errors=True)
        scratch.cache_clear()
