"""Where a pattern matches.

A plain pattern runs over the positions of a stream, as it is counted. One with CQL slots runs over
the tokens as written, so that punctuation stands between words there, as it does in other tools.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.exploration.cql import Constraint, LabelTest
from ngramstudio.analysis.exploration.labels import Fitting, fitting_labels, passing
from ngramstudio.analysis.exploration.patterns import (
    ParsedPattern,
    Term,
    Variant,
    WordTest,
    flags_among,
    parse,
    word_flags,
)
from ngramstudio.base.arrays import Flags, Ints, distinct, offsets, places_of, ranges, run_sums
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import remembered
from ngramstudio.base.mapped import zeros_beside
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS, EOS, Stream, Tokens
from ngramstudio.corpus.layers import (
    CONTRACTION,
    LATER_PART,
    SPELT,
    TITLES,
    WORD,
    automatic_note,
)
from ngramstudio.corpus.spans import spread
from ngramstudio.corpus.typed import END, START
from ngramstudio.counts import NgramIndex
from ngramstudio.reading.stored import any_with_layers

_CLITIC = re.compile(r"(.+?)(n't|'s|'re|'ve|'ll|'d|'m)")  # apart in the Penn Treebank's manner
_SAMPLED = 4_000  # tokens, to tell which slot is the rarest
_LEAP = 1 << 12  # positions
_MOST_PARTS = 8  # of a contraction
_SUGGESTED = 8  # labels


@dataclass(frozen=True, eq=False)
class Matches:
    """How each line of a concordance matched its pattern."""

    pattern: ParsedPattern
    firsts: Ints  # per line: its first token if the pattern has slots, and else its first position
    ways: Ints  # per line, its way among the pattern's
    note: str  # what the user should know about the result

    def __getitem__(self, rows: slice | Ints) -> Self:
        return replace(self, firsts=self.firsts[rows], ways=self.ways[rows])

    def span(self, pieces: slice) -> tuple[Ints, Ints]:
        """Per line, where these pieces of the pattern start and stop, counted as `firsts` are."""
        start, stop, _ = pieces.indices(len(self.pattern.pieces))
        bounds = np.array([way.bounds for way in self.pattern.ways], np.int32)
        return self.firsts + bounds[self.ways, start], self.firsts + bounds[self.ways, stop]


class Located(NamedTuple):
    stream: Stream
    starts: Ints  # per line, the positions of its first and last token
    lasts: Ints
    matches: Matches


def locate(index: NgramIndex, text: str, progress: Progress = SILENT) -> Located:
    """Each place where the pattern starts, with its shortest match there."""
    stream = index.stream
    pattern, fitting = _prepared(stream, text, progress)
    if not pattern.ways:
        raise InputError(f"{text!r} holds no token. To find punctuation, count it as tokens.")
    if pattern.has_slots:
        starts_of = partial(_token_starts, stream.tokens, fitting, {})
        size = len(stream.tokens)
    else:
        starts_of, size = partial(_position_starts, index, fitting), len(stream)
    if len(pattern.ways) == 1:
        firsts = starts_of(pattern.ways[0].terms)
        ways = np.zeros(len(firsts), np.uint8)
    else:
        best = zeros_beside(stream.ids, size, np.uint8)  # 1 + its way
        for number in progress.each("Searching", range(len(pattern.ways), 0, -1)):
            best[starts_of(pattern.ways[number - 1].terms)] = number
        firsts = places_of(best, stream.ids)
        ways = best[firsts] - np.uint8(1)
    matches = Matches(pattern, firsts, ways, _note(stream, pattern, fitting, len(firsts)))
    stops = firsts + spread(np.array([way.bounds[-1] for way in pattern.ways], np.int32), ways)
    if pattern.has_slots:
        return _in_stream(stream, matches, stops)
    return Located(stream, firsts, stops - 1, matches)


@remembered
def _prepared(stream: Stream, text: str, progress: Progress) -> tuple[ParsedPattern, Fitting]:
    """Panels ask for one pattern together, so they share the work on its words and labels."""
    options, vocabulary = stream.options, stream.vocabulary
    came_with_words = any_with_layers(stream.tokens.documents)
    others = partial(_other_spellings, stream) if came_with_words or options.layer != WORD else None
    pattern = parse(text, options, others)
    fitting: dict[object, tuple[str, Flags]] = {}
    for term in {term: None for way in pattern.ways for term in way.terms}:
        if isinstance(term, Constraint):
            fitting |= fitting_labels(stream, term, progress)
        elif term and pattern.has_slots:
            labels = stream.tokens.spellings(options.layer, options)
            fitting[term] = options.layer, flags_among(labels, term, progress)
        elif term:
            fitting[term] = options.layer, word_flags(vocabulary, term, progress)
    return pattern, fitting


def _other_spellings(stream: Stream, word: str) -> Iterator[Variant]:
    """Files may cut a word otherwise than we would: e-mail whole, del as de + el, do + n't.

    Where another layer is counted, what is none of its labels may still be a word.
    """
    tokens, vocabulary, options = stream.tokens, stream.vocabulary, stream.options
    if word in vocabulary:
        yield ((WordTest(word),),)
    elif options.layer != WORD:
        plain = options.for_words.tokeniser.plain_spelling(word)
        if plain in tokens.spellings(WORD, options):
            yield (LabelTest(WORD, re.escape(plain)),)
    if CONTRACTION in tokens.layers and word.strip("_+"):
        first, later = (LabelTest(CONTRACTION, re.escape(each)) for each in (word, LATER_PART))
        for size in _contraction_sizes(stream, word):
            yield first, *[later] * (size - 1)
    elif (parts := _CLITIC.fullmatch(word)) and parts[2] in vocabulary:
        yield (WordTest(parts[1]),), (WordTest(parts[2]),)


def _contraction_sizes(stream: Stream, word: str) -> Iterator[int]:
    labels = np.array(stream.tokens.spellings(CONTRACTION, stream.options), object)
    if word in labels:
        ids = stream.tokens.layers[CONTRACTION].ids
        going, later = np.flatnonzero(spread(labels == word, ids)), labels == LATER_PART
        for size in range(1, _MOST_PARTS + 1):
            goes_on = (going + size < len(ids)) & later[ids.take(going + size, mode="clip")]
            if not goes_on.all():
                yield size
            going = going[goes_on]


def _note(stream: Stream, pattern: ParsedPattern, fitting: Fitting, found: int) -> str:
    """Which annotation is automatic, or why nothing was found."""
    tokens, options = stream.tokens, stream.options
    for test, (name, flags) in fitting.items() if not found else ():
        if isinstance(test, LabelTest) and not flags.any():
            reason = f"no token has the {name} {test.value}"
            if name in SPELT:
                return reason
            other = {"pos": "tag", "tag": "pos"}.get(name, "")
            if other in tokens.layers and test.value in tokens.spellings(other, options):
                return f'{reason}; try [{other}="{test.value}"]'
            commonest = islice(tokens.layers[name].commonest(), _SUGGESTED)
            return f"{reason}; the commonest are {' '.join(commonest)}"
    if not found and options.layer != WORD and any(isinstance(each, tuple) for each in fitting):
        return f'{TITLES.get(options.layer, "labels")} are counted; [word="…"] finds a word'
    used = {name for name, _ in fitting.values()} - {WORD}
    return automatic_note(tokens.sources(options), used) if used else ""


# Over the positions of a stream


def _position_starts(index: NgramIndex, fitting: Fitting, terms: Variant) -> Ints:
    """Begin with the occurrences of the rarest slot, and let each other slot thin them out."""
    stream = index.stream
    words = [_only_word(term) for term in terms]
    if all(words):
        return index.occurrences(words)
    flags = [_within_sentence(stream, fitting, terms, place) for place in range(len(terms))]
    sizes = [int(stream.frequencies[each].sum()) for each in flags]
    rarest, *others = np.argsort(sizes).tolist()
    if sizes[rarest] > len(stream) // 8:
        found = places_of(spread(flags[rarest], stream.ids), stream.ids)
    else:
        ids = np.flatnonzero(flags[rarest])
        silent = 0 if stream.options.marked else 2 * stream.segment_count
        bounds = offsets(stream.frequencies) + silent
        found = np.sort(index.positions[ranges(bounds[ids], bounds[ids + 1])])
    found -= rarest
    for place, term in enumerate(terms):
        if isinstance(term, Constraint):  # from `_other_spellings`
            tokens = stream.origin.take(found + place, mode="clip")
            found = found[passing(term, fitting, stream.tokens, tokens)]
    for place in others:
        found = found[flags[place][stream.ids.take(found + place, mode="clip")]]
    return found


def _only_word(term: Term) -> str:
    """The one word that fits, if the term names just that."""
    return term[0].prefix if isinstance(term, tuple) and len(term) == 1 and not term[0].fits else ""


def _within_sentence(stream: Stream, fitting: Fitting, terms: Variant, place: int) -> Flags:
    """Per word id. A marker fits only where it is spelt out, at its own end of the pattern."""
    names_words = isinstance(terms[place], tuple)
    flags = (
        fitting[terms[place]][1].copy()
        if names_words
        else np.ones(len(stream.vocabulary), np.bool_)
    )
    spelt = names_words and stream.options.marked
    flags[BOS] &= spelt and place == 0
    flags[EOS] &= spelt and place == len(terms) - 1
    return flags


# Over the tokens as written


def _token_starts(
    tokens: Tokens, fitting: Fitting, known: dict[Term, Ints], terms: Variant
) -> Ints:
    """As `_position_starts`. The ways of one pattern share the tokens that are `known` to fit."""
    opening, closing = terms[0] == (WordTest(START),), terms[-1] == (WordTest(END),)
    terms = terms[opening : len(terms) - closing]
    sample = np.arange(0, len(tokens), len(tokens) // _SAMPLED + 1, dtype=np.int32)
    shares = [
        2.0 if term is None else passing(term, fitting, tokens, sample).mean() for term in terms
    ]
    rarest, *others = np.argsort(shares).tolist()
    if (anchor := terms[rarest]) not in known:
        flags = passing(anchor, fitting, tokens) if anchor else np.ones(len(tokens), np.bool_)
        known[anchor] = places_of(flags, tokens.ids)
    found = known[anchor] - np.int32(rarest)
    found = found[slice(*found.searchsorted(np.array([0, len(tokens) - len(terms) + 1], np.int32)))]
    for place in others:
        if terms[place] is not None:
            found = found[passing(terms[place], fitting, tokens, found + np.int32(place))]
    for place in range(1, len(terms)):
        found = found[~spread(tokens.opens_sentence[place:], found)]
    if opening:
        found = found[tokens.opens_sentence[found]]
    return found[tokens.opens_sentence[found + len(terms)]] if closing else found


def _in_stream(stream: Stream, matches: Matches, stops: Ints) -> Located:
    """Those that lie in this stream, which may be a part of the text and lack its punctuation."""
    firsts, tokens = matches.firsts, stream.tokens
    starts, ends = np.empty((2, len(firsts)), np.int32)
    _cover(stream.ids, stream.origin, firsts, stops, starts, ends)
    kept = ends - starts == stops - firsts
    if not kept.all():
        present = np.diff(stream.document_segments) > 0
        doubts = np.flatnonzero(~kept)
        doubts = doubts[present[tokens.document_of(firsts[doubts])]]
        counted = _counted(stream, firsts[doubts], stops[doubts])
        if not counted.all() and not stream.options.counts_punctuation:
            return _in_stream(_with_punctuation(stream), matches, stops)  # to have a line at all
        kept[doubts] = (counted > 0) & (counted == (ends - starts)[doubts])
        starts, ends, matches = starts[kept], ends[kept], matches[kept]
    return Located(stream, starts, ends - 1, matches)


def _counted(stream: Stream, firsts: Ints, stops: Ints) -> Ints:
    """How many tokens of each run the stream's options count."""
    forms = stream.tokens.ids[ranges(firsts, stops)]
    used, is_counted = distinct(forms), np.zeros(len(stream.tokens.forms), np.bool_)
    spelt = stream.options.for_words.tokeniser.normalise([stream.tokens.forms[k] for k in used])
    is_counted[used] = list(map(bool, spelt))
    return run_sums(is_counted[forms], offsets(stops - firsts))


@remembered
def _with_punctuation(stream: Stream) -> Stream:
    whole = Stream.of(stream.tokens, replace(stream.options, punctuation=True))
    return whole.take_documents(np.flatnonzero(np.diff(stream.document_segments)))


@kernel
def _cover(ids: Ints, origin: Ints, firsts: Ints, stops: Ints, starts: Ints, ends: Ints) -> None:
    """For each run of tokens, in rising order, the positions that hold any of them."""
    start = 0
    for run in range(len(firsts)):
        while start + _LEAP < len(ids) and origin[start + _LEAP] < firsts[run]:
            start += _LEAP
        while start < len(ids) and (origin[start] < firsts[run] or ids[start] <= EOS):
            start += 1
        end = start
        while end < len(ids) and ids[end] > EOS and origin[end] < stops[run]:
            end += 1
        starts[run], ends[run] = start, end
