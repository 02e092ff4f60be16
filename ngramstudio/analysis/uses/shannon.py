"""Shannon's guessing game ("Prediction and Entropy of Printed English", 1951)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Floats, largest
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS, EOS, UNK, Stream
from ngramstudio.corpus.typed import END, START
from ngramstudio.corpus.vocabulary import MARKERS, SPACE
from ngramstudio.models import Model
from ngramstudio.models.sparse import entropy

_LEAD = 5  # tokens shown before the first question
_FAVOURITES = 5
_MOST_HELD_OUT = 20_000


class Guesses(NamedTuple):
    """One player's turn. The answer was, or would have been, guess number `first` to `last`."""

    first: int
    last: int
    tried: tuple[str, ...] = ()  # the first few


class Score(NamedTuple):
    player: str
    turns: int
    first_time: float  # the share that was right at the first guess
    median_guesses: float
    lower: float  # Shannon's bounds on the entropy, in bits per turn
    upper: float

    @classmethod
    def of(cls, player: str, turns: Sequence[Guesses]) -> "Score":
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


def hold_out(stream: Stream) -> tuple[Stream, Stream]:
    """Text to count, and its last tenth to guess at, cut between sentences where possible."""
    cut = len(stream) - min(len(stream) // 10 + 2, _MOST_HELD_OUT)
    if stream.options.marked:
        cut = int(stream.bounds[stream.segment_of(np.array(cut))]) or cut
    known, held = (stream.take(*np.array([span]).T) for span in ((0, cut), (cut, len(stream))))
    if not known.word_count or not held.word_count:
        raise InputError("The corpus is too short to hold a part out. Open a text to guess at.")
    return known.limited(), held


class Question(NamedTuple):
    history: tuple[str, ...]  # tokens, with their markers
    prefix: str  # of a word that is being spelt out
    answer: str
    guesses: tuple[Guesses, ...]  # of each model


@dataclass(frozen=True, eq=False)
class Passage:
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


@dataclass(frozen=True, eq=False)
class Game:
    """A person against the models. Each move gives the next state of the game."""

    passage: Passage
    questions: tuple[Question, ...]
    turns: tuple[Guesses, ...] = ()  # the person's, beside the first questions
    wrong: tuple[str, ...] = ()  # at the present question

    @classmethod
    def start(cls, passage: Passage, progress: Progress = SILENT) -> Self:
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
        guess = SPACE if typed == " " and self.passage.letters else typed.strip()
        guess = self.passage.model.options.tokeniser.plain_spelling(guess)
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

    def scores(self) -> list[Score]:
        played = self.questions[: len(self.turns)]
        return [Score.of("You", self.turns), *model_scores(self.passage, played)]

    @property
    def _question(self) -> Question:
        return self.questions[len(self.turns)]


def model_scores(passage: Passage, questions: Sequence[Question]) -> list[Score]:
    return [
        Score.of(name, [question.guesses[number] for question in questions])
        for number, name in enumerate(passage.models)
    ]
