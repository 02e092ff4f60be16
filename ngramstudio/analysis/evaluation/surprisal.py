"""One text, token by token, under one model or two."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ngramstudio.analysis.prediction.perplexity import require_probabilities
from ngramstudio.analysis.report import ColouredText, Passage, Scale
from ngramstudio.analysis.report.colours import NEUTRAL, series_colour
from ngramstudio.analysis.stretches.copying import Copying
from ngramstudio.base.arrays import Floats
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, percent, plural
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS, EOS, UNK, Stream, Vocabulary
from ngramstudio.counts import NgramIndex
from ngramstudio.models import Model, Scores

COLOURINGS = {
    "surprisal": "Surprisal",
    "order": "Order matched",
    "difference": "Difference",
    "copied": "Copied stretches",
}
_MOST_BITS, _MOST_CHARACTER_BITS = 16, 8  # where the colours stop deepening
_SHORT_HISTORY, _LONG_HISTORY = 20, 1000


def bits(scores: Scores) -> Floats:
    """Per position, its surprisal −log₂ p."""
    return scores.log10 * -math.log2(10) + 0.0  # never −0


def score(model: Model, stream: Stream, progress: Progress = SILENT) -> Scores:
    """A text that may be read in another case than the model counts."""
    return model.score(in_case_of(model, stream), progress)


def in_case_of(model: Model, stream: Stream) -> Stream:
    """The same positions, spelt as the model spells."""
    if not _needs_folding(stream, model):
        return stream
    markers, words = stream.vocabulary.words[: UNK + 1], stream.vocabulary.words[UNK + 1 :]
    folded = list(map(model.options.tokeniser.plain_spelling, words))
    vocabulary = Vocabulary(folded)
    return replace(
        stream,
        options=replace(stream.options, case=model.options.case),
        vocabulary=vocabulary,
        ids=vocabulary.encode([*markers, *folded])[stream.ids],
    )


def _needs_folding(stream: Stream, model: Model) -> bool:
    """Not where case is kept: a model that need not tell “The” from “the” would win unfairly."""
    cases = {stream.options.case, model.options.case}
    return len(cases) > 1 and "keep" not in cases


@dataclass(frozen=True, eq=False, repr=False)
class Surprisal:
    models: dict[str, Model]
    scores: tuple[Scores, ...]
    bits: tuple[Floats, ...]  # per model and position
    passage: Passage

    @classmethod
    def of(cls, models: Mapping[str, Model], stream: Stream, progress: Progress = SILENT) -> Self:
        if not stream.word_count:
            raise InputError("This text has no words. Paste or open another.")
        for model in models.values():
            require_probabilities(model)
        scores = tuple(score(model, stream, progress) for model in models.values())
        return cls(dict(models), scores, tuple(map(bits, scores)), Passage.of(stream, ends=True))

    def __repr__(self) -> str:
        return f"<Surprisal: {self.summary}>"

    @property
    def stream(self) -> Stream:
        return self.scores[0].stream

    @property
    def explainers(self) -> dict[str, Model]:
        """The models that spell words as `word` and `history` do, which is as the first does."""
        return {name: m for name, m in self.models.items() if not _needs_folding(self.stream, m)}

    @property
    def summary(self) -> str:
        scores = self.scores[0]
        values = " against ".join(number(each.perplexity_known) for each in self.scores)
        return (
            f"{plural(scores.tokens, 'token')}, {percent(scores.unknown_share)} unknown; "
            f"perplexity {values} on known words"
        )

    def sentence_at(self, position: int) -> int:
        return int(self.stream.bounds[:-1].searchsorted(position, "right")) - 1

    def word(self, position: int) -> str:
        return self.stream.vocabulary.words[self.stream.ids[position]]

    @remembered
    def copying(self, progress: Progress = SILENT) -> Copying:
        """The stretches that the first model's training text holds too."""
        return Copying.of(self.training_index, self.stream, progress=progress)

    @property
    def training_index(self) -> NgramIndex:
        name, model = next(iter(self.models.items()))
        if not (model.counts and model.counts.has_text):
            raise InputError(f"The text behind {name} is unknown. Choose a trained model as A.")
        return model.counts.with_text()

    def coloured(self, by: str = "surprisal") -> ColouredText:
        """By one of COLOURINGS. The difference is what the first model saves over the last."""
        if by == "copied":
            return self.copying().coloured(self.passage)
        most = _MOST_CHARACTER_BITS if self.stream.options.tokeniser.by_character else _MOST_BITS
        first, *others = self.models
        if by == "surprisal":
            values, scale = self.bits[0], Scale.sequential("Bits", most)
        elif by == "order":
            orders = range(1, self.models[first].order + 1)
            colours = NEUTRAL, *(series_colour(order - 1) for order in orders)
            values = np.where(self.stream.predicted, self.scores[0].matched, np.nan)
            scale = Scale.categories("Longest n-gram seen", ["none", *map(str, orders)], colours)
        else:
            with np.errstate(invalid="ignore"):
                values = self.bits[-1] - self.bits[0]
            values[self.scores[0].unknown | self.scores[-1].unknown] = np.nan
            rival = others[-1] if others else first
            scale = Scale.diverging("Bits", most / 4, f"favours {rival}", f"favours {first}")
        return self.passage.coloured(values, scale, self.describe)

    def describe(self, position: int) -> str:
        ends = self.stream.ids[position] == EOS
        lines = [self.word(position) + (" (sentence end)" if ends else "")]
        for name, scores, surprisal in zip(self.models, self.scores, self.bits, strict=True):
            order = scores.matched[position]
            seen = f"its {order}-gram was seen" if order else "never seen"
            seen = "unknown word" if scores.unknown[position] else seen
            p, cost = number(scores.probability[position]), number(surprisal[position], 3)
            lines.append(f"{name}: {cost} bits, p = {p}, {seen}")
        return "\n".join(lines)

    def history(self, position: int) -> tuple[str, ...]:
        """The tokens before a position: enough to give every model's probability for it.

        For n-grams that is a part of the sentence. Adaptive models look further back.
        """
        stream, segment = self.stream, self.sentence_at(position)
        documents, lowest = stream.segment_documents, BOS if stream.options.marked else UNK
        sentence, document = stream.bounds[[segment, documents.searchsorted(documents[segment])]]
        reaches = (sentence, _SHORT_HISTORY), (document, _LONG_HISTORY), (document, position)
        for start, most in reaches:
            ids = stream.ids[max(start, position - most) : position]
            history = stream.vocabulary.decode(ids[ids >= lowest].tolist())
            if self._explains(history, position):
                break
        return history

    def _explains(self, history: tuple[str, ...], position: int) -> bool:
        word, models = self.word(position), self.explainers
        found = [model.forecast(history).explain(word).probability for model in models.values()]
        named = zip(self.models, self.scores, strict=True)
        wanted = [scores.probability[position] for name, scores in named if name in models]
        return np.allclose(found, wanted, rtol=1e-6, atol=0, equal_nan=True)
