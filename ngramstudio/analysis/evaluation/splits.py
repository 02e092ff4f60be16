"""Parting text into training, validation and test, so that no model sees what it is scored on."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ngramstudio.analysis.report.passage import stretches
from ngramstudio.base.arrays import Flags, Ints, distinct, offsets, ranges, run_numbers
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream, Vocabulary, VocabularyLimit
from ngramstudio.counts import Corpus
from ngramstudio.models import Model
from ngramstudio.reading import Document

UNITS = ("blocks", "documents")
MOST_FOLDS = 20
LONGEST_BLOCK = 1000  # positions
_FEWEST_BLOCKS = 100  # where the text is too short for that many long ones


@dataclass(frozen=True, slots=True)
class Split:
    """With one fold, `test_share` is tested. With more, each part is tested in turn.

    With a `valid_share` of 0, tuning borrows a slice of the training text and gives it back.
    """

    unit: str = "blocks"
    test_share: float = 0.1
    valid_share: float = 0.0
    folds: int = 1
    seed: int = 0

    def __post_init__(self) -> None:
        if self.unit not in UNITS:
            raise InputError(f"Split by {' or '.join(UNITS)}, not by {self.unit!r}.")
        if not (0 < self.test_share <= 0.5 and 0 <= self.valid_share <= 0.4):
            raise InputError(
                "The test share must be above 0 and at most 0.5, "
                "and the validation share from 0 to 0.4."
            )
        if not 1 <= self.folds <= MOST_FOLDS:
            raise InputError(f"The folds must number from 1 to {MOST_FOLDS}, not {self.folds}.")
        if self.seed < 0:
            raise InputError(f"The seed must be 0 or more, not {self.seed}.")


@dataclass(frozen=True, eq=False, repr=False)
class Fold:
    training: Corpus
    test: Stream

    @lazy
    def test_characters(self) -> Stream:
        return _in_characters(self.test)

    def in_characters(self) -> "Fold":
        """The same texts, with characters as tokens."""
        stream, valid = self.training.stream(), self.training.valid
        training = Corpus(_in_characters(stream), valid and _in_characters(valid))
        return Fold(training, self.test_characters)


@dataclass(frozen=True, eq=False, repr=False)
class Experiment:
    """The texts on which models are fitted and scored, and how they were chosen."""

    folds: tuple[Fold, ...]
    split: Split
    limit: VocabularyLimit
    separate_test: bool

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        split: Split | None = None,
        test: list[Document] | None = None,
        limit: VocabularyLimit | None = None,
        progress: Progress = SILENT,
    ) -> Self:
        """Split the corpus, unless there are `test` documents.

        Give the limit here and not when loading the corpus, where test text would shape it.
        """
        stream, split, limit = corpus.stream(), split or Split(), limit or VocabularyLimit()
        stream.require_words()
        _check(corpus.valid, split, test)
        units = Units.of(stream, split.unit, split.seed)
        needed = max(split.folds, 1 + (test is None)) + 2 * bool(split.valid_share)
        if len(units) < needed:
            mend = "Split by blocks" if split.unit == "documents" else "Use more text"
            mend = "Use fewer folds" if split.folds > 2 else mend
            found = plural(len(units), split.unit[:-1])
            raise InputError(
                f"The split needs {needed} {split.unit}, but the text has {found}. "
                f"{mend}, or give separate test files."
            )
        if test is not None:
            tested = [np.zeros(len(units), bool)]
        elif split.folds > 1:
            tested = units.deal(split.folds)
        else:
            tested = [units.draw(split.test_share)]
        folds = []
        for held in progress.each("Splitting the text", tested):
            tuning = units.draw(split.valid_share, ~held)
            valid = units.take(tuning) if split.valid_share else corpus.valid
            training = Corpus(_own_vocabulary(units.take(~held & ~tuning), limit), valid)
            text = units.take(held) if test is None else _test_text(test, stream, progress)
            folds.append(Fold(training, text))
        return cls(tuple(folds), split, limit, test is not None)

    @classmethod
    def for_model(cls, model: Model, test: list[Document], seed: int, progress: Progress) -> Self:
        """For finished models alone: a training text with this one's vocabulary, and no words."""
        nothing = Stream.from_text("", model.options).recoded(model.vocabulary)
        fold = Fold(Corpus(nothing), _test_text(test, nothing, progress))
        return cls((fold,), Split(seed=seed), VocabularyLimit(), separate_test=True)

    @property
    def trained(self) -> bool:
        return self.folds[0].training.stream().word_count > 0

    def in_characters(self) -> Self:
        return replace(self, folds=tuple(fold.in_characters() for fold in self.folds))


@dataclass(frozen=True, eq=False, repr=False)
class Units:
    """Blocks or documents in a seeded random order, of which every start keeps the groups' mix."""

    stream: Stream
    bounds: Ints  # the first position of each, then the number of positions
    groups: Ints
    order: Ints

    @classmethod
    def of(cls, stream: Stream, unit: str, seed: int) -> Self:
        if unit == "blocks":
            bounds = _block_bounds(stream)
            groups = np.zeros(len(bounds) - 1, int)
        else:
            numbers, firsts = np.unique(stream.segment_documents, return_index=True)
            bounds = np.r_[stream.bounds[firsts], len(stream)]
            names = [stream.tokens.documents[n].group for n in numbers.tolist()]
            groups = np.unique(np.array(names, object), return_inverse=True)[1]
        random, sizes = np.random.default_rng(seed), np.bincount(groups)
        ranks = np.empty(len(groups))
        ranks[np.lexsort((random.random(len(groups)), groups))] = ranges(0 * sizes, sizes)
        order = np.lexsort((random.random(len(groups)), (ranks + 0.5) / sizes[groups]))
        return cls(stream, bounds, groups, order)

    def __len__(self) -> int:
        return len(self.order)

    def draw(self, share: float, among: Flags | None = None) -> Flags:
        """This share of all units, and at least one unless it is 0. One is always left."""
        free = self.order if among is None else self.order[among[self.order]]
        wanted = min(max(round(share * len(self)), share > 0), len(free) - 1)
        return np.isin(np.arange(len(self)), free[:wanted])

    def deal(self, hands: int) -> list[Flags]:
        dealt = np.empty(len(self), int)
        dealt[self.order[np.argsort(self.groups[self.order], kind="stable")]] = np.arange(len(self))
        return [dealt % hands == hand for hand in range(hands)]

    def take(self, chosen: Flags) -> Stream:
        """Neighbouring blocks stay joined."""
        if chosen.all():
            return self.stream
        edges = self.bounds[np.flatnonzero(np.diff(chosen, prepend=False, append=False))]
        return self.stream.take(edges[::2], edges[1::2])


def _check(valid: Stream | None, split: Split, test: list[Document] | None) -> None:
    if split.valid_share and valid:
        raise InputError("Give either validation text or a validation share, not both.")
    if test is not None and split.folds > 1:
        raise InputError("Folds are cut from one corpus. Give either folds or test files.")
    if test and valid and {d.utf8 for d in test} <= {d.utf8 for d in valid.tokens.documents}:
        raise InputError("The test text is also the validation text. Tune on another text.")


def _block_bounds(stream: Stream) -> Ints:
    """Blocks end with a sentence, unless sentences are very long or very few."""
    size = min(max(len(stream) // _FEWEST_BLOCKS, 1), LONGEST_BLOCK)
    whole = stream.options.marked and stream.segment_count > 2
    longest = LONGEST_BLOCK if whole else size
    pieces = np.maximum((np.diff(stream.bounds) - 2) // longest, 1)
    steps = ranges(0 * pieces, pieces).astype(np.int64)
    cuts = stream.bounds[run_numbers(offsets(pieces))] + steps * longest + (steps > 0)
    cuts = np.r_[cuts, len(stream)]
    return distinct(np.r_[cuts[cuts.searchsorted(np.arange(0, len(stream), size))], len(stream)])


def _own_vocabulary(stream: Stream, limit: VocabularyLimit) -> Stream:
    """In alphabetical order, or the test text would decide the ids, and so a sampler's path."""
    stream = stream.limited(limit)
    ids = stream.vocabulary.alphabetical
    return stream.recoded(Vocabulary(stream.vocabulary.decode(ids[ids > UNK].tolist())))


def _test_text(documents: list[Document], like: Stream, progress: Progress) -> Stream:
    stream = Stream.from_documents(documents, like.options, progress)
    stream.require_words("test text")
    return stream


def _in_characters(stream: Stream) -> Stream:
    options = stream.options
    if options.tokeniser.by_character:
        return stream
    documents = (replace(part.document, utf8=part.utf8) for part in stretches(stream))
    spelt = replace(options, tokens="characters", punctuation=options.counts_punctuation)
    return Stream.from_documents(documents, spelt)
