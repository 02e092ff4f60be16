"""What is counted from a corpus's tags and trees, and the lines of text behind those counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints, offsets, run_numbers, tally
from ngramstudio.base.lazy import lazy, once, remembered
from ngramstudio.base.memory import require_memory
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import BOS, Stream, Vocabulary
from ngramstudio.counts import Corpus
from ngramstudio.models.chain import Chain
from ngramstudio.models.explanation import Places
from ngramstudio.models.rules import Discount
from ngramstudio.models.syntax.chains import Conditioning
from ngramstudio.models.syntax.parser import (
    H0_AT,
    H1,
    H1_AT,
    H1_RIGHT,
    MOVE,
    NEXT_AT,
    SHIFT,
    Grammar,
    derive,
)
from ngramstudio.models.syntax.tables import chain_table
from ngramstudio.models.syntax.trees import NO_HEAD, head_positions

_UNSEEN_COUNT = 0.5  # what a word that the training text lacks is worth
_BYTES_PER_TOKEN = {True: 550, False: 200}  # with trees, and without


@dataclass(frozen=True, eq=False, repr=False)
class Treebank:
    """A text with a tag and maybe a head for each position."""

    words: Stream
    tags: Stream
    heads: Ints

    @classmethod
    def of(cls, corpus: Corpus, layer: str, with_trees: bool) -> Self:
        """With the tags of this layer."""
        words = corpus.stream()
        heads = head_positions(words) if with_trees else np.full(len(words), NO_HEAD, np.int32)
        return cls(words, corpus.stream(layer), heads)

    def events(self, of_words: bool = False) -> Ints:
        """[event, fact]: all the parser's moves, or those that read a word."""
        events = derive(self.words.ids, self.tags.ids, self.heads, self.words.bounds)
        return events[events[:, MOVE] >= SHIFT] if of_words else events

    def outcomes(self, events: Ints, of_words: bool) -> Ints:
        """Per event, its word or its move."""
        return self.words.ids[events[:, NEXT_AT]] if of_words else events[:, MOVE]

    def places(self, of_words: bool, facts: dict[int, int], outcome: int | None) -> Places:
        """From the heads to the next word, wherever these facts held and had this outcome."""
        events = self.events(of_words)
        for fact, value in facts.items():
            events = events[events[:, fact] == value]
        if outcome is not None:
            events = events[self.outcomes(events, of_words) == outcome]
        furthest = H1_AT if any(H1 <= fact <= H1_RIGHT for fact in facts) else H0_AT
        return self.words, events[:, furthest], events[:, NEXT_AT]


@dataclass(frozen=True, eq=False, repr=False)
class ParserCounts:
    """A treebank's moves and words, counted along the chains of a conditioning."""

    treebank: Treebank
    conditioning: Conditioning
    moves: tuple[Chain, ...]
    words: tuple[Chain, ...]

    @lazy
    def move_names(self) -> Vocabulary:
        """Two reductions, and then a shift for each tag."""
        return Vocabulary.of_distinct(
            ["left arc", "right arc", *self.treebank.tags.vocabulary.words]
        )

    @lazy
    def possible_moves(self) -> Flags:
        """Per move."""
        possible = np.r_[[self.conditioning.has_trees] * SHIFT, self.treebank.tags.frequencies > 0]
        possible[SHIFT + BOS] = False
        return possible

    @lazy
    def unseen_words(self) -> Flags:
        """Per word, such as <unk>: whether the training text lacks it."""
        return self.treebank.words.frequencies == 0

    @once
    def grammar(self) -> Grammar:
        """The same, in the form that the parser reads."""
        plans, unseen = self.conditioning, self.unseen_words
        moves = chain_table(self.moves, list(plans.moves.values()), _uniform(self.possible_moves))
        words = chain_table(self.words, list(plans.words.values()), _uniform(unseen))
        by_tag = self.words[0].links[0]
        tags = by_tag.keys[run_numbers(by_tag.first)][np.argsort(by_tag.outcomes, kind="stable")]
        bounds = offsets(tally(by_tag.outcomes, len(unseen)))
        tag_ranges = np.c_[bounds[:-1], bounds[1:]]
        tag_ranges[unseen] = len(tags), len(tags) + len(by_tag.keys)  # they may have any tag
        return Grammar(moves, words, tag_ranges, np.r_[tags, by_tag.keys].astype(np.int32))


@remembered
def count_treebank(
    corpus: Corpus, conditioning: Conditioning, layer: str, progress: Progress
) -> ParserCounts:
    """Training is nothing but this counting."""
    size = len(corpus.stream()) * _BYTES_PER_TOKEN[conditioning.has_trees]
    require_memory(size, "Counting the parser's moves", "About {share} of this text would fit.")
    treebank = Treebank.of(corpus, layer, conditioning.has_trees)

    def count(plans: Sequence[Sequence[int]], of_words: bool, size: int) -> list[Chain]:
        events = treebank.events(of_words)
        outcomes = treebank.outcomes(events, of_words)
        return parallel_map(
            lambda plan: Chain.of((events[:, fact] for fact in plan), outcomes, size, progress),
            plans,
        )

    moves = count(list(conditioning.moves.values()), False, SHIFT + len(treebank.tags.vocabulary))
    words = count(list(conditioning.words.values()), True, len(treebank.words.vocabulary))
    unseen = int(np.count_nonzero(treebank.words.frequencies == 0))
    words = [_keeping_to_tags(chain, unseen) for chain in words]
    return ParserCounts(treebank, conditioning, tuple(moves), tuple(words))


def _keeping_to_tags(chain: Chain, unseen: int) -> Chain:
    """With P(word | tag) not smoothed, so that a word has only the tags that it was seen with.

    Only the rarest words give up a little, so that unseen words can have tags like theirs.
    """
    by_tag, *longer = chain.links
    spectrum = by_tag.level.table.spectrum
    rarest, how_many = int(spectrum.r[0]), int(spectrum.n_r[0])
    given_up = _UNSEEN_COUNT * min(unseen / how_many, 1)
    rule = Discount((*[0.0] * rarest, given_up, 0.0))
    return Chain((by_tag._replace(level=by_tag.level._replace(rule=rule)), *longer))


def _uniform(possible: Flags) -> Floats:
    return possible / max(int(possible.sum()), 1)
