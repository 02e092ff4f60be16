"""Every passage and questioned text under every sample's models, worked out once for a run."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.verification.design import Cutting, Design
from ngramstudio.analysis.verification.kneser_ney import SampleModels
from ngramstudio.analysis.verification.views import Spelling, SymbolView
from ngramstudio.analysis.verification.writers import Extract, WriterTexts
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import Progress

_BATCH = 700_000  # tokens


class StandIn(NamedTuple):
    """Some of a background writer's samples, which play the candidate in trials."""

    scores: Floats  # of every text
    size: int  # tokens
    held_out: Ints  # the numbers of the writer's passages that are from other parts


class ScoredWriter(NamedTuple):
    """A background writer, as one design sees them."""

    cutting: Cutting
    scores: Floats  # of every text, under the writer's samples
    passages: Ints  # their places among the texts
    stand_ins: list[StandIn]
    spans_works: bool  # the samples and passages are from several works


@dataclass(frozen=True, eq=False, repr=False)
class SampleScores:
    """For samples of one size. A score is the weighted sum of the views' mean log probabilities."""

    texts: dict[Extract, int]
    samples: dict[Extract, int]
    scores: Floats  # [sample, text]
    _cuttings: Mapping[tuple[WriterTexts, int, int], Cutting]
    _writers: dict[tuple[WriterTexts, int, int, int], ScoredWriter] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        size: int,
        designs: Iterable[Design],
        samples: Iterable[Extract],
        texts: Iterable[Extract],
        spellings: Mapping[SymbolView, Spelling],
        progress: Progress,
    ) -> Self:
        """These `samples` and `texts`, and all that the designs' backgrounds add to them."""
        wanted: dict[tuple[WriterTexts, int, int], int] = {}
        for design in sorted(designs, key=lambda design: design.passages):
            sizes = design.background.part_size, design.passage_size
            keys = ((writer, *sizes) for writer in design.background.cohort)
            wanted |= dict.fromkeys(keys, design.passages)
        cuttings = {key: Cutting.of(*key, size) for key in wanted}
        samples, texts = dict.fromkeys(samples), dict.fromkeys(texts)
        for key, cutting in cuttings.items():
            samples.update((sample, None) for _, sample in cutting.samples)
            texts.update((passage, None) for _, passage in cutting.passages[: wanted[key]])
        scored, batches = [each.ids for each in texts], in_batches(list(samples))

        def weighted(job: tuple[SymbolView, list[Extract]]) -> Floats:
            view, batch = job
            models = SampleModels(view, spellings[view], [each.ids for each in batch], scored)
            return view.weight * models.mean_logs(progress)

        by_batch = (parallel_map(weighted, product(spellings, [batch])) for batch in batches)
        scores = np.concatenate([np.sum(by_view, axis=0) for by_view in by_batch])
        return cls(_numbered(texts), _numbered(samples), scores, cuttings)

    def under(self, samples: Sequence[Extract]) -> Floats:
        """Every text's mean score under these samples."""
        return self.scores[[self.samples[sample] for sample in samples]].mean(axis=0)

    def cohort(self, design: Design) -> list[ScoredWriter]:
        """The design's background writers."""
        sizes = design.background.part_size, design.passage_size, design.samples
        return [
            self._writers.get((writer, *sizes)) or self._score(writer, *sizes)
            for writer in design.background.cohort
        ]

    def _score(
        self, writer: WriterTexts, part_size: int, passage_size: int, most: int
    ) -> ScoredWriter:
        cutting = self._cuttings[writer, part_size, passage_size]
        passages = np.array([self.texts.get(passage, -1) for _, passage in cutting.passages])
        by_part = sorted(cutting.samples, key=lambda sample: sample[0])
        stand_ins = []
        # The first stand-in holds out the first part, whose passages are always used.
        for samples in (by_part[::-1], by_part) if by_part[-1][0] else (by_part,):
            others = [sample for sample in samples if sample[0] != samples[-1][0]]
            parts, chosen = zip(*(others or samples)[:most], strict=True)
            held_out = np.flatnonzero([part not in parts for part, _ in cutting.passages])
            stand_ins.append(StandIn(self.under(chosen), _covered(chosen), held_out))
        scores = self.under([sample for _, sample in cutting.samples])
        spans_works = len(stand_ins) > 1 and not cutting.halved
        found = ScoredWriter(cutting, scores, passages, stand_ins, spans_works)
        return self._writers.setdefault((writer, part_size, passage_size, most), found)


def in_batches(samples: list[Extract]) -> list[list[Extract]]:
    """Samples of one size, so many at a time that their models fit in little memory."""
    step = _BATCH // samples[0].size
    return [samples[first : first + step] for first in range(0, len(samples), step)]


def _numbered(extracts: Iterable[Extract]) -> dict[Extract, int]:
    return {extract: number for number, extract in enumerate(extracts)}


def _covered(samples: Sequence[Extract]) -> int:
    """How many tokens they hold, where they overlap too."""
    overlaps = (
        max(min(one.stop, other.stop) - max(one.start, other.start), 0)
        for one, other in pairwise(samples)
        if one.texts == other.texts
    )
    return sum(sample.size for sample in samples) - sum(overlaps)
