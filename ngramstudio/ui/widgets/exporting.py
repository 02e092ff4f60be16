"""Writing a file from any widget, in the background."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QObject, QPoint, QPointF, QRectF
from PySide6.QtGui import QAction, QImage, QPainter, QTransform
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer
from PySide6.QtWidgets import QWidget

from ngramstudio.base.files import atomic_write
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets import dialogs

_STROKED = re.compile(
    rb'(<g [^>]*?)transform="matrix\(([^)]*)\)"([^>]*>)'
    rb'((?:\s*<(?:path|polyline) [^>]*"non-scaling-stroke"[^>]*/>)+\s*</g>)'
)
_POINT = re.compile(rb"(-?[\d.]+(?:e[-+]?\d+)?),(-?[\d.]+(?:e[-+]?\d+)?)")
_PNG_SCALE = 3  # pixels for each on screen, enough for print


def export(widget: QObject, path: Path, write: Query) -> None:
    """Run `write` in the session of the panel or window that holds the widget."""
    owner: QObject | None = widget
    while owner and not isinstance(getattr(owner, "session", None), Session):
        owner = owner.parent()
    session: Session = vars(owner)["session"]
    session.export(path, write)


def picture_actions(owner: QWidget, draw: Callable[[str], bytes]) -> list[QAction]:
    """Menu entries that save what `draw` makes of "PNG" and "SVG"."""

    def save(kind: str) -> None:
        name, kinds = f"{owner.accessibleName()}.{kind.lower()}", f"{kind} (*.{kind.lower()})"
        if path := dialogs.file_to_save(owner, "Export picture", name, kinds):
            export(owner, path, ask(write_bytes, path, draw(kind)))

    actions = {kind: QAction(f"Export as {kind}…", owner) for kind in ("PNG", "SVG")}
    for kind, action in actions.items():
        action.triggered.connect(lambda _=False, kind=kind: save(kind))
    return list(actions.values())


def picture(widget: QWidget, kind: str, paint: Callable[[QPainter], None] | None = None) -> bytes:
    """The widget as a PNG or SVG file, painted by itself or by `paint`."""
    if kind == "PNG" and paint:  # by way of SVG, so that lines grow with the scale
        drawing = QSvgRenderer(picture(widget, "SVG", paint))
        paint = partial(_draw, drawing, QRectF(widget.rect()))
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    device: QImage | QSvgGenerator
    if kind == "SVG":
        device = QSvgGenerator()
        device.setOutputDevice(file)
        device.setSize(widget.size())
        device.setViewBox(widget.rect())
        device.setResolution(widget.logicalDpiX())
    else:
        device = QImage(widget.size() * _PNG_SCALE, QImage.Format.Format_RGB32)
        device.setDevicePixelRatio(_PNG_SCALE)
    with QPainter(device) as painter:
        paint(painter) if paint else widget.render(painter, QPoint())
    if isinstance(device, QImage):
        device.save(file, "PNG")  # type: ignore[call-overload]
        return bytes(file.data().data())
    return _STROKED.sub(_untransformed, bytes(file.data().data()))


def _draw(drawing: QSvgRenderer, area: QRectF, painter: QPainter) -> None:
    drawing.render(painter, area)


def _untransformed(group: re.Match[bytes]) -> bytes:
    """Many programs ignore "non-scaling-stroke" and draw such lines hugely wide."""
    transform = QTransform(*map(float, group[2].split(b",")))

    def place(pair: re.Match[bytes]) -> bytes:
        return b"%.2f,%.2f" % transform.map(QPointF(float(pair[1]), float(pair[2]))).toTuple()

    return group[1] + group[3] + _POINT.sub(place, group[4]).replace(b"non-scaling-stroke", b"none")


def write_bytes(path: Path, data: bytes, progress: Progress) -> None:
    with atomic_write(path) as file:
        file.write(data)
