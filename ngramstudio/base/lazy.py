"""Values that are worked out on first use, and kept by the object that they belong to."""

import os
import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Generic, ParamSpec, TypeVar

from ngramstudio.base.progress import Progress

T = TypeVar("T")
P = ParamSpec("P")
REMEMBERED = 6  # results of each function, for each owner


class Lock:
    """A re-entrant lock that is free in a pickled copy, and in a forked process."""

    def __init__(self) -> None:
        self._by_process: dict[int, threading.RLock] = {}

    def __enter__(self) -> None:
        self._by_process.setdefault(os.getpid(), threading.RLock()).acquire()

    def __exit__(self, *_: object) -> None:
        self._by_process[os.getpid()].release()

    def __reduce__(self) -> tuple[Any, ...]:
        return Lock, ()


class lazy(Generic[T]):
    """Python 3.11's `cached_property` has one lock for all instances, which stalls threads."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        return vars(instance).setdefault(self._compute.__name__, self._compute(instance))


class once(lazy[T]):
    """Like `lazy`, but threads that ask the same instance together wait for one answer."""

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return super().__get__(instance, owner)
        with vars(instance).setdefault("_turn", Lock()):
            name = self._compute.__name__
            return vars(instance)[name] if name in vars(instance) else super().__get__(instance)


class _Memo:
    """One owner's latest results of each function. A pickled copy starts empty."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._results: dict[Hashable, dict[Hashable, tuple[Lock, list[Any]]]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _Memo, ()

    def get(self, function: Hashable, key: Hashable, build: Callable[[], T]) -> T:
        with self._lock:
            results = self._results.setdefault(function, {})
            turn, built = results[key] = results.pop(key, (Lock(), []))
            if len(results) > REMEMBERED:
                del results[next(iter(results))]
        with turn:
            if not built:
                built.append(build())
        return built[0]


def remembered(build: Callable[P, T]) -> Callable[P, T]:
    """Keep a function's latest results in its first argument, for as long as that lives.

    The other arguments, except a `Progress`, say which result is meant. Threads that ask together
    share one call, and a call that fails or is cancelled leaves nothing behind.
    """

    @wraps(build)
    def recall(*arguments: P.args, **keywords: P.kwargs) -> T:
        owner, *others = arguments
        named = (*enumerate(others), *keywords.items())
        key = tuple(pair for pair in named if not isinstance(pair[1], Progress))
        memo = vars(owner).setdefault("_memo", _Memo())
        return memo.get(build, key, lambda: build(*arguments, **keywords))

    return recall
