"""The rows of a classification's tables: classifiers, classes and documents."""

import math
from typing import Annotated, Any, NamedTuple, Self

from ngramstudio.analysis.evaluation.chance import LEVEL
from ngramstudio.analysis.evaluation.figures import p_value, percent_range, tenths
from ngramstudio.analysis.evaluation.outcome import Outcome
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import decimals, percent

_PRECISION = "How often a verdict for a class is right"
_RECALL = "How much of a class is found"
_F1 = "The harmonic mean of precision and recall"
_MEAN = "; the mean over classes."


def _chance(p: float) -> str:
    if math.isnan(p):
        return ""
    return f"{'Differs' if p < LEVEL else 'May be chance'} ({p_value(p)})"


def _lead(bits: float) -> str:
    return decimals(bits, 1) if math.isfinite(bits) else tenths(bits)


class ClassifierAccuracy(NamedTuple):
    model: Annotated[str, Column("Model")]
    estimator: Annotated[str, Column("Estimator", detail=True)]
    order: Annotated[int | None, Column("Order", detail=True)]
    settings: Annotated[dict[str, str], Column("Settings", detail=True)]
    choices: Annotated[list[dict[str, Any]], Column("Choice in each fold", detail=True)]
    accuracy: Annotated[float, Column("Accuracy", "The share classified rightly.", percent)]
    interval: Annotated[
        tuple[float, float], Column("95% interval", "Wilson's interval.", percent_range)
    ]
    precision: Annotated[float, Column("Precision", _PRECISION + _MEAN, percent)]
    recall: Annotated[float, Column("Recall", _RECALL + _MEAN, percent)]
    f1: Annotated[float, Column("F1 score", _F1 + _MEAN, percent)]
    perplexity: Annotated[
        float, Column("Perplexity", "Of known words, under their own class's model.", tenths)
    ]
    against_first: Annotated[
        str, Column("Against the first", "McNemar's exact test, with Holm's correction.")
    ]
    p: Annotated[float, Column("p", detail=True)]
    confusion: Annotated[list[list[int]], Column("True by predicted", detail=True)]
    undecided: Annotated[int, Column("Without a verdict", detail=True)]

    @classmethod
    def of(cls, outcome: Outcome, p: float) -> Self:
        """`p` is that of the test against the first row."""
        spec, chosen = outcome.specs[0], outcome.chosen
        choices = [
            {"estimator": each.source, "order": each.order, "settings": each.settings}
            for each in outcome.specs
        ]
        return cls(
            outcome.name,
            estimator="chosen" if chosen else spec.source,
            order=None if chosen else spec.order,
            settings={} if chosen else spec.settings,
            choices=choices if chosen else [],
            accuracy=outcome.accuracy,
            interval=outcome.interval,
            precision=outcome.macro(outcome.precision),
            recall=outcome.macro(outcome.recall),
            f1=outcome.macro(outcome.f1),
            perplexity=outcome.perplexity,
            against_first=_chance(p),
            p=p,
            confusion=outcome.confusion[:, :-1].tolist(),
            undecided=int(outcome.confusion[:, -1].sum()),
        )


class ClassAccuracy(NamedTuple):
    name: Annotated[str, Column("Class")]
    documents: Annotated[int, Column("Documents")]
    precision: Annotated[float, Column("Precision", f"{_PRECISION}.", percent)]
    recall: Annotated[float, Column("Recall", f"{_RECALL}.", percent)]
    f1: Annotated[float, Column("F1 score", f"{_F1}.", percent)]


class ConfusionCounts(NamedTuple):
    true: Annotated[str, Column("True \\ predicted")]
    predicted: Annotated[dict[str, int], Column("{}")]


class ClassifiedDocument(NamedTuple):
    name: Annotated[str, Column("Document", stretch=True, shorten="start")]
    group: Annotated[str, Column("Group")]
    verdict: Annotated[str, Column("Predicted")]
    predicted: Annotated[str | None, Column("Predicted class, if any", detail=True)]
    lead: Annotated[float, Column("Lead in bits", "Bits by which it beats the next class.", _lead)]
    text: Annotated[str, Column("Text", "How it starts.", stretch=True)]
    number: int  # among the tested documents
