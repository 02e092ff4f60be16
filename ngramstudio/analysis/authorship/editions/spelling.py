"""Systems of spelling, found from the words that a text lacks and those that it has instead."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ngramstudio.base.arrays import Flags, Floats, Ints, largest, ranges, run_numbers
from ngramstudio.base.parallel import THREADS

_STANDARDS, _STANDARD_USES = 1000, 5  # the commonest known words, whose variants are looked for
_RAREST_VARIANT, _LONGEST_VARIANT = 1 / 8000, 11
_MOST_WORKS = 0.6  # a word that more of the known works use is nobody's variant
_MIXED = 0.2  # a text may use the standard form this often, for each use of its own
_FEWEST_WORDS = 4  # that make a system; one that was hardly to be expected counts in part
_ROUNDS = 3  # a word may differ by several rules
_IRREGULAR, _IRREGULAR_USES = 0.02, 12  # of a text's words, left over as variants under no rule
_TELLING, _OFTEN = 3, 2  # letters and uses; other words are alike by chance
_BATCH = 10_000


class SpellingRule(NamedTuple):
    """Letters that count as others. A hyphen before or after ties them to the word's edge."""

    letters: str
    become: str

    @classmethod
    def between(cls, one: str, other: str) -> "SpellingRule | None":
        """The one change that turns the longer word into the shorter, if it is small."""
        from rapidfuzz.distance import Postfix, Prefix

        longer, shorter = sorted((one, other), key=lambda word: (len(word), word), reverse=True)
        before = Prefix.similarity(longer, shorter)
        after = Postfix.similarity(longer[before:], shorter[before:])
        letters, become = (word[before : len(word) - after] for word in (longer, shorter))
        if len(letters) > 2 or before + after < len(letters):
            return None
        if "'" in become and after:  # as in lov'd, and not for every e
            following = longer[len(longer) - after]
            return cls(letters + following, become + following)
        if len(become) == len(letters) and (after or len(letters) > 1):
            return cls(letters, become)
        if not after:
            return cls(f"-{letters}", f"-{become}")
        if not before:
            return cls(f"{letters}-", f"{become}-")
        context = "" if become else longer[before - 1]
        return cls(context + letters, context + become)


class _Variant(NamedTuple):
    uses: float  # in one text, as far as the standard form would have been expected there
    word: str
    standard: str
    rule: SpellingRule


class SpellingSystems(NamedTuple):
    rules: list[
        dict[SpellingRule, tuple[str, str]]
    ]  # per text, each with a variant and its standard
    irregular: Flags  # per text: much of its spelling is its own, and follows no rule


def respelled(words: Sequence[str], rules: Sequence[SpellingRule]) -> list[str]:
    """Each word as the rules leave it. Longer changes go first, so that -ie/-y precedes -e/∅."""
    text = "\n".join(words)
    for letters, become in sorted(
        rules, key=lambda r: (len(r.letters.strip("-")), r), reverse=True
    ):
        before = r"(?<=\w)" if letters[0] == "-" else "^" if letters[-1] == "-" else ""
        after = "$" if letters[0] == "-" else r"(?=\w)" if letters[-1] == "-" else ""
        text = re.sub(before + letters.strip("-") + after, become.strip("-"), text, flags=re.M)
    return text.split("\n")


def find_spellings(words: Sequence[str], counts: Any, works: int) -> SpellingSystems:
    """`counts` is a sparse [text, word] matrix, whose first rows are the known works."""
    from scipy.sparse import csr_array

    rules: list[dict[SpellingRule, tuple[str, str]]] = [{} for _ in range(counts.shape[0])]
    lengths, forms, merged = counts.sum(1), list(words), counts
    written = dict(zip(words, words, strict=True))  # for each form, a word that it stands for
    for _ in range(_ROUNDS):
        found: list[list[_Variant]] = [[] for _ in rules]
        for text, variant, standard, uses in _variants(forms, merged.tocsc(), works, lengths):
            if rule := SpellingRule.between(variant, standard):
                found[text].append(_Variant(uses, variant, standard, rule))
        systems = list(map(_systems, found))
        if not any(systems):
            break
        for own, new in zip(rules, systems, strict=True):
            own |= {
                rule: (written[a], written[b]) for rule, (a, b) in new.items() if rule not in own
            }
        keys = respelled(words, list({rule for own in rules for rule in own}))
        numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        into = np.array([numbers[key] for key in keys])
        forms, written = list(numbers), dict(zip(keys[::-1], words[::-1], strict=True))
        merged = counts @ csr_array((np.ones(len(into), int), (np.arange(len(into)), into)))
    unruled = np.array(list(map(_unruled, found)))
    return SpellingSystems(rules, unruled >= np.maximum(_IRREGULAR * lengths, _IRREGULAR_USES))


def _systems(variants: list[_Variant]) -> dict[SpellingRule, tuple[str, str]]:
    """The rules that explain many of one text's variants, best first. A word supports only one."""
    systems = {}
    while variants:
        support = defaultdict(list)
        for variant in variants:
            support[variant.rule].append(variant)
        weights = {r: sum(min(each.uses, 1) for each in own) for r, own in support.items()}
        rule = max(weights, key=weights.__getitem__)
        if weights[rule] < _FEWEST_WORDS:
            break
        systems[rule] = max(support[rule])[1:3]
        explained = {variant.word for variant in support[rule]}
        variants = [variant for variant in variants if variant.word not in explained]
    return systems


def _unruled(variants: list[_Variant]) -> float:
    """How often a text has its own word in place of a like one, that it should have had often."""
    uses = {each.word: each.uses for each in sorted(variants) if len(each.word) >= _TELLING}
    return sum(count for count in uses.values() if count >= _OFTEN)


def _variants(
    words: list[str], counts: Any, works: int, lengths: Ints
) -> Iterator[tuple[int, str, str, float]]:
    """A text, a word of its own, a common word that it lacks, and how many uses that explains.

    The works that use the common word must not use the other, as they would an inflected form.
    """
    known = counts[:works].sum(0)
    plain = np.array(
        [word.replace("'", "").isalpha() and 1 < len(word) <= _LONGEST_VARIANT for word in words]
    )
    standards = largest(known * plain, _STANDARDS)
    standards = standards[plain[standards] & (known[standards] >= _STANDARD_USES)]
    word = run_numbers(counts.indptr)
    frequent = np.bincount(
        word, counts.data >= _RAREST_VARIANT * lengths[counts.indices], len(words)
    )
    users = np.bincount(word, counts.indices < works, len(words))
    suspects = np.flatnonzero(plain & (frequent > 0) & (users <= _MOST_WORKS * works))
    standard_counts = counts[:, standards].toarray()
    for start in range(0, len(suspects), _BATCH):
        variant, standard = _alike(words, suspects[start : start + _BATCH], standards)
        entries = ranges(counts.indptr[variant], counts.indptr[variant + 1])
        pair = np.repeat(np.arange(len(variant)), np.diff(counts.indptr)[variant])
        text, uses = counts.indices[entries], counts.data[entries]
        instead = standard_counts[text, standard[pair]] <= _MIXED * uses
        beside = np.bincount(pair, uses * (~instead & (text < works)), len(variant))
        apart = np.bincount(pair, uses * instead, len(variant))
        rate = known[standards[standard]] / known.sum()
        exclusive = beside <= np.minimum(_MIXED * apart, known[standards[standard]] / 50)
        explained: Floats = np.minimum(uses, rate[pair] * lengths[text])
        for at in np.flatnonzero(instead & exclusive[pair] & (explained >= 0.1)).tolist():
            own, usual = words[variant[pair[at]]], words[standards[standard[pair[at]]]]
            yield int(text[at]), own, usual, float(explained[at])


def _alike(words: list[str], suspects: Ints, standards: Ints) -> tuple[Ints, Ints]:
    """Pairs that differ by one or two letters: a suspect's id, and a place among the standards."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    theirs, ours = ([words[id_] for id_ in ids.tolist()] for ids in (standards, suspects))
    distances = cdist(
        theirs, ours, scorer=Levenshtein.distance, score_cutoff=2, dtype=np.uint8, workers=THREADS
    )
    standard, suspect = np.divmod(np.flatnonzero(distances <= 2), max(len(ours), 1))
    differs = distances[standard, suspect] > 0
    return suspects[suspect[differs]], standard[differs]
