"""The words and n-grams that set one part of the corpus apart from a reference."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtWidgets import QLayout

from ngramstudio.analysis.exploration.frequency import StopList
from ngramstudio.analysis.exploration.keyness import Keyness, Keyword, groups_of, split_groups
from ngramstudio.base.arrays import largest
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, plural
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import VocabularyLimit
from ngramstudio.counts import MAX_ORDER, Corpus
from ngramstudio.project import Library
from ngramstudio.project.records import checked
from ngramstudio.project.sources import gather
from ngramstudio.reading import Document
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.cells import decimals, rate
from ngramstudio.ui.panels.exploration.controls import MOST, Controls, TableOrPlot
from ngramstudio.ui.panels.exploration.fitted import FittedTable
from ngramstudio.ui.panels.exploration.labelled_plot import LabelledPlot
from ngramstudio.ui.panels.exploration.search import Search, group_name
from ngramstudio.ui.results import Query, ask
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Choice, Label, row
from ngramstudio.ui.widgets.table import Column, Pages, Row, text_column

Groups = tuple[str, ...]
_TARGET, _REFERENCE = "explore.keyness.target", "explore.keyness.reference"
_LOADED, _FILES, _FOLDER = "loaded", "files", "folder"  # the references that are not groups
_KEPT = "explore.keyness.texts"  # the loaded reference's title, and its documents' names and texts
_MOST_KEPT = 20_000_000  # bytes; the window waits while settings are turned into JSON
_LEVELS = {1.0: "any p", **{p: f"p < {p}" for p in (0.05, 0.01, 0.001, 0.0001)}}
_PLOTTED = 800
_COLUMNS = (  # in the order of Keyword's fields, after the n-gram
    Column("Target", "Its count in the target. Click for those lines.", width=6),
    Column("Reference", "Its count in the reference. Click for those lines.", width=9),
    Column(
        "LL",
        "Log-likelihood: how sure the difference is; negative if it is commoner in the reference",
        width=7,
        format=decimals(1),
    ),
    Column(
        "Log ratio",
        "How large the difference is: each point doubles it",
        width=8,
        format=decimals(2),
    ),
    Column("Target per million", width=16, format=rate),
    Column("Reference per million", width=19, format=rate),
    Column("Range", "How many documents it occurs in, on the side where it is commoner", width=6),
    Column("p", "The chance of so large a difference if there were none", width=9),
)
_BY_STRENGTH = Keyword._fields.index("log_likelihood"), True


class _View(NamedTuple):
    names: tuple[str, str]
    p: float
    corrected: bool
    least_range: int
    stop_list: StopList
    sorting: tuple[int, bool]


class _Listing(NamedTuple):
    table: Keyness
    rows: Pages
    strongest: list[Keyword]
    names: tuple[str, str]


class KeynessPanel(Panel):
    title = "Keyness"
    purpose = "What one group says more, or less, than another group or a reference corpus."

    def build(self) -> QLayout:
        controls = self._controls = Controls(self.session, "Keyness")
        self._unkept: Library | None = None  # a reference that no project can hold
        self._target = Choice("Target", self._choose_target, tip="The text to describe")
        self._reference = Choice("Reference", self._choose_reference, tip="What to compare it with")
        order = controls.number("order", "Keyness order", 1, 1, MAX_ORDER, "Words in each keyword")
        order.setPrefix("n = ")
        button, sheet = controls.options(self._options)
        top = row(self._target, "vs", self._reference, order, button, spacing=4)
        for side in self._target, self._reference:
            top.setStretchFactor(side, 1)
        self.header.addLayout(top)
        self.header.addWidget(sheet)
        self._summary = Label(name="Keyness summary", muted=True, wrap=True)
        self._table = FittedTable("Keyword table")
        self._plot = LabelledPlot("Keyness plot")
        self._table.picked.connect(self._pick_cell)
        self._table.sorted.connect(self.refresh)
        self._plot.picked.connect(self._pick)
        self._views = TableOrPlot("keywords", self._table, self._plot, self._draw)
        return self._views.above(self._summary)

    def follow(self) -> None:
        self._controls.follow()
        self._table.show_all_columns(self._controls["all_columns"])
        session, chosen = self.session, self.session.selection.groups
        groups = session.library.groups if len(session.library.groups) > 1 else []
        title = self._loaded_title()
        outside = title and session.setting(_REFERENCE) == _LOADED
        targets = {chosen: " + ".join(map(group_name, chosen))} if chosen else {}
        if outside or not groups:
            targets[()] = "Whole corpus"
        self._show_choice(self._target, targets | _one_each(groups), _TARGET)
        references: dict[Any, str] = {(): "the rest" if groups else "Choose…"}
        references |= _one_each([group for group in groups if group not in self._target.value])
        references |= {_LOADED: title} if title else {}
        references |= {_FILES: "Other files…", _FOLDER: "Another folder…"}
        self._show_choice(self._reference, references, _REFERENCE)

    def request(self) -> Query:
        session, controls, corpus = self.session, self._controls, self.session.corpus
        reference, kept = self._reference.value, session.setting(_KEPT)
        if reference == _LOADED:
            reference = session.need(ask(_restored, kept)) if kept else self._unkept
        if not reference and len(session.library.groups) < 2:
            raise InputError(
                "Keyness compares two texts. Choose other files as the reference,"
                " or put the documents in groups."
            )
        sides = session.need(ask(_sides, session.library, corpus, self._target.value, reference))
        table = session.need(ask(_compared, sides, controls["order"], controls["least"]))
        names = self._target.currentText(), self._reference.currentText()
        filters = controls["p"], controls["corrected"], controls["range"], controls.stop_list
        return ask(_listing, table, _View(names, *filters, self._table.sorting or _BY_STRENGTH))

    def display(self, result: _Listing) -> None:
        first = text_column("Keyword", width=min(5 + 6 * result.table.order, 40))
        self._table.show_rows(result.rows, (first, *_COLUMNS))
        (ours, theirs), count = result.table.sizes, plural(len(result.table), "n-gram")
        self._summary.setText(f"{count}; {plural(ours, 'token')} against {theirs:,}")
        self._views.redraw()

    def _draw(self) -> None:
        plot, rows = self._plot, self.result.strongest
        plot.reset("Log ratio", "Log-likelihood", log_y=True)
        plot.marker(0)
        for side, name in enumerate(self.result.names):
            self._draw_side([row for row in rows if _side(row) == side], side, name)
        plot.label([(row.log_ratio, abs(row.log_likelihood), " ".join(row.ngram)) for row in rows])

    def _draw_side(self, rows: list[Keyword], side: int, name: str) -> None:
        def tip(k: int) -> str:
            ngram, target, reference, strength, *_ = rows[k]
            return f"{' '.join(ngram)}\n{target:,} against {reference:,}\nLL {number(strength)}"

        x, y = [row.log_ratio for row in rows], [abs(row.log_likelihood) for row in rows]
        self._plot.points(
            x, y, theme.faded(theme.series(side), 0.55), name, tip=tip, keys=rows, size=5
        )

    def _options(self) -> list[tuple[str, Any]]:
        controls, tip = self._controls, "List only n-grams seen this often on one side or the other"
        least = controls.number("least", "Keyness: least count", 1, 1, MOST, tip)
        spread = controls.least_range("List only n-grams found in this many documents")
        level = controls.choice("p", "Significance", _LEVELS, "List only differences this sure")
        corrected = controls.check("corrected", "Bonferroni", "Divide p by the number compared")
        return [
            ("Least count", row(least, "range", spread, None)),
            ("Significance", row(level, corrected, None)),
            ("Stop list", controls.stop_words()),
            ("", controls.all_columns("rates, range and p")),
        ]

    def _loaded_title(self) -> str:
        match self.session.setting(_KEPT):
            case [str(title), _]:
                return title
        return self._unkept.title if self._unkept else ""

    def _show_choice(self, box: Choice, choices: dict[Any, str], key: str) -> None:
        saved = self.session.setting(key)
        saved = tuple(map(str, saved)) if isinstance(saved, list) else str(saved)
        box.offer(choices)
        box.show_value(saved if saved in choices else next(iter(choices)))

    def _choose_target(self, groups: Groups) -> None:
        self.session.set_setting(_TARGET, list(groups))

    def _choose_reference(self, choice: Groups | str) -> None:
        if choice not in (_FILES, _FOLDER):
            return self.session.set_setting(
                _REFERENCE, choice if choice == _LOADED else list(choice)
            )
        if choice == _FILES:
            paths = dialogs.files_to_open(self, "Reference corpus")
        else:
            paths = dialogs.folder_to_open(self)
        if paths:
            self.session.run(ask(_read_reference, paths), self._take_reference)
        return self.refresh()

    def _take_reference(self, read: tuple[Library, list[Any] | None]) -> None:
        library, kept = read
        self._unkept = None if kept else library
        if not kept:
            self.session.notice.emit(
                "A project will not keep a count file or so large a reference."
            )
        if library.skipped:
            skipped = plural(len(library.skipped), "file")
            self.session.notice.emit(f"Skipped {skipped}, such as {library.skipped[0].name}.")
        settings = {**self.session.selection.settings, _REFERENCE: _LOADED, _KEPT: kept}
        self.session.select(settings=settings)
        self.refresh()

    def _pick_cell(self, row: Row) -> None:
        side = Keyword._fields[self._table.currentIndex().column()].split("_")[0]
        self._pick(row[-1], {"target": 0, "reference": 1}.get(side))

    def _pick(self, keyword: Keyword, side: int | None = None) -> None:
        shown, side = self.result, _side(keyword) if side is None else side
        self._summary.setText(shown.table.working(keyword))
        lines = Search(keyword.ngram, counts=shown.table.sides[side], source=shown.names[side])
        self.session.select_ngram(keyword.ngram, lines=lines)


def _one_each(groups: list[str]) -> dict[Groups, str]:
    return {(group,): group_name(group) for group in groups}


def _side(keyword: Keyword) -> int:
    return int(keyword.log_likelihood < 0)


def _read_reference(paths: list[str], progress: Progress) -> tuple[Library, list[Any] | None]:
    """The reference and, if a project can keep it, the same as a setting."""
    library = gather(paths, None, progress)
    if library.count_file or sum(len(d.utf8) for d in library.documents) > _MOST_KEPT:
        return library, None
    return library, [library.title or "other files", [[d.name, d.text] for d in library.documents]]


def _restored(kept: Any, progress: Progress) -> Library:
    try:
        title, texts = checked(kept, tuple[str, tuple[tuple[str, str], ...]])
        return Library(title, tuple(Document(name, text.encode()) for name, text in texts))
    except (TypeError, ValueError):
        raise InputError("The saved reference is damaged. Choose its files again.") from None


def _sides(
    library: Library,
    corpus: Corpus,
    target: Groups,
    reference: Groups | Library,
    progress: Progress,
) -> tuple[Corpus, Corpus]:
    progress.report("Choosing the texts to compare")
    unlimited = VocabularyLimit()  # under a limit, a rare word would seem absent
    if library.limit != unlimited:
        corpus = replace(library, limit=unlimited).load(progress, corpus)
    if not isinstance(reference, Library):
        return split_groups(corpus, target, reference)
    other = replace(reference, options=corpus.options, limit=unlimited)
    return groups_of(corpus, target), other.load(progress)


def _compared(sides: tuple[Corpus, Corpus], order: int, least: int, progress: Progress) -> Keyness:
    target, reference = (side.index(order, progress) for side in sides)
    return Keyness.of(target, reference, order, least, progress)


def _listing(table: Keyness, view: _View, progress: Progress) -> _Listing:
    table = table.significant(view.p, view.corrected).widespread(view.least_range)
    table, (by, descending) = table.without(view.stop_list), view.sorting
    strongest = table[largest(np.abs(table.column("log_likelihood")), _PLOTTED)].rows()
    progress.check()
    if view.sorting != _BY_STRENGTH:
        table = table.sorted_by(Keyword._fields[by], descending)

    def fetch(part: slice) -> list[Row]:
        return [(" ".join(row.ngram), *row[1:], row) for row in table[part].rows()]

    return _Listing(table, Pages(len(table), fetch), strongest, view.names)
