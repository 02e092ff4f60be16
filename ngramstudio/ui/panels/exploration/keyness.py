"""The words and n-grams that set one part of the corpus apart from a reference."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.exploration.keyness import Keyword, arithmetic
from ngramstudio.analysis.search import Scope, Search
from ngramstudio.api.exploration.keyness import Groups, keyness_sides, keyword_table
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import one_place
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.counts import MAX_ORDER
from ngramstudio.counts.filters import conditions
from ngramstudio.project import Library
from ngramstudio.project.settings.exploration import ExplorationView, KeynessSettings
from ngramstudio.reading.metadata import GROUP, Fields
from ngramstudio.reading.metadata.conditions import meeting
from ngramstudio.ui import theme
from ngramstudio.ui.opening import Opener
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.documents.metadata import ready_fields
from ngramstudio.ui.panels.exploration.controls import OptionSheet
from ngramstudio.ui.panels.exploration.labelled_plot import LabelledPlot
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Choice, Label, row
from ngramstudio.ui.widgets.plot_or_table import PlotOrTable

_LOADED, _FILES, _FOLDER = "loaded", "files", "folder"  # the references that are not groups
_LEVELS = {1.0: "any p", **{p: f"p < {p}" for p in (0.05, 0.01, 0.001, 0.0001)}}
_CONDITION = "condition"
_PLOTTED = 800
_MOST_VALUES = 100
_SIDES = {"target": 0, "target_per_million": 0, "reference": 1, "reference_per_million": 1}


class KeynessPanel(Panel):
    title = "Keyness"
    purpose = "What one group says more, or less, than another group or a reference corpus."

    def build(self) -> QLayout:
        form = self.form(KeynessSettings)
        self._target = Choice("Target", self._choose_target, tip="The text to describe")
        self._reference = Choice("Reference", self._choose_reference, tip="What to compare it with")
        order = form.number("order", "Keyness order", 1, MAX_ORDER, "Words in each keyword")
        order.setPrefix("n = ")
        self._table = form.table("sorting", "Keyword table")
        self._options = self._option_sheet()
        top = row(self._target, "vs", self._reference, order, self._options.button, spacing=4)
        for side in self._target, self._reference:
            top.setStretchFactor(side, 1)
        self.header.addLayout(top)
        self.header.addWidget(self._options)
        self._summary = Label(name="Keyness summary", muted=True, wrap=True)
        self._plot = LabelledPlot("Keyness plot")
        self._table.picked.connect(self._pick_cell)
        self._plot.picked.connect(self._pick)
        view = self.form(ExplorationView)
        self._views = PlotOrTable.switched(
            self._plot, self._table, view, "keyness_plot", "keywords"
        )
        return self._views.above(self._summary)

    def follow(self) -> None:
        self._options.follow()
        session, settings = self.session, self.session[KeynessSettings]
        groups = session.library.groups if len(session.library.groups) > 1 else []
        sides = keyness_sides(session)
        target, reference = sides.target, sides.reference
        values = _values(ready_fields(session))
        by_condition = {_CONDITION: "A condition…"} if ready_fields(session).names else {}

        def named(choices: Iterable[Groups]) -> dict[Any, str]:
            return {side: sides.filter(side).label for side in choices if side}

        outside = isinstance(reference, Library)
        targets = named([session.work.groups, tuple(map(str, session.work.where)), target])
        if outside or not groups:
            targets[()] = "Corpus"
        self._target.offer(targets | named((each,) for each in (*groups, *values)) | by_condition)
        self._target.show_value(target)
        references: dict[Any, str] = {(): "the rest" if groups or target else "Choose…"}
        references |= named((each,) for each in (*groups, *values) if each not in target)
        if isinstance(reference, tuple):
            references |= named([reference])
        references |= by_condition
        if settings.reference:
            references[_LOADED] = settings.reference.title
        self._reference.offer(references | {_FILES: "Other files…", _FOLDER: "Another folder…"})
        self._reference.show_value(_LOADED if outside else reference)

    def request(self) -> Query:
        return keyword_table(self.session, _PLOTTED if self._views.plotted() else 0)

    def display(self, result: Table[Keyword]) -> None:
        self._summary.setText(result.caption)
        if self._views.turn():
            self._draw(list(result.top(_PLOTTED)))
        else:
            self._table.show_table(result)

    def _draw(self, rows: list[Keyword]) -> None:
        plot = self._plot
        plot.reset("Log ratio", "Log-likelihood", log_y=True)
        plot.marker(0)
        for side, name in enumerate(keyness_sides(self.session).names):
            self._draw_side([row for row in rows if row.side == side], side, name)
        plot.label([(row.log_ratio, abs(row.log_likelihood), " ".join(row.ngram)) for row in rows])

    def _draw_side(self, rows: list[Keyword], side: int, name: str) -> None:
        def tip(k: int) -> str:
            ngram, target, reference, *_ = rows[k]
            strength = f"Log-likelihood {one_place(rows[k].log_likelihood)}"
            return f"{' '.join(ngram)}\n{target:,} against {reference:,}\n{strength}"

        x, y = [row.log_ratio for row in rows], [abs(row.log_likelihood) for row in rows]
        self._plot.points(
            x, y, theme.faded(theme.series(side), 0.55), name, tip=tip, keys=rows, size=5
        )

    def _option_sheet(self) -> OptionSheet[KeynessSettings]:
        options = OptionSheet(self, KeynessSettings)
        options.add_least(
            "List only n-grams seen this often on one side or the other",
            "List only n-grams found in this many documents",
        )
        form = options.form
        level = form.choice("p", "Significance", _LEVELS, "List only differences this sure")
        corrected = form.check("bonferroni", "Bonferroni", "Divide p by the number compared")
        options.add("Significance", level, corrected, None)
        options.add_stop_list()
        return options

    def _choose_target(self, choice: Groups | str) -> None:
        if (target := choice if isinstance(choice, tuple) else self._ask_condition()) is not None:
            self.session.change(KeynessSettings, target=target)

    def _ask_condition(self) -> Groups | None:
        question = "Which documents, such as Year>=1900; put a semicolon between several:"
        typed = dialogs.ask_text(self, "Keyness", question) or ""
        self.refresh()  # puts the list back
        try:
            where = conditions(part for part in typed.split(";") if part.strip())
            meeting(where, ready_fields(self.session))
        except InputError as error:
            self.session.complain(error)
            return None
        return tuple(map(str, where)) or None

    def _choose_reference(self, choice: Groups | str) -> None:
        change = partial(self.session.change, KeynessSettings)
        if choice == _LOADED:
            change(use_reference=True)
        elif isinstance(choice, tuple):
            change(against=choice, use_reference=False)
        elif choice == _CONDITION:
            if against := self._ask_condition():
                change(against=against, use_reference=False)
        else:
            if choice == _FILES:
                paths = dialogs.files_to_open(self, "Reference corpus")
            else:
                paths = dialogs.folder_to_open(self)
            opener = Opener(self, self.session)
            opener.read_for(paths, lambda texts: change(reference=texts, use_reference=True))
            self.refresh()  # puts the list back

    def _pick_cell(self, keyword: Keyword) -> None:
        self._pick(keyword, _SIDES.get(self._table.current_column.key))

    def _pick(self, keyword: Keyword, side: int | None = None) -> None:
        side = keyword.side if side is None else side
        self._summary.setText(arithmetic(keyword, self.result))
        lines = Search(keyword.ngram, scope=Scope("keyness", (side,)))
        self.session.select_ngram(keyword.ngram, lines=lines)


def _values(fields: Fields) -> list[str]:
    """A condition for each value of the fields of text, as long as the list stays short."""
    offered: list[str] = []
    for field in sorted(fields, key=lambda field: len(field.labels)):
        sharing = field.kind == "text" and 1 < len(field.labels) < len(field.codes)
        if sharing and field.name != GROUP and len(offered) + len(field.labels) <= _MOST_VALUES:
            offered += (f"{field.name}={label}" for label in field.labels)
    return offered
