"""One vocabulary for all authors, decided by the known text alone."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Self

import numpy as np

from ngramstudio.analysis.authorship.editions.editing import Edition, edited
from ngramstudio.analysis.authorship.editions.habits import CASE
from ngramstudio.analysis.authorship.material import Material
from ngramstudio.base.arrays import Flags, Ints, largest, offsets, run_sums, tally
from ngramstudio.base.lazy import lazy
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream, Vocabulary
from ngramstudio.corpus.vocabulary import MARKERS

MASKS = MARK, WORD, CAPITAL = "<mark>", "<word>", "<Cap>"
LEAST_USES = 2
_NEARLY_ALL = 0.9
_NOUNS_CAPITALISED = 0.16  # of running words: English has about half of this, German more
_NAME_USES = 5
_PRONOUN = "i'", "I'"  # English I'm and I've have a capital, but are style


class SharedVocabulary:
    """Its `material` is edited, and its arrays run over the ids of that material's stream."""

    def __init__(
        self,
        material: Material,
        edition: Edition | None = None,
        mask_names: bool = True,
        progress: Progress = SILENT,
    ) -> None:
        progress.report("Choosing the shared vocabulary")
        edition = edition or Edition()
        self.material, self.spellings = edited(material, edition)
        self.words = self.material.stream.vocabulary.words
        self.ids = self.material.stream.ids
        self._capital = self.material.capitals & (CASE in edition.kept)
        self.counts = tally(self.ids[: self.material.known_end], len(self.words))
        self.counts[: len(MARKERS)] = 0
        self.names = self._names() & mask_names
        self.kept = (self.counts >= LEAST_USES) & ~self.names
        self.masks_names = mask_names

    def commonest(self, count: int) -> Flags:
        flags = np.zeros(len(self.words), np.bool_)
        flags[largest(self.counts * self.kept, count)] = True
        return flags & self.kept

    @lazy
    def stream(self) -> Stream:
        """All the text, with only its names and rare tokens masked."""
        return self.masked(self.kept)

    @lazy
    def as_new(self) -> Self:
        """With each known work masked as it would be if it were questioned.

        A word that only its own work made familiar would look unknown to the other authors' models,
        where a new text's like word is a mask that they all expect.
        """
        material, copied = self.material, copy(self)
        rare = np.zeros(len(self.ids), np.bool_)
        _rare_elsewhere(self.ids, material.work_bounds, self.counts, LEAST_USES, rare)
        masks = self.masked(np.zeros(len(self.words), np.bool_)).ids
        vars(copied)["stream"] = replace(self.stream, ids=np.where(rare, masks, self.stream.ids))
        return copied

    @lazy
    def ordinary(self) -> Flags:
        """Per position: not a name, nor a rare word with a capital, which may be one."""
        rare = (self.counts < LEAST_USES) & self.masks_names
        return ~(self.names[self.ids] | (self._capital & rare[self.ids]))

    @lazy
    def foreign(self) -> Flags:
        """Per questioned text: it has under half as many familiar words as is to be expected.

        Good-Turing gives the expected share: all but that of the words seen once.
        """
        material, counts = self.material, self.counts[self.material.lexical]
        expected = 1 - np.count_nonzero(counts == 1) / counts.sum()
        familiar = (material.lexical & (self.counts > 0))[self.ids[material.known_end :]]
        bounds = material.stream.bounds[len(material.known) :] - material.known_end
        return run_sums(familiar, bounds) < expected * material.text_words / 2

    def masked(self, kept: Flags, reduce: Callable[[str], str] | None = None) -> Stream:
        """Other tokens become a mask, or what `reduce` makes of them if that is known too."""
        spellings = [self.words[id_] for id_ in np.flatnonzero(kept).tolist()]
        vocabulary = Vocabulary([*MASKS, *spellings])
        table = np.tile(vocabulary.id(MARK) + self.material.lexical.astype(np.int32), (2, 1))
        table[1] = vocabulary.id(CAPITAL)  # [written with a capital, id]
        if reduce:
            rest = np.flatnonzero(self.material.lexical & ~kept & ~self.names)
            stand_ins = [reduce(self.spellings[id_]) for id_ in rest.tolist()]
            found = Vocabulary(stand_ins)
            uses = np.bincount(found.encode(stand_ins), self.counts[rest], len(found))
            vocabulary = Vocabulary(
                [*vocabulary.words, *sorted(found.decode(np.flatnonzero(uses >= LEAST_USES)))]
            )
            table[0, rest] = vocabulary.encode(stand_ins, vocabulary.id(WORD))
            familiar = rest[self.kept[rest]]
            table[1, familiar] = table[0, familiar]
        table[:, kept] = vocabulary.encode(spellings)
        table[:, :UNK] = np.arange(UNK)
        ids = _look_up(table, self._capital, self.ids, np.empty(len(self.ids), np.int32))
        return replace(self.material.stream, vocabulary=vocabulary, ids=ids)

    def _names(self) -> Flags:
        """Capitalised words that few authors use.

        Where capitals say little, as in German, or do not exist, as in Hindi or in a text typed
        in one case, a name is instead a frequent word that is all but confined to one work.
        """
        material, size = self.material, len(self.words)
        known, lexical = self.ids[: material.known_end], material.lexical
        cased = np.repeat(material.cased, np.diff(material.stream.bounds))[: len(known)]
        seen = tally(known[cased], size)
        capitals = np.flatnonzero(material.capitals[: len(known)] & cased & lexical[known])
        capitalised = tally(known[capitals], size) > _NEARLY_ALL * seen
        capitalised &= (
            tally(known[capitals[lexical[known[capitals - 1]]]], size) > 0
        )  # mid-sentence
        works = material.work_bounds
        users, _ = _dispersion(known, works[offsets(material.author_works)], size)
        _, most = _dispersion(known, works, size)
        confined = (most >= _NAME_USES) & (most > _NEARLY_ALL * self.counts)
        few = users <= len(material.authors) / 2
        if self.counts[capitalised].sum() > _NOUNS_CAPITALISED * self.counts[lexical].sum():
            few &= confined
        caseless = np.array([word.title() == word.lower() for word in self.words])
        names = lexical & ((capitalised & few) | ((caseless | (2 * seen < self.counts)) & confined))
        return names & ~np.array([word.startswith(_PRONOUN) for word in self.words])


@kernel
def _look_up(table: Ints, capital: Flags, ids: Ints, out: Ints) -> Ints:
    for at in range(len(ids)):
        out[at] = table[np.uint8(capital[at]), np.uint32(ids[at])]
    return out


@kernel
def _dispersion(ids: Ints, bounds: Ints, size: int) -> tuple[Ints, Ints]:
    """Per id: how many of the runs hold it, and its highest count in one."""
    runs, most = np.zeros(size, np.int32), np.zeros(size, np.int32)
    here = np.zeros(size, np.int32)
    for run in range(len(bounds) - 1):
        for id_ in ids[bounds[run] : bounds[run + 1]]:
            runs[id_] += here[id_] == 0
            here[id_] += 1
            most[id_] = max(most[id_], here[id_])
        for id_ in ids[bounds[run] : bounds[run + 1]]:
            here[id_] = 0
    return runs, most


@kernel
def _rare_elsewhere(ids: Ints, bounds: Ints, counts: Ints, least: int, rare: Flags) -> None:
    elsewhere = counts.copy()
    for run in range(len(bounds) - 1):
        for id_ in ids[bounds[run] : bounds[run + 1]]:
            elsewhere[id_] -= 1
        for at in range(bounds[run], bounds[run + 1]):
            rare[at] = elsewhere[ids[at]] < least
        for id_ in ids[bounds[run] : bounds[run + 1]]:
            elsewhere[id_] += 1
