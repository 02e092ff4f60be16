"""The tokens on which all models are measured, and one model's measurements."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ngramstudio.analysis.evaluation.chance import Bootstrap, Estimate, segment_bounds
from ngramstudio.analysis.evaluation.splits import Experiment, Fold
from ngramstudio.analysis.evaluation.surprisal import bits, in_case_of, score
from ngramstudio.analysis.letters import LetterModel
from ngramstudio.analysis.prediction.perplexity import require_probabilities
from ngramstudio.base.arrays import Flags, Floats, Ints, offsets, run_sums, tally
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import quoted
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream
from ngramstudio.models import Model
from ngramstudio.models.spec import ModelSpec

SAME = 1e-4  # bits on one token; less is rounding, as in an ARPA file
_CODE_POINTS = 0x110000
_MOST_SPELT = 20_000  # words that the model of spellings is fitted on


def perplexity(bits_per_token: float) -> float:
    return math.inf if bits_per_token > 1023 else 2**bits_per_token


@dataclass(frozen=True, eq=False, repr=False)
class Measurement:
    """All but `unknown_share`, `perplexity_all` and `bits_per_character` are on common tokens."""

    spec: ModelSpec
    segment_bits: Floats  # summed over each segment
    bits: Estimate  # per token
    deviation: float  # of bits per token, over the segments
    fold_perplexities: tuple[float, ...]
    matched: Floats  # [n], the share of tokens whose longest seen n-gram has order n
    zeros: tuple[Ints, ...]  # per fold, the positions with probability zero
    unknown_share: float
    perplexity_all: float  # with unknown words as <unk>
    bits_per_character: float  # NaN if unknown words have no probability
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<{self.spec.description}: perplexity {self.perplexity:.6g}>"

    @property
    def candidate(self) -> ModelSpec:
        """Its spec, with the `name` of its estimator or its file."""
        return replace(self.spec, name=self.spec.source)

    @property
    def perplexity(self) -> float:
        return perplexity(self.bits.mean)

    @property
    def interval(self) -> tuple[float, float]:
        return perplexity(max(self.bits.low, 0.0)), perplexity(self.bits.high)

    @property
    def zero_count(self) -> int:
        return sum(map(len, self.zeros))


class CommonTokens:
    """The test tokens that the training text and every imported model know."""

    def __init__(self, experiment: Experiment, imported: Mapping[ModelSpec, Model]) -> None:
        self.experiment = experiment
        self.imported = imported
        folds, models = experiment.folds, imported.values()
        self.flags = [_common(fold, models) for fold in folds]  # per fold and position
        if not any((f.test.ids[c] >= UNK).any() for f, c in zip(folds, self.flags, strict=True)):
            raise InputError(_nothing_in_common(folds[0].test, models))
        self._fold_bounds = offsets(np.array([np.count_nonzero(c) for c in self.flags]))
        self.tokens = int(self._fold_bounds[-1])
        self.left_out = sum(np.count_nonzero(f.test.predicted).item() for f in folds) - self.tokens
        self.segments = segment_bounds(self.tokens)
        self.bootstrap = Bootstrap(np.diff(self.segments), experiment.split.seed)

    @lazy
    def characters(self) -> int:
        """What a character model predicts in the test text, spaces and sentence ends included."""
        return sum(int(fold.test_characters.predicted.sum()) for fold in self.experiment.folds)

    @lazy
    def _spellings(self) -> list[Floats]:
        return list(map(_spelling_bits, self.experiment.folds))

    def fit(self, spec: ModelSpec, fold: Fold, progress: Progress = SILENT) -> Model:
        """The model of this fold's training text, or the imported one."""
        return self.imported.get(spec) or spec.fit(fold.training, progress)

    def token_bits(self, spec: ModelSpec, progress: Progress = SILENT) -> Floats:
        """Of the common tokens."""
        folds = self.experiment.folds
        scores = (score(self.fit(spec, fold, progress), fold.test, progress) for fold in folds)
        return self.pooled(list(map(bits, scores)))

    def same(self, one: Measurement, other: Measurement, progress: Progress = SILENT) -> bool:
        """Whether only rounding parts them. The segments settle nearly every case."""
        if one.zero_count or other.zero_count:
            return False
        gaps = np.abs(one.segment_bits - other.segment_bits) / self.bootstrap.sizes
        if not 0 < gaps.max() < SAME:
            return not gaps.any()
        ours, theirs = (self.token_bits(row.spec, progress) for row in (one, other))
        return bool(np.abs(ours - theirs).max() < SAME)

    def segment_start(self, segment: int) -> tuple[int, int]:
        """Its fold, and its position in that fold's test text."""
        token = self.segments[segment]
        fold = int(self._fold_bounds.searchsorted(token, "right")) - 1
        return fold, int(np.flatnonzero(self.flags[fold])[token - self._fold_bounds[fold]])

    def pooled(self, values: Sequence[Floats]) -> Floats:
        """From values per fold and position, those of the common tokens, end to end."""
        return np.concatenate([v[common] for v, common in zip(values, self.flags, strict=True)])

    def measure(self, spec: ModelSpec, progress: Progress = SILENT) -> Measurement:
        scores, notes = [], list[str]()
        for fold in self.experiment.folds:
            model = self.fit(spec, fold, progress)
            require_probabilities(model)
            scores.append(score(model, fold.test, progress))
            notes += model.notes
        surprisals = [bits(each) for each in scores]
        common = self.pooled(surprisals)
        sums, fold_sizes = run_sums(common, self.segments), np.diff(self._fold_bounds)
        by_fold = run_sums(common, self._fold_bounds) / np.where(fold_sizes, fold_sizes, np.nan)
        total = sum(float(b[s.scored].sum()) for b, s in zip(surprisals, scores, strict=True))
        scored, everything = sum(each.tokens for each in scores), self.tokens + self.left_out
        spelt = sum(
            float(spelling[fold.test.ids[each.unknown]].sum())
            for spelling, fold, each in zip(
                self._spellings, self.experiment.folds, scores, strict=True
            )
        )
        spread = math.isfinite(sums.sum()) and len(sums) > 1
        return Measurement(
            spec,
            sums,
            self.bootstrap.estimate(sums),
            float(np.std(sums / self.bootstrap.sizes, ddof=1)) if spread else math.nan,
            tuple(map(perplexity, by_fold.tolist())),
            tally(self.pooled([s.matched for s in scores]), spec.order + 1) / self.tokens,
            tuple(
                np.flatnonzero(flags & (each.probability == 0)).astype(np.int32)
                for flags, each in zip(self.flags, scores, strict=True)
            ),
            sum(each.unknown_count for each in scores) / everything,
            perplexity(total / scored),
            (total + spelt) / self.characters if scored == everything else math.nan,
            tuple(dict.fromkeys(notes)),
        )


def _spelling_bits(fold: Fold) -> Floats:
    """Per test word, the price of spelling it, without which <unk> flatters a small vocabulary."""
    words, known = fold.test.vocabulary.words, fold.training.stream().vocabulary.words
    if fold.test.options.tokeniser.by_character:
        return math.log2(_CODE_POINTS) * np.array([len(word) for word in words])
    letters = LetterModel(known[UNK + 1 :] or known, "witten-bell", 3, _MOST_SPELT)
    return -math.log2(10) * letters.log10(words, new_letter=-math.log10(_CODE_POINTS))


def _common(fold: Fold, imported: Collection[Model]) -> Flags:
    test, training = fold.test, fold.training.stream()
    ids = training.vocabulary.encode(test.vocabulary.words)
    known = ids >= 0
    known[UNK] = training.frequencies[UNK] > 0  # written out, as in some published corpora
    common = known[test.ids] & test.predicted
    for model in imported:
        if not model.options.cuts_like(test.options):
            raise InputError(
                f"{model.title} counts {model.options.tokens}, but the text is read as "
                f"{test.options.tokens}. Choose the same kind of token."
            )
        common &= _known_to(model, test)
    return common


def _known_to(model: Model, test: Stream) -> Flags:
    """Per position."""
    test = in_case_of(model, test)
    ids = model.vocabulary.encode(test.vocabulary.words)
    return ((ids >= 0) & model.predictable[ids])[test.ids]


def _nothing_in_common(test: Stream, imported: Collection[Model]) -> str:
    words = test.ids >= UNK
    model = next((each for each in imported if not _known_to(each, test)[words].any()), None)
    if model is None:
        return (
            "No word of the test text is known to every model. Use more text, and check "
            "that the training and test texts are in the same language."
        )
    theirs, ours = model.vocabulary.words[UNK + 1 :], test.vocabulary.decode(test.ids[words][:1000])
    mend = "Check that the language and the kind of token match."
    if not set(map(str.lower, ours)).isdisjoint(map(str.lower, theirs)):
        mend = "They differ in case: " + (
            "read the text without keeping its case."
            if test.options.case == "keep"
            else "keep the text's case."
        )
    return (
        f"{model.title} knows no word of the test text "
        f"({quoted(theirs[:3])} against {quoted(ours[:3])}). {mend}"
    )
