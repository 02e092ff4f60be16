"""What the active estimator does, and how it went on this corpus."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.models import Model
from ngramstudio.models.estimator import Help
from ngramstudio.project import Study
from ngramstudio.ui.widgets.basics import Label, column, scrolling

_IMPORTED = Help(
    "P(w | h) = the listed value, or else the weight of h × P(w | h′)",
    "An ARPA file holds any back-off or interpolated model exactly.",
    "It holds no counts, so its numbers cannot be followed down to text.",
)


class EstimatorCard(NamedTuple):
    help: Help
    notes: tuple[str, ...]


class HelpCard(QWidget):
    """An estimator's formula, when it works and when it fails."""

    def __init__(self) -> None:
        super().__init__()
        self._formula = Label(name="Formula", role="heading", wrap=True)
        self._works, self._fails = Label(name="Works", wrap=True), Label(name="Fails", wrap=True)
        self._notes = Label(name="Model notes", wrap=True)
        key = Label(
            "h is the context, h′ is h without its first word, c a count, V the vocabulary’s size.",
            muted=True,
            wrap=True,
        )
        texts = column(self._formula, self._works, self._fails, self._notes, key, None)
        self.setLayout(column(scrolling(texts)))

    def show_card(self, result: EstimatorCard) -> None:
        card, notes = result
        self._formula.setText(card.formula)
        self._works.setText(f"Strength: {card.works}")
        self._fails.setText(f"Weakness: {card.fails}")
        self._notes.setText("\n".join(["On this corpus:", *notes]))
        self._notes.setVisible(bool(notes))


def card_query(study: Study) -> Query[EstimatorCard]:
    spec = study.work.model
    return ask(_card, _IMPORTED if spec.file else spec.estimator.help, study.model)


def _card(card: Help, model: Model, progress: Progress) -> EstimatorCard:
    return EstimatorCard(card, model.notes)
