"""Words and their ids."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain, count
from typing import Any, Self, cast

import numpy as np

from ngramstudio.base.arrays import Ints, inverse
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import lazy
from ngramstudio.corpus.lexicon import BATCH, MISSING, Lexicon, lines
from ngramstudio.corpus.packed_words import PackedWords, batches

BOS, EOS, UNK = 0, 1, 2
MARKERS = ("<s>", "</s>", "<unk>")
SPACE = "␣"  # the token between words in character mode
_HUGE = 500_000  # words, for which a dict would cost too much time and memory
_MANY = 2_000  # words, from which a kernel looks them up faster than a dict


def join_words(words: list[str]) -> bytes:
    batches = ("\n".join(words[at : at + BATCH]).encode() for at in range(0, len(words), BATCH))
    return b"\n".join(batches)


def split_words(text: bytes) -> list[str]:
    """The lines of the text, a piece at a time."""
    words: list[str] = []
    start = 0
    while start < len(text):
        stop = text.find(b"\n", start + 8 * BATCH) % (len(text) + 1)
        words += text[start:stop].decode().split("\n")
        start = stop + 1
    return words


class Vocabulary:
    """Ids run from 0, and the three markers come first."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        ids: dict[str, int] = {}
        for word in chain(MARKERS, words):
            ids.setdefault(word, len(ids))
        self.words, vars(self)["_ids"] = list(ids), ids

    @classmethod
    def of_distinct(cls, words: list[str]) -> Self:
        """From distinct words that start with the markers. Looking them up is put off."""
        vocabulary = cls.__new__(cls)
        vocabulary.words = words
        return vocabulary

    @classmethod
    def of_lexicon(cls, lexicon: Lexicon) -> Self:
        """Its words stay packed, however many there are."""
        words = PackedWords(lexicon.store.text, lexicon.bounds)
        vocabulary = cls.of_distinct(cast("list[str]", words))
        vars(vocabulary)["lexicon"] = lexicon
        return vocabulary

    @classmethod
    def numbering(cls, words: Iterable[list[str]]) -> tuple[Self, Ints]:
        """A packed vocabulary of these batches of words, and each one's id; MISSING if empty."""
        lexicon, numbers = Lexicon(), []
        for batch in chain([list(MARKERS)], words):
            data, starts, sizes = lines(join_words(batch))
            numbers.append(np.full(len(batch), MISSING, np.int32))
            numbers[-1][sizes > 0] = lexicon.add(data, starts[sizes > 0], sizes[sizes > 0])
        return cls.of_lexicon(lexicon), np.concatenate(numbers)[len(MARKERS) :]

    def keeping(self, ids: Ints) -> tuple[Self, Ints]:
        """The markers and these words, and each old id's new one or UNK. Their order is reused."""
        kept = np.r_[np.arange(len(MARKERS)), ids]
        mapping = np.full(len(self), MISSING, np.int32)
        mapping[kept] = np.arange(len(kept))
        if isinstance(self.words, PackedWords):
            smaller = self.of_lexicon(self.lexicon.keeping(kept))
        else:
            smaller = self.of_distinct(list(map(self.words.__getitem__, kept.tolist())))
        if "alphabetical" in vars(self):
            ordered = mapping[self.alphabetical]
            vars(smaller)["alphabetical"] = ordered[ordered != MISSING]
        for language, ranks in self.dictionary_ranks.items():
            smaller.dictionary_ranks[language] = inverse(np.argsort(ranks[kept]))
        return smaller, np.where(mapping == MISSING, np.int32(UNK), mapping)

    def __getstate__(self) -> dict[str, Any]:
        return {"words": self.words}

    def __repr__(self) -> str:
        return f"<Vocabulary of {plural(len(self) - len(MARKERS), 'word')}>"

    @lazy
    def _ids(self) -> dict[str, int]:
        ids: dict[str, int] = {}
        for at in range(0, len(self), BATCH):
            ids.update(zip(self.words[at : at + BATCH], count(at)))
        return ids

    @lazy
    def _packed_id(self) -> Callable[[str], int]:
        """Each keystroke asks for the same few words again."""
        return lru_cache(_MANY)(self.lexicon.id)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return self.id(word) != MISSING

    def id(self, word: str, default: int = MISSING) -> int:
        if (len(self) > _HUGE or isinstance(self.words, PackedWords)) and "_ids" not in vars(self):
            found = self._packed_id(word)
            return default if found == MISSING else found
        return self._ids.get(word, default)

    def encode(self, words: Iterable[str], default: int = MISSING) -> Ints:
        if isinstance(words, PackedWords):
            return np.concatenate([self.encode(batch, default) for batch in batches(words)])
        words = list(words)
        if len(words) < _MANY:
            return np.array([self.id(word, default) for word in words], np.int32)
        ids = self.lexicon.find(*lines(join_words(words)))
        return ids if default == MISSING else np.where(ids == MISSING, np.int32(default), ids)

    @lazy
    def lexicon(self) -> Lexicon:
        lexicon = Lexicon()
        lexicon.add(*lines(join_words(self.words)))
        return lexicon

    def decode(self, ids: Iterable[int] | Ints) -> tuple[str, ...]:
        return tuple(self.words[id_] for id_ in ids)

    @lazy
    def alphabetical(self) -> Ints:
        """All ids, in the order of their words' code points."""
        if len(self) < _HUGE // 2:  # then one quick call merges them, while the window waits
            return self.encode(sorted(chain.from_iterable(map(sorted, batches(self.words)))))
        return PackedWords(self.lexicon.store.text, self.lexicon.bounds).order()

    @lazy
    def ranks(self) -> Ints:
        """Each id's place in `alphabetical`."""
        return inverse(self.alphabetical)

    @lazy
    def dictionary_ranks(self) -> dict[str, Ints]:
        """By language, as far as `collation` has worked them out."""
        return {}

    def starting_with(self, prefix: str) -> Ints:
        first, last = (
            bisect_left(self.alphabetical, edge, key=self.words.__getitem__)
            for edge in (prefix, prefix + "\U0010ffff")
        )
        return self.alphabetical[first:last]
