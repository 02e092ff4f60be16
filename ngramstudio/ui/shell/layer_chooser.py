"""The one choice of what everything counts: words, lemmas or tags."""

from dataclasses import replace

from ngramstudio.api.layers import library_layers
from ngramstudio.corpus.layers import FILES, TITLES, WORD
from ngramstudio.project import Library
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.basics import Choice, tooltip

_TIP = "What every table, plot and model counts. Lines of text always show the words."


def layer_choices(library: Library) -> dict[str, str]:
    """Each layer's title, which says if it is automatic."""
    return {
        name: TITLES.get(name, name).capitalize()
        + (" (automatic)" if name != WORD and sources != [FILES] else "")
        for name, sources in library_layers(library).items()
    }


class LayerChooser(Choice):
    """It shows only when the corpus has layers."""

    def __init__(self, session: Session) -> None:
        super().__init__("Layer", self._choose, tip=_TIP)
        self._session = session
        self.hide()
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        library = self._session.library
        self.offer(layer_choices(library))
        self.show_value(self._session.wanted.options.layer)
        self.setVisible(self.count() > 1)
        lines = (
            f"{name}: from {' and '.join(each)}" for name, each in library_layers(library).items()
        )
        self.setToolTip(tooltip("\n".join([_TIP, *lines])))

    def _choose(self, layer: str) -> None:
        if layer != (options := self._session.wanted.options).layer:
            self._session.change_library(options=replace(options, layer=layer))
