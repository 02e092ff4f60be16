"""The model check: what is wrong with a model or its counts, what that means, and where to look."""

from ngramstudio.analysis.check.counts_of_counts import check_gaps, check_slope
from ngramstudio.analysis.check.discounts import check_discounts
from ngramstudio.analysis.check.duplicates import check_duplicates
from ngramstudio.analysis.check.findings import (
    Example,
    Finding,
    ModelCheck,
    RepeatedPassage,
    Severity,
)
from ngramstudio.analysis.check.mass import check_mass
from ngramstudio.analysis.check.repairs import check_repairs
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.models import Model

__all__ = ["Example", "Finding", "ModelCheck", "RepeatedPassage", "Severity", "check_model"]


def check_model(model: Model, progress: Progress = SILENT) -> ModelCheck:
    """Check a model's sums, zeros and discounts, and the counts and text behind it."""
    results = [
        *check_mass(model, progress),
        *check_discounts(model),
        *check_gaps(model),
        *check_slope(model),
        *check_duplicates(model, progress),
        *check_repairs(model),
    ]
    results.sort(key=lambda result: list(Severity).index(result.severity))
    return ModelCheck(model.title, tuple(results))
