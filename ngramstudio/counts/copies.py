"""The stretches of a text that a corpus also holds, in time that repetition cannot blow up.

The text becomes a suffix automaton (Blumer and others 1985), whose states stand for all its
substrings. The corpus is read through it, but only where the sorted positions show a match.
"""

from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Ints
from ngramstudio.base.parallel import kernel, tight_kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus.vocabulary import EOS, MISSING, UNK
from ngramstudio.counts.phrases import SortedText, opens_document

_STAGE = "Looking for copied stretches"
_STEP = 1 << 22  # positions of the corpus between reports of progress
_WINDOWS = 1 << 10  # of the text, likewise
_DEARNESS = 4  # a look at one candidate, against reading one position of the whole corpus
_MIX = 0x2545F4914F6CDD1D

# A state stands for the substrings that end at the same places. Its link has their shorter endings.
_LONGEST, _LINK, _END, _EDGES = range(4)
# What the corpus holds of a state: its longest substring there, how often, and where it first ends.
_FOUND, _COUNT, _ORIGIN = range(4, 7)
_ANY_COUNT, _ANY_ORIGIN = range(7, 9)  # likewise, of any of its substrings
_SOURCE, _TOKEN, _TARGET, _SIBLING = range(4)  # of an edge; none leads to the root, state 0


class Copies(NamedTuple):
    """In the order of the text. They start and end with words, and may overlap."""

    starts: Ints
    stops: Ints
    words: Ints  # in each, without the markers
    counts: Ints
    origins: Ints  # where each first starts in the corpus


class _Automaton(NamedTuple):
    ids: Ints
    states: Ints
    edges: Ints  # a hash table


def find_copies(text: SortedText, ids: Ints, shortest: int, progress: Progress = SILENT) -> Copies:
    """Each stretch of at least `shortest` words that occurs in the corpus, and lies in no other."""
    states = np.zeros((2 * len(ids) + 1, _ANY_ORIGIN + 1), np.int32)
    states[:, _ANY_ORIGIN] = len(text.ids)
    automaton = _Automaton(ids, states, np.zeros((4 * len(ids) + 2, 4), np.int32))
    prefixes, repeated = _build(automaton)
    text = text._replace(depth=min(text.depth, shortest))
    lows, highs = text.anchors(ids)
    windows = np.flatnonzero(repeated[shortest - 1 :] < shortest)  # each distinct one once
    rarest = _rarest(highs - lows, windows, shortest - text.depth + 1)
    if _DEARNESS * (highs - lows)[rarest].sum() > len(text.ids):
        at = 0
        while at < len(text.ids):
            progress.report(_STAGE, at / len(text.ids))
            at = _read(text, automaton, shortest, max(at - shortest + 1, 0), at + _STEP)
    else:
        for at in progress.each(_STAGE, range(0, len(windows), _WINDOWS)):
            part = slice(at, at + _WINDOWS)
            _read_matches(text, automaton, shortest, windows[part], rarest[part], lows, highs)
    _spread(automaton, np.argsort(states[:, _LONGEST], kind="stable"))

    stops = np.flatnonzero(ids >= UNK) + 1
    lengths, counts, ends = states[prefixes[stops - 1], _FOUND:_ANY_COUNT].T
    starts, words_before = stops - lengths, np.r_[0, np.cumsum(ids >= UNK)]
    maximal = np.diff(starts, append=len(ids)) > 0
    words = words_before[stops] - words_before[starts]
    kept = maximal & (words >= shortest)
    return Copies(*(each[kept] for each in (starts, stops, words, counts, ends - lengths)))


@tight_kernel
def _slot(edges: Ints, state: int, token: int) -> int:
    """Where this edge is, or would go."""
    slot = (((state << 32) + token) * _MIX >> 32 & 0xFFFFFFFF) * len(edges) >> 32
    while edges[slot, _TARGET] and (edges[slot, _SOURCE] != state or edges[slot, _TOKEN] != token):
        slot = slot + 1 if slot + 1 < len(edges) else 0
    return slot


@tight_kernel
def _next(automaton: _Automaton, state: int, token: int) -> int:
    return automaton.edges[_slot(automaton.edges, state, token), _TARGET]


@tight_kernel
def _connect(automaton: _Automaton, state: int, token: int, target: int) -> None:
    _, states, edges = automaton
    slot = _slot(edges, state, token)
    if not edges[slot, _TARGET]:
        edges[slot, _SIBLING], states[state, _EDGES] = states[state, _EDGES], slot + 1
    edges[slot, _SOURCE], edges[slot, _TOKEN], edges[slot, _TARGET] = state, token, target


@kernel
def _build(automaton: _Automaton) -> tuple[Ints, Ints]:
    """For each prefix of the text: its state, and how long an ending of it has come before."""
    ids, states, edges = automaton
    prefixes, repeated = np.empty(len(ids), np.int64), np.empty(len(ids), np.int64)
    states[0, _LINK] = MISSING
    last, size = 0, 1
    for at, token in enumerate(ids):
        state, last, size = last, size, size + 1
        states[last, _LONGEST] = states[last, _END] = at + 1
        while state != MISSING and not _next(automaton, state, token):
            _connect(automaton, state, token, last)
            state = states[state, _LINK]
        link = 0 if state == MISSING else _next(automaton, state, token)
        if link and states[link, _LONGEST] > states[state, _LONGEST] + 1:
            split, link, size = link, size, size + 1
            states[link, _LONGEST], states[link, _END] = states[state, _LONGEST] + 1, at + 1
            states[link, _LINK], states[split, _LINK] = states[split, _LINK], link
            edge = states[split, _EDGES]
            while edge:
                _connect(automaton, link, edges[edge - 1, _TOKEN], edges[edge - 1, _TARGET])
                edge = edges[edge - 1, _SIBLING]
            while state != MISSING and _next(automaton, state, token) == split:
                _connect(automaton, state, token, link)
                state = states[state, _LINK]
        states[last, _LINK] = link
        prefixes[at], repeated[at] = last, states[link, _LONGEST]
    return prefixes, repeated


@kernel
def _rarest(sizes: Ints, windows: Ints, choices: int) -> Ints:
    """For each window, the place of the rarest among its first so many anchors."""
    rarest = windows.copy()
    for k, window in enumerate(windows):
        for at in range(window, window + choices):
            rarest[k] = at if sizes[at] < sizes[rarest[k]] else rarest[k]
    return rarest


@kernel
def _read_matches(
    text: SortedText,
    automaton: _Automaton,
    width: int,
    windows: Ints,
    rarest: Ints,
    lows: Ints,
    highs: Ints,
) -> None:
    """Read each run of matching windows in the corpus once, from its first."""
    for k, window in enumerate(windows):
        wanted = automaton.ids[window : window + width]
        for slot in range(lows[rarest[k]], highs[rarest[k]]):
            start = text.positions[slot] - (rarest[k] - window)
            if _stands_at(text, wanted, start) and not _is_held(text, automaton, start - 1, width):
                _read(text, automaton, width, start, start + width)


@tight_kernel
def _stands_at(text: SortedText, wanted: Ints, start: int) -> bool:
    if not 0 <= start <= len(text.ids) - len(wanted):
        return False
    for k in range(len(wanted)):
        if text.ids[start + k] != wanted[k] or (k and opens_document(text, start + k)):
            return False
    return True


@tight_kernel
def _is_held(text: SortedText, automaton: _Automaton, start: int, width: int) -> bool:
    """Whether the automaton has this window of the corpus, which ends within a match."""
    if opens_document(text, start + 1):
        return False
    state = 0
    for at in range(start, start + width):
        state = _next(automaton, state, text.ids[at])
        if not state:
            return False
    return True


@kernel
def _read(text: SortedText, automaton: _Automaton, width: int, at: int, stop: int) -> int:
    """Note the matches that end up to `stop`, and after it while they last. Say where that is."""
    states = automaton.states
    state = length = 0
    while at < len(text.ids):
        token = text.ids[at]
        if opens_document(text, at):
            if at >= stop:
                break
            state = length = 0
        target = _next(automaton, state, token)
        while state and not target:
            state = states[state, _LINK]
            length, target = states[state, _LONGEST], _next(automaton, state, token)
        state, length, at = target, length + (target > 0), at + 1
        if length >= width and token > EOS:
            _note(automaton, state, length, 1, at)
        elif length < width and at >= stop:
            break
    return at


@tight_kernel
def _note(automaton: _Automaton, state: int, length: int, count: int, end: int) -> None:
    """The corpus holds this much of a state's substrings. Markers at the start are left off."""
    ids, states, _ = automaton
    while length and ids[states[state, _END] - length] <= EOS:
        length -= 1
    while state and length <= states[states[state, _LINK], _LONGEST]:
        state = states[state, _LINK]
    states[state, _ANY_COUNT] += count
    states[state, _ANY_ORIGIN] = min(states[state, _ANY_ORIGIN], end)
    if length > states[state, _FOUND]:
        states[state, _FOUND], states[state, _COUNT], states[state, _ORIGIN] = length, count, end
    elif length == states[state, _FOUND]:
        states[state, _COUNT] += count
        states[state, _ORIGIN] = min(states[state, _ORIGIN], end)


@kernel
def _spread(automaton: _Automaton, shortest_first: Ints) -> None:
    """What was found holds its own endings too; and a state with nothing takes its link's."""
    states = automaton.states
    for state in shortest_first[::-1]:
        if states[state, _FOUND]:
            link = states[state, _LINK]
            count, end = states[state, _ANY_COUNT], states[state, _ANY_ORIGIN]
            _note(automaton, link, states[link, _LONGEST], count, end)
    for state in shortest_first[1:]:
        if not states[state, _FOUND]:
            for column in range(_FOUND, _ORIGIN + 1):
                states[state, column] = states[states[state, _LINK], column]
