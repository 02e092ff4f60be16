"""Counts and an estimator become a model that scores, predicts and explains."""

from ngramstudio.models.estimator import Estimator
from ngramstudio.models.explanation import Explanation, Part, PartName, Step
from ngramstudio.models.forecast import Forecast
from ngramstudio.models.model import Model, NgramModel
from ngramstudio.models.parameters import Parameter
from ngramstudio.models.registry import DEFAULT_ESTIMATOR, ESTIMATORS, make_estimator
from ngramstudio.models.scores import Scores

__all__ = [
    "DEFAULT_ESTIMATOR",
    "ESTIMATORS",
    "Estimator",
    "Explanation",
    "Forecast",
    "Model",
    "NgramModel",
    "Parameter",
    "Part",
    "PartName",
    "Scores",
    "Step",
    "make_estimator",
]
