"""The menu of what concordance lines can show beside their words."""

from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton

from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.corpus.layers import CONTRACTION, WORD
from ngramstudio.project.settings.exploration import ConcordanceSettings
from ngramstudio.ui.panels.documents.metadata import ready_fields
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import described, fill_on_show, literal


class ColumnChooser(QToolButton):
    """It is there only if the corpus has fields or layers."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        described(self, "Columns of the lines", "Show and export fields and layers with the lines")
        self._session = session
        self.setText("Columns ▾")
        self.setProperty("role", "chip")
        self.setMenu(fill_on_show(QMenu(self), self._list))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def follow(self) -> None:
        self.setVisible(bool(ready_fields(self._session).names or self._layers))

    @property
    def _layers(self) -> list[str]:
        try:
            names = self._session.corpus.stream().tokens.layers
        except (NotReady, InputError, Cancelled):
            return []
        return [name for name in names if name not in (WORD, CONTRACTION)]

    def _list(self, menu: QMenu) -> None:
        how = self._session[ConcordanceSettings]
        for key, names in ("fields", ready_fields(self._session).names), ("layers", self._layers):
            shown = getattr(how, key)
            for name in names:
                others = tuple(each for each in shown if each != name)
                toggled = others if name in shown else (*shown, name)
                self._add(menu, name, name in shown, **{key: toggled})
            menu.addSeparator()
        if self._layers:
            wanted = how.layers_in_context
            self._add(menu, "Layers after every word", wanted, layers_in_context=not wanted)

    def _add(self, menu: QMenu, text: str, checked: bool, **changes: object) -> None:
        change = partial(self._session.change, ConcordanceSettings, **changes)
        action = menu.addAction(literal(text), lambda: change())
        action.setCheckable(True)
        action.setChecked(checked)
