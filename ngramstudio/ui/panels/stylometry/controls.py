"""The controls that Delta and Zeta share."""

from PySide6.QtWidgets import QWidget

from ngramstudio.analysis.stylometry.pronouns import PRONOUNS
from ngramstudio.project.settings.stylometry import DeltaSettings
from ngramstudio.ui.widgets.basics import Number
from ngramstudio.ui.widgets.form import Form


def exclusions(form: Form[DeltaSettings], title: str) -> tuple[QWidget, QWidget]:
    """The words to leave out, and whose pronouns. `title` is the panel's."""
    tip = "Words that neither Delta nor Zeta is to use, between spaces"
    words = form.line("left_out", f"{title}: words to leave out", "such as: said mr", tip)
    languages = {code: f"{each.language} pronouns" for code, each in PRONOUNS.items()}
    tip = "Pronouns follow the narrator and the characters more than the author"
    return words, form.choice(
        "pronouns", f"{title}: pronouns", {"": "Keep pronouns"} | languages, tip
    )


def automatic(box: Number, step: int) -> Number:
    """A number whose 0 leaves it to the program."""
    box.setSpecialValueText("auto")
    box.setSingleStep(step)
    return box
