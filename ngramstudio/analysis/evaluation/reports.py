"""A whole evaluation as one page. `again` says how to get its figures again."""

from collections.abc import Sequence
from typing import Any

from ngramstudio.analysis.evaluation.classification import Classification
from ngramstudio.analysis.evaluation.comparison import Comparison
from ngramstudio.analysis.evaluation.curves import PLOTS, Curves
from ngramstudio.analysis.evaluation.methods import classification_methods, comparison_methods
from ngramstudio.analysis.evaluation.sentences import chain_table, sentence_table
from ngramstudio.analysis.evaluation.surprisal import Surprisal
from ngramstudio.analysis.evaluation.zeros import zero_table
from ngramstudio.analysis.report import Block, Report, Section
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table

_LISTED = 10
_SAMPLE = 400  # positions of coloured text
_MOST_TERMS = 30
_MOST_DOCUMENTS = 500


def comparison_report(
    comparison: Comparison,
    again: Sequence[Block] = (),
    curves: Curves | None = None,
    progress: Progress = SILENT,
) -> Report:
    """The curves are measured, unless they are given."""
    experiment, repeats = comparison.experiment, comparison.overlap
    curves = curves or comparison.curves(progress)
    variation: list[Block] = [comparison.segment_plot(comparison.ranked)]
    if len(experiment.folds) > 1:
        variation.append(comparison.fold_table())
    zeros = [first_rows(zero_table(experiment, row)) for row in comparison.with_zeros]
    overlap = first_rows(repeats) if repeats else repeats.caption
    methods, *notes = comparison_methods(comparison)
    sections = [
        Section("Comparison", [comparison.conclusion, comparison.table()]),
        Section("Variation over the test text", variation),
        Section("Probability zero", zeros),
        Section("Overlap with the training text", [overlap]),
        Section("Curves", [*map(curves.plot, PLOTS), curves.table()] if curves.by_order else []),
        Section("Where one model wins", _gains(comparison, progress)),
        Section("Surprisal", _surprisal(comparison.surprisal(0, progress))),
        Section("Methods", [methods, *again, *notes]),
    ]
    return Report("Comparison of language models", [s for s in sections if s.blocks])


def classification_report(
    result: Classification, again: Sequence[Block] = (), progress: Progress = SILENT
) -> Report:
    first = result.ranked[0]
    sections = [Section("Accuracy", [result.table()])]
    for outcome in result.ranked if first.confusion.any() else ():
        blocks = result.confusion_map(outcome), result.class_table(outcome)
        sections.append(Section(outcome.name, blocks))
    if wrong := result.document_table(first, first.doubtful, "The most confident come first."):
        listed = first_rows(wrong, _MOST_DOCUMENTS)
        sections.append(Section("Documents classified wrongly, or without a group", [listed]))
    sections.append(Section("Methods", [classification_methods(result), *again]))
    return Report("Classification", sections)


def first_rows(table: Table[Any], most: int = _LISTED) -> Table[Any]:
    """The start of a table, whose caption says if there is more."""
    if len(table) <= most:
        return table
    caption = f"{table.caption} These are the first {most} of {len(table):,}."
    return Table(table.columns, table.rows[:most], caption.strip())


def _gains(comparison: Comparison, progress: Progress) -> list[Block]:
    best = comparison.ranked[0]
    rival = comparison.rival(best)
    if rival == best or not comparison.experiment.trained:
        return []
    gains = comparison.gains(best, rival, progress)
    examples = gains.examples(most=_LISTED)
    examples.caption = "The tokens on which they differ most."
    return [
        f"A is {best.description}, and B is {rival.description}. {gains.summary}",
        gains.heat_map("mean"),
        gains.heat_map("total"),
        examples,
    ]


def _surprisal(text: Surprisal) -> list[Block]:
    (name,) = text.models
    hardest = sentence_table(text, -1)
    blocks: list[Block] = [
        f"The start of the test text under {name}. Point at a token to see its probability.",
        text.coloured().first(_SAMPLE),
        first_rows(hardest),
    ]
    if len(hardest) > _LISTED:
        blocks.append(first_rows(sentence_table(text, 1)))
    chain = chain_table(text, hardest[0].position)
    chain.caption = "The terms of the most surprising sentence."
    return [*blocks, first_rows(chain, _MOST_TERMS)]
