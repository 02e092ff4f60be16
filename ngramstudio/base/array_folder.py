"""A folder of arrays that grow by appending. An interrupted job goes on from its last commit."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ngramstudio.base.files import atomic_write
from ngramstudio.base.mapped import mapped

JOURNAL = "journal.json"
_BLOCK = 1 << 24


class ArrayFolder:
    """Each array is a file of its raw values. `state` is the job's own, and is committed too."""

    def __init__(self, path: Path, job: str) -> None:
        """Whatever another `job` left here, or this one after its last commit, is deleted."""
        self.path = path
        self.state: dict[str, Any] = {}
        self.arrays: dict[str, tuple[str, int]] = {}  # the type and length of each
        self._job = job
        self._unsaved: set[str] = set()
        with suppress(OSError, ValueError, LookupError, TypeError):
            journal = json.loads((path / JOURNAL).read_bytes())
            if journal["job"] == job and self._has_all(journal["arrays"]):
                self.state, self.arrays = journal["state"], journal["arrays"]
        self.commit()
        for name, (dtype, length) in self.arrays.items():
            if self._file(name).stat().st_size > np.dtype(dtype).itemsize * length:
                os.truncate(self._file(name), np.dtype(dtype).itemsize * length)

    def __contains__(self, name: str) -> bool:
        return name in self.arrays

    def __getitem__(self, name: str) -> NDArray[Any]:
        return mapped(self._file(name), self.arrays[name][0])

    def length(self, name: str) -> int:
        return self.arrays[name][1] if name in self.arrays else 0

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(np.dtype(dtype).itemsize * length for dtype, length in self.arrays.values())

    def append(self, name: str, values: NDArray[Any] | bytes, dtype: DTypeLike = np.int32) -> None:
        """Bytes stay bytes; other values become this type."""
        if isinstance(values, bytes):
            values, dtype = np.frombuffer(values, np.uint8), np.uint8
        with self._file(name).open("ab" if name in self.arrays else "wb") as file:
            for at in range(0, len(values), _BLOCK):
                file.write(np.ascontiguousarray(values[at : at + _BLOCK], dtype).data)
        self.arrays[name] = np.dtype(dtype).str, self.length(name) + len(values)
        self._unsaved.add(name)

    def writable(self, name: str, length: int) -> NDArray[Any]:
        """An array of 32-bit numbers to fill in any order. It starts as zeros, if it is new."""
        if name not in self.arrays:  # written out, since a full disk would crash a mapped write
            self.append(name, np.broadcast_to(np.int32(0), length))
        self._unsaved.add(name)
        return mapped(self._file(name), np.int32, writable=True)

    def commit(self, *spent: str, **state: Any) -> None:
        """Make what has been written last, and delete the `spent` arrays."""
        for name in spent:
            self.arrays.pop(name, None)
        for name in self._unsaved.intersection(self.arrays):
            with self._file(name).open("r+b") as file:
                os.fsync(file.fileno())
        self._unsaved.clear()
        self.state |= state
        journal = {"job": self._job, "state": self.state, "arrays": self.arrays}
        with atomic_write(self.path / JOURNAL) as file:
            file.write(json.dumps(journal).encode())
        for stray in self.path.glob("*.bin"):
            if stray.stem not in self.arrays:
                with suppress(OSError):  # Windows keeps a mapped file until a later commit
                    stray.unlink()

    def _file(self, name: str) -> Path:
        return array_file(self.path, name)

    def _has_all(self, arrays: dict[str, tuple[str, int]]) -> bool:
        return all(
            self._file(name).stat().st_size >= np.dtype(dtype).itemsize * length
            for name, (dtype, length) in arrays.items()
        )


def array_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.bin"
