"""Turning to another questioned text."""

from typing import Any

from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.ui.session import Session


def examine(session: Session, text: str, **changes: Any) -> None:
    """Another text starts afresh, with its own two leaders."""
    if text != session[AuthorshipView].text:
        changes = {"pair": (), "spot": None, **changes}
    session.change(AuthorshipView, text=text, **changes)
