"""An explanation as a diagram: one card for each order, or for each part of a mixture."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QColor, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QToolButton, QWidget

from ngramstudio.analysis.prediction.explaining import as_text
from ngramstudio.analysis.search import Scope, Search
from ngramstudio.base.formatting import conditional, number, percent, quoted
from ngramstudio.corpus.vocabulary import MARKERS, UNK
from ngramstudio.models import Explanation, Part, Step
from ngramstudio.models.estimator import CONTINUATION
from ngramstudio.ui import theme
from ngramstudio.ui.widgets.bars import StackedBar, source_name
from ngramstudio.ui.widgets.basics import Label, column, described, link, row, tooltip

W = TypeVar("W", bound=QWidget)
OpenLines = Callable[[Search], None]
_CONTINUATION_TIP = (
    "Kneser-Ney counts the distinct words seen just before an n-gram, not its occurrences. "
    "Click to list them."
)
_FORMULA_TIP = (
    "Keeps: the word's own probability at this order, after any discount. "
    "Gives: that, plus the weight passed down times what the order below gives."
)
_PASSES_TIP = (
    "The mass that this context holds back for the order below. In back-off it is divided by the "
    "share of that order which belongs to words not seen here."
)


def pooled(pool: list[W], count: int, layout: QBoxLayout, make: Callable[[], W]) -> list[W]:
    """Show `count` widgets of the pool. Making them anew on each keystroke would be too slow."""
    while len(pool) < count:
        pool.append(make())
        layout.addWidget(pool[-1], int(layout.direction() == QBoxLayout.Direction.LeftToRight))
    for place, widget in enumerate(pool):
        widget.setVisible(place < count)
    return pool[:count]


class PathView(QWidget):
    def __init__(self, open_lines: OpenLines) -> None:
        super().__init__()
        self._open_lines = open_lines
        self._name = Label(muted=True, shrink=True)
        self._heading = Label(name="Path summary", role="heading", wrap=True)
        self._notes = Label(name="Path notes", wrap=True)
        self._chain = Label(name="Sentence probability", wrap=True)
        self._bar = StackedBar("Share of each order")
        self._cards = column(spacing=1)
        self._steps: list[StepCard] = []
        self._parts: list[PartCard] = []
        self.setLayout(
            column(
                self._name,
                self._heading,
                self._chain,
                self._bar,
                self._notes,
                self._cards,
                None,
                spacing=3,
            )
        )
        self.setAccessibleName("Path")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        copy = QAction("Copy as text", self)
        copy.triggered.connect(
            lambda: QGuiApplication.clipboard().setText("\n".join(as_text(self._shown)))
        )
        self.addAction(copy)

    def show_path(
        self,
        explanation: Explanation,
        key: tuple[int, ...],
        name: str = "",
        symbol: str = "P",
        chain: str = "",
    ) -> None:
        """`key` holds the places of its model and, in a mixture, of its part."""
        self._shown = explanation
        steps, parts = explanation.steps, explanation.parts
        _show(self._name, name)
        label = conditional(explanation.word, explanation.context, symbol)
        self._heading.setText(f"{label} = {number(explanation.probability)}")
        _show(self._chain, chain)
        _show(self._notes, " ".join(explanation.notes))
        shares: dict[int | str, float] = {step.order: step.contribution for step in steps}
        self._bar.show_parts(shares | {part.name: part.contribution for part in parts})
        self._bar.setVisible(bool(self._bar.parts))
        cards = pooled(self._steps, len(steps), self._cards, lambda: StepCard(self._open_lines))
        for card, step in zip(cards, steps, strict=True):
            card.show_step(step, explanation, Scope("path", (*key, step.order)))
        folders = pooled(self._parts, len(parts), self._cards, lambda: PartCard(self._open_lines))
        for place, (folder, part) in enumerate(zip(folders, parts, strict=True)):
            folder.show_part(part, explanation.probability, (*key, place))


class Card(QWidget):
    """A tinted box with a title, and what it adds to the total."""

    def __init__(self) -> None:
        super().__init__()
        self._colour = QColor()
        self._title = Label(role="heading", shrink=True)
        self._adds = Label()
        top = row(self._title, self._adds)
        top.setStretchFactor(self._title, 1)
        self.content = column(top, spacing=0)
        self.content.setContentsMargins(10, 2, 6, 2)
        self.setLayout(self.content)

    def show_title(self, title: str, source: int | str, adds: float, total: float) -> None:
        self._colour = theme.source_colour(source)
        self._title.setText(title)
        share = f" ({percent(adds / total)})" if adds and total else ""
        self._adds.setText(f"adds {number(adds)}{share}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for width, opacity in (self.width(), 0.1), (4, 1.0):
                painter.setBrush(theme.faded(self._colour, opacity))
                painter.drawRoundedRect(QRectF(0, 0, width, self.height()), 3, 3)


class StepCard(QWidget):
    """One order, above the arrow along which it passes weight down."""

    def __init__(self, open_lines: OpenLines) -> None:
        super().__init__()
        self._card = Card()
        self._seen, self._used = Ratio(open_lines), Ratio(open_lines)
        self._counts = row(self._seen, self._used, None, spacing=12)
        self._formulas, self._notes = Label(wrap=True), Label(muted=True, wrap=True)
        self._card.content.addLayout(self._counts)
        self._card.content.addWidget(self._formulas)
        self._card.content.addWidget(self._notes)
        self._passes = Label(muted=True, wrap=True)
        self._formulas.setToolTip(tooltip(_FORMULA_TIP))
        self._passes.setToolTip(tooltip(_PASSES_TIP))
        self._passes.setContentsMargins(10, 0, 0, 0)
        self.setLayout(column(self._card, self._passes, spacing=1))

    def show_step(self, step: Step, explanation: Explanation, scope: Scope) -> None:
        lines, name = dict(step.arithmetic), source_name(step.order)
        title = name + f" after {quoted(step.context)}" * bool(step.context)
        if not step.order:
            title, lines = f"{name}: {lines['Gives'].partition(' = ')[0]}", {}
        self._card.show_title(title, step.order, step.contribution, explanation.probability)
        passes = lines.pop("Passes", "")
        if lines.get("Keeps") == "0" and step.status:  # the status says why
            del lines["Keeps"]
        _show(self._passes, f"↓ passes {passes}" if passes else "")
        _show(self._formulas, "\n".join(f"{label} {formula}" for label, formula in lines.items()))
        self._formulas.setAccessibleName(f"{name} arithmetic")
        status = (
            step.status[:1].upper() + step.status[1:] + "." if step.status and step.order else ""
        )
        _show(self._notes, " ".join(filter(None, [status, *step.notes])))
        self._notes.setAccessibleName(f"{name} notes")
        counts = explanation.counts if explanation.counts and explanation.counts.has_text else None
        *context, word = (
            w if not counts or w in counts.vocabulary else MARKERS[UNK]
            for w in (*step.context, explanation.word)
        )
        searches = [
            Search((*context, word), scope=scope),
            Search(tuple(context), as_context=True, scope=scope),
        ]
        has_lines = bool(counts or explanation.locate)
        seen = step.count, step.context_count
        self._seen.show_counts(f"{name} count", "Seen", seen, searches, has_lines)
        self._used.show_counts(
            f"{name} {step.adjusted_name}",
            step.adjusted_name.capitalize(),
            (step.adjusted_count, step.adjusted_total),
            [replace(search, continuations=True) for search in searches],
            bool(counts) and step.adjusted_name == CONTINUATION,
        )
        self._fit()

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def _fit(self) -> None:
        cramped = self._seen.sizeHint().width() + self._used.sizeHint().width() + 40 > self.width()
        directions = QBoxLayout.Direction
        self._counts.setDirection(directions.TopToBottom if cramped else directions.LeftToRight)
        self._counts.setSpacing(0 if cramped else 12)


class Ratio(QWidget):
    """ "Seen 3 of 40", in which each number opens exactly that many lines."""

    def __init__(self, open_lines: OpenLines) -> None:
        super().__init__()
        self._caption = Label()
        self._targets: list[Search] = []
        self._numbers = [
            link("", lambda: open_lines(self._targets[0])),
            link("", lambda: open_lines(self._targets[1])),
        ]
        self.setLayout(
            row(self._caption, self._numbers[0], Label("of"), self._numbers[1], None, spacing=0)
        )
        self.setMinimumWidth(1)

    def show_counts(
        self,
        name: str,
        caption: str,
        counts: tuple[int | None, int | None],
        targets: list[Search],
        found: bool,
    ) -> None:
        self.setVisible(bool(counts[1]))
        self._caption.setText(caption)
        self._targets = targets
        for button, value, target in zip(self._numbers, counts, targets, strict=True):
            tip = _CONTINUATION_TIP if target.continuations else "Show these lines"
            described(button, name + " total" * target.as_context, tip if found else "")
            button.setText(number(value))
            button.setEnabled(bool(value and found))


class PartCard(Card):
    """One component of a mixture, which unfolds into its own path."""

    def __init__(self, open_lines: OpenLines) -> None:
        super().__init__()
        self._open_lines = open_lines
        self._formula = Label(wrap=True)
        self._toggle: QToolButton = link("Details", self._unfold)
        self._toggle.setCheckable(True)
        self._inner: list[PathView] = []
        line = row(self._formula, self._toggle)
        line.setStretchFactor(self._formula, 1)
        self.content.addLayout(line)

    def show_part(self, part: Part, total: float, key: tuple[int, ...]) -> None:
        self._key = key
        self._part = part
        self.show_title(part.name, part.name, part.contribution, total)
        self._toggle.setAccessibleName(f"{part.name} details")
        own = number(part.explanation.probability)
        self._formula.setText(f"Weight {number(part.weight)} × its probability {own}")
        self._unfold()

    def _unfold(self) -> None:
        wanted = int(self._toggle.isChecked())
        for view in pooled(self._inner, wanted, self.content, lambda: PathView(self._open_lines)):
            view.show_path(self._part.explanation, self._key)


def _show(label: Label, text: str) -> None:
    label.setText(text)
    label.setVisible(bool(text))
