"""Typed patterns such as `as * as`, `un*`, `is|was`, `not *{0,3} but` and `/colou?rs?/`.

They mix with slots in CQL, such as `[pos="ADJ"]`.
"""

import fnmatch
import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain, compress, count, product
from typing import Any, NamedTuple

import numpy as np

from ngramstudio.analysis.exploration.cql import (
    OPENING,
    SLOT,
    Combination,
    Constraint,
    LabelTest,
    read_group,
    read_slot,
)
from ngramstudio.base.arrays import Flags
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import TextOptions, Vocabulary
from ngramstudio.corpus.layers import SPELT, TITLES, WORD
from ngramstudio.corpus.tokenisers import WordTokeniser
from ngramstudio.corpus.typed import END, START, read_ngram
from ngramstudio.corpus.vocabulary import MARKERS, SPACE
from ngramstudio.corpus.word_rules import ELIDED

Slot = Flags | None  # per word id, whether it fits; None is any word
Pattern = list[list[Slot]]  # each way to fill the gaps, shortest first; empty if there is no token

_LONGEST_GAP, _MOST_VARIANTS = 20, 200
_LONGEST_EXPRESSION, _MOST_COPIES = 500, 10_000
_PATIENCE = 1.0  # seconds for an expression to decide on one word
_BATCH = 200  # words between two looks at Cancel

_ESCAPE = re.compile(r"\\([*?|/{\[])")
_WILDCARD = re.compile(r"(?<!\\)(\*|\?(?=\?*[\w*]))")  # a final ? is a question mark
_ADDRESS_SIGN = re.compile(r"@|://|^www\.")
_BAR = re.compile(r"(?<!\\)\|")
_REPEATED = re.compile(r"(.+)(?<!\\)\{(\d{1,9})(?:,(\d{1,9}))?\}")
_TIMES = r"[?*+]|\{\s*\d{0,9}\s*(?:,\s*\d{0,9}\s*)?\}"
_SLOTS = re.compile(rf"{SLOT.pattern}(?:\s*\|\s*{SLOT.pattern})*")
_PIECE_AMONG_SLOTS = re.compile(
    rf"{_SLOTS.pattern}(?:{_TIMES})?|\|(?=\()|(?:(?!(?<!\\){OPENING.pattern})\S)+|\[.*"
)
_SIMPLE_EXPRESSION = re.compile(r"\w{0,50}\.[*+]\w{0,50}")  # it needs no guard against slowness
_SHORTHANDS = {"": "{1}", "?": "{0,1}", "*": "{0,}", "+": "{1,}"}
_QUOTED = re.compile(r'"((?:\\.|[^"\\])+)"')
_CHARACTER_PIECE = re.compile(
    r"((?<!\\)(?:/[^/\s]+/|\*)(?:\{\d+(?:,\d+)?\})?|</?s>|<unk>|[\s␣]+)"  # or else plain letters
)


@dataclass(frozen=True)
class WordTest:
    """The words that start with `prefix` and pass `fits`; without `fits`, that word alone."""

    prefix: str
    fits: Callable[[str], Any] | None = None


Term = tuple[WordTest, ...] | Constraint | None  # one token: any of these words, a slot, or any
Variant = tuple[Term, ...]
Spellings = Callable[[str], Iterable[Variant]]  # the other ways in which a text may hold a word


class Way(NamedTuple):
    """One way to fill a pattern's gaps and choices."""

    terms: Variant
    bounds: tuple[int, ...]  # how many tokens stand before each piece, and then in all


class ParsedPattern(NamedTuple):
    pieces: tuple[str, ...]  # as typed; a gap is one piece
    ways: list[Way]  # shortest first; none if there is no token
    has_slots: bool


def read_pattern(
    text: str, vocabulary: Vocabulary, options: TextOptions, progress: Progress = SILENT
) -> Pattern:
    """For a list of n-grams, which has no text. The result is shared, so do not change it."""
    return _pattern(vocabulary, text, options, progress)


@remembered
def _pattern(
    vocabulary: Vocabulary, text: str, options: TextOptions, progress: Progress
) -> Pattern:
    def flags(term: Term) -> Flags:
        if isinstance(term, tuple):
            return word_flags(vocabulary, term, progress)
        if isinstance(term, LabelTest):
            return _counted_flags(vocabulary, term, options, progress)
        assert term
        combined = reduce(
            np.logical_and if term.kind == "all" else np.logical_or, map(flags, term.parts)
        )
        return ~combined if term.kind == "none" else combined

    ways = parse(
        text, options, lambda word: [((WordTest(word),),)] if word in vocabulary else []
    ).ways
    slots = {
        term: flags(term) if term else None for term in {term for way in ways for term in way.terms}
    }
    return [[slots[term] for term in way.terms] for way in ways]


def _counted_flags(
    vocabulary: Vocabulary, test: LabelTest, options: TextOptions, progress: Progress
) -> Flags:
    if test.layer != options.layer:
        raise InputError(
            f"This list counts {TITLES.get(options.layer, options.layer)}, so it cannot be "
            f"filtered by {test.layer}. Search for the pattern, and see its Breakdown."
        )
    folded = test.layer in SPELT and options.case != "keep"
    test = replace(test, any_case=test.any_case or folded)
    flags = label_flags(test, vocabulary.words, test.layer, options, progress)
    flags[: len(MARKERS)] = False
    return flags


def pattern_length(text: str, options: TextOptions) -> int:
    """The fewest tokens that a match can have."""
    return min((len(way.terms) for way in parse(text, options).ways), default=0)


def as_pattern(words: Iterable[str], options: TextOptions) -> str:
    """A pattern that matches just these tokens."""
    return options.tokeniser.spell(map(escaped, words))


def escaped(word: str) -> str:
    return re.sub(r"[*?|{\[]|^/", r"\\\g<0>", word)


def has_slots(text: str, options: TextOptions) -> bool:
    """Whether any of it is CQL."""
    openings = (found.start() for found in OPENING.finditer(text))
    return not options.tokeniser.by_character and any(text[at - 1 : at] != "\\" for at in openings)


def parse(text: str, options: TextOptions, others: Spellings | None = None) -> ParsedPattern:
    """Among slots, punctuation counts, and <s> and </s> take no token."""
    pieces, ways = _read(text, options, others, slotted := has_slots(text, options))
    kept = [Way(terms, bounds) for terms, bounds in ways.items() if bounds[-1]]
    return ParsedPattern(tuple(pieces), sorted(kept, key=lambda way: way.bounds[-1]), slotted)


def _read(
    text: str, options: TextOptions, others: Spellings | None, slotted: bool
) -> tuple[list[str], dict[Variant, tuple[int, ...]]]:
    """The pieces, and each way to fill them with its bounds."""
    by_character = options.tokeniser.by_character
    if slotted:
        options, pieces = replace(options, punctuation=True), _pieces_among_slots(text)
    else:
        pieces = [*filter(None, _CHARACTER_PIECE.split(text))] if by_character else text.split()
    ways: dict[Variant, tuple[int, ...]] = {(): (0,)}
    for piece in pieces:
        if by_character and not piece.replace(SPACE, "").strip():
            tails: list[Variant] = [((WordTest(options.separator),),) if options.separator else ()]
        elif slotted and (group := read_group(piece)):
            tails = _group_variants(*group, options, others)
        elif slotted and (OPENING.match(piece) or _QUOTED.fullmatch(piece)):
            tails = _slot_variants(piece, others)
        else:
            tails = _repetitions(piece, options, others)
        _check_ways(len(ways) * len(tails))
        width = 0 if slotted and piece in (START, END) else 1
        heads, ways = ways, {}
        for (head, bounds), tail in product(heads.items(), tails):
            ways.setdefault(head + tail, (*bounds, bounds[-1] + width * len(tail)))
    return pieces, ways


def _pieces_among_slots(text: str) -> list[str]:
    """A group in round brackets is one piece."""
    if re.search(r"[\])]\s+(?:within|containing)\s+[<\[(]", re.sub(r'"[^"]*"', "", text)):
        raise InputError(
            "There is no “within” or “containing”. A match always stays within a sentence, "
            "and a filter chooses the documents."
        )
    pieces, rest = [], re.sub(r"(?<=[\])]);\s*$", "", text)
    while rest := rest.lstrip():
        if group := read_group(rest):
            times = re.match(_TIMES, group[1])
            size = len(rest) - len(group[1]) + (times.end() if times else 0)
        else:
            size = len(_PIECE_AMONG_SLOTS.findall(rest)[0])
        if rest[:size] == "|":
            raise InputError("Put round brackets around the choices: ([…] […] | […]).")
        pieces.append(rest[:size])
        rest = rest[size:]
    return pieces


def _group_variants(
    choices: list[str], times: str, options: TextOptions, others: Spellings | None
) -> list[Variant]:
    once: list[Variant] = []
    for choice in choices:
        pieces, ways = _read(choice, options, others, slotted=True)
        if START in pieces or END in pieces:
            raise InputError(f"Write {START} and {END} outside the round brackets.")
        once += ways
    return _repeated_in_cql(once, times)


def _slot_variants(piece: str, others: Spellings | None) -> list[Variant]:
    """Slots with | between them, and maybe how many times they repeat."""
    if quoted := _QUOTED.fullmatch(piece):
        piece = f"[{WORD}={quoted[0]}]"
    slots = _SLOTS.match(piece)
    terms = [read_slot(slot) for slot in (SLOT.findall(slots[0]) if slots else [piece])]
    once: list[Variant] = [(term,) for term in terms]
    for term in terms:
        if others and isinstance(term, LabelTest) and term.layer == WORD:  # maybe a contraction
            variants = chain.from_iterable(map(others, sorted(term.literals or ())))
            once += [variant for variant in variants if len(variant) > 1]
    return _repeated_in_cql(once, piece[slots.end() :] if slots else "")


def _repeated_in_cql(once: list[Variant], times: str) -> list[Variant]:
    """Choices of one slot each become one slot, so that repeating them adds few ways."""
    slots = [each[0] for each in once if len(each) == 1 and isinstance(each[0], Constraint)]
    if len(slots) > 1:
        longer = [each for each in once if len(each) != 1 or each[0] not in slots]
        once = [(Combination("any", tuple(slots)),), *longer]
    least, comma, most = _SHORTHANDS.get(times, times)[1:-1].replace(" ", "").partition(",")
    return _repeated(once, int(least or 0), int(most or (_LONGEST_GAP if comma else least or 0)))


def _check_ways(number: int) -> None:
    if number > _MOST_VARIANTS:
        raise InputError("This pattern can match in too many ways. Use fewer or shorter gaps.")


def _repetitions(piece: str, options: TextOptions, others: Spellings | None) -> list[Variant]:
    if not (repeated := _REPEATED.fullmatch(piece)):
        return _alternatives(piece, options, others)
    least, most = int(repeated[2]), int(repeated[3] or repeated[2])
    return _repeated(_alternatives(repeated[1], options, others), least, most)


def _repeated(once: list[Variant], least: int, most: int) -> list[Variant]:
    if not least <= most <= _LONGEST_GAP:
        raise InputError(
            f"Write a gap like *{{0,3}}: the fewest, then the most, up to {_LONGEST_GAP}."
        )
    runs: list[list[Variant]] = [[()]]
    for _ in range(most):
        _check_ways(len(runs[-1]) * len(once))
        runs.append(list(dict.fromkeys(head + tail for head, tail in product(runs[-1], once))))
    return list(chain.from_iterable(runs[least:]))


def _alternatives(piece: str, options: TextOptions, others: Spellings | None) -> list[Variant]:
    if len(piece) > 2 and piece[0] == piece[-1] == "/":
        keeps_case = options.case == "keep" or options.layer not in SPELT
        return [((_expression(piece[1:-1], not keeps_case),),)]
    variants: list[Variant] = []
    for choice in [choice for choice in _BAR.split(piece) if choice] or [piece]:
        variants.append(tuple(_terms(choice, options)))
        if options.subwords and not (_WILDCARD.search(choice) or choice in MARKERS):
            inside_a_line = tuple(_terms(f" {choice}", options))
            variants += [inside_a_line] if inside_a_line != variants[-1] else []
        if others and not options.tokeniser.by_character:
            word = options.tokeniser.plain_spelling(_ESCAPE.sub(r"\1", choice))
            variants += [variant for variant in others(word) if variant not in variants]
            if "-" in choice and _WILDCARD.search(choice):
                variants.append(((_glob(options.tokeniser.plain_spelling(choice)),),))
    single = [variant[0] for variant in variants if len(variant) == 1]
    words = [term for term in single if isinstance(term, tuple)]
    if len(words) < 2 and None not in single:
        return variants
    merged = None if None in single else tuple(chain.from_iterable(words))
    unmerged = (each for each in variants if each and (each[1:] or isinstance(each[0], Constraint)))
    return [(merged,), *unmerged]


def _terms(text: str, options: TextOptions) -> Iterator[Term]:
    if text == "*":
        yield None
    elif options.tokeniser.by_character or not _WILDCARD.search(text):
        text = _ESCAPE.sub(r"\1", text)
        as_written = replace(options, conventions=None)  # del is no search for de el
        for word in (text,) if text in MARKERS else read_ngram(text, as_written):
            yield (WordTest(word),)
    elif len(parts := _word_parts(text, options)) > 1:
        for part in parts:
            yield from _terms(part, options)
    else:
        yield (_glob(options.tokeniser.plain_spelling(text)),)


def _word_parts(text: str, options: TextOptions) -> list[str]:
    """A piece with wildcards, cut where the text would be: at hyphens and after elision."""
    if not isinstance(options.tokeniser, WordTokeniser) or (
        options.addresses and _ADDRESS_SIGN.search(text)
    ):
        return [text]
    elided, apostrophe, rest = text.replace("’", "'").partition("'")
    if options.elision and rest and elided.lower() in ELIDED:
        return [elided + apostrophe, rest]
    return [text] if options.hyphens else list(filter(None, re.split("(-)", text)))


def _glob(text: str) -> WordTest:
    parts = _WILDCARD.split(text)  # letters and wildcards in turn
    prefix = _ESCAPE.sub(r"\1", parts[0])
    parts[::2] = [re.sub(r"[*?\[]", r"[\g<0>]", _ESCAPE.sub(r"\1", part)) for part in parts[::2]]
    return WordTest(prefix, re.compile(fnmatch.translate("".join(parts))).match)


def _expression(source: str, any_case: bool) -> WordTest:
    if _SIMPLE_EXPRESSION.fullmatch(source):
        return WordTest("", re.compile(source, re.IGNORECASE if any_case else 0).fullmatch)
    import regex  # unlike `re`, it can give up, and lets other threads run meanwhile

    if len(source) > _LONGEST_EXPRESSION or _unrolled(source) > _MOST_COPIES:
        raise InputError("This regular expression is too large. Shorten it, or lower its repeats.")
    try:
        flags = regex.IGNORECASE if any_case else 0
        compiled = regex.compile(source, flags, cache_pattern=False)
    except Exception as error:  # besides its own error, the parser lets out several built-in ones
        raise InputError(f"/{source}/ is not a regular expression: {error}.") from None

    def fits(word: str) -> Any:
        try:
            return compiled.fullmatch(word, concurrent=True, timeout=_PATIENCE)
        except (TimeoutError, MemoryError, RuntimeError):
            raise InputError(f"/{source}/ takes too long. Avoid repeats inside repeats.") from None

    return WordTest("", fits)


def _unrolled(source: str) -> int:
    """At most how many copies of one part compiling makes. That cannot be timed out."""
    return math.prod(int(n) + 1 for n in re.findall(r"\{(\d+)", source)) << source.count(")+")


def label_flags(
    test: LabelTest, labels: list[str], layer: str, options: TextOptions, progress: Progress
) -> Flags:
    """Which of a layer's labels pass. Words and lemmas ignore case where the corpus does."""
    folded = layer in SPELT and options.case != "keep" and not test.asks_for_case
    if (literals := test.literals) is None or test.any_case:
        value = test.value.replace("’", "'") if layer in SPELT else test.value
        return flags_among(labels, [_expression(value, folded or test.any_case)], progress)
    if layer in SPELT:
        spelling = options if folded else replace(options, case="keep")
        literals = set(map(spelling.for_words.tokeniser.plain_spelling, literals))
    return flags_among(labels, [WordTest(each.replace(" ", "\xa0")) for each in literals], progress)


def flags_among(labels: list[str], tests: Iterable[WordTest], progress: Progress) -> Flags:
    """Which of these labels pass any of the tests."""
    tests = list(tests)
    named = {test.prefix for test in tests if test.fits is None}
    flags = np.zeros(len(labels), np.bool_)
    if named:
        flags[list(compress(count(), map(named.__contains__, labels)))] = True
    for fits in filter(None, (test.fits for test in tests)):
        for at in range(0, len(labels), _BATCH):
            progress.check()
            batch = labels[at : at + _BATCH]
            flags[list(compress(count(at), map(fits, batch)))] = True
    return flags


def word_flags(vocabulary: Vocabulary, term: Iterable[WordTest], progress: Progress) -> Flags:
    """Per word id, whether it passes any of the tests. Only a marker's own name fits a marker."""
    flags, words = np.zeros(len(vocabulary), np.bool_), vocabulary.words
    for test in term:
        if test.fits is None:
            flags[[vocabulary.id(test.prefix)] * (test.prefix in vocabulary)] = True
            continue
        ids = vocabulary.starting_with(test.prefix) if test.prefix else np.arange(len(words))
        ids = ids[ids >= len(MARKERS)]
        for at in range(0, len(ids), _BATCH):
            progress.check()
            flags[[id_ for id_ in ids[at : at + _BATCH].tolist() if test.fits(words[id_])]] = True
    return flags
