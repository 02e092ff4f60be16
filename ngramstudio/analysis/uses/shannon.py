"""Shannon's guessing game ("Prediction and Entropy of Printed English", 1951)."""

import math
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Floats, largest
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, percent, plural, quoted
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import hundredths
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import BOS, EOS, UNK, Stream
from ngramstudio.corpus.typed import END, START
from ngramstudio.corpus.vocabulary import MARKERS, SPACE
from ngramstudio.counts import Corpus
from ngramstudio.models import Model
from ngramstudio.models.sparse import entropy

GIVE_UP = ""  # as a move
_BOUND = "Shannon's {} bound on the entropy, in bits per turn. It needs a hundred turns or more."
_PERSON = "You"
_LEAD = 5  # tokens shown before the first question
_FAVOURITES = 5
_MOST_HELD_OUT = 20_000


class Guesses(NamedTuple):
    """One player's turn. The answer was, or would have been, guess number `first` to `last`."""

    first: int
    last: int
    tried: tuple[str, ...] = ()  # the first few


def _guesses(count: float) -> str:
    return "gave up" if math.isnan(count) else number(count)


class Turn(NamedTuple):
    turn: Annotated[int, Column("Turn")]
    answer: Annotated[str, Column("Answer")]
    player: Annotated[str, Column("Player")]
    guesses: Annotated[float, Column("Guesses", "How many it took", _guesses)]
    tried: Annotated[tuple[str, ...], Column("First guesses", format=", ".join, stretch=True)]
    ngram: tuple[str, ...]  # that a model was asked about


class PlayerScore(NamedTuple):
    player: Annotated[str, Column("Player", stretch=True)]
    turns: Annotated[int, Column("Turns")]
    first_time: Annotated[
        float, Column("At once", "The share that was right at the first guess", percent)
    ]
    median_guesses: Annotated[float, Column("Median guesses", "The usual number of guesses")]
    lower: Annotated[float, Column("Bits at least", _BOUND.format("lower"), hundredths)]
    upper: Annotated[float, Column("Bits at most", _BOUND.format("upper"), hundredths)]

    @classmethod
    def of(cls, player: str, turns: Sequence[Guesses]) -> "PlayerScore":
        """The shares right at each guess are smoothed until they fall, as an ideal player's do.

        Otherwise two turns that took 60 and 500 guesses would pass for a choice between two.
        """
        from scipy.optimize import isotonic_regression

        if not turns:
            return cls(player, 0, np.nan, np.nan, np.nan, np.nan)
        shares = np.zeros(max(turn.last for turn in turns))
        for first, last, _ in turns:
            shares[first - 1 : last] += 1 / (last - first + 1) / len(turns)
        right = float(np.mean([turn.last == 1 for turn in turns]))
        median = float(np.median([(turn.first + turn.last) / 2 for turn in turns]))
        falling = isotonic_regression(shares, increasing=False).x
        return cls(player, len(turns), right, median, *bounds(falling))


def bounds(shares: Floats) -> tuple[float, float]:
    """Σ i (qᵢ − qᵢ₊₁) log i ≤ H ≤ −Σ qᵢ log qᵢ, where qᵢ is the share right at guess i."""
    guess = np.arange(1, len(shares) + 1)
    return float(np.sum(guess * -np.diff(shares, append=0) * np.log2(guess))), entropy(shares)


def hold_out(stream: Stream, progress: Progress = SILENT) -> tuple[Corpus, Stream]:
    """Text to count, and its last tenth to guess at, cut between sentences where possible."""
    cut = len(stream) - min(len(stream) // 10 + 2, _MOST_HELD_OUT)
    if stream.options.marked:
        cut = int(stream.bounds[stream.segment_of(np.array(cut))]) or cut
    known, held = (stream.take(*np.array([span]).T) for span in ((0, cut), (cut, len(stream))))
    if not known.word_count or not held.word_count:
        raise InputError("The corpus is too short to hold a part out. Open a text to guess at.")
    return Corpus(known.limited()), held


class Question(NamedTuple):
    history: tuple[str, ...]  # tokens, with their markers
    prefix: str  # of a word that is being spelt out
    answer: str
    guesses: tuple[Guesses, ...]  # of each model


@dataclass(frozen=True, eq=False)
class GameText:
    """Held-out text to guess at. Sentence ends are shown, and not asked for."""

    models: Mapping[str, Model]  # by name; they read text alike
    tokens: tuple[str, ...]
    letters: bool

    @classmethod
    def pick(
        cls,
        models: Mapping[str, Model],
        stream: Stream,
        letters: bool = False,
        seed: int | None = None,
        length: int = 60,
    ) -> Self:
        """`length` tokens, from the start of the text or from a place that `seed` chooses."""
        if not stream.word_count:
            raise InputError("The text to guess has no words. Choose another.")
        if length < 0:
            raise InputError(f"The length must be 0 or more, not {length}.")
        start = 0
        if seed is not None:
            start = int(np.random.default_rng(seed).integers(max(len(stream) - length, 1)))
            opening = int(stream.bounds[stream.segment_of(np.array(start))])
            start = opening if stream.options.marked else start
        ids = stream.ids[start : start + length]
        tokens = stream.vocabulary.decode(ids if stream.options.marked else ids[ids > EOS])
        return cls(models, tokens, letters or stream.options.tokeniser.by_character)

    @property
    def model(self) -> Model:
        return next(iter(self.models.values()))

    @property
    def checksum(self) -> int:
        """It tells the moves that were made on this text from those on another."""
        return zlib.crc32("\n".join([*self.tokens, str(self.letters)]).encode())

    @lazy
    def alphabet(self) -> list[str]:
        """The letters of the first model's words and of the passage, commonest first."""
        words = [*self.model.vocabulary.words[UNK + 1 :], *set(self.tokens) - set(MARKERS)]
        codes = np.frombuffer(SPACE.join([*words, ""]).encode("utf-32-le"), np.uint32)
        letters, counts = np.unique(codes, return_counts=True)
        return [chr(code) for code in letters[np.argsort(-counts, kind="stable")]]

    @property
    def choices(self) -> int:
        """How many answers there are to choose from."""
        return len(self.alphabet) if self._spelt_out else int(self.model.predictable.sum())

    @property
    def _spelt_out(self) -> bool:
        return self.letters and not self.model.options.tokeniser.by_character

    def questions(self, progress: Progress = SILENT) -> Iterator[Question]:
        places = [at for at, token in enumerate(self.tokens) if token not in MARKERS]
        for at in progress.each("Guessing", places[min(_LEAD, len(places) // 2) :]):
            history, token = self.tokens[:at], self.tokens[at]
            forecasts = [
                (model, np.nan_to_num(model.forecast(history).probabilities))
                for model in self.models.values()
            ]
            if not self._spelt_out:
                yield Question(history, "", token, tuple(_words(*f, token) for f in forecasts))
                continue
            for done, letter in enumerate(token + SPACE):
                guesses = (self._letters(*f, token[:done], letter) for f in forecasts)
                yield Question(history, token[:done], letter, tuple(guesses))

    def _letters(self, model: Model, probabilities: Floats, prefix: str, answer: str) -> Guesses:
        """A model of words expects a letter as much as all the words that go on with it."""
        vocabulary, odds = model.vocabulary, np.zeros(len(self.alphabet))
        for at, letter in enumerate(self.alphabet):
            if letter == SPACE:
                ids = vocabulary.encode([prefix])
            else:
                ids = vocabulary.starting_with(prefix + letter)
            odds[at] = probabilities[ids[ids > UNK]].sum()
        order = [self.alphabet[at] for at in np.argsort(-odds, kind="stable")]
        rank = order.index(answer) + 1
        return Guesses(rank, rank, tuple(order[:_FAVOURITES]))


def _words(model: Model, probabilities: Floats, answer: str) -> Guesses:
    """An unknown word comes after all the known ones, and ties in the vocabulary's order."""
    probabilities[[BOS, EOS, UNK]] = -1
    id_, rank = model.vocabulary.id(answer), len(probabilities) - len(MARKERS) + 1
    if id_ > UNK:
        own = probabilities[id_]
        rank = int(np.sum(probabilities[:id_] >= own) + np.sum(probabilities[id_:] > own)) + 1
    favourites = largest(probabilities, _FAVOURITES)
    return Guesses(rank, rank, model.vocabulary.decode(favourites[favourites > UNK]))


@dataclass(frozen=True, eq=False, repr=False)
class Game(Tabular):
    """A person against the models. Each move gives the next state. Its table is the score."""

    passage: GameText
    questions: tuple[Question, ...]
    turns: tuple[Guesses, ...] = ()  # the person's, beside the first questions
    wrong: tuple[str, ...] = ()  # at the present question
    alone: bool = False  # the models play every turn, without the person

    @classmethod
    def start(cls, passage: GameText, progress: Progress = SILENT) -> Self:
        return cls(passage, tuple(passage.questions(progress)))

    @property
    def over(self) -> bool:
        return len(self.turns) == len(self.questions)

    @property
    def shown(self) -> str:
        """The text so far."""
        history, prefix = (self.passage.tokens, "") if self.over else self._question[:2]
        options = self.passage.model.options
        tokens = tuple("\n" if token == END else token for token in history if token != START)
        return options.tokeniser.spell((*tokens, prefix)).replace("\n ", "\n")

    def guess(self, typed: str) -> Self:
        """An empty or repeated guess costs nothing."""
        options = self.passage.model.options
        guess = options.tokeniser.plain_spelling(typed.strip())
        if typed == " " and self.passage.letters:
            guess = options.separator
        if self.over or not guess or guess in self.wrong:
            return self
        tried = (*self.wrong, guess)
        if guess != self._question.answer:
            return replace(self, wrong=tried)
        return replace(self, turns=(*self.turns, Guesses(len(tried), len(tried), tried)), wrong=())

    def give_up(self) -> Self:
        """This counts as going on at random: each later guess is as likely to be the right one."""
        if self.over:
            return self
        first = len(self.wrong) + 1
        turn = Guesses(first, max(self.passage.choices, first + 1), self.wrong)
        return replace(self, turns=(*self.turns, turn), wrong=())

    def after(self, moves: Iterable[str]) -> Self:
        """With these guesses made, among which `GIVE_UP` may be."""
        game = self
        for move in moves:
            game = game.give_up() if move == GIVE_UP else game.guess(move)
        return game

    @property
    def verdict(self) -> str:
        """On the person's last move."""
        if self.wrong:
            return f"Not {', '.join(quoted([guess]) for guess in self.wrong)}."
        if not self.turns:
            return "What comes next?"
        turn = self.turns[-1]
        answer = quoted([self._played[-1].answer])
        text = f"It was {answer}."
        if turn.first == turn.last:
            text = f"Right: {answer}, in {plural(turn.first, 'guess', 'guesses')}."
        return f"{text} That ends the passage." if self.over else text

    @remembered
    def table(self) -> Table[PlayerScore]:
        return Table(PlayerScore, [PlayerScore.of(*player) for player in self._players()])

    def all_turns(self) -> Table[Turn]:
        """A row for each player in each turn so far."""
        players = self._players()
        rows = []
        for at, question in enumerate(self._played):
            end = len(question.history) + 1
            for name, turns in players:
                first, last, tried = turns[at]
                model = self.passage.models.get(name)
                ngram = self.passage.tokens[max(end - model.order, 0) : end] if model else ()
                guesses = first if first == last else math.nan
                rows.append(Turn(at + 1, question.answer, name, guesses, tried, ngram))
        return Table(Turn, rows)

    def last_turn(self) -> Table[Turn]:
        """A row for each player."""
        rows = [row for row in self.all_turns() if row.turn == len(self._played)]
        return Table(Turn, rows).as_details("turn", "answer")

    def _players(self) -> list[tuple[str, Sequence[Guesses]]]:
        person = [] if self.alone else [(_PERSON, self.turns)]
        models = [
            (name, [question.guesses[place] for question in self._played])
            for place, name in enumerate(self.passage.models)
        ]
        return [*person, *models]

    @property
    def _played(self) -> tuple[Question, ...]:
        return self.questions if self.alone else self.questions[: len(self.turns)]

    @property
    def _question(self) -> Question:
        return self.questions[len(self.turns)]
