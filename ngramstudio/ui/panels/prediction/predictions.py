"""What may come next."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from ngramstudio.analysis.prediction.next_words import COMPLETIONS, NextWords
from ngramstudio.api.prediction import shown_predictions
from ngramstudio.base.query import Query
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.prediction.longest_stretch import LongestStretch
from ngramstudio.ui.panels.prediction.path_cards import pooled
from ngramstudio.ui.widgets.bars import ColourKey
from ngramstudio.ui.widgets.basics import Label, column, link, literal, row

_ROOMY = 22  # lines


class PredictionsPanel(Panel):
    title = "Predictions"
    purpose = (
        "The likeliest next words, coloured by where their mass came from. Click to explain one."
    )

    def build(self) -> QLayout:
        self._summary = Label(name="Prediction summary", wrap=True)
        self._summary.setToolTip(
            "Entropy is the model's uncertainty: each bit doubles the number of likely words."
        )
        self._table = self.sortable_table("Predictions table")
        self._table.picked.connect(lambda row: self.session.select(word=row.token))
        self._table.doubleClicked.connect(
            lambda index: self._type(self._table.table[index.row()].token)
        )
        self._asked: tuple[object, ...] = ()
        self._keys: list[ColourKey] = []
        self._key_rows = column(spacing=0)
        self._ending = LongestStretch(self.session)
        self._beneath = QWidget()
        self._beneath.setLayout(column(self._ending))
        self._or = Label(muted=True)
        tip = "Finish the last word this way"
        self._completions = [
            link("", partial(self._complete, k), f"Completion {k + 1}", tip)
            for k in range(COMPLETIONS)
        ]
        for completion in self._completions:
            completion.setMinimumWidth(1)
        completions = row(self._or, *self._completions, None)
        return column(self._summary, self._table, self._key_rows, self._beneath, completions)

    def follow(self) -> None:
        self._ending.follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a low panel the predictions need all the room."""
        super().resizeEvent(event)
        self._beneath.setVisible(self.height() >= _ROOMY * self.fontMetrics().height())

    def request(self) -> Query:
        return shown_predictions(self.session)

    def display(self, result: NextWords) -> None:
        self._table.show_table(result.table)
        self._table.highlight(lambda row: row.token == result.focus.word)
        if (asked := (result.focus.history, result.focus.prefix)) != self._asked:
            self._table.scrollToTop()
        self._asked = asked
        self._summary.setText(result.summary)
        keys = pooled(self._keys, len(result.sources), self._key_rows, ColourKey)
        for key, (name, sources) in zip(keys, result.sources.items(), strict=True):
            key.show_sources(sources, name if len(keys) > 1 else "")
        # Their line stays, so that the table does not jump at every other keystroke.
        self._or.setText("Or finish the word:" if result.completions else "")
        for place, completion in enumerate(self._completions):
            completion.setEnabled(place < len(result.completions))
            completion.setText(literal("".join(result.completions[place : place + 1])))

    def _type(self, word: str, replacing: str = "") -> None:
        text = self.result.focus.continued(self.session.selection.text, word, replacing)
        self.session.select(text=text)

    def _complete(self, place: int) -> None:
        self._type(self.result.completions[place], self.result.focus.history[-1])
