"""A call as a value, so that it can be made later, elsewhere, and only once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, overload

from ngramstudio.base.progress import Progress

T = TypeVar("T", covariant=True)


@dataclass(frozen=True)
class Query(Generic[T]):
    """Equal queries have equal results."""

    function: Callable[..., T]
    arguments: tuple[Any, ...]

    def __call__(self, progress: Progress) -> T:
        return self.function(*self.arguments, progress)


@overload
def ask(function: Callable[..., Iterator[T]], *arguments: Any) -> Query[T]: ...
@overload
def ask(function: Callable[..., T], *arguments: Any) -> Query[T]: ...
def ask(function: Callable[..., Any], *arguments: Any) -> Query[Any]:
    """`function(*arguments, progress)`, not yet called. A generator's result is its last value.

    Queries are compared with ==. So pass no bare arrays, and no lambdas or methods of objects
    that are made anew for each request.
    """
    return Query(function, arguments)
