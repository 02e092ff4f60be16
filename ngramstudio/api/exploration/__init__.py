"""Frequency lists, concordances, collocates, keywords, dispersion and the overview."""

from ngramstudio.api.exploration.frequencies import count, ngrams, overview
from ngramstudio.api.exploration.keyness import keywords
from ngramstudio.api.exploration.searches import (
    collocates,
    concordance,
    concordance_lines,
    dispersion,
)

__all__ = [
    "collocates",
    "concordance",
    "concordance_lines",
    "count",
    "dispersion",
    "keywords",
    "ngrams",
    "overview",
]
