"""What may come next."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.prediction.focus import LISTED, Focus
from ngramstudio.analysis.prediction.next_words import most_disputed
from ngramstudio.api import prediction
from ngramstudio.base.formatting import number, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus import UNK
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.bars import Bar, Key
from ngramstudio.ui.widgets.basics import Label, column, link, literal, row
from ngramstudio.ui.widgets.table import Column, Row, Table, text_column

_COMPLETIONS = 3


class Predictions(NamedTuple):
    focus: Focus
    names: tuple[str, ...]
    rows: list[Row]
    summary: str
    sources: list[int | str]
    completions: tuple[str, ...]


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
        self._table = Table("Predictions table")
        self._table.picked.connect(lambda row: self.session.select(word=row[0]))
        self._table.doubleClicked.connect(
            lambda index: self._type(self._table.rows[index.row()][0])
        )
        self._asked: tuple[object, ...] = ()
        self._key = Key()
        self._or = Label("Or finish the word:", muted=True)
        self._completions = [
            link(
                "",
                partial(self._complete, k),
                f"Completion {k + 1}",
                "Finish the last word this way",
            )
            for k in range(_COMPLETIONS)
        ]
        for completion in self._completions:
            completion.setMinimumWidth(1)
        return column(
            self._summary, self._table, self._key, row(self._or, *self._completions, None)
        )

    def request(self) -> Query:
        session = self.session
        focuses = prediction.focuses(session)
        return ask(_predict, prediction.focus(session), focuses)

    def display(self, result: Predictions) -> None:
        titles = (
            result.names
            if len(result.names) > 1
            else ("Probability" if result.focus.model.normalised else "Score",)
        )
        self._table.show_rows(result.rows, (text_column("Next", width=12), *map(Column, titles)))
        self._table.highlight(lambda row: row[0] == result.focus.word)
        if (asked := (result.focus.history, result.focus.prefix)) != self._asked:
            self._table.scrollToTop()
        self._asked = asked
        self._summary.setText(result.summary)
        self._key.show_sources(result.sources)
        self._or.setVisible(bool(result.completions))
        for place, completion in enumerate(self._completions):
            completion.setVisible(place < len(result.completions))
            completion.setText(literal("".join(result.completions[place : place + 1])))

    def _type(self, word: str, replacing: str = "") -> None:
        self.session.select(
            text=self.result.focus.continued(self.session.selection.text, word, replacing)
        )

    def _complete(self, place: int) -> None:
        self._type(self.result.completions[place], self.result.focus.history[-1])


def _predict(focus: Focus, focuses: dict[str, Focus], progress: Progress) -> Predictions:
    if len(focuses) > 1:
        others = [focus, *(other for other in focuses.values() if other is not focus)]
        distributions = [other.forecast.probabilities for other in others]
        words = most_disputed(
            [other.model for other in others], distributions, LISTED, focus.prefix
        )
    else:
        words = focus.likeliest
    progress.check()
    shares = [
        f.forecast.shares(f.model.vocabulary.encode(f.own(words), UNK)) for f in focuses.values()
    ]
    totals = [np.sum(list(parts.values()), axis=0) for parts in shares]
    longest = max(float(total.max(initial=0)) for total in totals) or 1
    columns = [
        [
            Bar(value, dict(zip(parts, lengths, strict=True)))
            for value, lengths in zip(
                total.tolist(), (np.array(list(parts.values())).T / longest).tolist(), strict=True
            )
        ]
        for parts, total in zip(shares, totals, strict=True)
    ]
    sources = dict.fromkeys(s for parts in shares for s, share in parts.items() if share.any())
    rows: list[Row] = list(zip(words, *columns, strict=True))
    summary = _summary(
        focus, next(n for n, f in focuses.items() if f is focus) * (len(focuses) > 1)
    )
    return Predictions(
        focus,
        tuple(focuses),
        rows,
        summary,
        sorted(sources, key=lambda s: -s if isinstance(s, int) else 1),
        focus.completions(_COMPLETIONS),
    )


def _summary(focus: Focus, name: str) -> str:
    context, values = focus.forecast.context, focus.spread
    text = f"After {quoted(context)}" if context else "With no context"
    text += f", starting {quoted([focus.prefix])}" * bool(focus.prefix)
    if not values.of(values.largest(1)).any():
        text += ": never seen, so there is no estimate."
    elif focus.model.normalised:
        text += f": entropy {values.entropy():z.2f} bits."
    else:
        text += f": scores, which sum to {number(values.dense().sum())}."
    known, recent = focus.model.vocabulary, focus.history[::-1][: focus.model.order - 1][::-1]
    if unknown := [word for word in focus.own(recent) if word not in known]:
        near = [form for form in (unknown[-1].lower(), unknown[-1].title()) if form in known]
        text += (
            f" The model does not know {quoted(unknown)}"
            + f"; it has {quoted(near)}" * bool(near)
            + "."
        )
    return f"{name}. {text} Largest disagreements first." if name else text
