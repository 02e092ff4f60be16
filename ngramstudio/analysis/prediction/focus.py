"""What a typed text asks of a model: a history, perhaps half a word, and a word to explain."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from ngramstudio.base.arrays import Ints, largest
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import once
from ngramstudio.corpus import UNK, Stream
from ngramstudio.corpus.typed import END, read_history, read_ngram, respelt
from ngramstudio.corpus.vocabulary import MARKERS
from ngramstudio.models import Explanation, Forecast, Model
from ngramstudio.models.sparse import Sparse

LISTED = 100  # predictions


class TypedText(NamedTuple):
    text: str
    starts_sentence: bool = True
    tokens: tuple[str, ...] | None = None  # exactly, if the text was spelt from them

    def read(self, reader: Model | Stream) -> tuple[tuple[str, ...], str]:
        """The history, and after it any unknown start of a known word that is being typed."""
        if self.tokens is not None:
            return self.tokens, ""
        history = read_history(self.text, reader.options, self.starts_sentence)
        last = history[-1] if self.stops_in_word(history, reader) else ""
        if last and last not in reader.vocabulary and len(reader.vocabulary.starting_with(last)):
            return history[:-1], last
        return history, ""

    def stops_in_word(self, history: tuple[str, ...], reader: Model | Stream) -> bool:
        if self.tokens is not None or not history or history[-1] in MARKERS:
            return False
        return bool(reader.options.tokeniser.unfinished(self.text))


@dataclass(frozen=True)
class Focus:
    """Panels share one focus, so each forecast is worked out once."""

    model: Model
    history: tuple[str, ...]
    prefix: str = ""  # an unfinished word, which filters the predictions
    chosen: str | None = None
    may_go_on: bool = False  # the history's last word could be the start of a longer one

    @classmethod
    def typed(cls, model: Model, typed: TypedText, chosen: str | None = None) -> Self:
        """On a text that may still be growing."""
        history, prefix = typed.read(model)
        may_go_on = not prefix and typed.stops_in_word(history, model)
        return cls(model, history, prefix, chosen, may_go_on)

    @classmethod
    def after(cls, model: Model, text: str) -> Self:
        """On what follows a finished text that starts a sentence."""
        return cls(model, read_history(text, model.options))

    @classmethod
    def on_last_word(cls, model: Model, text: str) -> Self:
        """On the last word of a text that starts a sentence."""
        words = read_ngram(text, model.options, starts_sentence=True)
        if len(words) <= model.options.marked:
            raise InputError(f"There is no word to explain in {text!r}. Give a context and a word.")
        return cls(model, words[:-1], chosen=words[-1])

    @once
    def forecast(self) -> Forecast:
        return self.model.forecast(self.own(self.history))

    @once
    def likeliest(self) -> tuple[str, ...]:
        ids = likeliest(self.model, self.forecast.sparse, LISTED, self.prefix)
        return self.model.vocabulary.decode(ids.tolist())

    @once
    def word(self) -> str:
        """The chosen word, or else the likeliest."""
        if self.chosen is not None:
            return self.chosen
        return self.likeliest[0] if self.likeliest else self.prefix

    @once
    def explanation(self) -> Explanation:
        return self.explain(self.word)

    def explain(self, word: str) -> Explanation:
        return self.forecast.explain(*self.own([word]))

    def own(self, words: Iterable[str]) -> list[str]:
        """As this model spells them; they may come from a table or another model."""
        return respelt(words, self.model.vocabulary, self.model.options)

    def ids(self, words: Iterable[str]) -> Ints:
        return self.model.vocabulary.encode(self.own(words), UNK)

    def completions(self, top: int) -> tuple[str, ...]:
        """The likeliest longer words that start with the history's last word."""
        if not self.may_go_on or len(self.model.vocabulary.starting_with(self.history[-1])) < 2:
            return ()
        *before, last = self.history
        ids = likeliest(self.model, self.model.forecast(before).sparse, top + 1, last)
        return tuple(word for word in self.model.vocabulary.decode(ids) if word != last)[:top]

    def continued(self, text: str, word: str, replacing: str = "") -> str:
        """The typed text with `word` added, in place of the prefix or of `replacing`."""
        options, unfinished = self.model.options, replacing or self.prefix
        if word == END:
            return text.rstrip() + (". " if options.boundaries == "sentences" else f" {END} ")
        if options.tokeniser.within_words:
            shown = options.tokeniser.shown(word)
            return (text.rstrip() if options.subwords else text) + shown
        if unfinished:
            return f"{text}{word[len(unfinished) :]} "
        return f"{text.rstrip()} {word} ".lstrip()


def likeliest(model: Model, values: Sparse, top: int, prefix: str = "") -> Ints:
    """The ids of the words in V with the largest values, among those that start with `prefix`."""
    if prefix:
        among = model.vocabulary.starting_with(prefix)
        ids = among[largest(values.of(among), top + len(MARKERS))]
    else:
        ids = values.largest(top + len(MARKERS))  # they may not be in V
    return ids[model.predictable[ids]][:top]
