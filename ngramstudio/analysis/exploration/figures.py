"""The rate that all these tables share, and how their figures are written."""

from ngramstudio.base.arrays import Floats, Ints


def per_million(occurrences: Ints, words: int | Ints) -> Floats:
    """Always of a text's words, without <s> and </s>, however long the n-gram is."""
    return occurrences / words * 1e6


def rate(value: float) -> str:
    """Three digits, or the whole number if that has more."""
    return f"{value:,.0f}" if value >= 100 or not value else f"{value:.3g}"


def group_name(*groups: str) -> str:
    """One group, or several together, as they are shown."""
    return " + ".join(group or "no group" for group in groups)
