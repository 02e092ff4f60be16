"""Word pairs that act at a distance."""

from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.search import Scope, Search
from ngramstudio.api import beyond, prediction
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.models.beyond.triggers import LEAST_TOGETHER, Trigger, Triggers
from ngramstudio.ui.panels.beyond.common import MOST_ROWS, FindingsPanel, counted
from ngramstudio.ui.widgets.basics import Label, checkbox, column, row
from ngramstudio.ui.widgets.table import Column, Table, text_column

_COLUMNS = (
    text_column("Trigger"),
    text_column("Target"),
    Column("Together", "Uses of the target that have the trigger in their window", width=8),
    Column("Expected", "The same, if the two words had nothing to do with each other", width=8),
    Column("×", "Together / Expected", width=4, format="{:.1f}".format),
    Column("Bits", "Mutual information per token", width=6, format=partial(number, digits=2)),
    Column(
        "q",
        "The target's share of all that the trigger predicts",
        width=6,
        format=partial(number, digits=2),
    ),
)


class TriggersPanel(FindingsPanel):
    title = "Triggers"
    purpose = "Pairs in which one word makes another likelier for a while. Click for their lines."
    finder = beyond.trigger_finder

    def build(self) -> QLayout:
        self._word = self.word_field("Word in triggers")
        window = self.setting_control("trigger_window", "window", "Trigger window")
        self.header.addLayout(row(self._word, "Window", window, self.use_button()))
        self._fired = checkbox(
            "In the typed text", self.refreshing(), "Only the triggers that are acting now"
        )
        self._selves = checkbox(
            "Self-triggers", self.refreshing(), "Also list words that trigger themselves"
        )
        self._summary = Label(name="Triggers summary", muted=True, shrink=True)
        self._table = Table("Triggers table", _COLUMNS)
        self._table.picked.connect(self._pick)
        return column(row(self._fired, self._selves, None), self._table, self._summary)

    def request(self) -> Query:
        session = self.session
        found = beyond.found_triggers(session)
        after = prediction.focus(session).history if self._fired.isChecked() else None
        return ask(_list, found, self.word_in(self._word), after, self._selves.isChecked())

    def display(self, result: tuple[Triggers, list[Trigger], int]) -> None:
        _, rows, total = result
        self._table.show_rows(rows)
        none = f"No such pair occurs {LEAST_TOGETHER} times, and more than by chance."
        self._summary.setText(counted(total, "pair") if total else none)

    def _pick(self, pair: Trigger) -> None:
        lines = Search((pair.trigger, "…", pair.target), scope=Scope("trigger"))
        if self._fired.isChecked():
            self.session.select(word=pair.target, lines=lines)
        else:
            self.session.select_ngram((pair.trigger, pair.target), lines=lines)


def _list(
    found: Triggers, word: str, after: tuple[str, ...] | None, selves: bool, progress: Progress
) -> tuple[Triggers, list[Trigger], int]:
    chosen = found.having(word, after, selves)
    return found, found.rows(chosen[:MOST_ROWS]), len(chosen)
