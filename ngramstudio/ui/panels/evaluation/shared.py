"""What a click in these panels points at."""

from typing import Any

from ngramstudio.project.settings.evaluation import EvaluationView
from ngramstudio.ui.session import Session

OUTCOME = "evaluation.outcome"


def view(session: Session, **changes: Any) -> None:
    session.change(EvaluationView, **changes)


def point_at(session: Session, spot: int, **changes: Any) -> None:
    """The path that opens for it is part of the same step for Back."""
    session.change(EvaluationView, ("spot", spot), spot=spot, **changes)


def choose_outcome(session: Session, chosen: str) -> None:
    view(session, outcome=chosen)
    session.wanted_panel.emit(OUTCOME)
