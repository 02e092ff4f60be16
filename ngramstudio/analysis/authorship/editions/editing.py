"""The material without what its editions put there."""

from dataclasses import dataclass, replace

import numpy as np

from ngramstudio.analysis.authorship.editions import marks, plays
from ngramstudio.analysis.authorship.editions.habits import (
    DASHES,
    DIRECTIONS,
    ELLIPSES,
    PUNCTUATION,
    SPEAKERS,
    SPELLING,
    Habit,
)
from ngramstudio.analysis.authorship.editions.spelling import SpellingRule, respelled
from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.passages import only, positions
from ngramstudio.base.arrays import Ints, ranges, run_sums
from ngramstudio.base.lazy import remembered
from ngramstudio.corpus import UNK, Vocabulary

_QUOTES = frozenset("\"'«»„“”‹›‚「」『』")  # their style always belongs to the edition


@dataclass(frozen=True)
class Edition:
    """How the texts are read. Capitals, speaker labels and stage directions count only if `kept`.

    Dashes and ellipses count as one mark each, unless they are `kept` as typed, or `dropped`.
    """

    kept: frozenset[Habit] = frozenset()
    dropped: frozenset[Habit] = frozenset()
    respellings: frozenset[SpellingRule] = frozenset()


def edited(material: Material, edition: Edition) -> tuple[Material, list[str]]:
    """The material over a vocabulary of its own, and the letters that each word counts as."""
    stream, places = material.stream, habit_positions(material)
    words = ['"' if word in _QUOTES else word for word in stream.vocabulary.words]
    if SPELLING not in edition.kept and "and" in stream.vocabulary:
        words = ["and" if word == "&" else word for word in words]
    words += [marks.DASH, marks.ELLIPSIS]
    ids, stays = stream.ids.copy(), np.ones(len(stream), np.bool_)
    for id_, habit in enumerate((DASHES, ELLIPSES), len(stream.vocabulary)):
        if habit not in edition.kept:
            stays[places[habit]] = False
            stays[marks.firsts(places[habit])] = True
            ids[places[habit]] = id_
    for habit in edition.dropped | ({SPEAKERS, DIRECTIONS} - edition.kept):
        stays[places[habit]] = False
    emptied = run_sums(stays & material.lexical[stream.ids], stream.bounds) == 0
    stays |= np.repeat(emptied, np.diff(stream.bounds))  # a text such as "[deleted]"
    keys = words[: UNK + 1] + respelled(words[UNK + 1 :], list(edition.respellings))
    folded = Vocabulary(keys)
    into = folded.encode(keys)
    commonest = np.zeros(len(folded), int)
    order = np.argsort(np.r_[stream.frequencies, 0, 0], kind="stable")
    commonest[into[order]] = order
    shown = Vocabulary.of_distinct([words[id_] for id_ in commonest.tolist()])
    stream = only(replace(stream, vocabulary=shown, ids=into[ids]), stays)
    return replace(material, stream=stream), folded.words


@remembered
def habit_positions(material: Material) -> dict[Habit, Ints]:
    """Where the tokens stand that each habit would take out."""
    stream = material.stream
    labels, directions = [], []
    for document, offset in zip(
        stream.tokens.documents, stream.tokens.document_offsets, strict=False
    ):
        speakers = plays.speaker_labels(bytes(document.utf8))
        labels += [(offset + start, offset + stop) for start, stop in speakers]
        asides = plays.stage_directions(bytes(document.utf8), speakers)
        directions += [(offset + start, offset + stop) for start, stop in asides]

    def within(spans: list[plays.Span]) -> Ints:
        edges = np.array(spans, np.uint32).reshape(-1, 2).T
        at = ranges(*(positions(stream, np.searchsorted(stream.tokens.starts, e)) for e in edges))
        return np.unique(at[stream.ids[at] > UNK])

    return {
        DASHES: marks.dashes(stream),
        ELLIPSES: marks.ellipses(stream),
        PUNCTUATION: np.flatnonzero(~material.lexical[stream.ids] & (stream.ids > UNK)),
        SPEAKERS: within(labels),
        DIRECTIONS: within(directions),
    }
