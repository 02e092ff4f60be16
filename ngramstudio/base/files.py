"""Writing a file so that a failure never costs the user the old one."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ngramstudio.base.errors import InputError

_WRITABLE, _OWNER_ALONE = 0o222, 0o600


def safe_name(name: str) -> str:
    """A file name that every system accepts, and that stays in its folder."""
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]', "", name).strip(" .") or "file"


@contextmanager
def atomic_write(path: str | Path, private: bool = False) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only once it is complete and on disk."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is not an ordinary file. Choose a file name.")
    if target.exists() and not (target.stat().st_mode & _WRITABLE and os.access(target, os.W_OK)):
        raise InputError(f"Cannot write {path}: it is read-only. Choose another name.")
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if private:
                draft.chmod(_OWNER_ALONE)
            elif target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    finally:
        if draft.exists():
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError as error:
        if sys.platform != "win32":
            raise
        raise InputError(
            f"Cannot write {target}: Windows will not replace a file that a program has open. "
            "Close it there, or choose another name."
        ) from error
