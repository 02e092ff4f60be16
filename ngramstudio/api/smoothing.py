"""Counts of counts, and what estimators make of them."""

from ngramstudio.counts.good_turing import GoodTuring, simple_good_turing
from ngramstudio.project.project import Project, Studied


def good_turing(corpus: Studied, order: int | None = None) -> GoodTuring:
    """Simple Good-Turing estimates for the n-grams of one order, by default 3."""
    project = Project.of(corpus)
    order = project.selection.order if order is None else order
    return simple_good_turing(project.training.index(order).spectrum(order))
