"""What a click in these panels points at."""

from typing import Any

from ngramstudio.analysis.authorship.evidence import Evidence
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.ui.session import Session


def choose(session: Session, **changes: Any) -> None:
    """Another text starts afresh, with its own two leaders."""
    shown = session[AuthorshipView].text
    if changes.get("text", shown) != shown:
        changes = {"pair": (), "spot": None, **changes}
    session.change(AuthorshipView, **changes)


def explain(session: Session, found: Evidence, words: tuple[str, ...], spot: int) -> None:
    """Open both authors' back-off paths. With the spot, it is one step for Back."""
    gesture = AuthorshipView, spot
    session.change(AuthorshipView, gesture, spot=spot)
    if words:
        options = found.models()[0][1].options
        session.select_ngram(words, options=options, models_of="authorship", gesture=gesture)
    else:
        session.notice.emit(f"The {found.view.title} view leaves this token out.")
