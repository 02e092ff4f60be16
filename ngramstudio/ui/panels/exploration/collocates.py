"""The words that keep company with what is searched for."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from PySide6.QtWidgets import QLayout, QWidget

from ngramstudio.analysis.exploration.collocates import WIDEST, Collocate, arithmetic
from ngramstudio.analysis.exploration.relations import (
    EVERY_RELATION,
    Relative,
    relation_arithmetic,
    relation_title,
)
from ngramstudio.api.exploration.relations import relative_table
from ngramstudio.api.exploration.searches import collocate_table, near
from ngramstudio.api.layers import library_layers, tags_query
from ngramstudio.base.errors import Cancelled, InputError, NotReady
from ngramstudio.base.query import Query
from ngramstudio.base.table import Table
from ngramstudio.corpus.layers import DEPREL, POS
from ngramstudio.project.settings.exploration import CollocateSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.exploration.controls import OptionSheet
from ngramstudio.ui.widgets.basics import Label, column, row

_SIDES: dict[str, Literal["left", "right"]] = {"left": "left", "right": "right"}
_KINDS = {"": "In a window", EVERY_RELATION: "By relation"}
_ANY_TAG = {"": "Any tag"}


class CollocatesPanel(Panel):
    title = "Collocates"
    purpose = "Words found near the search more often than chance would have it. Click for lines."

    def build(self) -> QLayout:
        form = self.form(CollocateSettings)
        tip = "How many words to the {} are in the window. It stops where the sentence does."
        sides = []
        for side in _SIDES:
            sides.append(form.number(side, f"Words to the {side}", 0, WIDEST, tip.format(side)))
            sides[-1].setSuffix(f" {side}")
        self._summary = Label(name="Collocate summary", muted=True, wrap=True)
        self._table = form.table("sorting", "Collocate table")
        self._table.picked.connect(self._pick)
        options = self._options = OptionSheet(self, CollocateSettings)
        options.add_least(
            "List only words seen this often in the window",
            "List only words seen in the window in this many documents",
        )
        options.add_stop_list(rules=False)
        self._window = QWidget()
        self._window.setLayout(row("Window", *sides, spacing=4))
        tip = "Words near the search, or those that are linked to it in the trees"
        self._relation = form.choice("relation", "Collocates' relation", _KINDS, tip)
        tip = "List only collocates with this part of speech"
        self._tag = form.choice("tag", "Collocates' tag", _ANY_TAG, tip)
        self._reach = Label("Linked in the trees, however far away", muted=True, shrink=True)
        self._relations: list[str] = []
        top = row(self._window, self._reach, None, options.button, spacing=4)
        top.setStretchFactor(self._reach, 100)
        self.header.addLayout(top)
        self.header.addLayout(row(self._relation, self._tag, None, spacing=4))
        self.header.addWidget(options)
        return column(self._table, self._summary)

    def follow(self) -> None:
        self._options.follow()
        layers, settings = library_layers(self.session.library), self.session[CollocateSettings]
        tags: list[str] = []
        if POS in layers:
            with suppress(NotReady, InputError, Cancelled):
                tags = self.session.need(tags_query(self.session))
        # A choice that is in force stays in view, so that it can be taken back.
        self._tag.offer(_ANY_TAG | {tag: tag for tag in (*tags, settings.tag) if tag})
        self._tag.show_value(settings.tag)
        self._tag.setVisible(POS in layers or bool(settings.tag))
        self._offer_relations()
        self._relation.setVisible(DEPREL in layers or bool(settings.relation))
        self._window.setVisible(not settings.relation)
        self._reach.setVisible(bool(settings.relation))

    def request(self) -> Query:
        by_relation = self.session[CollocateSettings].relation
        return relative_table(self.session) if by_relation else collocate_table(self.session)

    def display(self, result: Table[Any]) -> None:
        self._relations = result.facts.get("relations", [])
        self._offer_relations()
        self._table.show_table(result)
        self._summary.setText(result.caption)

    def _offer_relations(self) -> None:
        chosen = self.session[CollocateSettings].relation
        named = (name for name in (*self._relations, chosen) if name not in _KINDS)
        self._relation.offer(_KINDS | {name: relation_title(name) for name in named})
        self._relation.show_value(chosen)

    def _pick(self, picked: Collocate | Relative) -> None:
        search, key = self.session.selection.search, self._table.current_column.key
        if not (search and self.settled):  # the row belongs to an earlier search
            return
        if isinstance(picked, Relative):
            self._summary.setText(relation_arithmetic(picked))
            word = replace(near(self.session, picked.word), relation=picked.relation)
            self.session.select(lines=replace(search.widened(), near=word))
            return
        self._summary.setText(arithmetic(picked, self.result))
        if key == "total":
            self.session.select_ngram([picked.word], lines=search.for_word(picked.word))
        else:
            word = replace(near(self.session, picked.word), side=_SIDES.get(key, ""))
            self.session.select(lines=replace(search.widened(), near=word))
