"""Which tokens have the labels that a slot asks for."""

import operator
import re
from collections.abc import Mapping
from functools import reduce

import numpy as np

from ngramstudio.analysis.exploration.cql import (
    Combination,
    Constraint,
    LabelTest,
    label_tests,
    read_slot,
)
from ngramstudio.analysis.exploration.patterns import label_flags
from ngramstudio.base.arrays import Flags, Ints
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream, Tokens
from ngramstudio.corpus.layers import DEPREL, POS, SPELT, TAG, WORD
from ngramstudio.corpus.normalising import standard_letters
from ngramstudio.corpus.spans import spread

# What other tools call these layers.
_ALIASES = {"upos": POS, "xpos": TAG, "form": WORD, "lc": WORD, "dep": DEPREL}
Fitting = Mapping[object, tuple[str, Flags]]  # by test: its layer, and which labels there pass it


def layer_called(name: str, tokens: Tokens) -> str:
    return name if name in tokens.layers else _ALIASES.get(name.lower(), name.lower())


def fitting_labels(stream: Stream, constraint: Constraint, progress: Progress) -> Fitting:
    """Each distinct label is tested once, however many tokens have it."""
    tokens, options = stream.tokens, stream.options
    fitting: dict[object, tuple[str, Flags]] = {}
    for test in label_tests(constraint):
        name = layer_called(test.layer, tokens)
        labels = tokens.spellings(name, options)
        if name in SPELT and test.asks_for_case:
            labels = standard_letters("\n".join(tokens.layers[name].vocabulary)).split("\n")
        fitting[test] = name, label_flags(test, labels, name, options, progress)
    return fitting


def passing(test: object, fitting: Fitting, tokens: Tokens, which: Ints | None = None) -> Flags:
    """For these tokens, or else for all, whether they pass a test or a `Combination` of them."""
    if isinstance(test, Combination):
        parts = (passing(part, fitting, tokens, which) for part in test.parts)
        flags = reduce(operator.iand if test.kind == "all" else operator.ior, parts)
        return np.invert(flags, out=flags) if test.kind == "none" else flags
    name, flags = fitting[test]
    ids = tokens.layers[name].ids
    return spread(flags, ids if which is None else spread(ids, which))


def having_tag(stream: Stream, tag: str, progress: Progress = SILENT) -> Flags:
    """Per position. `tag` is a part of speech such as ADJ, an expression for some, or a slot."""
    tokens = stream.tokens
    constraint: Constraint | None
    if tag.startswith("[") and "=" in tag:
        constraint = read_slot(tag)
    else:
        names = [name for name in (POS, TAG) if name in tokens.layers] or [POS]
        is_label = any(tag in tokens.spellings(name, stream.options) for name in names)
        value = re.escape(tag) if is_label else tag  # Brown has np$ and cs+pps
        constraint = Combination("any", tuple(LabelTest(name, value) for name in names))
    assert constraint
    return passing(constraint, fitting_labels(stream, constraint, progress), tokens, stream.origin)
