"""Signs of duplicated text: in the counts of counts, and in the text itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.analysis.check.counts_of_counts import spectra
from ngramstudio.analysis.check.findings import Example, Finding, RepeatedPassage, Severity
from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.repeats import repeats_within
from ngramstudio.base.arrays import Ints, largest, offsets
from ngramstudio.base.errors import NeedsSample
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import EOS, UNK, Stream
from ngramstudio.models import Model

_WORDS, _CHARACTERS = 16, 80  # positions that must agree; a whole sentence needs only half
_PLACES = 3
_HARMFUL_SHARE = 0.01
_LONG = 3  # times the shortest passage that is looked for
_LISTED = 20
_LARGEST_BUMP = 10
_DEVIATIONS = 4  # of Poisson noise, by which a bump must stand out
_HARM = (
    "Copies turn n-grams seen once into n-grams seen again, so discounts shrink and the model "
    "trusts its text too much. A copy in the test text also flatters the perplexity. "
    "Remove the copies and count again."
)


def check_duplicates(model: Model, progress: Progress) -> list[Finding]:
    findings = list(_bumps(model))
    if not (model.counts and model.counts.has_text):
        summary = "Repeated passages: the model has no text"
        return [*findings, Finding("duplicates", Severity.SKIPPED, summary)]
    try:
        repeats = Repeats.of(model.counts.with_text().stream, progress)
    except NeedsSample:
        summary = "Repeated passages: the index is too large for that; check a sample of it"
        return [*findings, Finding("duplicates", Severity.SKIPPED, summary)]
    summary = f"{percent(repeats.share)} of the text repeats earlier passages"
    if repeats.share < _HARMFUL_SHARE and repeats.longest < _LONG * repeats.window:
        return findings or [Finding("duplicates", Severity.PASSED, f"No duplicates: {summary}")]
    passages = repeats.passages(_LISTED)
    *context, word = passages[0].phrase
    finding = Finding(
        "duplicates",
        Severity.WARNING if repeats.share >= _HARMFUL_SHARE else Severity.NOTE,
        f"{summary}; the longest has {plural(repeats.longest, 'token')}",
        _HARM,
        Example(min(model.order, len(context) + 1), tuple(context), word),
        passages,
    )
    return [finding, *findings]


def _bumps(model: Model) -> Iterator[Finding]:
    """Nr falls as r rises, unless much of the text comes r times. The top order shows it best."""
    has_text = model.counts and model.counts.has_text
    for order, spectrum in list(spectra(model).items())[1:][-1:]:
        for r in range(2, _LARGEST_BUMP + 1):
            here, before = spectrum.n(r), spectrum.n(r - 1)
            could_be_cut_off = not has_text and r <= spectrum.r[0]
            if here - before > _DEVIATIONS * (here + before) ** 0.5 and not could_be_cut_off:
                yield Finding(
                    "duplicates",
                    Severity.WARNING,
                    f"Order {order}: N{r} = {here:,} exceeds N{r - 1} = {before:,}",
                    f"In natural text Nr falls as r rises, so some text seems to come {r} times. "
                    + _HARM,
                    Example(order, band=(r, r)),
                )
                return


@dataclass(frozen=True, eq=False)
class Repeats:
    """Per repeat: the positions at which the original and the copy start, and its tokens."""

    stream: Stream
    window: int
    sources: Ints
    starts: Ints
    tokens: Ints

    @classmethod
    def of(cls, stream: Stream, progress: Progress = SILENT) -> Self:
        stream.require_memory()
        window = _CHARACTERS if stream.options.tokeniser.by_character else _WORDS
        ids, unknown = stream.ids.copy(), np.flatnonzero(stream.ids == UNK)
        ids[unknown] = len(stream.vocabulary) + stream.tokens.ids[stream.origin[unknown]]
        sources, starts, stops = repeats_within(ids, window, progress).T
        words_before = offsets(stream.ids > EOS)
        lead = (stream.ids[starts] <= EOS).astype(np.int32) + (stream.ids[starts] == EOS)
        tokens = words_before[stops] - words_before[starts]
        return cls(stream, window, sources + lead, starts + lead, tokens)

    @property
    def share(self) -> float:
        """Of the text, not counting each first occurrence."""
        return float(self.tokens.sum() / self.stream.word_count)

    @property
    def longest(self) -> int:
        return int(self.tokens.max(initial=0))

    def passages(self, count: int) -> tuple[RepeatedPassage, ...]:
        """Those whose copies make up the most text."""
        sources, groups = np.unique(self.sources, return_inverse=True)
        chosen = largest(np.bincount(groups, self.tokens), count)
        return tuple(self._passage(int(sources[g]), np.flatnonzero(groups == g)) for g in chosen)

    def _passage(self, source: int, copies: Ints) -> RepeatedPassage:
        stream, tokens = self.stream, int(self.tokens[copies].max())
        shared = min(int(self.tokens[copies].min()), self.window)
        words = source + np.flatnonzero(stream.ids[source : source + 9 * self.window] > EOS)
        shown = words[: min(tokens, 3 * self.window)]
        text = Concordance(stream, shown[:1], shown[-1:]).lines()[0].match
        phrase = words[:shared][words[:shared] == source + np.arange(shared)]  # one sentence
        origins = stream.origin[np.r_[source, self.starts[copies]][:_PLACES]]
        places = tuple(
            f"{document.name}, line {document.utf8.count(10, 0, start) + 1:,}"
            for document, start, _ in stream.tokens.locate(origins, origins)
        )
        return RepeatedPassage(
            copies=len(copies) + 1,
            tokens=tokens,
            text=f"{text} …" if len(shown) < tokens else text,
            phrase=stream.vocabulary.decode(stream.ids[phrase].tolist()),
            places=places,
        )
