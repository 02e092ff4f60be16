"""From the options that these functions share to a project's settings."""

from collections.abc import Iterable
from typing import Any, Literal, TypeVar

from ngramstudio.base.errors import InputError
from ngramstudio.base.table import Table
from ngramstudio.project.project import Project
from ngramstudio.project.settings import Settings
from ngramstudio.project.settings.exploration import Sorting, StopListSettings

R = TypeVar("R")
Words = str | Iterable[str]  # a string is split at its spaces
StopRule = Literal["any", "edges", "all"]
_ASCENDING = "ngram", "word", "document", "group", "places"


def check_not_negative(**values: Any) -> None:
    """Refuse any negative number among these options."""
    for name, value in values.items():
        if isinstance(value, int) and value < 0:
            raise InputError(f"{name} must be 0 or more, not {value}.")


def with_options(
    project: Project,
    kind: type[Settings],
    stop_list: Words | None = None,
    stop_rule: StopRule | None = None,
    **values: Any,
) -> Project:
    """With those that are not None in place of the project's own."""
    check_not_negative(**values)
    if stop_list is not None and not isinstance(stop_list, str):
        stop_list = " ".join(stop_list)
    project = project.with_settings(StopListSettings, words=stop_list, rule=stop_rule)
    return project.with_settings(kind, **values)


def sorting(sort: str | None, descending: bool | None, usual: str) -> Sorting:
    """Unless told otherwise, words go from A to Z and large figures come first."""
    if sort is None and descending is None:
        return None
    sort = sort or usual
    return sort, sort not in _ASCENDING if descending is None else descending


def checked(table: Table[R], sort: str | None) -> Table[R]:
    """A saved sort order may have lost its column, but one that was asked for must have it."""
    names = [column.name for column in table.shown]
    if sort and sort not in names:
        raise InputError(f"Cannot sort by {sort!r}. Choose from: {', '.join(names)}.")
    return table
