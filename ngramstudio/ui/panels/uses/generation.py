"""Samples at each order, side by side."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from ngramstudio.analysis.report import ColouredText, Scale
from ngramstudio.analysis.search import Search
from ngramstudio.analysis.uses.generation import LONGEST, DrawnToken, GeneratedText, Generation
from ngramstudio.api import uses
from ngramstudio.base.arrays import offsets
from ngramstudio.base.bars import source_name
from ngramstudio.base.formatting import conditional, number
from ngramstudio.base.query import Query
from ngramstudio.project.settings.uses import GenerationSettings, UsesView
from ngramstudio.ui.colours import source_colour
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.uses.controls import explain
from ngramstudio.ui.widgets.bars import ColourKey
from ngramstudio.ui.widgets.basics import Label, button, clear, column, row, scrolling
from ngramstudio.ui.widgets.coloured_text import ColouredTextView

_ACROSS = 5  # more samples than this lie one below another, at full width


class _Mark(NamedTuple):
    """A token, or a bracket of a copied stretch."""

    text: str
    tip: str
    drawn: DrawnToken | None = None
    stretch: tuple[str, ...] = ()


class GenerationPanel(Panel):
    title = "Generate"
    purpose = "Text sampled at each order, from the typed context. Click a word or a bracket."

    def build(self) -> QLayout:
        form = self.form(GenerationSettings)
        hot = "Below 1 favours likely words, and 0 always takes the likeliest; above 1 is wilder"
        length = form.number("length", "Length", 1, LONGEST, "In tokens")
        length.setSingleStep(10)
        temperature = form.decimal("temperature", "Temperature", 0, 10, 0.1, hot)
        top_k = form.number("top_k", "Top-k", 0, 9999, "Draw among the k likeliest only")
        top_k.setSpecialValueText("all")
        seed = form.number("seed", "Seed", 0, 99_999, "The same seed gives the same samples")
        controls = length, temperature, top_k, seed
        labelled = (item for control in controls for item in (control.accessibleName(), control))
        tip = "List each token with its context and its probability"
        listed = self.form(UsesView).check("samples_as_table", "As a table", tip)
        self.header.addLayout(row(*labelled, button("Draw again", seed.stepUp), None, listed))
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._key = ColourKey()
        self._note = Label(name="Sample summary", muted=True, shrink=True)
        self._texts = QWidget()
        self._texts.setLayout(column(scrolling(self._grid), row(self._key, self._note)))
        self._table = self.sortable_table("Sampled tokens")
        self._table.picked.connect(self._explain)
        return column(self._texts, self._table)

    def follow(self) -> None:
        listed = self.session[UsesView].samples_as_table
        self._texts.setVisible(not listed)
        if listed and self.result and self._table.isHidden():
            self._table.show_table(self.result.table())
        self._table.setVisible(listed)

    def request(self) -> Query:
        return uses.samples(self.session)

    def display(self, result: Generation) -> None:
        samples = result.samples
        drawn = {found.source for sample in samples for found in sample.drawn}
        sources = sorted(drawn, key=lambda source: (isinstance(source, str), source))
        colours = [source_colour(source).name() for source in sources]
        scale = Scale.categories("Drawn from", list(map(source_name, sources)), colours)
        clear(self._grid)
        for place, sample in enumerate(samples):
            marks = list(_marks(sample))
            view = ColouredTextView(f"Order {sample.order} sample", legend=False)
            view.setMinimumHeight(72)
            view.show_text(_coloured(_lead(sample), marks, sources, scale))
            view.token_clicked.connect(partial(self._follow_mark, marks))
            copied = f": {sample.copied_share:.0%} copied" if sample.copies else ""
            heading = Label(f"Order {sample.order}{copied}", role="heading", shrink=True)
            cell = (0, place) if len(samples) <= _ACROSS else (place, 0)
            self._grid.addLayout(column(heading, view), *cell)
        self._key.show_sources(sources)
        note = "⟦ ⟧ is copied from the corpus: click a bracket to see where."
        self._note.setText(note if any(sample.copies for sample in samples) else "")
        if not self._table.isHidden():
            self._table.show_table(result.table())

    def _follow_mark(self, marks: list[_Mark], at: int) -> None:
        if drawn := marks[at].drawn:
            self._explain(drawn)
        else:
            self.session.select(lines=Search(marks[at].stretch))

    def _explain(self, drawn: DrawnToken) -> None:
        ngram = *drawn.context, drawn.token
        history = self.result.samples[0].history
        explain(self.session, ngram, sampled_ngram=ngram, sampled_from=history)


def _lead(sample: GeneratedText) -> str:
    """The end of the context."""
    tokeniser = sample.options.tokeniser
    lead = tokeniser.spell(sample.history[-12:])
    return lead + tokeniser.separator if lead else ""


def _marks(sample: GeneratedText) -> Iterator[_Mark]:
    brackets = {}
    for copy in sample.copies:
        stretch = sample.tokens[copy.start : copy.stop]
        opening = _Mark("⟦", f"Copied {sample.describe(copy)}", None, stretch)
        brackets[copy.start] = opening
        brackets[copy.stop - 1] = opening._replace(text="⟧")
    for at, (text, drawn) in enumerate(zip(sample.pieces, sample.drawn, strict=True)):
        tip = f"{conditional(drawn.token, drawn.context)} = {number(drawn.probability)}"
        mark = _Mark(text, f"{tip}\nDrawn from: {source_name(drawn.source)}", drawn)
        if not (bracket := brackets.get(at)):
            yield mark
        elif bracket.text == "⟦":
            yield from (bracket, mark)
        else:
            word = text.rstrip() or text
            yield from (mark._replace(text=word), bracket._replace(text="⟧" + text[len(word) :]))


def _coloured(
    lead: str, marks: list[_Mark], sources: list[int | str], scale: Scale
) -> ColouredText:
    starts = len(lead) + offsets(np.array([len(mark.text) for mark in marks]))[:-1]
    stops = starts + [len(mark.text.rstrip() or mark.text) for mark in marks]
    values = np.array([sources.index(m.drawn.source) if m.drawn else np.nan for m in marks])
    text = lead + "".join(mark.text for mark in marks)
    return ColouredText(text, starts, stops, values, scale, lambda at: marks[at].tip)
