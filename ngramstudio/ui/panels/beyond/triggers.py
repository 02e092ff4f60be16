"""Word pairs that act at a distance."""

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.beyond.triggers import TriggerRow
from ngramstudio.analysis.search import Scope, Search
from ngramstudio.api import beyond
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.project.settings.beyond import BeyondView
from ngramstudio.ui.panels.beyond.common import FindingsPanel
from ngramstudio.ui.widgets.basics import Label, column, row


class TriggersPanel(FindingsPanel):
    title = "Triggers"
    purpose = "Pairs in which one word makes another likelier for a while. Click for their lines."
    finder = beyond.trigger_finder

    def build(self) -> QLayout:
        word = self.word_field("trigger_word", "Word in triggers")
        window = self.setting_control("trigger_window", "window", "Trigger window")
        self.header.addLayout(row(word, "Window", window, self.use_button()))
        check = self.form(BeyondView).check
        acting = check("acting_triggers", "In the typed text", "Only the triggers acting now")
        selves = check("self_triggers", "Self-triggers", "Also list words that trigger themselves")
        self._summary = Label(name="Triggers summary", muted=True, shrink=True)
        self._table = self.sortable_table("Triggers table")
        self._table.picked.connect(self._pick)
        return column(row(acting, selves, None), self._table, self._summary)

    def request(self) -> Query:
        return beyond.shown_triggers(self.session)

    def display(self, result: Table[TriggerRow]) -> None:
        self._table.show_table(result)
        self._table.scrollToTop()
        self._summary.setText(result.caption)

    def _pick(self, pair: TriggerRow) -> None:
        lines = Search((pair.trigger, "…", pair.target), scope=Scope("trigger"))
        self.session.select(word=pair.target, lines=lines)
