"""N-gram Studio: exact n-gram counts, models and their explanations. See docs/api.md."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Loaded on first use, so that `ngramstudio --help` never waits for numba.
_EXPORTS = {
    "api": "attribute concordance count documents good_turing load save score text train",
    "analysis.authorship": "Attribution Verdict",
    "analysis.check": "check_model",
    "analysis.evaluation": "Experiment Split classify compare recipes",
    "analysis.prediction.next_words": "explain predict",
    "analysis.uses.correction": "correct",
    "analysis.uses.generation": "Sampling generate",
    "analysis.uses.ranking": "rank",
    "base.errors": "InputError",
    "base.progress": "Progress",
    "corpus": "TextOptions VocabularyLimit",
    "counts.count_files": "read_counts write_counts",
    "models": "ESTIMATORS",
    "models.arpa": "compiled pruned read_arpa write_arpa",
    "reading": "ReadOptions read",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
