"""What makes a perplexity infinite, and what makes it too good."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.evaluation import Comparison, Experiment
from ngramstudio.analysis.evaluation.candidates import label
from ngramstudio.analysis.evaluation.views import comparison as views
from ngramstudio.analysis.evaluation.yardstick import Row as Measured
from ngramstudio.api import evaluation
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project.settings.evaluation import (
    EvaluationView,
)
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.evaluation import shared
from ngramstudio.ui.widgets.basics import Choice, Label, column, row
from ngramstudio.ui.widgets.blocks import show_table
from ngramstudio.ui.widgets.table import Column, Pages, Row, Table, text_column

_COLUMNS = (
    Column("Before", clip=True),
    Column("Token", align="centre", width=12, bold=True),
    Column("After", align="left", clip=True),
    text_column("Document", width=12),
)


class ZerosPanel(Panel):
    title = "Zeros"
    purpose = (
        "The test tokens to which a model gives probability zero. One makes perplexity infinite."
    )

    def build(self) -> QLayout:
        self._model = Choice("Model with zeros", lambda name: shared.view(self.session, a=name))
        self._summary = Label(name="Zeros summary", shrink=True)
        self._table = Table("Zeros table", _COLUMNS, sortable=False)
        self._table.picked.connect(self._read)
        top = row(self._model, self._summary)
        top.setStretch(1, 1)
        return column(top, self._table)

    def request(self) -> Query:
        result = evaluation.comparison(self.session)
        rows = {label(s.row.candidate): s.row for s in result.standings if s.row.zero_count}
        if not rows:
            raise InputError("No model gives any of the common tokens probability zero.")
        self._model.offer(list(rows))
        self._model.show_value(self.session[EvaluationView].a)
        return ask(_zeros, result.experiment, rows[self._model.value])

    def display(self, result: Pages) -> None:
        self._summary.setText(f"gives probability zero to {plural(len(result), 'token')}.")
        self._table.show_rows(result)

    def _read(self, line: Row) -> None:
        shared.point_at(self.session, line[-1], source="test", fold=line[-2], a=self._model.value)


class OverlapPanel(Panel):
    title = "Overlap"
    purpose = "Test passages that also occur in the training text."

    def build(self) -> QLayout:
        self._summary = Label(name="Overlap summary", wrap=True)
        self._table = Table("Overlap table")
        self._table.picked.connect(self._read)
        return column(self._summary, self._table)

    def request(self) -> Query:
        return ask(_overlap, evaluation.comparison(self.session))

    def display(self, result: Comparison) -> None:
        self._summary.setText(views.overlap_summary(result))
        show_table(self._table, views.overlap_table(result.overlap), result.overlap.longest)

    def _read(self, line: Row) -> None:
        repeat = line[-1]
        shared.point_at(self.session, repeat.position, source="test", fold=repeat.fold)


def _zeros(experiment: Experiment, measured: Measured, progress: Progress) -> Pages:
    folds, positions = views.places(measured)

    def fetch(part: slice) -> list[Row]:
        lines = views.in_context(experiment, folds[part], positions[part])
        places = zip(folds[part].tolist(), positions[part].tolist(), strict=True)
        return [(*line, *place) for line, place in zip(lines, places, strict=True)]

    return Pages(len(folds), fetch)


def _overlap(result: Comparison, progress: Progress) -> Comparison:
    if not result.overlap.passages:
        raise InputError(views.overlap_summary(result))
    return result
