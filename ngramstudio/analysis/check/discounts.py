"""Whether each order's discounts could be estimated, and lie between 0 and their count."""

from collections.abc import Iterator

from ngramstudio.analysis.check.findings import Example, Finding, Severity
from ngramstudio.base.formatting import number
from ngramstudio.models import Model
from ngramstudio.models.applied_rule import Level

_SMALL_COUNTS = 1, 4


def check_discounts(model: Model) -> list[Finding]:
    if not model.levels:
        return [Finding("discounts", Severity.SKIPPED, "The model does not record its discounts")]
    findings = [finding for level in model.levels for finding in _findings(level)]
    if findings:
        return findings
    if not any(level.rule.discounts for level in model.levels):
        return [Finding("discounts", Severity.PASSED, "The estimator needed no fallback")]
    return [Finding("discounts", Severity.PASSED, "Discounts are in range, with no fallback")]


def _findings(level: Level) -> Iterator[Finding]:
    table, rule = level.table, level.rule
    if not table.spectrum.types:
        return
    amounts = list(enumerate(rule.discounts, 1))
    for r, amount in amounts:
        if not 0 <= amount < r and table.spectrum.n(r):
            yield Finding(
                "discounts",
                Severity.WARNING if amount == r else Severity.ERROR,
                f"Order {table.order}: a count of {r} is discounted by {number(amount)}",
                f"The discount must be at least 0 and below {r}. These n-grams keep nothing, so "
                "having seen them counts for nothing. Lower it, or let it be estimated.",
                Example(table.order, band=(r, r)),
            )
    undiscounted = [r for r, amount in amounts[:-1] if amount == 0 and table.spectrum.n(r)]
    band = (undiscounted[0], undiscounted[0]) if undiscounted else _SMALL_COUNTS
    for note in rule.notes:
        yield Finding(
            "discounts",
            Severity.WARNING,
            f"Order {table.order}: {note.removesuffix('.')}",
            "The counts of counts do not fall as the estimator assumes, so its formula gave no "
            "value in range and a fallback stands in. The model is still valid, but may free too "
            "much or too little. The usual causes are little text, a small vocabulary, "
            "duplicated text and count cut-offs. Witten-Bell needs no counts of counts.",
            Example(table.order, band=band),
        )
