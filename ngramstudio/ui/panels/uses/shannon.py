"""Guess the next word or letter, against the models."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLayout, QPlainTextEdit

from ngramstudio.analysis.uses.shannon import Game, Passage, hold_out
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus import Stream
from ngramstudio.counts import Corpus
from ngramstudio.models import Model
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project.settings.uses import GameSettings
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.panels.uses.controls import open_text
from ngramstudio.ui.widgets.basics import Choice, Label, button, column, described, field, row
from ngramstudio.ui.widgets.table import Column, Row, Table, text_column

_BOUND = "Shannon's {} bound on the entropy, in bits per turn. It needs a hundred turns or more."
_SCORES = (
    text_column("Player"),
    Column("Turns", width=6),
    Column("At once", "The share that was right at the first guess", width=7, format=percent),
    Column("Median", "The usual number of guesses", width=7),
    Column("Bits ≥", _BOUND.format("lower"), width=6),
    Column("Bits ≤", _BOUND.format("upper"), width=6),
)
_TURN = text_column("Player"), Column("Guesses", width=8), text_column("First guesses")

Players = tuple[dict[str, Model], Stream]


class ShannonPanel(Panel):
    title = "Shannon game"
    purpose = "Guess the next word or letter of text that the models have not seen."

    def build(self) -> QLayout:
        session = self.session
        self._game: Game | None = None
        session.opened.connect(self._forget_corpus)
        self._unit = self.form(GameSettings).choice(
            "letters",
            "Guess at",
            {False: "words", True: "letters"},
        )
        self._source = Choice(
            "Text to guess",
            self._choose_source,
            {False: "the corpus's end", True: "a file…"},
            "The end of the corpus is held out: the models are estimated again without it.",
        )
        again = button("New passage", lambda: session.change(GameSettings, seed=self._seed + 1))
        self.header.addLayout(row("Guess", self._unit, "of", self._source, again, None))
        self._text = described(QPlainTextEdit(readOnly=True), "Text so far")
        self._guess = field("Your guess", self._typed)
        self._guess.returnPressed.connect(self._submit)
        self._give_up = button("Give up", self._concede, "Show the answer, and go on")
        self._verdict = Label(name="Game verdict", shrink=True)
        self._scores = Table("Running score", _SCORES, sortable=False)
        self._turn = Table("Last turn", _TURN, sortable=False)
        self._turn.picked.connect(self._explain)
        playing = column(self._text, row(self._guess, self._give_up), self._verdict)
        layout = row()
        layout.addLayout(playing, 4)
        layout.addLayout(column(self._scores, self._turn), 5)
        return layout

    def follow(self) -> None:
        self._source.show_value(bool(self.session[GameSettings].text))

    def request(self) -> Query:
        session, work = self.session, self.session.work
        if text := session[GameSettings].text:
            players = session.need(ask(_on_text, session.models, text))
        else:
            specs = dict(zip(work.labels, work.models, strict=True))
            ready = session.models if any(spec.file for spec in specs.values()) else {}
            players = session.need(ask(_on_corpus, specs, ready, session.stream))
        return ask(_start, players, self._unit.value, self._seed)

    def display(self, result: Game) -> None:
        resumed = self._game and self._game.passage is result.passage
        self._show_game(self._game if self._game and resumed else result)

    @property
    def _seed(self) -> int:
        return self.session[GameSettings].seed

    def _forget_corpus(self) -> None:
        self._game = None

    def _show_game(self, game: Game) -> None:
        self._game = game
        self._text.setPlainText(game.shown + "▁▁" * (not game.over))
        self._text.moveCursor(QTextCursor.MoveOperation.End)
        self._guess.clear()
        self._guess.setPlaceholderText(
            "Type a letter or a space" if game.passage.letters else "Type a word, then Enter"
        )
        for control in self._guess, self._give_up:
            control.setEnabled(not game.over)
        self._verdict.setText(_verdict(game))
        self._scores.show_rows(game.scores())
        self._turn.show_rows(_last_turn(game))

    def _typed(self, text: str) -> None:
        if self._game and self._game.passage.letters:
            self._submit()

    def _submit(self) -> None:
        if self._game:
            self._show_game(self._game.guess(self._guess.text()))

    def _concede(self) -> None:
        if self._game:
            self._show_game(self._game.give_up())
            self._guess.setFocus()

    def _choose_source(self, own: bool) -> None:
        session = self.session
        if own:
            self.follow()
            open_text(
                self,
                session,
                "Open a text to guess",
                lambda t: session.change(GameSettings, text=t),
            )
        else:
            session.change(GameSettings, text="")

    def _explain(self, row: Row) -> None:
        if self._game and (model := self._game.passage.models.get(row[0])):
            question = self._game.questions[len(self._game.turns) - 1]
            tokens = self._game.passage.tokens[: len(question.history) + 1]
            self.session.select_ngram(tokens[-model.order :])


def _verdict(game: Game) -> str:
    if game.wrong:
        return f"Not {', '.join(game.wrong)}."
    if not game.turns:
        return "What comes next?"
    turn, answer = game.turns[-1], quoted([game.questions[len(game.turns) - 1].answer])
    text = f"It was {answer}."
    if turn.first == turn.last:
        text = f"Right: {answer}, in {plural(turn.first, 'guess', 'guesses')}."
    return text + " That ends the passage." * game.over


def _last_turn(game: Game) -> list[Row]:
    if not game.turns:
        return []
    turns = game.turns[-1], *game.questions[len(game.turns) - 1].guesses
    return [
        (name, turn.first if turn.first == turn.last else "gave up", ", ".join(turn.tried))
        for name, turn in zip(("You", *game.passage.models), turns, strict=True)
    ]


def _on_text(models: dict[str, Model], text: str, progress: Progress) -> Players:
    return _reading(models, Stream.from_text(text, next(iter(models.values())).options))


def _on_corpus(
    specs: dict[str, ModelSpec], ready: dict[str, Model], stream: Stream, progress: Progress
) -> Players:
    known, held = hold_out(stream)
    training = Corpus(known)
    models = {
        name: ready[name] if spec.file else spec.estimator.fit(training, spec.order, progress)
        for name, spec in specs.items()
        if name in ready or not spec.file
    }
    return _reading(models, held)


def _reading(models: dict[str, Model], stream: Stream) -> Players:
    """The models that read text as the stream does."""
    if alike := {name: model for name, model in models.items() if model.options == stream.options}:
        return alike, stream
    raise InputError("The model and the corpus have different text options. Guess at a file.")


def _start(players: Players, letters: bool, seed: int, progress: Progress) -> Game:
    game = Game.start(Passage.pick(*players, letters, seed), progress)
    game.scores()  # loads scipy here, instead of on the window's thread
    return game
