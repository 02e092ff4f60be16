"""Sampling text from a model, and finding the stretches that it copied from its corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, largest
from ngramstudio.base.bars import source_name
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural, quoted
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import three_digits
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import UNK, TextOptions
from ngramstudio.corpus.typed import END, START, read_history
from ngramstudio.counts import NgramIndex
from ngramstudio.models import Forecast, Model

LONGEST = 10_000
_COPIED_WORDS, _COPIED_CHARACTERS = 4, 16  # shorter stretches recur by chance


@dataclass(frozen=True, slots=True)
class Sampling:
    """How tokens are drawn."""

    length: int = 40  # in tokens
    temperature: float = 1.0  # 0 always takes the likeliest token
    top_k: int = 0  # 0 for no limit
    seed: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.length <= LONGEST:
            raise InputError(f"The length must be from 1 to {LONGEST:,}, not {self.length}.")
        if not 0 <= self.temperature < np.inf:
            raise InputError(f"The temperature must be 0 or more, not {self.temperature}.")
        if min(self.top_k, self.seed) < 0:
            raise InputError("Top-k and the seed must be 0 or more.")

    def odds(self, probabilities: Floats) -> Floats:
        """The weights to draw by: p^(1 / temperature), for the top k alone."""
        odds = (probabilities / probabilities.max()) ** (1 / (self.temperature or 1))
        if top := self.top_k if self.temperature else 1:
            odds[np.isin(np.arange(len(odds)), largest(probabilities, top), invert=True)] = 0
        return odds


class DrawnToken(NamedTuple):
    order: Annotated[int, Column("Order", "Of the sample")]
    context: Annotated[
        tuple[str, ...], Column("Context", "What the model was shown", stretch=True, align="right")
    ]
    token: Annotated[str, Column("Token", bold=True)]
    probability: Annotated[
        float, Column("Probability", "The model's own, before temperature and top-k", three_digits)
    ]
    source: Annotated[
        int | str,  # 0 is the uniform
        Column(
            "Drawn from",
            "An order, or a part of a mixture",
            source_name,
            stretch=True,
            align="left",
        ),
    ]


class CopiedStretch(NamedTuple):
    """Tokens `start` to `stop` of a sample stand in the corpus, so many times."""

    start: int
    stop: int
    times: int
    document: str  # the first that has them


@dataclass(frozen=True, repr=False)
class GeneratedText(Tabular):
    """One sample. Its table has a row for each token."""

    order: int
    options: TextOptions
    history: tuple[str, ...]  # the tokens that it continues
    drawn: tuple[DrawnToken, ...]
    copies: tuple[CopiedStretch, ...]

    @lazy
    def tokens(self) -> tuple[str, ...]:
        return tuple(drawn.token for drawn in self.drawn)

    @lazy
    def pieces(self) -> list[str]:
        """Each token as it is shown, with the space that follows it."""
        tokeniser = self.options.tokeniser
        end = f"{END} " if tokeniser.separator else f" {END} "
        return [end if token == END else tokeniser.shown(token) for token in self.tokens]

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    @property
    def copied_share(self) -> float:
        return sum(copy.stop - copy.start for copy in self.copies) / len(self.drawn)

    def describe(self, copy: CopiedStretch) -> str:
        """A copied stretch in words."""
        words = quoted(["".join(self.pieces[copy.start : copy.stop]).strip()])
        return f"{words}: {plural(copy.times, 'time')}, first in {copy.document}"

    def table(self) -> Table[DrawnToken]:
        return Table(DrawnToken, self.drawn, self.text)


@dataclass(frozen=True, repr=False)
class Generation(Tabular):
    """Samples of one model at several orders. Its table has a row for each token."""

    samples: tuple[GeneratedText, ...]

    def lines(self) -> Iterator[str]:
        """Each sample, and what it copied."""
        for sample in self.samples:
            yield f"order {sample.order}: {sample.text}"
            yield from (f"  copied {sample.describe(copy)}" for copy in sample.copies)

    def table(self) -> Table[DrawnToken]:
        return Table(DrawnToken, [drawn for sample in self.samples for drawn in sample.drawn])

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def _repr_html_(self) -> str:
        return "".join(f"<p>{escape(line)}</p>" for line in self.lines())


def generate_by_order(
    model: Model, context: str | Sequence[str], sampling: Sampling, progress: Progress = SILENT
) -> Generation:
    """A sample at each of the model's orders."""
    orders = range(1, model.order + 1)
    return Generation(tuple(generate(model, context, sampling, n, progress) for n in orders))


def generate(
    model: Model,
    context: str | Sequence[str] = "",
    sampling: Sampling | None = None,
    order: int | None = None,
    progress: Progress = SILENT,
) -> GeneratedText:
    """Continue a text that starts a sentence, or these exact tokens. <unk> is never drawn.

    Below the model's own order, it is shown only the last `order` − 1 tokens.
    """
    sampling, order = sampling or Sampling(), model.order if order is None else order
    if not 1 <= order <= model.order:
        raise InputError(f"This model has orders 1 to {model.order}, not {order}.")
    history = tuple(read_history(context, model.options) if isinstance(context, str) else context)
    tokens = list(history)
    rng = np.random.default_rng([sampling.seed, order])
    drawn = []
    for _ in progress.each(f"Sampling at order {order}", range(sampling.length)):
        seen = tokens if order == model.order else tokens[max(len(tokens) - order + 1, 0) :]
        forecast, probabilities = _forecast(model, seen)
        id_ = _draw(sampling.odds(probabilities), rng)
        shares = forecast.shares(np.array([id_]))
        source = list(shares)[_draw(np.concatenate(list(shares.values())), rng)]
        token = model.vocabulary.words[id_]
        drawn.append(DrawnToken(order, forecast.context, token, float(probabilities[id_]), source))
        tokens += [END, START] if token == END else [token]
    index, words = model.counts, [found.token for found in drawn]
    copies = tuple(copied(index.with_text(), words)) if index and index.has_text else ()
    return GeneratedText(order, model.options, history, tuple(drawn), copies)


def copied(index: NgramIndex, tokens: Sequence[str]) -> Iterator[CopiedStretch]:
    """From the left, each longest stretch within a sentence that the corpus has too."""
    shortest = _COPIED_CHARACTERS if index.options.tokeniser.by_character else _COPIED_WORDS
    ids, text, source = index.vocabulary.encode(tokens), index.stream.ids, index.stream.tokens
    start = 0
    while (stop := start + shortest) <= len(tokens):
        found = index.occurrences(tokens[start:stop])
        if END in tokens[start:stop] or not len(found):
            start += 1
            continue
        while stop < len(tokens) and tokens[stop] != END:
            longer = found[text[found + stop - start] == ids[stop]]
            if not len(longer):
                break
            found, stop = longer, stop + 1
        first = source.documents[source.document_of(index.stream.origin[found[0]])]
        yield CopiedStretch(start, stop, len(found), first.name)
        start = stop


def _forecast(model: Model, history: Sequence[str]) -> tuple[Forecast, Floats]:
    """An unsmoothed model may have no word to offer. Its context is then shortened."""
    while True:
        forecast = model.forecast(history)
        probabilities = np.nan_to_num(forecast.probabilities)
        probabilities[UNK] = 0
        if probabilities.any():
            return forecast, probabilities
        if not history:
            raise InputError("The model knows no word but <unk>. Raise its vocabulary limit.")
        history = forecast.context[1:]


def _draw(odds: Floats, rng: np.random.Generator) -> int:
    totals = np.cumsum(odds)
    return int(np.searchsorted(totals, rng.random() * totals[-1], "right"))
