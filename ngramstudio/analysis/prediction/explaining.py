"""An explanation as lines of plain text."""

import math
from collections.abc import Iterator, Sequence

from ngramstudio.base.formatting import conditional, exactly, fraction, number, quoted
from ngramstudio.corpus.typed import START
from ngramstudio.models import Explanation, Model

_LONGEST_CHAIN = 30


def as_text(explanation: Explanation) -> Iterator[str]:
    label = conditional(explanation.word, explanation.context)
    yield f"{label} = {number(explanation.probability)}"
    yield from explanation.notes
    for step in explanation.steps:
        title = f"order {step.order}, after {quoted(step.context)}" if step.context else "order 1"
        yield ""
        yield (title if step.order else "uniform") + (f": {step.status}" if step.status else "")
        if step.context_count:
            yield f"  Seen    {step.count:,} of {step.context_count:,}"
        if step.adjusted_total:
            used = f"{step.adjusted_count:,} of {step.adjusted_total:,}"
            yield f"  Uses    {used} ({step.adjusted_name})"
        yield from (f"  {label:7} {formula}" for label, formula in step.arithmetic)
        yield f"  Adds    {number(step.contribution)} to the total"
        yield from (f"  Note    {note}" for note in step.notes)
    for part in explanation.parts:
        yield ""
        yield f"{part.name}: weight {number(part.weight)}, adds {number(part.contribution)}"
        yield from ("    " + line for line in as_text(part.explanation))


def chain_rule(model: Model, words: Sequence[str]) -> str:
    """The probability of the last sentence of `words` as a product; empty for a single word."""
    start = max((at + 1 for at, word in enumerate(words) if word == START), default=0)
    places = range(start, len(words))
    if not 1 < len(places) <= _LONGEST_CHAIN:
        return ""
    factors = [model.forecast(words[:at]).explain(words[at]).probability for at in places]
    product = " × ".join(fraction(factor) or number(factor) for factor in factors)
    return f"P({' '.join(words[start:])}) = {product} = {exactly(math.prod(factors))}"
