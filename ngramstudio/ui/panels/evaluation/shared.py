"""What a click in these panels points at, and how a panel asks for several things."""

from collections.abc import Sequence
from typing import Any

from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.evaluation import EvaluationView
from ngramstudio.ui.session import Session


def point_at(session: Session, spot: int, **changes: Any) -> None:
    """The path that opens for it is part of the same step for Back."""
    session.change(EvaluationView, ("spot", spot), spot=spot, **changes)


def point_at_row(session: Session, row: Any, **changes: Any) -> None:
    """At the token of the test text that a row's `fold` and `position` name."""
    point_at(session, row.position, source="test", fold=row.fold, **changes)


def together(*queries: Query[Any]) -> Query[list[Any]]:
    return ask(_each, queries)


def _each(queries: Sequence[Query[Any]], progress: Progress) -> list[Any]:
    return [query(progress) for query in queries]
