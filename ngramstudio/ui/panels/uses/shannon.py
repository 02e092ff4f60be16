"""Guess the next word or letter, against the models."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLayout, QPlainTextEdit

from ngramstudio.analysis.uses.shannon import GIVE_UP, Game, Turn
from ngramstudio.api import uses
from ngramstudio.base.query import Query
from ngramstudio.project.settings.uses import GameSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.uses.controls import explain, open_text
from ngramstudio.ui.widgets.basics import (
    Choice,
    Label,
    button,
    column,
    described,
    field,
    row,
    shared_out,
)
from ngramstudio.ui.widgets.table_view import TableView


class ShannonPanel(Panel):
    title = "Shannon game"
    purpose = "Guess the next word or letter of text that the models have not seen."

    def build(self) -> QLayout:
        units = {False: "words", True: "letters"}
        unit = self.form(GameSettings).choice("letters", "Guess at", units)
        self._source = Choice(
            "Text to guess",
            self._choose_source,
            {False: "the corpus's end", True: "a file…"},
            "The end of the corpus is held out: the models are estimated again without it.",
        )
        again = button("New passage", self._start_again)
        self.header.addLayout(row("Guess", unit, "of", self._source, again, None))
        self._text = described(QPlainTextEdit(readOnly=True), "Text so far")
        self._guess = field("Your guess", self._typed)
        self._guess.setClearButtonEnabled(False)
        self._guess.returnPressed.connect(self._submit)
        self.session.opened.connect(self._guess.clear)
        self._give_up = button("Give up", self._concede, "Show the answer, and go on")
        self._verdict = Label(name="Game verdict", shrink=True)
        self._scores = TableView("Running score", sortable=False)
        self._turn = TableView("Last turn", sortable=False)
        self._turn.picked.connect(self._explain)
        playing = column(self._text, row(self._guess, self._give_up), self._verdict)
        return shared_out({playing: 4, column(self._scores, "Last turn", self._turn): 5})

    def follow(self) -> None:
        self._source.show_value(bool(self.session[GameSettings].text))

    def request(self) -> Query:
        return uses.game_so_far(self.session)

    def display(self, game: Game) -> None:
        self._text.setPlainText(game.shown if game.over else f"{game.shown}▁▁")
        self._text.moveCursor(QTextCursor.MoveOperation.End)
        self._guess.setPlaceholderText(
            "Type a letter or a space" if game.passage.letters else "Type a word, then Enter"
        )
        for control in self._guess, self._give_up:
            control.setEnabled(not game.over)
        self._verdict.setText(game.verdict)
        self._scores.show_table(game.table())
        self._turn.show_table(game.last_turn())

    def _typed(self, text: str) -> None:
        if self.result and self.result.passage.letters:
            self._submit()

    def _submit(self) -> None:
        if guess := self._guess.text():
            self._move(guess)

    def _concede(self) -> None:
        self._move(GIVE_UP)
        self._guess.setFocus()

    def _move(self, move: str) -> None:
        self._guess.clear()
        if self.result:
            passage = self.result.passage.checksum
            moves = *self.session[GameSettings].moves_on(passage), move
            self.session.change(GameSettings, passage=passage, moves=moves)

    def _start_again(self) -> None:
        self.session.change(GameSettings, seed=self.session[GameSettings].seed + 1, moves=())

    def _choose_source(self, own: bool) -> None:
        if own:
            self.follow()
            open_text(self, self.session, "Open a text to guess", self._play_on)
        else:
            self._play_on("")

    def _play_on(self, text: str) -> None:
        if text != self.session[GameSettings].text:
            self.session.change(GameSettings, text=text, moves=())

    def _explain(self, turn: Turn) -> None:
        if turn.ngram:
            explain(self.session, turn.ngram)
