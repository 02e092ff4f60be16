"""How well a model of each period or group predicts the text of every other."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.exploration.figures import per_million, rate
from ngramstudio.analysis.metadata import document_words
from ngramstudio.analysis.report import HeatMap, Scale
from ngramstudio.analysis.search import Search
from ngramstudio.analysis.trends.frequency import left_out, placed
from ngramstudio.base.arrays import Floats, Ints, distinct, largest, ranges
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural, signed, two_places
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.rounding import signed_thousandths
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus import UNK, Stream, Vocabulary
from ngramstudio.counts import Corpus
from ngramstudio.models import Model
from ngramstudio.models.spec import ModelSpec
from ngramstudio.reading.metadata import Bins
from ngramstudio.reading.metadata.bins import Value, value_label

MOST_BINS = 60
_LARGEST_SAMPLE = 50_000  # words
_MOST_SCORED = 5_000_000  # words × models, for each half
_SMALLEST_BIN = 40  # words
_SMALL_SHARE = 0.25  # of the median bin; a smaller one would shrink every sample
_PIECE = 50  # words at most that are drawn together
_LISTED = 100  # costly words
_NAMED = 4  # bins in a note
Halves = tuple[Stream, Stream]


class BinPair(NamedTuple):
    model: Annotated[Value, Column("Model of", format=value_label, align="left")]
    text: Annotated[Value, Column("Text of", format=value_label, align="left")]
    bits: Annotated[float, Column("Bits per token", "The cross-entropy for each token", two_places)]
    extra: Annotated[
        float, Column("Extra bits", "Bits more than the text's own model needs", signed)
    ]


class CostlyWord(NamedTuple):
    word: Annotated[str, Column("Word", stretch=True)]
    extra: Annotated[
        float,
        Column("Extra bits", "Its part of the extra bits for each token", signed_thousandths),
    ]
    in_text: Annotated[
        float, Column("Text, per million", "Its rate in the sample of the text", rate)
    ]
    in_model: Annotated[
        float, Column("Model, per million", "Its rate in the sample that was counted", rate)
    ]
    lines: Search


@dataclass(frozen=True, eq=False, repr=False)
class CrossEntropy(Tabular):
    """A larger text or a richer vocabulary would decide the figures, so neither may differ.

    Each bin is halved, between documents where it can be. A model of each first half scores every
    second half, and the other way round, so no model scores what it has counted. All count the same
    number of words, and share one vocabulary.
    """

    bins: Bins
    places: list[int]  # of the bins that are compared
    samples: list[Halves]  # that are counted
    texts: list[Halves]  # that are scored, which may be larger
    spec: ModelSpec
    bits: Floats  # [model, text]
    note: str

    @classmethod
    def of(cls, corpus: Corpus, bins: Bins, spec: ModelSpec, progress: Progress = SILENT) -> Self:
        """The samples are seeded, so the same corpus gives the same figures."""
        stream = corpus.stream()
        places, note = _comparable(stream, bins)
        progress.report("Drawing samples")
        samples, texts = _with_one_vocabulary(*_samples(stream, bins, places))
        totals, tokens = np.zeros((2, len(places), len(places)))
        for row in progress.each("Comparing models", range(len(places))):
            for half in 0, 1:
                model = spec.fit(Corpus(samples[row][half]), progress.quiet())
                for column, halves in enumerate(texts):
                    bits = _bits(model, halves[1 - half], progress)
                    totals[row, column] += np.nansum(bits)
                    tokens[row, column] += np.count_nonzero(~np.isnan(bits))
        if not np.isfinite(totals).all():
            raise InputError(
                f"{spec.title} gives some words no probability. Choose an estimator that smooths."
            )
        return cls(bins, places, samples, texts, spec, totals / tokens, note)

    @property
    def labels(self) -> list[str]:
        """Of the bins that are compared."""
        return [value_label(self.bins.values[place]) for place in self.places]

    @property
    def extra(self) -> Floats:
        """[model, text]: the bits above those of the text's own model."""
        return self.bits - np.diag(self.bits)

    @property
    def flattered(self) -> list[bool]:
        """Per bin: its halves share a document, so its own model does better than it should."""
        return [bool({*a.segment_documents} & {*b.segment_documents}) for a, b in self.texts]

    @property
    def turning_point(self) -> int | None:
        """The bin from which on the language differs most from that before, if there is an order.

        It is the cut with the most extra bits across it, less those within its two sides. There is
        none unless that difference is larger than the cells' own scatter.
        """
        if not self.bins.ordered or len(self.places) < 3:
            return None
        numbers, apart = np.arange(len(self.places)), ~np.eye(len(self.places), dtype=bool)
        nearest = np.where(apart, self.extra, np.inf).min(axis=0)
        extra = self.extra - np.where(self.flattered, nearest, 0)
        best, strongest = None, 0.0
        for cut in range(1, len(self.places)):
            crossing = (numbers < cut)[:, None] != (numbers < cut)
            across, within = extra[crossing], extra[~crossing & apart]
            difference = across.mean() - within.mean()
            strength = difference * np.sqrt(crossing.mean())  # or one odd bin at an end would win
            if difference > np.sqrt((across.var() + within.var()) / 2) and strength > strongest:
                best, strongest = cut, strength
        return best

    @property
    def summary(self) -> str:
        """What was compared, and where the language changed most."""
        size, labels = plural(self.samples[0][0].word_count, "word"), self.labels
        text = f"{self.spec.description}, trained on {size} at a time.{self.note}"
        if flattered := list(compress(labels, self.flattered)):
            text += f" Halved within a document, which flatters its own model: {_some(flattered)}."
        if (cut := self.turning_point) is None:
            return text
        return f"The clearest break is between {labels[cut - 1]} and {labels[cut]}. {text}"

    def table(self) -> Table[BinPair]:
        """A row for each model and text."""
        values, extra = [self.bins.values[place] for place in self.places], self.extra
        rows = (
            BinPair(values[model], values[text], float(bits), float(extra[model, text]))
            for (model, text), bits in np.ndenumerate(self.bits)
        )
        cut = self.turning_point
        return Table(
            BinPair,
            rows,
            self.summary,
            by=self.bins.title,
            sample_words=self.samples[0][0].word_count,
            turning_point=None if cut is None else values[cut],
        )

    def heat_map(self) -> HeatMap:
        """Of the extra bits."""
        scale = Scale.sequential("Extra bits", float(max(self.extra.max(), 0)))
        labels = self.labels
        return HeatMap(labels, labels, self.extra, scale, "Model of", "Text of", "", two_places)

    def costly_words(self, model: str, text: str, progress: Progress = SILENT) -> Table[CostlyWord]:
        """The words of one bin that cost another's model most. The parts add up to the cell."""
        row, column = self._number(model), self._number(text)
        vocabulary = self.samples[0][0].vocabulary
        extra, tokens = np.zeros(len(vocabulary)), 0
        for half in 0, 1:
            sample = self.texts[column][1 - half]
            counted = (Corpus(self.samples[each][half]) for each in (row, column))
            other, own = (_bits(self.spec.fit(c, progress), sample, progress) for c in counted)
            extra += np.bincount(sample.ids, np.nan_to_num(other - own), len(vocabulary))
            tokens += int(np.count_nonzero(~np.isnan(own)))
        in_text, in_model = _rates(*self.texts[column]), _rates(*self.samples[row])
        where = self.bins.conditions(self.places[column])
        ids = [k for k in largest(extra, _LISTED).tolist() if k > UNK and extra[k] > 0]
        rows = (
            CostlyWord(
                w, float(extra[k] / tokens), in_text[k], in_model[k], Search((w,), where=where)
            )
            for k, w in zip(ids, vocabulary.decode(ids), strict=True)
        )
        bits, own_bits = (two_places(self.bits[each, column]) for each in (row, column))
        caption = (
            f"Text of {text}: {bits} bits by the model of {model} − {own_bits} by its own"
            f" = {two_places(self.extra[row, column])}"
        )
        return Table(CostlyWord, rows, caption, extra=float(extra.sum() / tokens))

    def _number(self, label: str) -> int:
        if str(label) not in self.labels:
            raise InputError(f"There is no bin {label!r}. Choose from: {', '.join(self.labels)}.")
        return self.labels.index(str(label))


def _bits(model: Model, text: Stream, progress: Progress) -> Floats:
    """Per position; NaN where nothing is predicted."""
    return model.score(text, progress.quiet()).log10 / -np.log10(2)


def _some(labels: list[str]) -> str:
    more = f" and {len(labels) - _NAMED:,} more" if len(labels) > _NAMED else ""
    return ", ".join(labels[:_NAMED]) + more


def _rates(first: Stream, second: Stream) -> list[float]:
    words = first.word_count + second.word_count
    return per_million(first.frequencies + second.frequencies, words).tolist()


def _comparable(stream: Stream, bins: Bins) -> tuple[list[int], str]:
    """The bins that have enough text, and a note on the rest."""
    used, words = placed(stream, bins), document_words(stream)
    sizes = np.bincount(bins.codes[used], words[used], len(bins.values))
    least = max(_SMALLEST_BIN, _SMALL_SHARE * np.median(sizes[sizes > 0]))
    if np.count_nonzero(sizes >= least) < 2:
        least = _SMALLEST_BIN
    places = np.flatnonzero(sizes >= least).tolist()
    if not 2 <= len(places) <= MOST_BINS:
        raise InputError(
            f"Cross-entropy compares 2 to {MOST_BINS} bins of at least {_SMALLEST_BIN} words, and "
            f"{bins.field.name} has {len(places):,}. Choose another field or width."
        )
    small = [value_label(bins.values[k]) for k in np.flatnonzero((sizes > 0) & (sizes < least))]
    note = f" Too small to compare: {_some(small)}." if small else ""
    return places, note + left_out(used, words, bins)


def _samples(stream: Stream, bins: Bins, places: list[int]) -> tuple[list[Halves], list[Halves]]:
    """Per bin: what is counted of each half, and what is scored."""
    random = np.random.default_rng(0)
    starts, stops = _pieces(stream)
    documents = stream.segment_documents[stream.segment_of(starts)]
    turns = random.permutation(len(bins.codes))[documents]
    order = np.lexsort((turns, bins.codes[documents]))
    codes, lengths = bins.codes[documents][order], stops - starts
    halves = [_halves(order[codes == place], documents, lengths) for place in places]
    counted = min(_LARGEST_SAMPLE, *(int(lengths[half].sum()) for pair in halves for half in pair))
    scored = min(_LARGEST_SAMPLE, _MOST_SCORED // len(places) ** 2)

    def drawn(half: Ints, size: int) -> Stream:
        pieces = random.permutation(half)
        wanted = np.minimum(lengths[pieces], size - (np.cumsum(lengths[pieces]) - lengths[pieces]))
        kept = np.flatnonzero(wanted > 0)
        kept = kept[np.argsort(pieces[kept])]
        return stream.take(starts[pieces[kept]], starts[pieces[kept]] + wanted[kept])

    samples = [(drawn(first, counted), drawn(second, counted)) for first, second in halves]
    return samples, [(drawn(first, scored), drawn(second, scored)) for first, second in halves]


def _pieces(stream: Stream) -> tuple[Ints, Ints]:
    """The words of each sentence, as ranges of positions. A long one is cut into several."""
    firsts, ends = stream.bounds[:-1] + 1, stream.bounds[1:] - 1
    counts = -((firsts - ends) // _PIECE)
    starts = np.repeat(firsts, counts) + _PIECE * ranges(0 * counts, counts)
    return starts, np.minimum(starts + _PIECE, np.repeat(ends, counts))


def _halves(pieces: Ints, documents: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Cut between documents if that leaves each half a quarter of the words."""
    if len(pieces) < 2:
        raise InputError("A bin holds only one sentence, which cannot be halved. Use wider bins.")
    shares = np.cumsum(lengths[pieces])[:-1] / lengths[pieces].sum()
    off_centre, between = np.abs(shares - 0.5), np.diff(documents[pieces]) != 0
    cut = int(np.argmin(off_centre + np.where(between & (off_centre <= 0.25), 0, 1))) + 1
    return pieces[:cut], pieces[cut:]


def _with_one_vocabulary(
    samples: list[Halves], texts: list[Halves]
) -> tuple[list[Halves], list[Halves]]:
    """A word that occurs just once in all the samples becomes <unk>, which can so be learnt."""
    whole = samples[0][0].vocabulary
    ids = np.sort(np.concatenate([half.ids for pair in samples for half in pair]))
    repeated = distinct(ids[1:][ids[1:] == ids[:-1]])
    vocabulary = Vocabulary(whole.decode(repeated[repeated > UNK].tolist()))
    mapping = vocabulary.encode(whole.words, default=UNK)

    def recoded(pair: Halves) -> Halves:
        first, second = (replace(h, vocabulary=vocabulary, ids=mapping[h.ids]) for h in pair)
        return first, second

    return list(map(recoded, samples)), list(map(recoded, texts))
