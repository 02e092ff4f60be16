"""Arrays that live in files. The system pages them in and out, so they take no private memory."""

import errno
import mmap
import shutil
import tempfile
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ngramstudio.base.errors import InputError
from ngramstudio.base.places import make_private, place

SPILLS_FROM = 1 << 27  # bytes


class _Mapping:
    """Shows a file to numpy as writable, whether or not it is.

    numba would compile each kernel again for read-only arrays, and a copy-on-write mapping
    reserves memory for the whole file.
    """

    def __init__(self, file: IO[bytes], writable: bool) -> None:
        access = mmap.ACCESS_WRITE if writable else mmap.ACCESS_READ
        self._bytes = np.frombuffer(mmap.mmap(file.fileno(), 0, access=access), np.uint8)
        address = self._bytes.ctypes.data
        self.__array_interface__ = {**self._bytes.__array_interface__, "data": (address, False)}


def mapped(path: Path, dtype: DTypeLike, writable: bool = False) -> NDArray[Any]:
    """The whole file as an array."""
    if not path.stat().st_size:
        return np.empty(0, dtype)
    with path.open("r+b" if writable else "rb") as file:
        return np.asarray(_Mapping(file, writable)).view(dtype)


def is_mapped(array: Any) -> bool:
    while isinstance(array, np.ndarray):
        array = array.base
    return isinstance(array, _Mapping)


def zeros_beside(other: NDArray[Any], length: int | np.integer, dtype: DTypeLike) -> NDArray[Any]:
    """Room for what is derived from `other`. If that is mapped, much room is a temporary file."""
    size = int(length) * np.dtype(dtype).itemsize
    if size < SPILLS_FROM or not is_mapped(other):
        return np.zeros(length, dtype)
    folder = make_private(place("cache"))  # the system's temporary folder may be in memory
    require_disk(folder, size, "This")
    with tempfile.TemporaryFile(dir=folder) as file:
        file.truncate(size)
        return np.asarray(_Mapping(file, writable=True)).view(dtype)


def require_disk(folder: Path, size: float, what: str) -> None:
    if size > (free := shutil.disk_usage(folder).free):
        raise InputError(
            f"{what} needs about {size / 1e9:,.1f} GB on the disk that holds {folder}, and "
            f"{free / 1e9:,.1f} GB is free. Make room there."
        ) from OSError(errno.ENOSPC, "No space left")
