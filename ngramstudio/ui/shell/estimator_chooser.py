"""The list of estimators, under the headings of their families."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from ngramstudio.models import ESTIMATORS
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import Choice, tooltip

_FAMILIES = {
    "No smoothing": ("mle",),
    "Add to every count": ("laplace", "lidstone", "jeffreys-perks"),
    "Re-estimate the counts": ("held-out", "deleted", "good-turing"),
    "Back off or interpolate": (
        *("interpolation", "witten-bell", "linear", "absolute", "katz"),
        *("kneser-ney", "modified-kneser-ney", "stupid-backoff"),
    ),
    "Bayesian": ("dirichlet", "pitman-yor"),
}
_AIR = QSize(12, 5)
_REST = "Beyond n-grams"


class EstimatorChooser(Choice):
    def __init__(self, session: Session) -> None:
        placed = {name for names in _FAMILIES.values() for name in names}
        families = {**_FAMILIES, _REST: tuple(name for name in ESTIMATORS if name not in placed)}
        choices: dict[str, str] = {}
        for heading, names in families.items():
            choices |= {heading: heading} | {name: ESTIMATORS[name].title for name in names}
        super().__init__(
            "Estimator",
            lambda name: session.set_work(session.work.with_estimator(ESTIMATORS[name]())),
            choices,
            "How counts become probabilities",
        )
        self.setMaxVisibleItems(len(choices))
        self.setItemDelegate(_Indented(self))
        entries = self.model()
        assert isinstance(entries, QStandardItemModel)
        for place, name in enumerate(choices):
            if name in families:
                entries.item(place).setEnabled(False)
            else:
                entries.item(place).setToolTip(tooltip(ESTIMATORS[name].help.formula))


class _Indented(QStyledItemDelegate):
    """Entries stand in from their headings, which cannot be chosen."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        if index.flags() & Qt.ItemFlag.ItemIsEnabled:
            option.text = f"    {option.text}"
        else:
            option.font.setBold(True)

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return super().sizeHint(option, index) + _AIR
