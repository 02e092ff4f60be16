"""The controls that give raw text its lemmas, tags and trees."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from ngramstudio.corpus.languages import LANGUAGES, LEMMATISED
from ngramstudio.corpus.layers import WORD, layer_names
from ngramstudio.corpus.tagger import installed_taggers
from ngramstudio.ui.session import Session
from ngramstudio.ui.widgets import dialogs
from ngramstudio.ui.widgets.basics import Choice, described, fill_on_show, literal, row

_LANGUAGE_TIP = "Gives the text automatic lemmas, from simplemma, and sorts words as it does"
_TAGGER_TIP = "Automatic tags and trees from a spaCy model. They are kept in the project."
_HOW_TO_INSTALL = "To install one: pip install spacy; python -m spacy download NAME"


class AnnotationControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        languages = {
            code: name if code in LEMMATISED else f"{name} (no lemmas)"
            for code, name in sorted(LANGUAGES.items(), key=lambda item: item[1])
        }
        self._language = Choice(
            "Language",
            lambda code: self._set(language=code),
            {"": "No language", **languages},
            _LANGUAGE_TIP,
        )
        self._tagger = described(QPushButton("Tagger"), "Tagger", _TAGGER_TIP)
        self._tagger.setMenu(fill_on_show(QMenu(self._tagger), self._list_taggers))
        self.setLayout(row("Lemmas", self._language, self._tagger, None))

    def follow(self) -> None:
        options = self._session.wanted.options
        self.setEnabled(not options.tokeniser.within_words)
        self._language.show_value(options.language)
        self._tagger.setText(literal(Path(options.tagger).name[:20] or "Tagger"))

    def _list_taggers(self, menu: QMenu) -> None:
        chosen, installed = self._session.wanted.options.tagger, installed_taggers()
        for tagger in dict.fromkeys(["", *installed, chosen]):
            title = literal(Path(tagger).name or "No tagger")
            action = menu.addAction(title, partial(self._set, tagger=tagger))
            action.setCheckable(True)
            action.setChecked(tagger == chosen)
        menu.addAction("A spaCy model in a folder…", self._choose_folder)
        if not installed:
            menu.addAction(_HOW_TO_INSTALL).setEnabled(False)

    def _choose_folder(self) -> None:
        for folder in dialogs.folder_to_open(self, "Choose a spaCy model's folder"):
            self._set(tagger=folder)

    def _set(self, **changes: Any) -> None:
        library = self._session.wanted
        options = replace(library.options, **changes)
        if options.layer not in layer_names(library.documents, options):
            options = replace(options, layer=WORD)
        if options != library.options:
            self._session.change_library(options=options)
