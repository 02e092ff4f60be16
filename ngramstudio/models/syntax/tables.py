"""The mean of several chains, laid out in flat arrays for the parser's kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, offsets
from ngramstudio.models.chain import LOW_BITS, Chain

NO_FACT = NO_CONTEXT = -1
SHORTER, FIRST_LONGER, FIRST_FOLLOWER = range(3)  # the columns of `ChainTable.contexts`


class ChainTable(NamedTuple):
    """Contexts are numbered chain by chain and link by link, and so are their followers."""

    plan: Ints  # [chain, link]: the fact that the link adds, or NO_FACT
    lowest: Ints  # [chain]: the range of its contexts of one fact
    contexts: Ints  # with a last row that closes the ranges
    last_facts: Ints  # per context
    passed: Floats  # per context
    outcomes: Ints  # per follower
    own: Floats  # per follower
    floor: Floats  # per outcome, its probability below the lowest links


def chain_table(
    chains: Sequence[Chain], plans: Sequence[Sequence[int]], floor: Floats
) -> ChainTable:
    """`plans` has the facts of each chain."""
    links = [link for chain in chains for link in chain.links]
    first_context = offsets(np.array([len(link.keys) for link in links]))
    first_follower = offsets(np.array([len(link.outcomes) for link in links]))
    table = ChainTable(
        plan=np.full((len(plans), max(map(len, plans))), NO_FACT, np.int32),
        lowest=np.empty((len(plans), 2), np.int32),
        contexts=np.full((first_context[-1] + 1, 3), NO_CONTEXT, np.int32),
        last_facts=np.concatenate([(link.keys & LOW_BITS).astype(np.int32) for link in links]),
        passed=np.empty(first_context[-1]),
        outcomes=np.concatenate([link.outcomes for link in links]),
        own=np.empty(first_follower[-1]),
        floor=floor,
    )
    number = 0
    for row, (chain, plan) in enumerate(zip(chains, plans, strict=True)):
        table.plan[row, : len(plan)] = plan
        table.lowest[row] = first_context[number : number + 2]
        _fill(table, chain, first_context[number:], first_follower[number:])
        number += len(plan)
    table.contexts[-1, FIRST_FOLLOWER] = first_follower[-1]
    return table


def _fill(table: ChainTable, chain: Chain, first_context: Ints, first_follower: Ints) -> None:
    for depth, link in enumerate(chain.links):
        contexts = slice(*first_context[depth : depth + 2])
        listed = slice(*first_follower[depth : depth + 2])
        followers = link.followers(np.arange(len(link.keys)))
        table.contexts[contexts, FIRST_FOLLOWER] = listed.start + link.first[:-1]
        table.contexts[contexts, FIRST_LONGER] = contexts.stop
        if depth:
            shorter, start = link.keys >> 32, first_context[depth - 1]
            table.contexts[contexts, SHORTER] = start + shorter
            firsts = np.searchsorted(shorter, np.arange(contexts.start - start))
            table.contexts[start : contexts.start, FIRST_LONGER] += firsts
        applied = link.weigh(followers)
        table.passed[contexts] = applied.weight
        table.own[listed] = applied.own
