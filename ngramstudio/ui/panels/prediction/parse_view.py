"""A partial parse on a card of the path."""

from PySide6.QtCore import Qt

from ngramstudio.analysis.prediction.parse_drawing import draw_parse
from ngramstudio.models.explanation import PartialParse
from ngramstudio.ui.widgets.drawing_view import DrawingView


class ParseView(DrawingView):
    """It is as high as its arcs need, and shows as many words as fit its width."""

    def __init__(self) -> None:
        super().__init__("Parse")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(1)
        self._parse: PartialParse | None = None
        self._drawn: tuple[PartialParse, int] | None = None
        self.resized.connect(self._draw)

    def show_parse(self, parse: PartialParse) -> None:
        self._parse = parse
        self.setAccessibleDescription(str(parse))
        self._draw()

    def _draw(self) -> None:
        if self._parse and self._drawn != (self._parse, self.width()):
            self._drawn = self._parse, self.width()
            self.show_drawing(draw_parse(*self._drawn))
            self.setFixedHeight(int(self.drawing.height))
