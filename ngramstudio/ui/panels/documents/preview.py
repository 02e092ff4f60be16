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
from ngramstudio.project import Library
from ngramstudio.project.rereading import (
    can_be_overruled,
    found_at,
    has_its_file,
    read_as_plain,
    same_or_nearest,
)
from ngramstudio.project.vocabulary_files import read_vocabulary
from ngramstudio.reading import Document
from ngramstudio.reading.document import AS_CHOSEN
from ngramstudio.reading.parts import SPEAKER
from ngramstudio.ui import theme
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.documents.annotation import AnnotationControls
from ngramstudio.ui.panels.documents.word_rules import word_rules_button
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
_SEPARATORS = "␣", "|", "<space>", "▁", "_", ""
_LARGEST = 10**9
_SHOWN = 40  # sentences


class PreviewPanel(Panel):
    title = "Text settings"
    purpose = "What counts as a token, with the chosen document beside its tokens."

    def build(self) -> QLayout:
        self._tokens = Choice("Tokens", self._choose_tokens, _TOKENS, "What a token is")
        tip = "The token between words. CTC decoders often want |"
        self._separator = Choice("Separator", lambda sign: self._set(separator=sign), tip=tip)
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
        self._rules = word_rules_button(self.session)
        self.header.addLayout(row(self._tokens, self._boundaries, self._separator, None))
        self.header.addLayout(row(self._case, self._punctuation, self._rules, None))
        self.header.addLayout(row("Vocabulary", self._least, self._size, self._list, None))
        self._annotation = AnnotationControls(self.session)
        self.header.addWidget(self._annotation)
        self._name = Label(name="Previewed document", muted=True, shrink=True)
        self._text = described(QTextBrowser(), "Preview")
        self._text.setFrameShape(QTextBrowser.Shape.NoFrame)
        self._text.setMinimumHeight(40)
        self._format = Label(name="Format", muted=True, shrink=True)
        self._plain = checkbox(
            "Read as plain text",
            self._read_as_plain,
            "Count this file as it stands, with any tags, labels and headers",
        )
        self._document: Document | None = None
        understood = row(self._format, self._plain)
        understood.setStretchFactor(self._format, 1)
        return column(self._name, understood, self._text)

    def follow(self) -> None:
        library = self.session.wanted
        options, limit = library.options, library.limit
        subwords = {"subwords": options.subwords.name[:24]} if options.subwords else {}
        self._tokens.offer({**_TOKENS, **subwords, "file": "Subwords…"})
        self._tokens.show_value(options.tokens)
        signs = (*_SEPARATORS, options.separator)
        self._separator.offer({sign: f"Space: {sign or 'none'}" for sign in signs})
        self._separator.show_value(options.separator)
        self._separator.setVisible(options.tokens == "characters")
        self._case.setEnabled(not options.subwords)
        self._boundaries.show_value(options.boundaries)
        self._case.setChecked(options.case == "keep")
        self._punctuation.setChecked(options.counts_punctuation)
        self._punctuation.setEnabled(not options.for_words.tokeniser.as_written)
        self._rules.setEnabled(options.tokens == "words")
        self._annotation.follow()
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
        document = same_or_nearest(library.documents, name)
        return ask(_preview, document, library.options)

    def display(self, result: tuple[Document, list[tuple[str, tuple[str, ...]]]]) -> None:
        document, pieces = result
        self._name.setText(f"The opening of {document.name}, beside its tokens")
        self._show_format(document)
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

    def _show_format(self, document: Document) -> None:
        self._document = document
        speaker = document.metadata.get(SPEAKER)
        details = [
            f"Read as {document.format}",
            *([f"speaker {speaker}"] if speaker else []),
            *([f"layers {', '.join(document.layers)}"] if document.layers else []),
        ]
        self._format.setText(" · ".join(details))
        self._format.setVisible(bool(document.format))
        self._plain.setChecked(document.format == AS_CHOSEN)
        self._plain.setVisible(can_be_overruled(document))

    def _read_as_plain(self, plain: bool) -> None:
        if not (document := self._document):
            return
        self._plain.setChecked(not plain)  # until the file has been read, which may fail
        paths = [document.source]
        if not has_its_file(document):
            caption = f"Find the file that {document.name} was read from"
            paths = dialogs.files_to_open(self, caption)

        def change(library: Library, progress: Progress) -> Library:
            library = found_at(library, document.name, paths[0])
            return read_as_plain(library, [document.name], plain, progress)

        if paths:
            self.session.edit(change)

    def _set(self, **changes: Any) -> None:
        self.session.change_library(options=replace(self.session.wanted.options, **changes))

    def _choose_tokens(self, kind: str) -> None:
        if kind in _TOKENS:
            self._cut_into(kind)
        elif kind == "file":
            change = self.session.change_library
            for path in dialogs.files_to_open(self, "A SentencePiece model or tokenizer.json")[:1]:
                self.session.run(ask(_subwords, path), lambda options: change(options=options))
            self.refresh()  # puts the list back

    def _cut_into(self, tokens: str) -> None:
        """Case and boundaries take the values that suit these tokens."""
        self._set(tokens=tokens, boundaries="", case="", punctuation=False, ascii_spaces=False)

    def _limit(self, **changes: Any) -> None:
        self.session.change_library(limit=replace(self.session.wanted.limit, **changes))

    def _choose_list(self) -> None:
        if self.session.wanted.limit.words is not None:
            self._limit(words=None)
        elif paths := dialogs.files_to_open(self, "A list of words"):
            self.session.run(ask(_words, tuple(paths)), lambda words: self._limit(words=words))


def _preview(
    document: Document, options: TextOptions, progress: Progress
) -> tuple[Document, list[tuple[str, tuple[str, ...]]]]:
    return document, preview(document, options)


def _subwords(path: str, progress: Progress) -> TextOptions:
    return TextOptions.for_subwords(path)


def _words(paths: tuple[str, ...], progress: Progress) -> tuple[str, ...]:
    return read_vocabulary(paths, None, progress)
