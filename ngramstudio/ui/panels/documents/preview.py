"""The text settings, above a document's text beside its tokens."""

from dataclasses import replace
from html import escape
from typing import Any

from PySide6.QtWidgets import QLayout, QTextBrowser

from ngramstudio.analysis.documents import preview
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus import TextOptions
from ngramstudio.project.vocabulary_files import read_vocabulary
from ngramstudio.reading import Document
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import (
    Choice,
    Label,
    Number,
    button,
    checkbox,
    column,
    described,
    row,
)

_TOKENS = {"words": "Words", "whitespace": "Split at spaces", "characters": "Characters"}
_BOUNDARIES = {"sentences": "Sentences", "lines": "Lines", "none": "No boundaries"}
_LARGEST = 10**9
_SHOWN = 40  # sentences


class PreviewPanel(Panel):
    title = "Text settings"
    purpose = "What counts as a token, with the chosen document beside its tokens."

    def build(self) -> QLayout:
        change = self.session.change_library
        self._tokens = Choice(
            "Tokens", lambda mode: change(options=TextOptions(mode)), _TOKENS, "What a token is"
        )
        self._boundaries = Choice(
            "Boundaries", lambda mode: self._set(boundaries=mode), _BOUNDARIES, "Where n-grams stop"
        )
        self._case = checkbox(
            "Keep case",
            lambda on: self._set(case="keep" if on else "lower"),
            "Count The and the apart",
        )
        self._punctuation = checkbox(
            "Punctuation", lambda on: self._set(punctuation=on), "Count punctuation marks as tokens"
        )
        self._least = Number(
            "Minimum count",
            lambda n: self._limit(min_count=n),
            1,
            _LARGEST,
            "Rarer words become <unk>",
        )
        self._least.setPrefix("seen ≥ ")
        self._size = Number(
            "Vocabulary size",
            lambda n: self._limit(size=n or None),
            0,
            _LARGEST,
            "Only the commonest words are kept; the rest become <unk>",
        )
        self._size.setSpecialValueText("any number")
        self._size.setPrefix("top ")
        self._size.setSingleStep(1000)
        for box in self._least, self._size:
            box.setMinimumWidth(70)
        self._list = button(
            "Word list…", self._choose_list, "Words that are not in a file become <unk>"
        )
        self.header.addLayout(row(self._tokens, self._boundaries, None))
        self.header.addLayout(row(self._case, self._punctuation, None))
        self.header.addLayout(row("Vocabulary", self._least, self._size, self._list, None))
        self._name = Label(name="Previewed document", muted=True, shrink=True)
        self._text = described(QTextBrowser(), "Preview")
        self._text.setFrameShape(QTextBrowser.Shape.NoFrame)
        self._text.setMinimumHeight(40)
        return column(self._name, self._text)

    def follow(self) -> None:
        library = self.session.wanted
        options, limit = library.options, library.limit
        self._tokens.show_value(options.tokens)
        self._boundaries.show_value(options.boundaries)
        self._case.setChecked(options.case == "keep")
        self._punctuation.setChecked(options.counts_punctuation)
        self._punctuation.setEnabled(not options.tokeniser.as_written)
        self._least.show_value(limit.min_count)
        self._size.show_value(limit.size or 0)
        for box in self._least, self._size:
            box.setEnabled(limit.words is None)
        self._list.setText(
            "Word list…" if limit.words is None else f"Drop the list of {len(limit.words):,}"
        )

    def request(self) -> Query:
        library, name = self.session.wanted, self.session.selection.document
        if not library.documents:
            raise InputError("Open some text to see how it is split into tokens.")
        document = next((d for d in library.documents if d.name == name), library.documents[0])
        return ask(_preview, document, library.options)

    def display(self, result: tuple[str, list[tuple[str, tuple[str, ...]]]]) -> None:
        name, pieces = result
        self._name.setText(f"The opening of {name}, beside its tokens")
        bar = f' <span style="color: {theme.muted().name()}">|</span> '
        shades = "transparent", self.palette().alternateBase().color().name()
        rows = (
            f'<tr bgcolor="{shades[place % 2]}"><td width="50%">{escape(text)}</td>'
            f"<td>{bar.join(map(escape, tokens))}</td></tr>"
            for place, (text, tokens) in enumerate(pieces[:_SHOWN])
        )
        self._text.setHtml(
            f'<table width="100%" cellspacing="0" cellpadding="3">{"".join(rows)}</table>'
        )

    def _set(self, **changes: Any) -> None:
        self.session.change_library(options=replace(self.session.wanted.options, **changes))

    def _limit(self, **changes: Any) -> None:
        self.session.change_library(limit=replace(self.session.wanted.limit, **changes))

    def _choose_list(self) -> None:
        if self.session.wanted.limit.words is not None:
            self._limit(words=None)
        elif paths := dialogs.files_to_open(self, "A list of words"):
            self.session.run(ask(_words, tuple(paths)), lambda words: self._limit(words=words))


def _preview(
    document: Document, options: TextOptions, progress: Progress
) -> tuple[str, list[tuple[str, tuple[str, ...]]]]:
    return document.name, preview(document, options)


def _words(paths: tuple[str, ...], progress: Progress) -> tuple[str, ...]:
    return read_vocabulary(paths, None, progress)
