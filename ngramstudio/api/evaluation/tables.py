"""The tables and reports of an evaluation, as a study's view shows them."""

from collections.abc import Callable
from typing import Any

from ngramstudio.analysis.evaluation import Classification, Comparison
from ngramstudio.analysis.evaluation.accuracy import ClassifiedDocument
from ngramstudio.analysis.evaluation.curves import Curves
from ngramstudio.analysis.evaluation.gains import Gains
from ngramstudio.analysis.evaluation.measurement import Measurement
from ngramstudio.analysis.evaluation.reports import classification_report, comparison_report
from ngramstudio.analysis.evaluation.sentences import ScoredSentence, chain_table, sentence_table
from ngramstudio.analysis.evaluation.tokens import token_table
from ngramstudio.analysis.evaluation.zeros import zero_table
from ngramstudio.analysis.report import HeatMap, Report
from ngramstudio.api import evaluation
from ngramstudio.api.reports import again
from ngramstudio.base.errors import InputError, NotReady
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.project import Study
from ngramstudio.project.settings.evaluation import (
    ClassificationPlan,
    ComparisonPlan,
    EvaluationView,
    Plan,
)

TableQuery = Query[Table[Any]]


def folds(study: Study) -> TableQuery:
    return ask(Comparison.fold_table, evaluation.comparison(study))


def overlap(study: Study) -> TableQuery:
    return ask(_overlap, evaluation.comparison(study))


def curves(study: Study) -> TableQuery:
    return ask(Curves.table, evaluation.curves(study))


def with_zeros(study: Study) -> tuple[list[str], Measurement]:
    """The models that give some token probability zero, and the one that is looked at."""
    named = {row.spec.description: row for row in evaluation.comparison(study).with_zeros}
    if not named:
        raise InputError("No model gives any of the common tokens probability zero.")
    return list(named), named.get(study[EvaluationView].a, next(iter(named.values())))


def zeros(study: Study) -> TableQuery:
    return ask(zero_table, evaluation.comparison(study).experiment, with_zeros(study)[1])


def gains(study: Study) -> TableQuery:
    return ask(Gains.examples, evaluation.gains(study), study[EvaluationView].gain_cell)


def sentences(study: Study) -> Query[Table[ScoredSentence]]:
    view = study[EvaluationView]
    return ask(sentence_table, evaluation.surprisal(study), view.sentence_order, view.shortest)


def chain(study: Study) -> TableQuery:
    """Of the sentence that is pointed at, or else of the first one listed."""
    spot = study[EvaluationView].spot
    if spot is None:
        listed = study.need(sentences(study))
        spot = listed[0].position if listed else 0
    return ask(chain_table, evaluation.surprisal(study), spot)


def tokens(study: Study) -> TableQuery:
    return ask(token_table, evaluation.surprisal(study))


def classifiers(study: Study) -> TableQuery:
    return ask(Classification.table, evaluation.classification(study))


def classes(study: Study) -> TableQuery:
    return ask(Classification.class_table, *evaluation.outcome(study))


def confusion_map(study: Study) -> Query[HeatMap]:
    return ask(Classification.confusion_map, *evaluation.outcome(study))


def documents(study: Study) -> Query[Table[ClassifiedDocument]]:
    """Those of the chosen cell, or else those that are not known to be classified rightly."""
    cell = study[EvaluationView].confusion_cell
    return ask(Classification.cell_table, *evaluation.outcome(study), cell)


TABLES: dict[str, tuple[type[Plan], Callable[[Study], TableQuery]]] = {
    **{
        table.__name__: (ComparisonPlan, table)
        for table in (folds, overlap, curves, zeros, gains, sentences, chain, tokens)
    },
    **{table.__name__: (ClassificationPlan, table) for table in (classes, documents)},
}


def report(study: Study, kind: type[Plan]) -> Query[Report]:
    """Of the comparison or of the classification, once that is finished."""
    repeat = again(study, kind.verb.lower(), "--train")
    if kind is ComparisonPlan:
        return ask(comparison_report, evaluation.comparison(study), repeat, None)
    result = evaluation.classification(study)
    if not result.finished:
        raise NotReady
    return ask(classification_report, result, repeat)


def _overlap(result: Comparison, progress: Progress) -> Table[Any]:
    return result.overlap
