"""What these panels share: an estimator's settings in the header, and a button to use it."""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtWidgets import QLineEdit, QPushButton

from ngramstudio.models import Estimator
from ngramstudio.project.settings.beyond import BeyondSettings, BeyondView
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import Number, button

_HIGHEST = 10_000  # a control is as wide as its largest number


def use(session: Session, estimator: Estimator) -> None:
    """Make this the active model's estimator. An imported model stays, beside a new one."""
    session.set_work(session.work.with_model_options(estimator.name, None, estimator.settings))


class FindingsPanel(Panel):
    """Shows what an estimator finds in the corpus."""

    finder: ClassVar[Callable[[BeyondSettings], Estimator]]

    def setting_control(self, key: str, parameter: str, name: str) -> Number:
        about = type(self).finder(BeyondSettings()).parameters()[parameter]
        high = int(min(about.high, _HIGHEST))
        return self.form(BeyondSettings).number(key, name, int(about.low), high, about.help)

    def use_button(self) -> QPushButton:
        finder = type(self).finder
        title = finder(BeyondSettings()).title
        tip = f"Make the active model “{title}”, with these settings"
        widget = button("Use", lambda: use(self.session, finder(self.session[BeyondSettings])), tip)
        widget.setAccessibleName(f"Use {title.lower()}")
        return widget

    def word_field(self, key: str, name: str) -> QLineEdit:
        return self.form(BeyondView).line(key, name, "Find a word")
