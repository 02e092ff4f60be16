"""An explanation as a diagram: one card for each order, or for each part of a mixture."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QColor, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from ngramstudio.analysis.prediction.paths import LinkedCount, ModelPath, PathKey, linked_counts
from ngramstudio.base.bars import source_name
from ngramstudio.base.formatting import conditional, number, percent, quoted
from ngramstudio.models import Explanation, Part, PartName, Step
from ngramstudio.project.settings.beyond import BeyondView
from ngramstudio.ui import theme
from ngramstudio.ui.colours import source_colour
from ngramstudio.ui.panels.prediction.parse_view import ParseView
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets.bars import StackedBar
from ngramstudio.ui.widgets.basics import Label, column, described, link, row, tooltip

W = TypeVar("W", bound=QWidget)
_ROOMY = 38  # digits: the width at which a title has room beside what its card adds
_CARD_MARGINS = 16
_GAP = 12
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
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._name = Label(muted=True, shrink=True)
        self._heading = Label(name="Path summary", role="heading", wrap=True)
        self._notes = Label(name="Path notes", wrap=True)
        self._footnotes = Label(name="Path footnotes", muted=True, wrap=True)
        self._why = link("Why this weight in the mixture?", self._show_footnotes)
        self._why.setCheckable(True)
        self._chain = Label(name="Sentence probability", wrap=True)
        self._bar = StackedBar("Share of each order")
        self._cards = column(spacing=1)
        self._steps: list[StepCard] = []
        self._parts: list[PartCard] = []
        above = self._name, self._heading, self._chain, self._bar, self._notes
        self.setLayout(
            column(*above, self._cards, row(self._why, None), self._footnotes, None, spacing=3)
        )
        self.setAccessibleName("Path")
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)  # models share the width equally
        self.setSizePolicy(policy)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        copy = QAction("Copy as text", self)
        copy.triggered.connect(lambda: QGuiApplication.clipboard().setText(repr(self._shown)))
        self.addAction(copy)

    def show_path(self, path: ModelPath) -> None:
        explanation, key, name, symbol, chain, _ = path
        self._shown = explanation
        steps, parts = explanation.steps, explanation.parts
        _show(self._name, name)
        label = conditional(explanation.word, explanation.context, symbol)
        heading = f"{label} = {number(explanation.probability)}"
        notes, weighing = explanation.split_notes
        arcs_first = explanation.sums_over_parses  # they should be seen without scrolling
        _show(self._heading, "" if arcs_first else heading)
        _show(self._chain, chain)
        _show(self._notes, "" if arcs_first else "\n".join(notes))
        self._footnotes.setText("\n".join(explanation.notes if arcs_first else weighing))
        self._show_footnotes()
        shares: dict[int | str, float] = {_source(step): step.contribution for step in steps}
        shares |= {part.name: part.contribution for part in parts if not part.is_factor}
        self._bar.show_parts(shares)
        self._bar.setVisible(bool(self._bar.parts) and len(steps) != 1 and not arcs_first)
        cards = pooled(self._steps, len(steps), self._cards, lambda: StepCard(self._session))
        for place, card in enumerate(cards):
            card.show_step(explanation, key, place)
        folders = pooled(self._parts, len(parts), self._cards, lambda: PartCard(self._session))
        for folder, part in zip(folders, parts, strict=True):
            folder.show_part(part, explanation.probability, (*key, part.name.place))

    def follow(self) -> None:
        """Fold and unfold its parts as the selection says."""
        for folder in self._parts:
            folder.follow()

    def _show_footnotes(self) -> None:
        has_any = bool(self._footnotes.text())
        self._why.setVisible(has_any)
        self._footnotes.setVisible(has_any and self._why.isChecked())


class PathCard(QWidget):
    """A tinted box with a title, and what it adds to the total."""

    def __init__(self) -> None:
        super().__init__()
        self._colour = QColor()
        self._title = Label(role="heading", shrink=True)
        self.adds = Label()
        self._top = row(self._title, self.adds)
        self._top.setStretchFactor(self._title, 1)
        self.content = column(self._top, spacing=0)
        self.content.setContentsMargins(10, 2, 6, 2)
        self.setLayout(self.content)

    def show_title(self, title: str, source: int | str, adds: float, total: float) -> None:
        self._colour = source_colour(source)
        self._title.setText(title)
        share = f" ({percent(adds / total)})" if adds and total else ""
        self.adds.setText(f"adds {number(adds)}{share}")
        self.update()

    def show_factor(self, title: str, source: int | str, factor: float) -> None:
        self.show_title(title, source, 0.0, 0.0)
        self.adds.setText(f"× {number(factor)}")

    def resizeEvent(self, event: object) -> None:
        _stack(self._top, self.width() < _ROOMY * self.fontMetrics().horizontalAdvance("0"))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            # Paper comes first, or the tints of cards within cards would turn to mud.
            whole, tint = self.width(), theme.faded(self._colour, 0.1)
            for width, colour in (whole, theme.paper()), (whole, tint), (4, self._colour):
                painter.setBrush(colour)
                painter.drawRoundedRect(QRectF(0, 0, width, self.height()), 3, 3)


class StepCard(QWidget):
    """One order, above the arrow along which it passes weight down."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._card = PathCard()
        self._seen = CountLinks(session)
        self._used = CountLinks(session)
        self._counts = row(self._seen, self._used, None, spacing=_GAP)
        self._formulas, self._notes = Label(wrap=True), Label(muted=True, wrap=True)
        self._card.content.addLayout(self._counts)
        self._card.content.addWidget(self._formulas)
        self._card.content.addWidget(self._notes)
        self._passes = Label(muted=True, wrap=True)
        self._formulas.setToolTip(tooltip(_FORMULA_TIP))
        self._passes.setToolTip(tooltip(_PASSES_TIP))
        self._passes.setContentsMargins(10, 0, 0, 0)
        self.setLayout(column(self._card, self._passes, spacing=1))

    def show_step(self, explanation: Explanation, key: PathKey, place: int) -> None:
        step = explanation.steps[place]
        lines, name = dict(step.arithmetic), step.title or source_name(step.order)
        title = step.title or (f"{name} after {quoted(step.context)}" if step.context else name)
        if not step.order:
            title, lines = f"{name}: {lines['Gives'].partition(' = ')[0]}", {}
        self._card.show_title(title, step.order, step.contribution, explanation.probability)
        self._card.adds.setVisible(len(explanation.steps) > 1)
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
        counts, adjusted = linked_counts(explanation, key, place), step.adjusted_name
        self._seen.show_counts(f"{name} count", "Seen", counts[:2])
        self._used.show_counts(f"{name} {adjusted}", adjusted.capitalize(), counts[2:])
        self._fit()

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def _fit(self) -> None:
        room = self.width() - _CARD_MARGINS
        _stack(self._counts, self._seen.one_line + _GAP + self._used.one_line > room)
        for counts in self._seen, self._used:
            counts.fit(room)


class CountLinks(QWidget):
    """ "Seen 3 of 40", in which each number opens exactly that many lines."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._caption = Label()
        self._counts: Sequence[LinkedCount] = ()
        self._links = [link("", partial(self._open, place)) for place in range(2)]
        count, total = self._links
        self._numbers = row(count, Label("of"), total, None, spacing=0)
        self._line = row(self._caption, self._numbers, spacing=0)
        self.setLayout(self._line)
        self.setMinimumWidth(1)

    @property
    def one_line(self) -> int:
        """Its width with the numbers beside the caption."""
        return self._caption.sizeHint().width() + self._numbers.sizeHint().width()

    def fit(self, room: int) -> None:
        _stack(self._line, self.one_line > room, gap=0)

    def show_counts(self, name: str, caption: str, counts: Sequence[LinkedCount]) -> None:
        self.setVisible(bool(counts[1].value))
        self._caption.setText(caption)
        self._counts = counts
        names = name, f"{name} total"
        for button, title, (value, lines) in zip(self._links, names, counts, strict=True):
            tip = _CONTINUATION_TIP if lines and lines.continuations else "Show these lines"
            described(button, title, tip if lines else "")
            button.setText(number(value))
            button.setEnabled(bool(lines))

    def _open(self, place: int) -> None:
        self._session.select(lines=self._counts[place].lines)


class PartCard(PathCard):
    """One component of a mixture, which unfolds into its own path."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._formula = Label(wrap=True)
        self._toggle = link("Details", self._fold)
        self._toggle.setCheckable(True)
        self._inner: list[PathView] = []
        self._parses: list[ParseView] = []
        self._parse_place = column()
        self.content.addLayout(self._parse_place)
        line = row(self._formula, self._toggle)
        line.setStretchFactor(self._formula, 1)
        self.content.addLayout(line)

    def show_part(self, part: Part, total: float, key: PathKey) -> None:
        self._key = key
        self._part = part
        self._toggle.setAccessibleName(f"{part.name} details")
        explanation = part.explanation
        own = number(explanation.probability)
        if part.is_factor:
            self.show_factor(part.name, part.name, part.contribution)
            divided = f" / {number(1 / part.weight)}".removesuffix(" / 1")
            self._formula.setText(f"Its probability {own}{divided}")
        else:
            self.show_title(part.name, part.name, part.contribution, total)
            self._formula.setText(f"Weight {number(part.weight)} × its probability {own}")
        for view in pooled(self._parses, bool(explanation.parse), self._parse_place, ParseView):
            view.show_parse(*explanation.parses)
        self._show_inner()

    def follow(self) -> None:
        if self._unfolded != any(not view.isHidden() for view in self._inner):
            self._show_inner()
        for view in self._inner:
            view.follow()

    @property
    def _unfolded(self) -> bool:
        """Parses are on show from the start, so for them a click has the opposite effect."""
        clicked = self._key in self._session[BeyondView].unfolded
        return clicked != self._part.explanation.sums_over_parses

    def _show_inner(self) -> None:
        self._toggle.setChecked(self._unfolded)
        make = partial(PathView, self._session)
        for view in pooled(self._inner, int(self._unfolded), self.content, make):
            view.show_path(ModelPath(self._part.explanation, self._key))

    def _fold(self) -> None:
        unfolded = {*self._session[BeyondView].unfolded} ^ {self._key}
        self._session.change(BeyondView, "unfolded", unfolded=tuple(sorted(unfolded)))


def _source(step: Step) -> int | str:
    """Its order, under its own title if it has one."""
    return PartName(step.title, step.order - 1) if step.title else step.order


def _stack(line: QBoxLayout, cramped: bool, gap: int = _GAP) -> None:
    """Put a line's items under each other if they are cramped, or else side by side."""
    directions = QBoxLayout.Direction
    line.setDirection(directions.TopToBottom if cramped else directions.LeftToRight)
    line.setSpacing(0 if cramped else gap)


def _show(label: Label, text: str) -> None:
    label.setText(text)
    label.setVisible(bool(text))
