"""The table of n-grams."""

from typing import ClassVar

from PySide6.QtWidgets import QLayout, QWidget

from ngramstudio.analysis.exploration.ngrams import NgramRow
from ngramstudio.analysis.search import Scope, Search
from ngramstudio.api.adaptation.listing import listing_query
from ngramstudio.api.exploration.frequencies import ngram_table, order_to_hold
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.counts import MAX_ORDER
from ngramstudio.project.selection import ANY_COUNT
from ngramstudio.project.settings.exploration import NgramSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.controls import OptionSheet, led_by
from ngramstudio.ui.widgets.basics import Label, Number, column, field, row, show_text

_MOST_GROUPS = 30  # numbers of them that are offered
PATTERN_HELP = """as * as: any word in between
un*, *ness, s?ng: any letters, or one
is|was: either word
not *{0,3} but: a gap of up to 3 words
/colou?rs?/: a regular expression for one word
[lemma="be"] [pos="ADJ"]: by lemma or tag, if the text has them"""


class NgramPanel(Panel):
    title = "N-grams"
    purpose = "Every sequence of n words with its count. Click one to explain its last word."
    beside_model: ClassVar[bool] = True  # it then shows r* and P, and otherwise the dispersion

    def build(self) -> QLayout:
        form = self.form(NgramSettings)
        self._order = Number("Order", self._set_order, 1, MAX_ORDER, "Words in each n-gram")
        self._order.setPrefix("n = ")
        tip = f"{PATTERN_HELP}\nA pattern shorter than n may match anywhere in the n-gram."
        self._pattern = field("Pattern", self._filter, "Filter: in the *,  * of *,  un*", tip)
        self._least = Number("Least count", self._set_band, 1, ANY_COUNT, "Show counts from this")
        self._most = Number(
            "Greatest count", self._set_band, 0, ANY_COUNT, "Show counts up to this"
        )
        self._most.setSpecialValueText("any")
        for box in self._least, self._most:
            box.setFixedWidth(9 * self.fontMetrics().horizontalAdvance("0"))
        self._summary = Label(name="N-gram summary", muted=True, wrap=True)
        self._table = form.table("sorting", "N-gram table")
        self._table.picked.connect(self._pick)
        tip = "Whether to list n-grams with <s> or </s>"
        key = "studio_markers" if self.beside_model else "markers"
        self._markers = form.chip(key, "<s>", "Sentence marks", tip)
        self._for_text: list[QLayout] = []  # the options that a model's n-grams do not have
        options = self._options = self._option_sheet()
        top = row(self._order, self._pattern, self._markers, options.button, spacing=4)
        self.header.addLayout(top)
        self.header.addWidget(options)
        self._band = QWidget()
        self._band.setLayout(row("Counts", self._least, "to", self._most, spacing=4))
        return column(self._table, led_by(self._summary, self._band))

    @property
    def lists_model(self) -> bool:
        """With no corpus, it shows the n-grams of an imported model."""
        return self.session.library.empty and bool(self.session.work.model.file)

    @property
    def _unbroken(self) -> bool:
        return not (self.beside_model or self.lists_model) and self.session[NgramSettings].unbroken

    def follow(self) -> None:
        selection = self.session.selection
        low, high = selection.band or (1, ANY_COUNT)
        self._order.show_value(selection.order)
        self._least.show_value(low)
        self._most.show_value(high % ANY_COUNT)
        show_text(self._pattern, selection.pattern)
        self._markers.setVisible(self.session.options.marked and not self._unbroken)
        self._band.setVisible(not self.lists_model)
        self._options.show_rows(self._for_text, not self.lists_model)
        if not self.beside_model:
            self._follow_groups()
        self._options.follow()

    def request(self) -> Query:
        if self.lists_model:
            return listing_query(self.session, beside_model=self.beside_model)
        return ngram_table(self.session, probabilities=self.beside_model)

    def display(self, result: Table[NgramRow]) -> None:
        if not self.beside_model:  # the groups' columns give way to the n-gram, but P does not
            width = min(3 + 5 * self.session.selection.order, 60)
            result = result.with_column("ngram", width=width)
        self._table.show_table(result)
        self._summary.setText(result.caption)

    def _option_sheet(self) -> OptionSheet[NgramSettings]:
        options = OptionSheet(self, NgramSettings)
        tip = "List only n-grams found in this many documents"
        self._for_text.append(options.add_least("", tip))
        if not self.beside_model:
            self._for_text += self._add_bundles(options)
        options.add_stop_list()
        tip = "Leave out n-grams that always have the same word before them, or the same after"
        fold = options.form.check("fold", "Fold those found only inside a longer one", tip)
        self._for_text.append(options.add("", fold))
        return options

    def _follow_groups(self) -> None:
        count, chosen = len(self.session.library.groups), self.session[NgramSettings].least_groups
        self._groups.setVisible(count > 1)
        numbers = sorted({*range(min(count, _MOST_GROUPS)), count, chosen})
        named = {count: "in every group", 1: "in any group", 0: "of the corpus"}
        self._groups.offer({n: named.get(n, f"in {n}+ groups") for n in numbers})
        self._groups.show_value(chosen)

    def _add_bundles(self, options: OptionSheet[NgramSettings]) -> list[QLayout]:
        form = options.form
        tip = "List only n-grams that occur at least this often in a million words"
        rate = form.decimal("least_rate", "Least per million", 0, 1e6, 10, tip)
        rate.setDecimals(1)
        rate.setSpecialValueText("any")
        rate.setFixedWidth(9 * self.fontMetrics().horizontalAdvance("0"))
        tip = (
            "Apply the rate and the range within each group, and list the n-grams that meet both "
            "in this many groups. Each group then shows its range too."
        )
        self._groups = form.choice("least_groups", "Least groups", {}, tip)
        rates = options.add("Per million", rate, self._groups, None)
        tip = "Count only where no mark stands between the words. Hyphens inside a word are none."
        return [rates, options.add("", form.check("unbroken", "Stop at punctuation", tip))]

    def _pick(self, picked: NgramRow) -> None:
        scope = Scope("unbroken") if self._unbroken else Scope()
        lines = Search(picked.ngram, scope=scope, group=self._table.current_column.member)
        narrowed = lines != Search(picked.ngram)
        self.session.select_ngram(picked.ngram, lines=lines if narrowed else None)

    def _filter(self, pattern: str) -> None:
        order = max(self.session.selection.order, order_to_hold(pattern, self.session.options))
        self.session.select("pattern", pattern=pattern, order=order)

    def _set_order(self, order: int) -> None:
        self.session.select(order=order, band=None)

    def _set_band(self, _: int) -> None:
        band = self._least.value(), self._most.value() or ANY_COUNT
        self.session.select("band", band=None if band == (1, ANY_COUNT) else band)
