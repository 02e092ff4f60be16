"""How the scores of a text's lines are spread, and the lines in any band of them."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLayout, QWidget

from ngramstudio.analysis.scoring.distribution import Distribution
from ngramstudio.analysis.scoring.table import ScoredRow, ScoredText
from ngramstudio.api import scoring
from ngramstudio.base.arrays import Ints
from ngramstudio.base.files import atomic_write
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project import Library
from ngramstudio.project.settings.evaluation import (
    SAMPLE,
    EvaluationView,
    ScoringSettings,
    ScoringView,
)
from ngramstudio.ui import theme
from ngramstudio.ui.opening import Opener
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Choice, Label, column, row, shared_out
from ngramstudio.ui.widgets.plot import Plot
from ngramstudio.ui.widgets.table_view import TableView

_UNITS = {
    "": "Line or row",
    "line": "Line",
    "sentence": "Sentence",
    "document": "Document",
    "word": "Written word",
}
_ORDERS = {1: "Lowest first", -1: "Highest first", 0: "As in the text"}
_AXES = {"perplexity": "Perplexity", "difference": "Difference in bits a token"}


class _Band(NamedTuple):
    text: ScoredText
    rows: Ints
    table: Table[ScoredRow]
    summary: str
    distribution: Distribution | None = None  # written words have none
    places: slice = slice(0)


class ScoresPanel(Panel):
    title = "Scores"
    purpose = "Every line's score under the active model. Drag across the bars to read a band."

    def build(self) -> QLayout:
        settings, view = self.form(ScoringSettings), self.form(ScoringView)
        tip = "The corpus means all its groups. A model flatters the text that it was counted from."
        self._source = Choice("Scored text", self._choose, tip=tip)
        per = settings.choice("per", "Score each", _UNITS)
        tip = "Rank the texts by how much better the active model fits them than this one does"
        self._against = Choice("Against", lambda label: settings.set("against", label), tip=tip)
        self.header.addLayout(
            row("Text", self._source, "Each", per, "Against", self._against, None)
        )
        low = view.decimal("low", "Band from", 0, 100, 5, "Of the texts, from the lowest score up")
        high = view.decimal("high", "Band to", 0, 100, 5, "Of the texts, from the lowest score up")
        for box in low, high:
            box.setSuffix("%")
        self._ranking = QWidget()
        self._ranking.setLayout(
            row("From", low, "to", high, view.choice("order", "Order", _ORDERS))
        )
        self._summary = Label(name="Scores summary", muted=True, shrink=True)
        self._plot = Plot("Distribution of scores", banded=True)
        self._plot.dragged.connect(self._drag)
        self._plot.picked.connect(self._pick_bar)
        self._plot.clicked_at.connect(lambda *_: self._set_band((0, 100)))
        self._table = TableView("Scored texts", sortable=False)
        self._table.picked.connect(self._pick_row)
        self._save = QAction("Export the texts alone…", self)
        self._save.triggered.connect(self._export)
        self._table.addAction(self._save)
        footer = row(self._ranking, self._summary)
        footer.setStretch(1, 1)
        layout = column(shared_out({self._plot: 2, self._table: 3}), footer)
        layout.setStretch(0, 1)
        return layout

    def follow(self) -> None:
        settings, work = self.session[ScoringSettings], self.session.work
        files = {"files": settings.files.title[:24]} if settings.files else {}
        self._source.offer({"corpus": "The corpus", **files, "open": "Open files…"})
        self._source.show_value("files" if files else "corpus")
        others = {label: label for label in work.labels if label != work.labels[work.active]}
        offered = {"": "Nothing", SAMPLE: scoring.SAMPLE_NAME, **others}
        if not self._ranks:
            offered = {"": "All other models"}
        self._against.offer(offered)
        self._against.show_value(settings.against if settings.against in offered else "")
        self._against.setEnabled(self._ranks)

    def request(self) -> Query:
        text, view = scoring.scored_text(self.session), self.session[ScoringView]
        if not self._ranks:
            return ask(_words, text)
        distribution = self.session.need(ask(Distribution.of, text))
        return ask(_band, distribution, (view.low, view.high), view.order)

    def display(self, result: _Band) -> None:
        self._table.show_table(result.table)
        self._summary.setText(result.summary)
        for part in self._plot, self._ranking, self._save:
            part.setVisible(result.distribution is not None)
        if result.distribution:
            self._draw(result.distribution, result.places)

    @property
    def _ranks(self) -> bool:
        return self.session[ScoringSettings].per != "word"

    def _draw(self, distribution: Distribution, places: slice) -> None:
        edges, bounds = distribution.edges, distribution.bounds.tolist()
        logarithmic = not distribution.by_difference
        drawn = np.log10(edges) if logarithmic else edges
        self._plot.reset(_AXES[distribution.measure], "Texts", log_x=logarithmic)
        self._plot.bars(
            (drawn[:-1] + drawn[1:]) / 2,
            np.diff(bounds),
            theme.series(0),
            width=0.9 * (drawn[1] - drawn[0]),
            tip=lambda bar: distribution.describe(slice(*bounds[bar : bar + 2])),
            keys=range(len(edges) - 1),
        )
        if 0 < len(scores := distribution.scores[places]) < len(distribution.scores):
            self._plot.shade(*scores[[0, -1]].clip(edges[0], edges[-1]))

    def _choose(self, source: str) -> None:
        if source == "corpus":
            self.session.change(ScoringSettings, files=None)
        elif source == "open":
            paths = dialogs.files_to_open(self, "Text to score")
            Opener(self, self.session).read_for(paths, self._take_files)
            self.refresh()  # puts the list back

    def _take_files(self, files: Library) -> None:
        self.session.change(ScoringSettings, files=files)

    def _drag(self, *ends: float) -> None:
        self._set_band(self.result.distribution.band_between(*sorted(ends)))

    def _pick_bar(self, bar: int) -> None:
        self._set_band(self.result.distribution.band_of_bar(bar))

    def _set_band(self, band: tuple[float, float]) -> None:
        self.session.change(ScoringView, low=band[0], high=band[1])

    def _pick_row(self, picked: ScoredRow) -> None:
        view = replace(self.session[ScoringView], row=picked.row_number)
        colouring = "difference" if hasattr(picked, "difference") else "surprisal"
        self.session.change(
            EvaluationView, source="scored", spot=None, colouring=colouring, scoring=view
        )

    def _export(self) -> None:
        if path := dialogs.file_to_save(self, "Export texts", "kept.txt", "Text (*.txt)"):
            self.session.export(path, ask(_write, self.result, path))


def _words(text: ScoredText, progress: Progress) -> _Band:
    return _Band(text, np.arange(len(text)), text.table(), plural(len(text), "word"))


def _band(
    distribution: Distribution, band: tuple[float, float], order: int, progress: Progress
) -> _Band:
    text, places = distribution.text, distribution.places(band)
    rows = text.ranked[places]
    table = text.table(rows[::order] if order else np.sort(rows), with_text=True)
    table = _leading(table, distribution.measure, text.parts[0].batch.text_key or "text")
    return _Band(text, rows, table, distribution.describe(places), distribution, places)


def _leading(table: Table[ScoredRow], score: str, text: str) -> Table[ScoredRow]:
    """With the score and the text as its first columns, since the others may not fit."""
    columns = sorted(table.columns, key=lambda column: (column.key != score, column.key != text))
    table = Table(columns, table.rows).with_column("document", shorten="start")
    return table.with_column(text, heading="Text", width=44, stretch=True)


def _write(band: _Band, path: Path, progress: Progress) -> str:
    from ngramstudio.analysis.scoring.writing import encoded

    with atomic_write(path) as file:
        file.writelines(encoded(band.text.take(band.rows), "text"))
    return f"Saved {plural(len(band.rows), 'text')} to {path}"
