"""Bars that are split by where the mass came from."""

from collections.abc import Iterable, Mapping
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ngramstudio.base.bars import source_name
from ngramstudio.base.formatting import percent
from ngramstudio.ui import theme
from ngramstudio.ui.colours import source_colour
from ngramstudio.ui.widgets.basics import Label, described, tooltip

_OPACITY = 0.6
_UNBREAKABLE = str.maketrans({" ": "\N{NO-BREAK SPACE}", "-": "-\N{WORD JOINER}"})
_INVISIBLE = 0.001  # of a bar


def describe_parts(parts: Mapping[int | str, float]) -> str:
    total = sum(parts.values())
    return "\n".join(f"{source_name(s)}: {percent(v / total)}" for s, v in parts.items() if v > 0)


def paint_parts(
    painter: QPainter, area: QRectF, parts: Mapping[int | str, float], labelled: bool = False
) -> None:
    left = area.left()
    for source, share in parts.items():
        if share < _INVISIBLE:
            continue
        piece = QRectF(left, area.top(), share * area.width(), area.height())
        painter.fillRect(piece, theme.faded(source_colour(source), _OPACITY))
        left = piece.right()
        for text in (f"{source_name(source)} {share:.0%}", f"{share:.0%}") if labelled else ():
            if painter.fontMetrics().horizontalAdvance(text) + 6 < piece.width():
                painter.drawText(piece, Qt.AlignmentFlag.AlignCenter, text)
                break


class StackedBar(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        described(self, name)
        self.parts: dict[int | str, float] = {}
        self.setFixedHeight(self.fontMetrics().height() + 4)

    def show_parts(self, parts: Mapping[int | str, float]) -> None:
        total = sum(parts.values())
        self.parts = {source: value / total for source, value in parts.items() if value > 0}
        self.setToolTip(tooltip(describe_parts(self.parts)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_parts(painter, QRectF(self.rect()), self.parts, labelled=True)


class ColourKey(Label):
    """Says which colour is which source."""

    def __init__(self) -> None:
        super().__init__(name="Colour key", muted=True, wrap=True)
        self.setTextFormat(Qt.TextFormat.RichText)

    def show_sources(self, sources: Iterable[int | str], title: str = "") -> None:
        entries = [escape(f"{title}:")] if title else []
        for source in sources:
            colour = theme.faded(source_colour(source), _OPACITY).name(QColor.NameFormat.HexArgb)
            name = escape(f" {source_name(source)}".translate(_UNBREAKABLE))
            entries.append(f'<font color="{colour}">■</font>{name}')
        self.setText(" ".join(entries))
