"""The switches that decide where a word ends."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QPushButton

from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import described, fill_on_show

_SWITCHES = {
    "hyphens": "Keep hyphenated words whole: well-known",
    "elision": "Split after an elision: l’ + eau",
    "addresses": "Keep links, #hashtags and @mentions whole",
}


def word_rules_button(session: Session) -> QPushButton:
    """A button with a menu of the switches."""

    def switch(name: str, on: bool) -> None:
        changes: dict[str, Any] = {name: on}
        session.change_library(options=replace(session.wanted.options, **changes))

    def fill(menu: QMenu) -> None:
        for name, text in _SWITCHES.items():
            action = menu.addAction(text)
            action.setCheckable(True)
            action.setChecked(getattr(session.wanted.options, name))
            action.toggled.connect(partial(switch, name))

    button = described(QPushButton("Word rules"), "Word rules", "Hyphens, elision and addresses")
    button.setMenu(fill_on_show(QMenu(button), fill))
    return button
