"""Which model is better, and is that just chance? See docs/evaluation.md."""

from ngramstudio.analysis.evaluation.classification import Classification, classify
from ngramstudio.analysis.evaluation.comparison import Comparison, compare
from ngramstudio.analysis.evaluation.specs import recipes
from ngramstudio.analysis.evaluation.splits import Experiment, Split

__all__ = ["Classification", "Comparison", "Experiment", "Split", "classify", "compare", "recipes"]
