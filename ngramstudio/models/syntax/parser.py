"""The shift-reduce parser: the moves that build a known tree, and a beam of likely partial parses.

A partial parse is a stack of subtrees, whose roots are its exposed heads: h0 on top, then h1 and
h2. It is stored as its top node. Nodes never change, so parses share what lies below.
"""

from typing import NamedTuple, Self

import numpy as np

from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.parallel import kernel, tight_kernel
from ngramstudio.corpus import BOS
from ngramstudio.models.syntax.tables import (
    FIRST_FOLLOWER,
    FIRST_LONGER,
    NO_CONTEXT,
    NO_FACT,
    SHORTER,
    ChainTable,
)

# LEFT hangs h1 on h0, and RIGHT hangs h0 on h1. SHIFT + t reads a word with the tag t.
LEFT, RIGHT, SHIFT = range(3)
# A node: the position of its head word, its tag, the tags of its outermost dependents, the node
# under it, how many there are, and the parse that its last move was made on.
AT, TAG, LEFT_TAG, RIGHT_TAG, BELOW, DEPTH, BEFORE = range(7)
BOTTOM = 0  # the node of the sentence start, which lies on itself
NO_DEPENDENT = BOS
# What is known of a parse, and then what a training event adds to that.
H0, H0_TAG, H0_LEFT, H0_RIGHT, H1, H1_TAG, H1_LEFT, H1_RIGHT, H2_TAG, NEXT_TAG = range(10)
MOVE, H0_AT, H1_AT, NEXT_AT = range(10, 14)
LONGEST = 200  # tokens; the parse of a longer sentence starts afresh after so many
MARGIN = 0.01  # a parse with less than this share of the best one's weight is dropped
_ROOM = 12  # parses after reducing, for each place in the beam


class Grammar(NamedTuple):
    """All that the parser has learnt."""

    moves: ChainTable
    words: ChainTable
    tag_ranges: Ints  # [word]: its range of `tags`
    tags: Ints  # those that each word may have


class Beam(NamedTuple):
    """The parses before one word, and that word's terms: one for each parse and possible tag."""

    nodes: Ints
    tops: Ints  # per parse
    weights: Floats  # per parse
    facts: Ints  # [parse, fact]
    moves: Floats  # [parse, move]: P(move | parse)
    alike: Ints  # per parse, the first one that predicts words from the same facts
    emitted: Floats  # per such parse, P(word | tag, parse)
    terms: Floats  # [parse, tag of the word]: weight × P(tag | parse) × P(word | tag, parse)
    best: Ints  # [place in the beam]: the parse and tag of a term
    best_terms: Floats

    @classmethod
    def empty(cls, grammar: Grammar, width: int) -> Self:
        """Room to parse one sentence, keeping `width` parses after each word."""
        room = _ROOM * width
        return cls(
            nodes=np.empty((LONGEST * room + 2, BEFORE + 1), np.int32),
            tops=np.empty(room, np.int32),
            weights=np.empty(room),
            facts=np.empty((room, NEXT_TAG + 1), np.int32),
            moves=np.empty((room, len(grammar.moves.floor))),
            alike=np.empty(room, np.int32),
            emitted=np.empty(room),
            terms=np.empty((room, len(grammar.moves.floor))),
            best=np.empty((width, 2), np.int32),
            best_terms=np.empty(width),
        )


@tight_kernel
def _start(nodes: Ints, opening: int) -> None:
    nodes[BOTTOM] = 0
    nodes[BOTTOM, AT] = opening


@tight_kernel
def _shift(nodes: Ints, new: int, top: int, at: int, tag: int) -> None:
    nodes[new, AT] = at
    nodes[new, TAG] = tag
    nodes[new, LEFT_TAG] = nodes[new, RIGHT_TAG] = NO_DEPENDENT
    nodes[new, BELOW] = nodes[new, BEFORE] = top
    nodes[new, DEPTH] = nodes[top, DEPTH] + 1


@tight_kernel
def _reduce(nodes: Ints, new: int, top: int, move: int) -> None:
    under = nodes[top, BELOW]
    head = top if move == LEFT else under
    nodes[new, AT] = nodes[head, AT]
    nodes[new, TAG] = nodes[head, TAG]
    nodes[new, LEFT_TAG] = nodes[under, TAG] if move == LEFT else nodes[under, LEFT_TAG]
    nodes[new, RIGHT_TAG] = nodes[top, RIGHT_TAG] if move == LEFT else nodes[top, TAG]
    nodes[new, BELOW] = nodes[under, BELOW]
    nodes[new, DEPTH] = nodes[under, DEPTH]
    nodes[new, BEFORE] = top


@tight_kernel
def _read_facts(nodes: Ints, top: int, ids: Ints, facts: Ints, row: int) -> None:
    under = nodes[top, BELOW]
    facts[row, H0] = ids[nodes[top, AT]]
    facts[row, H1] = ids[nodes[under, AT]]
    for column in range(TAG, BELOW):
        facts[row, H0 + column] = nodes[top, column]
        facts[row, H1 + column] = nodes[under, column]
    facts[row, H2_TAG] = nodes[nodes[under, BELOW], TAG]


@kernel
def derive(ids: Ints, tags: Ints, heads: Ints, bounds: Ints) -> Ints:
    """[event, fact]: each move that builds these trees. A complete phrase is attached at once."""
    waiting = np.zeros(len(ids), np.int32)  # per position, its dependents that are not attached
    for head in heads:
        if head >= 0:
            waiting[head] += 1
    events = np.zeros((len(ids) - len(bounds) + 1 + waiting.sum(), NEXT_AT + 1), np.int32)
    nodes = np.empty((2 * np.diff(bounds).max(), BEFORE + 1), np.int32)
    event = 0
    for sentence in range(len(bounds) - 1):
        _start(nodes, bounds[sentence])
        top, at = BOTTOM, bounds[sentence] + 1
        while at < bounds[sentence + 1]:
            h0, h1 = nodes[top, AT], nodes[nodes[top, BELOW], AT]
            _read_facts(nodes, top, ids, events, event)
            events[event, H0_AT], events[event, H1_AT], events[event, NEXT_AT] = h0, h1, at
            if heads[h1] == h0 or (heads[h0] == h1 and not waiting[h0]):
                events[event, MOVE] = LEFT if heads[h1] == h0 else RIGHT
                _reduce(nodes, top + 1, top, events[event, MOVE])
                waiting[nodes[top + 1, AT]] -= 1
            else:
                events[event, NEXT_TAG] = tags[at]
                events[event, MOVE] = SHIFT + tags[at]
                _shift(nodes, top + 1, top, at, tags[at])
                at += 1
            top += 1
            event += 1
    return events[:event]


@tight_kernel
def _find(values: Ints, start: int, stop: int, wanted: int) -> int:
    """Its place in a rising range that is not empty, or -1."""
    size = stop - start
    while size > 1:
        half = size >> 1
        start += half * (values[np.uint64(start + half)] <= wanted)
        size -= half
    return start if values[np.uint64(start)] == wanted else -1


@tight_kernel
def _longest_context(table: ChainTable, chain: int, facts: Ints, row: int) -> int:
    """The most of these facts that the chain has seen together."""
    context = NO_CONTEXT
    start, stop = table.lowest[chain, 0], table.lowest[chain, 1]
    for link in range(table.plan.shape[1]):
        fact = table.plan[chain, link]
        longer = -1 if fact == NO_FACT else _find(table.last_facts, start, stop, facts[row, fact])
        if longer < 0:
            break
        context = longer
        start = table.contexts[context, FIRST_LONGER]
        stop = table.contexts[context + 1, FIRST_LONGER]
    return context


@tight_kernel
def _add_followers(table: ChainTable, context: int, mass: float, sums: Floats) -> None:
    """Share this mass out as the context's own counts say."""
    start, stop = table.contexts[context : context + 2, FIRST_FOLLOWER]
    for follower in range(np.uint32(start), np.uint32(stop)):
        sums[np.uint32(table.outcomes[follower])] += mass * table.own[follower]


@tight_kernel
def _weigh_moves(moves: ChainTable, facts: Ints, parse: int, probability: Floats) -> None:
    for move in range(len(probability)):
        probability[move] = 0.0
    left_over = 0.0
    for chain in range(len(moves.plan)):
        context, mass = _longest_context(moves, chain, facts, parse), 1 / len(moves.plan)
        while context != NO_CONTEXT:
            _add_followers(moves, context, mass, probability)
            mass *= moves.passed[context]
            context = moves.contexts[context, SHORTER]
        left_over += mass
    for move in range(len(probability)):
        probability[move] += left_over * moves.floor[move]


@tight_kernel
def _word_probability(words: ChainTable, facts: Ints, parse: int, word: int) -> float:
    total = 0.0
    for chain in range(len(words.plan)):
        context, mass = _longest_context(words, chain, facts, parse), 1 / len(words.plan)
        while context != NO_CONTEXT:
            start, stop = words.contexts[context : context + 2, FIRST_FOLLOWER]
            follower = _find(words.outcomes, start, stop, word)
            total += mass * words.own[follower] if follower >= 0 else 0.0
            mass *= words.passed[context]
            context = words.contexts[context, SHORTER]
        total += mass * words.floor[word]
    return total


@tight_kernel
def _add_reductions(
    moves: ChainTable, beam: Beam, ids: Ints, count: int, used: int
) -> tuple[int, float]:
    """Add all that reductions make of the parses, before the next word is seen.

    Returns how many there are now, and the weight of those that go on to read a word.
    """
    nodes, tops, weights, facts = beam[:4]
    least = weights[0] * MARGIN  # the heaviest comes first
    shifting, first = 0.0, count
    # The deepest go first, so that all the ways to a parse are added up before it goes on.
    depth = 0
    for parse in range(count):
        depth = max(depth, nodes[tops[parse], DEPTH])
    done = 0
    while done < count:
        shallower = count
        for parse in range(count):
            if nodes[tops[parse], DEPTH] != depth:
                continue
            done += 1
            _read_facts(nodes, tops[parse], ids, facts, parse)
            _weigh_moves(moves, facts, parse, beam.moves[parse])
            shifting += weights[parse]
            for move in range(SHIFT):
                weight = weights[parse] * beam.moves[parse, move]
                shifting -= weight
                if depth < 2 or weight < least or count == len(tops):
                    continue
                new = used + count - first
                _reduce(nodes, new, tops[parse], move)
                twin = shallower
                while twin < count and not _same_stack(nodes, tops[twin], new):
                    twin += 1
                if twin == count:
                    tops[twin], weights[twin] = new, 0.0
                    count += 1
                if weight > weights[twin]:  # it is drawn as its likelier way
                    nodes[tops[twin], BEFORE] = tops[parse]
                weights[twin] += weight
        depth -= 1
    return count, shifting


@tight_kernel
def _same_stack(nodes: Ints, one: int, other: int) -> bool:
    same = True
    for column in range(BELOW + 1):
        same &= nodes[one, column] == nodes[other, column]
    return same


@tight_kernel
def weigh_word(grammar: Grammar, beam: Beam, count: int, word: int) -> float:
    """Fill in the word's terms, and return their sum."""
    _, words, tag_ranges, tags = grammar
    facts, alike, emitted = beam.facts, beam.alike, beam.emitted
    for parse in range(count):
        facts[parse, NEXT_TAG] = alike[parse] = 0
        while not _agree(words.plan, facts, alike[parse], parse):
            alike[parse] += 1
    total, first = 0.0, tag_ranges[word, 0]
    for place in range(tag_ranges[word, 1] - first):
        tag = tags[first + place]
        for parse in range(count):
            facts[parse, NEXT_TAG] = tag
            if alike[parse] == parse:
                emitted[parse] = _word_probability(words, facts, parse, word)
            shifted = beam.weights[parse] * beam.moves[parse, SHIFT + tag]
            beam.terms[parse, place] = shifted * emitted[alike[parse]]
            total += beam.terms[parse, place]
    return total


@tight_kernel
def _agree(plan: Ints, facts: Ints, one: int, other: int) -> bool:
    for chain in range(len(plan)):
        for fact in plan[chain]:
            if fact != NO_FACT and facts[one, fact] != facts[other, fact]:
                return False
    return True


@tight_kernel
def choose_terms(grammar: Grammar, beam: Beam, count: int, word: int) -> int:
    """List the word's largest terms, as many as the beam holds. Returns how many that is."""
    terms, best, best_terms = beam.terms, beam.best, beam.best_terms
    first, kept = grammar.tag_ranges[word, 0], 0
    for place in range(grammar.tag_ranges[word, 1] - first):
        for parse in range(count):
            term = terms[parse, place]
            if term <= (best_terms[-1] if kept == len(best) else 0.0):
                continue
            kept = min(kept + 1, len(best))
            rank = kept - 1
            while rank and best_terms[rank - 1] < term:
                best_terms[rank] = best_terms[rank - 1]
                best[rank, 0], best[rank, 1] = best[rank - 1, 0], best[rank - 1, 1]
                rank -= 1
            best_terms[rank] = term
            best[rank, 0], best[rank, 1] = parse, grammar.tags[first + place]
    while kept and best_terms[kept - 1] < MARGIN * best_terms[0]:
        kept -= 1
    return kept


@kernel
def parse_sentence(
    grammar: Grammar, beam: Beam, ids: Ints, opening: int, last: int, probability: Floats
) -> tuple[int, float]:
    """Fill in the probability of each position after `opening`, up to `last`.

    The beam is left as it was before the last word. Returns as `_add_reductions` does.
    """
    nodes, tops, weights = beam[:3]
    _start(nodes, opening)
    count, used, shifting = 0, 0, 1.0
    for at in range(opening + 1, last + 1):
        if (at - opening - 1) % LONGEST == 0:
            tops[0], weights[0] = BOTTOM, 1.0
            kept, used = 1, BOTTOM + 1
        else:  # only now may the word before choose among the parses
            kept = choose_terms(grammar, beam, count, ids[at - 1])
            for rank in range(kept):
                _shift(nodes, used + rank, tops[beam.best[rank, 0]], at - 1, beam.best[rank, 1])
            for rank in range(kept):
                tops[rank] = used + rank
                weights[rank] = beam.best_terms[rank] / beam.best_terms[0]
            used += kept
        count, shifting = _add_reductions(grammar.moves, beam, ids, kept, used)
        used += count - kept
        probability[at] = weigh_word(grammar, beam, count, ids[at]) / shifting
    return count, shifting


@kernel
def parse_sentences(
    grammar: Grammar, beam: Beam, ids: Ints, openings: Ints, lasts: Ints, probability: Floats
) -> None:
    """`parse_sentence` for each of them."""
    for sentence in range(len(openings)):
        parse_sentence(grammar, beam, ids, openings[sentence], lasts[sentence], probability)


@kernel
def weigh_vocabulary(grammar: Grammar, beam: Beam, count: int) -> Floats:
    """Per word, what `weigh_word` would return."""
    words, facts = grammar.words, beam.facts
    arriving = {NO_CONTEXT: 0.0}  # per context, so that its followers are visited once
    for tag in range(beam.moves.shape[1] - SHIFT):
        for parse in range(count):
            facts[parse, NEXT_TAG] = tag
            shifted = beam.weights[parse] * beam.moves[parse, SHIFT + tag]
            for chain in range(len(words.plan)):
                context = _longest_context(words, chain, facts, parse)
                mass = shifted / len(words.plan)
                while context != NO_CONTEXT:
                    arriving[context] = arriving.get(context, 0.0) + mass
                    mass *= words.passed[context]
                    context = words.contexts[context, SHORTER]
                arriving[context] += mass
    sums = arriving.pop(NO_CONTEXT) * words.floor
    for context, mass in arriving.items():
        _add_followers(words, context, mass, sums)
    return sums
