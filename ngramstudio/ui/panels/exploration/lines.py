"""The lines of text behind a count."""

import unicodedata
from functools import partial

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.analysis.search import Matches
from ngramstudio.api import prediction
from ngramstudio.api.lines import matches
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.counts import Counts
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import Label, column
from ngramstudio.ui.widgets.table import Column, Pages, Row, Table, name_column

DOCUMENT, LEFT, MATCH, RIGHT = range(4)
_RIGHT_TO_LEFT = "\u202b"
_SIDES = "In a right-to-left line the two sides change places, so that it reads as written"


class ConcordancePanel(Panel):
    title = "Concordance"
    purpose = "Each place in the text where the selected words occur, as it was written."
    raised_by = "lines"

    def build(self) -> QLayout:
        self._summary = Label(name="Concordance summary", shrink=True)
        self._table = Table("Concordance table", sortable=False)
        return column(self._summary, self._table)

    def request(self) -> Query:
        session, selection = self.session, self.session.selection
        if lines := selection.lines:
            return ask(_exact, matches(session, lines))
        focus = prediction.focus(session)
        from_table = selection.history is not None and len(focus.history) < selection.order
        return ask(_following, focus.model.counts or session.counts(1), focus, from_table)

    def display(self, result: tuple[Pages, str]) -> None:
        rows, summary = result
        self._table.show_rows(rows, line_columns(rows))
        self._summary.setText(summary)


def line_columns(rows: Pages) -> tuple[Column, ...]:
    widest = max((len(rows[k][MATCH]) for k in range(min(len(rows), 20))), default=0)
    width = min(max(widest, 6), 36)
    return (
        name_column("Document", width=13),
        Column("Before", _SIDES, show=_before, clip=True),
        Column("Match", align="centre", width=width, show=_match, bold=True),
        Column("After", _SIDES, align="left", show=_after, clip=True),
    )


def right_to_left(row: Row) -> bool:
    return reads_leftwards(row[MATCH] + row[RIGHT] + row[LEFT])


def reads_leftwards(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def _side(place: int, row: Row) -> str:
    """In a right-to-left line, what comes before the match stands to its right."""
    return _RIGHT_TO_LEFT + row[LEFT + RIGHT - place] if right_to_left(row) else row[place]


_before, _match, _after = (partial(_side, place) for place in (LEFT, MATCH, RIGHT))


def _exact(lines: Query[Matches], progress: Progress) -> tuple[Pages, str]:
    found = lines(progress)
    return _pages(found.lines), f"{plural(len(found.lines), 'line')}: {found.description}"


def _following(
    counts: Counts, focus: Focus, from_table: bool, progress: Progress
) -> tuple[Pages, str]:
    """The selected n-gram or, if it never occurs, the longest ending of it that does."""
    index = counts.with_text()
    whole = focus.chosen and (from_table or len(focus.history) < index.order)
    words = (*(focus.history if whole else focus.forecast.context), focus.word)
    for start in range(len(words)):
        if found := Concordance.of(index, words[start:]):
            summary = f"{plural(len(found), 'line')}: {quoted(words[start:])}"
            return _pages(found), summary + f" ({quoted(words)} never occurs)" * bool(start)
    raise InputError(f"{quoted([focus.word])} does not occur in the text.")


def _pages(found: Concordance) -> Pages:
    return Pages(len(found), lambda rows: found[rows].lines())
