"""One text, token by token, under one model or two."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.evaluation.folding import needs_folding
from ngramstudio.analysis.evaluation.yardstick import bits, score
from ngramstudio.analysis.prediction.perplexity import require_probabilities
from ngramstudio.analysis.report import ColouredText, Passage, Scale
from ngramstudio.analysis.report.colours import NEUTRAL, series_colour
from ngramstudio.base.arrays import Floats, Ints, run_sums
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.spreadsheet import write_csv
from ngramstudio.corpus import BOS, EOS, UNK, Stream
from ngramstudio.models import Model, Scores

COLOURINGS = {"surprisal": "Surprisal", "order": "Order matched", "difference": "Difference"}
_MOST_BITS, _MOST_CHARACTER_BITS = 16, 8  # where the colours stop deepening
_SHORT_HISTORY, _LONG_HISTORY = 20, 1000
_BATCH = 2000


class Sentences(NamedTuple):
    """Per sentence, under the first model. By the chain rule, its bits are those of its tokens."""

    tokens: Floats
    bits: Floats

    @property
    def log10(self) -> Floats:
        return self.bits * -math.log10(2)

    @property
    def mean_bits(self) -> Floats:
        return self.bits / np.where(self.tokens > 0, self.tokens, np.nan)

    def ranked(self, direction: int, shortest: int = 1) -> Ints:
        """Their numbers: the most surprising first (-1), the least (1), or as in the text (0)."""
        chosen = np.flatnonzero(self.tokens >= shortest)
        if not direction:
            return chosen
        return chosen[np.argsort(direction * self.mean_bits[chosen], kind="stable")]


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

    @property
    def stream(self) -> Stream:
        return self.scores[0].stream

    @property
    def explainers(self) -> dict[str, Model]:
        """The models that spell words as `word` and `history` do, which is as the first does."""
        return {name: m for name, m in self.models.items() if not needs_folding(self.stream, m)}

    @lazy
    def sentences(self) -> Sentences:
        scores = self.scores[0]
        columns = scores.scored, np.where(scores.scored, self.bits[0], 0)
        return Sentences(*(run_sums(values, self.stream.bounds) for values in columns))

    def sentence_texts(self, numbers: Ints) -> list[str]:
        bounds = self.stream.bounds
        lasts = np.minimum(bounds[numbers + 1] - 1, bounds[numbers] + 100)
        return [line.match for line in Concordance(self.stream, bounds[numbers], lasts).lines(1)]

    def sentence_at(self, position: int) -> int:
        return int(self.stream.bounds[:-1].searchsorted(position, "right")) - 1

    def chain(self, sentence: int) -> tuple[Ints, Floats, Floats]:
        """The terms of the chain rule: positions, their log₁₀ p, and the running sum."""
        scores, (start, stop) = self.scores[0], self.stream.bounds[sentence : sentence + 2]
        positions = start + np.flatnonzero(scores.scored[start:stop])
        return positions, scores.log10[positions], np.cumsum(scores.log10[positions])

    def word(self, position: int) -> str:
        return self.stream.vocabulary.words[self.stream.ids[position]]

    def coloured(self, by: str = "surprisal") -> ColouredText:
        """By one of COLOURINGS. The difference is what the first model saves over the last."""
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
        lines = [self.word(position) + " (sentence end)" * int(self.stream.ids[position] == EOS)]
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

    def token_header(self) -> list[str]:
        each = "surprisal_bits", "log10_probability", "order_matched", "unknown"
        suffixes = ["", "_b"][: len(self.models)]
        fixed = "document", "sentence", "position", "written", "token", "length", "training_count"
        return [*fixed, *(name + suffix for suffix in suffixes for name in each)]

    def token_rows(self, progress: Progress = SILENT) -> Iterator[tuple[Any, ...]]:
        """One row for each predicted token, under `token_header`. Numbering starts at 1."""
        stream, passage, counts = self.stream, self.passage, next(iter(self.models.values())).counts
        frequencies = np.full(len(stream.vocabulary), None)
        if counts:
            ids = counts.vocabulary.encode(stream.vocabulary.words)
            frequencies = np.append(counts.table(1).counts, 0)[ids]
        for start in progress.each("Writing tokens", range(0, len(passage.positions), _BATCH)):
            part = slice(start, start + _BATCH)
            at = passage.positions[part]
            segments, ids = stream.segment_of(at), stream.ids[at]
            spans = zip(passage.starts[part], passage.stops[part], ids, strict=True)
            written = [passage.text[a:b] * int(id_ != EOS) for a, b, id_ in spans]
            names = [stream.tokens.documents[n].name for n in stream.segment_documents[segments]]
            columns = [
                names,
                (segments + 1).tolist(),
                (at - stream.bounds[segments]).tolist(),
                written,
            ]
            columns += [
                list(stream.vocabulary.decode(ids)),
                list(map(len, written)),
                frequencies[ids].tolist(),
            ]
            for scores, surprisal in zip(self.scores, self.bits, strict=True):
                values = surprisal[at], scores.log10[at], scores.matched[at], 1 * scores.unknown[at]
                columns += [each.tolist() for each in values]
            yield from zip(*columns, strict=True)

    def write_csv(self, path: str | Path, progress: Progress = SILENT) -> None:
        write_csv(path, self.token_header(), self.token_rows(progress))
