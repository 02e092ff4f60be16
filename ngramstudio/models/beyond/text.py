"""The one form in which components read a test text, a typed history or a batch of n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Flags, Ints, run_numbers
from ngramstudio.base.lazy import lazy, remembered
from ngramstudio.corpus import BOS, EOS, UNK, Stream, TextOptions, Vocabulary
from ngramstudio.counts import Counts
from ngramstudio.models.model import Model

Reader = Counts | Model | Stream  # whatever has a vocabulary and text options


@dataclass(frozen=True, eq=False, repr=False)
class Text:
    """Word ids that begin with a marker. A token is a position that is predicted."""

    ids: Ints  # per position
    at: Ints  # per token, its position
    documents: Ints  # per token, a number that changes where memory must be cleared
    openings: Ints  # per token, the position of the last marker before it

    @classmethod
    def of(cls, stream: Stream, reader: Reader) -> Self:
        ids = stream.ids
        if stream.vocabulary is not reader.vocabulary:
            ids = stream.recoded(reader.vocabulary).ids
        at = np.flatnonzero(stream.predicted).astype(np.int32)
        documents = stream.segment_documents.astype(np.int32)
        return cls._opened(ids, at, documents[run_numbers(stream.bounds)[at]])

    @classmethod
    def of_rows(cls, rows: Ints, options: TextOptions) -> Self:
        """Each row is a document, and its last word is a token whatever it is."""
        marked, width = options.marked, rows.shape[1] + 1
        # No n-gram starts with </s>, so it cuts the history without claiming a sentence start.
        ids = np.full((len(rows), width), EOS if marked else BOS, np.int32)
        ids[:, 1:] = np.where(rows < 0, UNK, rows)
        predicted = ids >= (EOS if marked else UNK)
        predicted[:, 0], predicted[:, -1] = False, True
        at = np.flatnonzero(predicted)
        return cls._opened(ids.ravel(), at, at // width)

    @staticmethod
    def after(history: Sequence[str], reader: Reader) -> "Text":
        """The history and one more token, which stands for any next word."""
        return _after(reader.vocabulary, tuple(history), reader.options)

    @classmethod
    def _opened(cls, ids: Ints, at: Ints, documents: Ints) -> Self:
        markers = np.concatenate([[0], np.flatnonzero(ids <= EOS), [len(ids)]], dtype=np.int32)
        return cls(ids, at, documents.astype(np.int32), markers[run_numbers(markers)[at - 1]])

    def __len__(self) -> int:
        return len(self.at)

    def __getitem__(self, tokens: slice | Ints | Flags) -> Self:
        """The same positions, with fewer of them predicted."""
        return replace(
            self,
            at=self.at[tokens],
            documents=self.documents[tokens],
            openings=self.openings[tokens],
        )

    @lazy
    def words(self) -> Ints:
        return self.ids[self.at]

    @lazy
    def firsts(self) -> Flags:
        """Per token, whether it is the first of its document."""
        return np.diff(self.documents, prepend=-1) != 0

    @property
    def lasts(self) -> Flags:
        return np.concatenate([self.firsts[1:], self.firsts[:1]])

    def before(self, distance: int) -> Ints:
        """Per token, the word that far back; the opening marker pads a short history."""
        return self.ids[np.maximum(self.at - distance, self.openings)]


@remembered  # each member of a mixture scores the same text
def shared_text(stream: Stream, vocabulary: Vocabulary) -> Text:
    recoded = stream if stream.vocabulary is vocabulary else stream.recoded(vocabulary)
    return Text.of(recoded, recoded)


@remembered  # each member of a mixture reads the same history
def _after(vocabulary: Vocabulary, history: tuple[str, ...], options: TextOptions) -> Text:
    return Text.of_rows(np.append(vocabulary.encode(history), UNK)[None], options)
