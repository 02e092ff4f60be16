"""Light and dark palettes, and the colours that mean the same in every panel."""

from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from ngramstudio.analysis.report.colours import NEUTRAL, series_colour

Role = QPalette.ColorRole
THEMES = ("system", "light", "dark")

_PALETTE = {  # light, dark
    Role.Window: ("#f1f2f5", "#202226"),
    Role.Base: ("#ffffff", "#292c31"),
    Role.AlternateBase: ("#f7f8fa", "#2e3137"),
    Role.Button: ("#fafbfc", "#363a41"),
    Role.Text: ("#1c2026", "#e6e8eb"),
    Role.WindowText: ("#1c2026", "#e6e8eb"),
    Role.ButtonText: ("#1c2026", "#e6e8eb"),
    Role.PlaceholderText: ("#636b76", "#a0a7b1"),
    Role.Mid: ("#d5d9df", "#454a52"),
    Role.Highlight: ("#cfe4f7", "#2b5173"),
    Role.HighlightedText: ("#1c2026", "#ffffff"),
    Role.Link: ("#0b62a8", "#7dbcf0"),
    Role.Accent: ("#0b62a8", "#7dbcf0"),
    Role.ToolTipBase: ("#ffffff", "#363a41"),
    Role.ToolTipText: ("#1c2026", "#e6e8eb"),
}


def apply_theme(theme: str = "system") -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = theme == "dark" or (theme == "system" and system_is_dark)
    palette = QPalette(QColor(_PALETTE[Role.Button][dark]), QColor(_PALETTE[Role.Window][dark]))
    for role, colours in _PALETTE.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in Role.Text, Role.WindowText, Role.ButtonText:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(NEUTRAL))
    application.setPalette(palette)
    sheet = files("ngramstudio.resources").joinpath("style.qss").read_text(encoding="utf-8")
    application.setStyleSheet(sheet.replace("MUTED", _PALETTE[Role.PlaceholderText][dark]))


def series(number: int) -> QColor:
    """The colour of the n-th of several things, from 0."""
    return QColor(series_colour(number))


def ink() -> QColor:
    return QGuiApplication.palette().color(Role.Text)


def muted() -> QColor:
    return QGuiApplication.palette().color(Role.PlaceholderText)


def paper() -> QColor:
    return QGuiApplication.palette().color(Role.Base)


def faded(colour: QColor, opacity: float) -> QColor:
    colour = QColor(colour)
    colour.setAlphaF(opacity)
    return colour
