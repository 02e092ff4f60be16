"""What the parser expects next, and a word's probability taken apart into its likeliest parses."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.formatting import number, plural, quoted
from ngramstudio.base.lazy import lazy
from ngramstudio.corpus import UNK
from ngramstudio.models.backoff_path import BackoffPath, Floor
from ngramstudio.models.chain import Chain
from ngramstudio.models.explanation import (
    Explanation,
    LazyParts,
    Part,
    PartialParse,
    PartName,
    Places,
    Step,
)
from ngramstudio.models.forecast import Forecast
from ngramstudio.models.syntax.chains import FACT_NAMES
from ngramstudio.models.syntax.parser import (
    AT,
    BEFORE,
    BELOW,
    BOTTOM,
    H0,
    H0_LEFT,
    H0_RIGHT,
    H1,
    H1_LEFT,
    H1_RIGHT,
    NEXT_TAG,
    NO_DEPENDENT,
    SHIFT,
    TAG,
    Beam,
    choose_terms,
    parse_sentence,
    weigh_vocabulary,
    weigh_word,
)
from ngramstudio.models.syntax.treebank import ParserCounts

SHOWN = 3  # terms that are explained one by one
_NOTATION = {
    True: "h0 is the nearest exposed head and h1 the one before it. "
    "left and right are the tags of a head’s outermost dependents.",
    False: "h0 is the last word, and h1 the one before it.",
}


@dataclass(frozen=True, eq=False, repr=False)
class ParseForecast(Forecast):
    """Its context is the two heads of the likeliest parse."""

    parser: ParserCounts
    ids: Ints  # <s>, the words so far, and a place for the next
    beam: Beam
    count: int  # of its parses
    shifting: float  # the weight of those that go on to read a word

    @classmethod
    def after(cls, ids: Ints, parser: ParserCounts, width: int) -> Self:
        """Parse all but the last of these word ids."""
        grammar, beam = parser.grammar, Beam.empty(parser.grammar, width)
        count, shifting = parse_sentence(grammar, beam, ids, 0, len(ids) - 1, np.empty(len(ids)))
        likeliest = (beam.weights[:count] * beam.moves[:count, SHIFT:].sum(axis=1)).argmax()
        context = _heads(parser, beam.facts[likeliest])
        return cls(context, parser, ids, beam, count, shifting)

    @lazy
    def probabilities(self) -> Floats:
        return weigh_vocabulary(self.parser.grammar, self._scratch(), self.count) / self.shifting

    def shares(self, words: Ints) -> dict[int | str, Floats]:
        return {PartName(self.parser.conditioning.title): self.probabilities[words]}

    def explain(self, word: str) -> Explanation:
        grammar, beam = self.parser.grammar, self._scratch()
        id_ = self.parser.treebank.words.vocabulary.id(word, UNK)
        total = weigh_word(grammar, beam, self.count, id_) / self.shifting
        kept = choose_terms(grammar, beam, self.count, id_)
        parts = [
            self._term(word, rank, parse, tag, float(beam.best_terms[rank]))
            for rank, (parse, tag) in enumerate(beam.best[:kept].tolist())
        ]
        start, stop = grammar.tag_ranges[id_]
        if others := int(np.count_nonzero(beam.terms[: self.count, : stop - start])) - kept:
            rest = max(total - sum(part.contribution for part in parts), 0.0)
            note = "The sum of all other parses and tags. Each is worked out like those above."
            pooled = Explanation(word=word, context=("…",), probability=rest, notes=(note,))
            parts.append(Part(PartName(plural(others, "other reading"), SHOWN), 1.0, pooled))
        return Explanation(word=word, context=("…",), probability=total, parts=tuple(parts))

    def _scratch(self) -> Beam:
        """The same parses, with room of its own for a word's terms: threads share a forecast."""
        return self.beam._replace(
            facts=self.beam.facts.copy(),
            alike=np.empty_like(self.beam.alike),
            emitted=np.empty_like(self.beam.emitted),
            terms=np.empty_like(self.beam.terms),
            best=np.empty((SHOWN, 2), np.int32),
            best_terms=np.empty(SHOWN),
        )

    def _term(self, word: str, rank: int, parse: int, tag: int, term: float) -> Part:
        facts = self.beam.facts[parse].copy()
        facts[NEXT_TAG] = tag
        reads = float(self.beam.moves[parse, SHIFT:].sum())
        weight = float(self.beam.weights[parse]) * reads
        drawn = self._drawn(parse, word, tag)
        explanation = Explanation(
            word=f"{word}/{drawn.tags[-1]}",
            context=_heads(self.parser, facts),
            probability=term / weight,
            parts=LazyParts(partial(_factors, self.parser, facts, word, reads)),
            parse=drawn,
        )
        heads = " and ".join(quoted([drawn.words[at]]) for at in reversed(drawn.predictors))
        name = f"{rank + 1}. As {drawn.tags[-1]}, {f'after {heads}' if heads else 'at the start'}"
        return Part(PartName(name, rank), weight / self.shifting, explanation)

    def _drawn(self, parse: int, word: str, tag: int) -> PartialParse:
        """Retrace its moves. Places count from the first word, and positions from <s>."""
        nodes, top = self.beam.nodes, int(self.beam.tops[parse])
        exposed = nodes[[top, nodes[top, BELOW]], AT].tolist()
        tags = [tag] * (len(self.ids) - 1)
        heads: list[int | None] = [None] * len(tags)
        while top != BOTTOM:
            at, before = int(nodes[top, AT]), int(nodes[top, BEFORE])
            if nodes[top, BELOW] == before:
                tags[at - 1] = nodes[top, TAG]
            else:
                (dependent,) = set(nodes[[before, nodes[before, BELOW]], AT].tolist()) - {at}
                heads[dependent - 1] = at - 1
            top = before
        treebank = self.parser.treebank
        words = *treebank.words.vocabulary.decode(self.ids[1:-1]), word
        predictors = tuple(at - 1 for at in exposed if at)
        return PartialParse(words, treebank.tags.vocabulary.decode(tags), tuple(heads), predictors)


def _heads(parser: ParserCounts, facts: Ints) -> tuple[str, ...]:
    return parser.treebank.words.vocabulary.decode(facts[[H1, H0]])


def _factors(parser: ParserCounts, facts: Ints, word: str, reads: float) -> list[Part]:
    """P(tag | parse), given that a word is read next, and P(word | tag, parse)."""
    tag = parser.treebank.tags.vocabulary.words[facts[NEXT_TAG]]
    moves = _mean(parser, facts, tag, of_words=False)
    words = _mean(parser, facts, word, of_words=True)
    if parser.conditioning.has_trees:
        note = (
            f"Moves that read a word, and draw no arc first, have {number(reads)} here. "
            f"The tag’s share of that is {number(moves.probability / reads)}."
        )
        moves = replace(moves, notes=(note,))
    return [
        Part(PartName(f"The tag {tag} comes next", 0), 1 / reads, moves, is_factor=True),
        Part(PartName(f"That {tag} is “{word}”", 1), 1.0, words, is_factor=True),
    ]


def _mean(parser: ParserCounts, facts: Ints, outcome: str, of_words: bool) -> Explanation:
    """Of the chains for words, or of those for moves."""
    chains = parser.words if of_words else parser.moves
    plans = parser.conditioning.words if of_words else parser.conditioning.moves
    paths = [
        _path(parser, chain, {fact: int(facts[fact]) for fact in plan}, outcome, of_words)
        for chain, plan in zip(chains, plans.values(), strict=True)
    ]
    if len(paths) == 1:
        return paths[0]
    parts = tuple(
        Part(PartName(name, place), 1 / len(paths), path)
        for place, (name, path) in enumerate(zip(plans, paths, strict=True))
    )
    mean = sum(part.contribution for part in parts)
    return Explanation(word=outcome, context=("…",), probability=mean, parts=parts)


def _path(
    parser: ParserCounts, chain: Chain, facts: dict[int, int], outcome: str, of_words: bool
) -> Explanation:
    names = parser.treebank.words.vocabulary if of_words else parser.move_names
    table = parser.grammar.words if of_words else parser.grammar.moves
    id_ = names.id(outcome, UNK)
    floor = Floor(names, np.ones(len(names), np.bool_), float(table.floor[id_]), None)
    labels = tuple(_label(parser, fact, value) for fact, value in facts.items())
    orders = chain.orders([np.array([value]) for value in facts.values()], floor)
    path = BackoffPath(labels, floor, orders).explain(outcome)

    def named(step: Step) -> Step:
        given = labels[: step.order]
        if not given:
            return replace(
                step, status="every unseen word alike" if of_words else "every move alike"
            )
        arithmetic = ("Given", " ".join(given)), *step.arithmetic
        return replace(step, title=plural(len(given), "fact"), context=given, arithmetic=arithmetic)

    def locate(step: int, as_context: bool) -> Places:
        given = dict(list(facts.items())[: len(facts) - step])
        return parser.treebank.places(of_words, given, None if as_context else id_)

    notes = (_NOTATION[parser.conditioning.has_trees],)
    return replace(path, steps=tuple(map(named, path.steps)), notes=notes, locate=locate)


def _label(parser: ParserCounts, fact: int, value: int) -> str:
    """Such as h0.tag=NN."""
    stream = parser.treebank.words if fact in (H0, H1) else parser.treebank.tags
    absent = fact in (H0_LEFT, H0_RIGHT, H1_LEFT, H1_RIGHT) and value == NO_DEPENDENT
    return f"{FACT_NAMES[fact]}={'none' if absent else stream.vocabulary.words[value]}"
