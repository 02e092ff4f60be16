"""Each feature's settings, which are work, and its view, which is only where the user is looking.

These classes are the project file's format. A new field needs a default; renaming or retyping
one needs a migration.
"""

from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, Self, TypeVar

S = TypeVar("S", bound="Settings")
_PATHS: dict[type, dict[type, tuple[str, ...]]] = {}


@dataclass(frozen=True)
class Settings:
    """A tree of frozen values. Each class stands once in it, so a class names a part."""

    @classmethod
    def holds(cls, kind: type["Settings"]) -> bool:
        return kind in _paths(cls)

    def part(self, kind: type[S]) -> S:
        path = _paths(type(self))[kind]
        return attrgetter(".".join(path))(self) if path else self  # type: ignore[return-value]

    def parts(self) -> list["Settings"]:
        return [self.part(kind) for kind in _paths(type(self))]

    def with_changes(self, kind: type["Settings"], **changes: Any) -> Self:
        """With these changes to the part of that class."""
        return _changed(self, _paths(type(self))[kind], changes)


def _paths(root: type) -> dict[type, tuple[str, ...]]:
    """The names that lead to each part."""
    if root in _PATHS:
        return _PATHS[root]
    paths: dict[type, tuple[str, ...]] = {root: ()}
    for field in fields(root):
        if isinstance(field.default, Settings):
            inner = _paths(type(field.default))
            paths |= {kind: (field.name, *path) for kind, path in inner.items()}
    return _PATHS.setdefault(root, paths)


def _changed(settings: S, path: tuple[str, ...], changes: dict[str, Any]) -> S:
    if path:
        changes = {path[0]: _changed(getattr(settings, path[0]), path[1:], changes)}
    return replace(settings, **changes)
