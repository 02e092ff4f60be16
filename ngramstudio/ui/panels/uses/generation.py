"""Samples at each order, side by side."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QGridLayout, QLayout

from ngramstudio.analysis.report import ColouredText, Scale
from ngramstudio.analysis.search import Search
from ngramstudio.analysis.uses.generation import LONGEST, Sample, Sampling, generate
from ngramstudio.api import prediction
from ngramstudio.base.arrays import offsets
from ngramstudio.base.formatting import conditional, number, plural, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.models import Model
from ngramstudio.project.settings.uses import GenerationSettings
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.bars import Key, source_name
from ngramstudio.ui.widgets.basics import Label, button, clear, column, row, scrolling
from ngramstudio.ui.widgets.coloured_text import ColouredTextView

_ACROSS = 5  # more samples than this lie one below another, at full width


class Samples(NamedTuple):
    model: Model
    history: tuple[str, ...]
    samples: list[Sample]


class Piece(NamedTuple):
    """A token, or a bracket of a copied stretch."""

    text: str
    source: int | str | None
    tip: str
    words: tuple[str, ...]  # the token's n-gram, or the stretch


class GenerationPanel(Panel):
    title = "Generate"
    purpose = "Text sampled at each order, from the typed context. Click a word or a bracket."

    def build(self) -> QLayout:
        form = self.form(GenerationSettings)
        hot = "Below 1 favours likely words, and 0 always takes the likeliest; above 1 is wilder"
        self._controls = (
            form.number("length", "Length", 1, LONGEST, "In tokens"),
            form.decimal("temperature", "Temperature", 0, 10, 0.1, hot),
            form.number("top_k", "Top-k", 0, 9999, "Draw among the k likeliest only"),
            form.number("seed", "Seed", 0, 99_999, "The same seed gives the same samples"),
        )
        self._controls[0].setSingleStep(10)
        self._controls[2].setSpecialValueText("all")
        again = button("Draw again", self._controls[3].stepUp)
        labelled = (item for c in self._controls for item in (c.accessibleName(), c))
        self.header.addLayout(row(*labelled, again, None))
        self._history: tuple[str, ...] = ()
        self._clicked: tuple[str, ...] | None = None
        self._grid, self._key = QGridLayout(), Key()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._note = Label(name="Sample summary", muted=True, shrink=True)
        return column(scrolling(self._grid), row(self._key, self._note))

    def request(self) -> Query:
        focus = prediction.focus(self.session)
        # A click on a sample sets the context to explain it, and must not replace the samples.
        if self._clicked is None or self.session.selection.history != self._clicked:
            self._history = focus.history
        settings = self.session[GenerationSettings]
        sampling = Sampling(settings.length, settings.temperature, settings.top_k, settings.seed)
        return ask(_sample, focus.model, self._history, sampling)

    def display(self, result: Samples) -> None:
        drawn = {found.source for sample in result.samples for found in sample.drawn}
        sources = sorted(drawn, key=lambda source: (isinstance(source, str), source))
        colours = [theme.source_colour(source).name() for source in sources]
        scale = Scale.categories("Drawn from", list(map(source_name, sources)), colours)
        lead = result.model.options.tokeniser.spell(result.history[-12:])
        if lead:
            lead += result.model.options.tokeniser.separator
        clear(self._grid)
        for place, sample in enumerate(result.samples):
            pieces = list(_pieces(sample))
            view = ColouredTextView(f"Order {sample.order} sample", legend=False)
            view.setMinimumHeight(72)
            view.show_text(_coloured(lead, pieces, sources, scale))
            view.token_clicked.connect(partial(self._follow_piece, pieces))
            copied = f": {sample.copied_share:.0%} copied" * bool(sample.copies)
            heading = Label(f"Order {sample.order}{copied}", role="heading", shrink=True)
            cell = (0, place) if len(result.samples) <= _ACROSS else (place, 0)
            self._grid.addLayout(column(heading, view), *cell)
        self._key.show_sources(sources)
        marked = any(sample.copies for sample in result.samples)
        self._note.setText("⟦ ⟧ is copied from the corpus: click a bracket to see where." * marked)

    def _follow_piece(self, pieces: list[Piece], at: int) -> None:
        words = pieces[at].words
        if pieces[at].source is None:
            self.session.select(lines=Search(words))
        else:
            self._clicked = words[:-1]
            self.session.select_ngram(words)


def _sample(
    model: Model, history: tuple[str, ...], sampling: Sampling, progress: Progress
) -> Samples:
    orders = range(1, model.order + 1)
    return Samples(
        model, history, [generate(model, history, sampling, n, progress) for n in orders]
    )


def _pieces(sample: Sample) -> Iterator[Piece]:
    tokens, brackets = sample.tokens, {}
    for start, stop, times, document in sample.copies:
        tip = f"{quoted(tokens[start:stop])} occurs {plural(times, 'time')}, first in {document}"
        brackets[start] = Piece("⟦", None, tip, tokens[start:stop])
        brackets[stop - 1] = Piece("⟧", None, tip, tokens[start:stop])
    for at, (text, drawn) in enumerate(zip(sample.pieces, sample.drawn, strict=True)):
        tip = f"{conditional(drawn.token, drawn.context)} = {number(drawn.probability)}"
        tip += f"\nDrawn from: {source_name(drawn.source)}"
        piece = Piece(text, drawn.source, tip, (*drawn.context, drawn.token))
        if not (bracket := brackets.get(at)):
            yield piece
        elif bracket.text == "⟦":
            yield from (bracket, piece)
        else:
            word = text.rstrip() or text
            yield from (piece._replace(text=word), bracket._replace(text="⟧" + text[len(word) :]))


def _coloured(
    lead: str, pieces: list[Piece], sources: list[int | str], scale: Scale
) -> ColouredText:
    starts = len(lead) + offsets(np.array([len(piece.text) for piece in pieces]))[:-1]
    stops = starts + [len(piece.text.rstrip() or piece.text) for piece in pieces]
    values = np.array([np.nan if p.source is None else sources.index(p.source) for p in pieces])
    text = lead + "".join(piece.text for piece in pieces)
    return ColouredText(text, starts, stops, values, scale, lambda at: pieces[at].tip)
