"""What is modelled and what is scored for one comparison: its sizes, samples and passages."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.verification.writers import Extract, WriterTexts
from ngramstudio.base.lazy import lazy

# Of samples, in tokens.
SIZES = 25, 35, 50, 70, 100, 140, 200, 280, 400, 560, 800, 1120, 1600, 2240, 4500, 9000, 18_000
LEAST_TOKENS = SIZES[0]
LEAST_WRITERS = 5
MOST_WRITERS = 100
_LENGTHS = 25, 50, 100, 200, 400, 560, 800, 1120, 1600, 3200  # of passages, in tokens
_MOST_SAMPLES = 16  # of a candidate
_SAMPLES = 8  # of a background writer
_MOST_MODELLED = 72_000  # tokens of any writer
_PARTS = 6
_PASSAGES = 400  # of the whole background
_LEAST_PASSAGES, _MOST_PASSAGES = 4, 16  # of a writer


@dataclass(frozen=True, eq=False, repr=False)
class Background:
    """The writers who are left when one candidate and one questioned text are kept out."""

    writers: tuple[WriterTexts, ...]

    @staticmethod
    def usable(writers: Iterable[WriterTexts]) -> list[WriterTexts]:
        """Those with enough text, in an order that depends only on their texts."""
        enough = (writer for writer in writers if writer.size >= 2 * LEAST_TOKENS)
        return sorted(enough, key=lambda writer: writer.rank)

    @lazy
    def part_size(self) -> int:
        """The largest sample: most works can give one, and most writers can give two."""
        sizes = sorted((writer.size for writer in self.writers), reverse=True)
        works = sorted(writer.work_sizes[len(writer.works) // 2] for writer in self.writers)
        typical = sizes[max(len(sizes) // 2, LEAST_WRITERS - 1)]
        return _at_most(min(max(works[len(works) // 4], typical // _SAMPLES), typical // 2), SIZES)

    @lazy
    def cohort(self) -> tuple[WriterTexts, ...]:
        """Those who have enough text for a sample."""
        return tuple(writer for writer in self.writers if writer.size >= self.part_size)


class Design(NamedTuple):
    """Comparisons that have the same design have the same trials."""

    background: Background
    sample_size: int
    samples: int  # how many of them the candidate's text would fill
    passage_size: int

    @classmethod
    def of(cls, background: Background, candidate: WriterTexts, questioned_size: int) -> Self:
        """At the sizes of this candidate and text, as far as the background allows."""
        size = min(_at_most(candidate.size, SIZES), background.part_size)
        samples = min(round(candidate.size / size), _SAMPLES, _MOST_MODELLED // size)
        return cls(background, size, samples, _at_most(questioned_size, _LENGTHS))

    @property
    def passages(self) -> int:
        """The most that one writer gives."""
        share = _PASSAGES // len(self.background.cohort)
        return min(max(share, _LEAST_PASSAGES), _MOST_PASSAGES)


class Cutting(NamedTuple):
    """One background writer's samples and passages. Each lies in one numbered part."""

    samples: list[tuple[int, Extract]]
    passages: list[tuple[int, Extract]]  # any start of the list is spread over the parts
    halved: bool  # the parts are the halves of one work

    @classmethod
    def of(cls, writer: WriterTexts, part_size: int, passage_size: int, sample_size: int) -> Self:
        """Neither size is larger than `part_size`, except that passages are as long as can be."""
        parts = writer.parts(part_size)[:_PARTS]
        halved = len(parts) == 1 and writer.size >= 2 * part_size
        if halved:
            parts = parts[0].halves()
        most = min(_SAMPLES, _MOST_MODELLED // sample_size)
        samples, passages = [], []
        for part in parts:
            count = min(math.ceil(part.size / sample_size), math.ceil(most / len(parts)))
            samples.append(part.windows(sample_size, count))
            size = min(passage_size, part.size)
            count = min(part.size // size, math.ceil(_MOST_PASSAGES / len(parts)))
            passages.append(part.windows(size, count))
        return cls(_in_turn(samples)[:most], _in_turn(passages)[:_MOST_PASSAGES], halved)


def candidate_samples(candidate: WriterTexts, size: int) -> list[Extract]:
    """They cover all the candidate's text, or are spread evenly through it."""
    parts = candidate.parts(size)
    samples = [each for p in parts for each in p.windows(size, math.ceil(p.size / size))]
    count = min(len(samples), _MOST_SAMPLES, _MOST_MODELLED // size)
    places = np.linspace(0, len(samples) - 1, count)
    return [samples[place] for place in places.round().astype(int)]


def _in_turn(by_part: list[list[Extract]]) -> list[tuple[int, Extract]]:
    turns = chain.from_iterable(map(enumerate, zip_longest(*by_part)))
    return [(part, extract) for part, extract in turns if extract]


def _at_most(size: int, sizes: tuple[int, ...]) -> int:
    """Sizes come in steps, so that many comparisons share their models."""
    return max((each for each in sizes if each <= size), default=sizes[0])
