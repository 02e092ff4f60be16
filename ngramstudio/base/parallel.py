"""Compiled loops, and the one thread pool that runs them."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any, TypeVar

import numba
from numba.core.caching import FunctionCache, NullCache
from numba.core.runtime import rtsys

T = TypeVar("T")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

THREADS = numba.config.NUMBA_NUM_THREADS
_WORTH_A_THREAD = 1 << 16
_POOL_NAME = "ngramstudio-pool"


class _QuickCache(NullCache):
    """numba's disk cache, opened on first use. Its failures only mean compiling again.

    Loading machine code needs numba's runtime but not its compiler, which is slow to import.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with suppress(Exception):
            return FunctionCache(self._function)._load_overload(signature, context)
        with suppress(OSError, RuntimeError):
            FunctionCache(self._function).flush()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError, RuntimeError):  # the disk is full, or no folder is writable
            FunctionCache(self._function).save_overload(signature, result)


def kernel(function: F, **options: bool) -> F:
    """Compile a loop that runs without the interpreter lock, and keep the result on disk."""
    compiled = numba.njit(function, nogil=True, error_model="numpy", **options)
    compiled._cache = _QuickCache(function)
    return compiled


def tight_kernel(function: F) -> F:
    """One that makes no array. Other kernels call it for free: no references are counted."""
    return kernel(function, _nrt=False, forceinline=True)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since a fork copies a pool but not its threads."""
    return ThreadPoolExecutor(THREADS, _POOL_NAME)


def parallel_map(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Like `map`, on all cores. Inside the pool it runs in place, so nesting cannot deadlock."""
    items = list(items)
    if len(items) < 2 or threading.current_thread().name.startswith(_POOL_NAME):
        return [work(item) for item in items]
    pool = _pool(os.getpid())
    futures = [pool.submit(work, item) for item in items]
    try:
        return [future.result() for future in futures]
    finally:
        wait([future for future in futures if not future.cancel()])


def spans(size: int, most: int = THREADS) -> list[tuple[int, int]]:
    """Cut range(size) into at most `most` equal (start, stop) parts, none of them tiny."""
    parts = max(1, min(most, size // _WORTH_A_THREAD))
    return list(pairwise(size * part // parts for part in range(parts + 1)))


def in_spans(work: Callable[[int, int], R], size: int) -> list[R]:
    """Call `work(start, stop)` on all cores, so that the calls cover range(size)."""
    return parallel_map(lambda span: work(*span), spans(size))
