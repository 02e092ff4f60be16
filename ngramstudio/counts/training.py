"""What an estimator is fitted on: a corpus, or counts that have no text behind them."""

from collections.abc import Iterable, Sequence
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Protocol, Self

from ngramstudio.base.arrays import Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream, TextOptions
from ngramstudio.counts.counts import Counts
from ngramstudio.counts.index import check_order
from ngramstudio.counts.sorting import count_up_to
from ngramstudio.reading import Document

if TYPE_CHECKING:
    from ngramstudio.counts.corpus import Corpus


class TrainingData(Protocol):
    """A `Corpus`, or `CountsOnly`."""

    has_text: ClassVar[bool]
    valid: Stream | None  # text for tuning
    notes: tuple[str, ...]  # what the user should know about how it was read

    @property
    def options(self) -> TextOptions:
        """How the text was tokenised."""

    @property
    def counted_order(self) -> int:
        """Up to this order, `index` takes no time."""

    def index(self, order: int, progress: Progress = SILENT) -> Counts:
        """The counts of exactly this order and those below it: the same object each time."""

    @property
    def validation(self) -> "tuple[TrainingData, Stream] | None":
        """What to count while tuning and what to score; None if nothing can be held out."""

    def validated_on(self, text: Stream) -> "TrainingData":
        """The same counts, with this text to tune on."""

    def with_text(self) -> "Corpus":
        """The corpus, or an error that says that there is none."""

    def without_text(self) -> "TrainingData":
        """For jobs that show no lines. Once this one is dropped, the text's memory is free."""


class CountsOnly:
    """Counts with no text behind them. Given the word `ids` of unigrams, it can count them once."""

    has_text: ClassVar[bool] = False

    def __init__(
        self, counts: Counts, valid: Stream | None = None, ids: Ints | None = None
    ) -> None:
        self.valid = valid
        self.notes = counts.notes
        self._counts = counts
        self._ids = [] if ids is None else [ids]
        self._indexes: dict[int, Counts] = {}

    @classmethod
    def read(
        cls,
        paths: str | Path | Iterable[str | Path],
        valid: Sequence[Document] = (),
        progress: Progress = SILENT,
    ) -> Self:
        """The sum of these count files, with documents to tune on."""
        from ngramstudio.counts.count_files import read_counts

        counts = read_counts(paths, progress)
        return cls(
            counts, Stream.from_documents(valid, counts.options, progress) if valid else None
        )

    def __repr__(self) -> str:
        words, types = self._counts.words_and_types
        return f"<Counts only, to order {self.counted_order}: {words:,} tokens, {types:,} types>"

    @property
    def options(self) -> TextOptions:
        return self._counts.options

    @property
    def counted_order(self) -> int:
        return self._counts.order

    def index(self, order: int, progress: Progress = SILENT) -> Counts:
        if order not in self._indexes:
            self._indexes.setdefault(order, self._count(order, progress))
        return self._indexes[order]

    @property
    def validation(self) -> tuple[Self, Stream] | None:
        return (self, self.valid) if self.valid else None

    def validated_on(self, text: Stream) -> Self:
        other = copy(self)
        other.valid = text
        return other

    def with_text(self) -> "Corpus":
        raise InputError("This needs the text, and a count file holds none. Open the text itself.")

    def without_text(self) -> Self:
        return self

    def _count(self, order: int, progress: Progress) -> Counts:
        check_order(order)
        if order > self.counted_order and self._ids:
            # Handing the ids over lets the largest order have their memory.
            self._counts = count_up_to(order, self._counts, self._ids.pop(), None, progress)[0]
        if order > self.counted_order:
            raise InputError(
                f"The count file stops at order {self.counted_order}. Lower the order."
            )
        return self._counts.up_to(order)
