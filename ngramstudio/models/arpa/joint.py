"""Several back-off models laid over one trie, which holds the n-grams of all of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints, distinct, offsets, run_numbers
from ngramstudio.base.memory import require_memory
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import UNK, Vocabulary
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts.children import Children
from ngramstudio.counts.trie import Trie, first_levels
from ngramstudio.models.arpa.model import ArpaModel

_BYTES = 60  # for each n-gram, at the peak of merging or comparing


class AlignedOrder(NamedTuple):
    """What one model makes of the joint n-grams of one order."""

    probability: Floats  # its own, or what its back-off gives; 0 for a word that it lacks
    weight: Floats  # per context
    known: Flags  # whether it has all the words
    listed: Flags  # whether it has the n-gram itself
    unknown: Floats  # per context, the probability of <unk>


def joint_trie(models: Sequence[ArpaModel], vocabulary: Vocabulary, progress: Progress) -> Trie:
    """`vocabulary` must hold the words of all the models."""
    ngrams = sum(sum(model.sizes) for model in models)
    require_memory(_BYTES * ngrams, "Joining these models", "Prune them first, with --size.")
    suffixes, firsts = map(list, first_levels(vocabulary))
    words = [vocabulary.encode(model.vocabulary.words) for model in models]
    nodes = list(words)  # per model, the joint node of each of its own in the latest order
    for order in progress.each("Joining the n-grams", range(2, max(m.order for m in models) + 1)):
        keys = {}
        for k, model in enumerate(models):
            if order <= model.order:
                words[k] = words[k][model.trie.suffixes[order]]
                parents = nodes[k][run_numbers(model.trie.firsts[order - 1])]
                keys[k] = parents.astype(np.int64) << 32 | words[k]
        joint = distinct(np.concatenate(list(keys.values())))
        firsts.append(_firsts(joint, len(suffixes[-1])))
        suffixes.append(np.empty(len(joint), np.int32))
        for k, own in keys.items():
            progress.check()
            shorter, nodes[k] = nodes[k], np.searchsorted(joint, own).astype(np.int32)
            suffixes[-1][nodes[k]] = shorter[models[k].trie.suffixes[order]]
    return Trie(vocabulary, tuple(suffixes), tuple(firsts))


def with_unknowns(trie: Trie, wanted: Sequence[Flags]) -> Trie:
    """With <unk> after the `wanted` contexts, from order 1 up. Their suffixes must be wanted."""
    suffixes, firsts = map(list, first_levels(trie.vocabulary))
    moved = words = np.arange(trie.size(1))  # per old node of the latest order: its new number
    shorter = np.array([UNK])  # per context of the order before: the new node of it and <unk>
    for order, flags in enumerate(wanted, 2):
        contexts, words = np.flatnonzero(flags), words[trie.suffixes[order]]
        old = moved[run_numbers(trie.firsts[order - 1])] << 32 | words
        new = moved[contexts] << 32 | UNK
        joint = distinct(np.r_[old, new])
        firsts.append(_firsts(joint, len(suffixes[-1])))
        suffixes.append(np.empty(len(joint), np.int32))
        old, new = joint.searchsorted(old), joint.searchsorted(new)
        suffixes[-1][old] = moved[trie.suffixes[order]]
        suffixes[-1][new] = shorter[trie.suffixes[order - 1][contexts]]
        moved, shorter = old, np.full(len(flags), MISSING)
        shorter[contexts] = new
    return Trie(trie.vocabulary, tuple(suffixes), tuple(firsts))


def _firsts(keys: Ints, parents: int) -> Ints:
    """A key is an n-gram's parent and its last word, in 32 bits each."""
    return offsets(np.bincount(keys >> 32, minlength=parents)).astype(np.int32)


def aligned(model: ArpaModel, trie: Trie) -> Iterator[AlignedOrder]:
    """From order 1 up. In a context, the model reads a word that it lacks as <unk>."""
    words = model.vocabulary.encode(trie.vocabulary.words)
    has_word = known = words != MISSING
    unigrams = np.multiply(model.stored[0].probability, model.predictable, dtype=np.float64)
    probability = unigrams[words] * has_word
    unknown = probability[[UNK]]
    yield AlignedOrder(probability, np.zeros(1), known, known & model.listed(1)[words], unknown)
    nodes = np.where(has_word, words, np.int32(UNK if model.predictable[UNK] else MISSING))
    words = np.where(nodes == MISSING, np.int32(len(model.vocabulary)), nodes)  # in no n-gram
    own_words = np.arange(len(model.vocabulary), dtype=np.int32)
    for order in range(2, trie.order + 1):
        parents, suffixes = run_numbers(trie.firsts[order - 1]), trie.suffixes[order]
        weight = np.ones(len(known))
        words, has_word = words[suffixes], has_word[suffixes]
        known = known[parents] & has_word
        probability, unknown = probability[suffixes], unknown[trie.suffixes[order - 1]]
        listed = np.zeros(len(suffixes), np.bool_)
        if order <= model.order:
            table, own_words = model.stored[order - 1], own_words[model.trie.suffixes[order]]
            weight[nodes >= 0] = table.weight[nodes[nodes >= 0]]
            probability *= weight[parents]
            children = Children(model.trie.firsts[order - 1], own_words)
            ends = children.find(nodes, np.full(len(nodes), UNK, np.int32))
            unknown *= weight
            unknown[ends >= 0] = table.probability[ends[ends >= 0]]
            nodes = children.find(nodes[parents], words)
            found = np.flatnonzero((nodes >= 0) & has_word)
            probability[found] = table.probability[nodes[found]]
            listed[found] = known[found] & model.listed(order)[nodes[found]]
        yield AlignedOrder(probability, weight, known, listed, unknown)
