"""What a typed text asks of a model: a history, perhaps half a word, and a word to explain."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from ngramstudio.analysis.prediction.next_words import likeliest
from ngramstudio.base.lazy import once
from ngramstudio.corpus.typed import END, read_history, respelt
from ngramstudio.corpus.vocabulary import MARKERS
from ngramstudio.models import Explanation, Forecast, Model
from ngramstudio.models.sparse import Sparse

LISTED = 100  # predictions


@dataclass(frozen=True)
class Focus:
    """Panels share one focus, so each forecast is worked out once."""

    model: Model
    history: tuple[str, ...]
    prefix: str = ""  # an unfinished word, which filters the predictions
    chosen: str | None = None
    may_go_on: bool = False  # the history's last word could be the start of a longer one

    @classmethod
    def typed(cls, model: Model, text: str, starts_sentence: bool, chosen: str | None) -> Self:
        history = read_history(text, model.options, starts_sentence)
        last = history[-1] if history and history[-1] not in MARKERS else ""
        if not (last and model.options.tokeniser.unfinished(text)):
            return cls(model, history, chosen=chosen)
        if last not in model.vocabulary and len(model.vocabulary.starting_with(last)):
            return cls(model, history[:-1], last, chosen)
        return cls(model, history, chosen=chosen, may_go_on=True)

    @once
    def forecast(self) -> Forecast:
        return self.model.forecast(self.own(self.history))

    @property
    def spread(self) -> Sparse:  # until the Predictions panel reads `forecast.sparse`
        return self.forecast.sparse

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
        if options.tokeniser.by_character:
            return text + options.tokeniser.spell([word])
        if unfinished:
            return f"{text}{word[len(unfinished) :]} "
        return f"{text.rstrip()} {word} ".lstrip()
