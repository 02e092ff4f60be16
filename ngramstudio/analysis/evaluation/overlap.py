"""Test passages that also stand in the training text, and so flatter high orders."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.evaluation.splits import Experiment, Fold
from ngramstudio.analysis.repeats import first_places, shared_passages
from ngramstudio.analysis.stretches.copying import shortened, shortest_copy
from ngramstudio.base.arrays import Ints, largest
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.corpus import UNK

_MOST_LISTED = 1000


class SharedPassage(NamedTuple):
    tokens: Annotated[int, Column("Tokens")]
    text: Annotated[str, Column("Passage", format=shortened, stretch=True)]
    test_document: Annotated[str, Column("In test", shorten="start")]
    training_document: Annotated[
        str, Column("In training", "Where its start is first found.", shorten="start")
    ]
    fold: int
    position: int  # in the fold's test text


def find_overlap(
    experiment: Experiment, unchecked: Sequence[str] = (), progress: Progress = SILENT
) -> Table[SharedPassage]:
    """The longest passages. The facts say how many there are, and their share of the test words.

    The `unchecked` are imported models, whose training text is unknown.
    """
    shortest = shortest_copy(experiment.folds[0].test.options)
    found = [_passages(n, fold, shortest, progress) for n, fold in enumerate(experiment.folds)]
    lengths = np.concatenate([lengths for lengths, _ in found])
    listed = sorted((p for _, passages in found for p in passages), key=lambda p: -p.tokens)
    share = float(lengths.sum() / sum(fold.test.word_count for fold in experiment.folds))
    summary, size = [], f"of {shortest} or more tokens"
    if listed:
        summary.append(
            f"The training text also holds {plural(len(lengths), 'test passage')} {size}, "
            f"{percent(share)} of the test text. Repeats flatter high orders."
        )
    elif experiment.trained:
        summary.append(f"No test passage {size} occurs in the training text.")
    if unchecked:
        summary.append(f"The text behind {' and '.join(unchecked)} is unknown, and may overlap.")
    facts = {"passages": len(lengths), "share": share, "unchecked": unchecked}
    return Table(SharedPassage, listed[:_MOST_LISTED], " ".join(summary), **facts)


def _passages(
    number: int, fold: Fold, width: int, progress: Progress
) -> tuple[Ints, list[SharedPassage]]:
    """The length of every passage, and the longest of them. They may run across sentences."""
    test, training = fold.test, fold.training.stream()
    here, there = np.flatnonzero(test.ids >= UNK), training.ids >= UNK
    words = test.recoded(training.vocabulary).ids[here]
    places = first_places(words, training.ids[there], width, progress)
    firsts, stops = shared_passages(places, width)
    lengths = stops - firsts
    if not len(lengths):
        return lengths, []
    chosen = largest(lengths, _MOST_LISTED)
    starts, origins = here[firsts[chosen]], np.flatnonzero(there)[places[firsts[chosen]]]
    ours = Concordance(test, starts, here[stops[chosen] - 1]).lines(1)
    theirs = Concordance(training, origins, origins).lines(1)
    details = zip(lengths[chosen].tolist(), ours, theirs, starts.tolist(), strict=True)
    return lengths, [
        SharedPassage(n, a.match, a.document, b.document, number, at) for n, a, b, at in details
    ]
