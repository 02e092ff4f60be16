"""Parting text into training, validation and test, so that no model sees what it is scored on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ngramstudio.analysis.evaluation.units import Units, Works
from ngramstudio.analysis.report.passage import stretches
from ngramstudio.base.arrays import Flags
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream, Vocabulary, VocabularyLimit
from ngramstudio.counts import Corpus
from ngramstudio.models import Model
from ngramstudio.reading import Document

UNITS = ("auto", "works", "documents", "blocks")
MOST_FOLDS = 20


@dataclass(frozen=True, slots=True)
class Split:
    """With one fold, `test_share` is tested. With more, each part is tested in turn.

    The unit "auto" is whole works where there are enough of them, and otherwise blocks.
    "documents" keeps the parts of a work together too, if each group has another work.
    With a `valid_share` of 0, tuning borrows a slice of the training text and gives it back.
    """

    unit: str = "auto"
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

    @property
    def fewest_units(self) -> int:
        """That leave some to train on, to test on and, with a validation share, to tune on."""
        return max(self.folds, 2) + (2 if self.valid_share else 0)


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
    split: Split  # with the unit that was used, in place of "auto"
    limit: VocabularyLimit
    separate_test: bool
    description: str  # which text is tested, in a sentence

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        split: Split | None = None,
        test: Sequence[Document] | None = None,
        limit: VocabularyLimit | None = None,
        progress: Progress = SILENT,
    ) -> Self:
        """Split the corpus, unless there are `test` documents.

        Give the limit here and not when loading the corpus, where test text would shape it.
        """
        stream, split, limit = corpus.stream(), split or Split(), limit or VocabularyLimit()
        stream.require_words()
        _check(corpus.valid, split, test)
        automatic = split.unit == "auto"
        unit, units = _units(stream, split, test is not None)
        split = replace(split, unit=unit)
        needed = split.fewest_units if test is None else split.fewest_units - 1
        if len(units) < needed:
            mend = "Use more text" if split.unit == "blocks" else "Split by blocks"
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
        if test is not None:
            return cls(tuple(folds), split, limit, True, _separate(test))
        share = folds[0].test.word_count / stream.word_count
        return cls(tuple(folds), split, limit, False, _held_out(split, tested[0], share, automatic))

    @classmethod
    def for_model(
        cls, model: Model, test: Sequence[Document], seed: int, progress: Progress
    ) -> Self:
        """For imported models alone: a training text with this one's vocabulary, and no words."""
        nothing = Stream.from_text("", model.options).recoded(model.vocabulary)
        fold = Fold(Corpus(nothing), _test_text(test, nothing, progress))
        return cls((fold,), Split("blocks", seed=seed), VocabularyLimit(), True, _separate(test))

    def __repr__(self) -> str:
        return f"<Experiment: {self.description}>"

    @property
    def unit(self) -> str:
        """What was held out: "works", "documents" or "blocks", or else separate "files"."""
        return "files" if self.separate_test else self.split.unit

    @property
    def trained(self) -> bool:
        return self.folds[0].training.stream().word_count > 0


def _units(stream: Stream, split: Split, separate_test: bool) -> tuple[str, Units]:
    """What is kept whole. Parts of a work share its names and topics, so works come first."""
    unit = split.unit
    if unit == "works":
        return unit, Works.of(stream, unit, split.seed)
    if unit == "auto":
        works = Works.of(stream, "works", split.seed)
        if not separate_test and _enough(works, split):
            return "works", works
        unit = "blocks"
    if unit == "documents" and any(document.work for document in stream.tokens.documents):
        joined = Units.of(stream, "works", split.seed)
        spare = np.bincount(joined.groups).min() > 1  # or a group would go without training text
        if spare and split.fewest_units <= len(joined) < len(joined.owners):
            return "works", joined
    return unit, Units.of(stream, unit, split.seed)


def _enough(works: Works, split: Split) -> bool:
    """Whether whole works can make parts of about the sizes that are asked for."""
    if len(works) < split.fewest_units:
        return False
    if split.valid_share and not works.can_draw(split.valid_share):
        return False
    return works.can_deal(split.folds) if split.folds > 1 else works.can_draw(split.test_share)


def _held_out(split: Split, held: Flags, share: float, automatic: bool) -> str:
    blocks = split.unit == "blocks"
    units = f"{len(held):,} {split.unit if blocks else f'whole {split.unit}'}"
    reason = ", as there are too few works" if automatic and blocks else ""
    if split.folds > 1:
        return f"Tested on {units} in {split.folds} folds{reason}."
    return f"Tested on {held.sum():,} of {units} ({percent(share)} of the text){reason}."


def _separate(test: Sequence[Document]) -> str:
    return f"Tested on {plural(len(test), 'separate document')}."


def _check(valid: Stream | None, split: Split, test: Sequence[Document] | None) -> None:
    if split.valid_share and valid:
        raise InputError("Give either validation text or a validation share, not both.")
    if test is not None and split.folds > 1:
        raise InputError("Folds are cut from one corpus. Give either folds or test files.")
    if test and valid and {d.utf8 for d in test} <= {d.utf8 for d in valid.tokens.documents}:
        raise InputError("The test text is also the validation text. Tune on another text.")


def _own_vocabulary(stream: Stream, limit: VocabularyLimit) -> Stream:
    """In alphabetical order, or the test text would decide the ids, and so a sampler's path."""
    stream = stream.limited(limit)
    ids = stream.vocabulary.alphabetical
    return stream.recoded(Vocabulary(stream.vocabulary.decode(ids[ids > UNK].tolist())))


def _test_text(documents: Sequence[Document], like: Stream, progress: Progress) -> Stream:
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
