"""Why a word has its probability under each model, and which lines each count stands for."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.analysis.prediction.product import Product, sentence_start
from ngramstudio.analysis.search import Scope, Search
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.typed import END, START, UNKNOWN
from ngramstudio.models import Explanation
from ngramstudio.models.estimator import CONTINUATION

PathKey = tuple[int, ...]  # a model's place, and then its parts' from the outside in; or none
LONGEST_PRODUCT = 60  # words


class ModelPath(NamedTuple):
    """That of a model, or of one of its parts."""

    explanation: Explanation
    key: PathKey
    name: str = ""  # the model's, if there are several
    symbol: str = "P"  # or S for a score
    chain: str = ""  # the sentence's probability as a product
    leading: bool = False


class LinkedCount(NamedTuple):
    value: int | None
    lines: Search | None  # finds exactly that many, if they can be shown


def model_paths(
    focus: Focus,
    focuses: Mapping[str, Focus],
    names: Sequence[str],
    with_chain: bool,
    progress: Progress,
) -> list[ModelPath]:
    """The leading focus's word under each model. `names` has those that are not ready, too."""
    return [
        ModelPath(
            each.explanation if each is focus else each.explain(focus.word),
            (names.index(name),),
            name if len(focuses) > 1 else "",
            "P" if each.model.normalised else "S",
            chain_rule(each, focus.word, with_chain),
            each == focus,
        )
        for name, each in focuses.items()
    ]


def linked_counts(explanation: Explanation, key: PathKey, place: int) -> list[LinkedCount]:
    """A step's count and its context's, and then the two that its estimator used instead."""
    step, counts = explanation.steps[place], explanation.counts
    words = (*step.context, explanation.word)
    indexed = False
    if counts and counts.has_text:
        words = tuple(word if word in counts.vocabulary else UNKNOWN for word in words)
        indexed = True
    scope = Scope("path", (*key, place)) if key else Scope()

    def linked(value: int | None, as_context: bool, continuations: bool) -> LinkedCount:
        if continuations:
            has_lines = indexed and step.adjusted_name == CONTINUATION
        else:
            has_lines = indexed or bool(explanation.locate)
        if not (value and has_lines):
            return LinkedCount(value, None)
        counted = words[:-1] if as_context else words
        return LinkedCount(value, Search(counted, "", as_context, continuations, scope))

    seen = [
        linked(step.count, as_context=False, continuations=False),
        linked(step.context_count, as_context=True, continuations=False),
    ]
    if step.adjusted_name == CONTINUATION and step.context[:1] == (START,):
        # No word comes before <s>, so Kneser-Ney uses the plain counts there.
        return [*seen, LinkedCount(None, None), LinkedCount(None, None)]
    return [
        *seen,
        linked(step.adjusted_count, as_context=False, continuations=True),
        linked(step.adjusted_total, as_context=True, continuations=True),
    ]


def chain_rule(focus: Focus, word: str, unfinished_too: bool) -> str:
    """The product for the sentence that the chosen word, or else the history, has just finished."""
    words = [*focus.history, word]
    if focus.history[-2:] == (END, START) and focus.chosen is None:
        words = words[:-2]
    elif not (unfinished_too or focus.chosen == END):
        return ""
    is_whole = START in words or unfinished_too
    if not (is_whole and 1 < len(words) - sentence_start(words) <= LONGEST_PRODUCT):
        return ""
    return Product.of(focus.model, focus.own(words)).working


def as_record(explanation: Explanation) -> dict[str, Any]:
    """The whole tree, for JSON."""
    parts = [
        {"name": part.name, "weight": part.weight, **as_record(part.explanation)}
        for part in explanation.parts
    ]
    steps = [asdict(step) for step in explanation.steps if step.order]
    is_mean = parts and not explanation.parse  # under a parse, the parts are multiplied
    return {
        "word": explanation.word,
        "context": explanation.context,
        "probability": explanation.probability,
        "steps": _mean_steps(parts, explanation.probability) if is_mean else steps,
        "uniform": sum(step.contribution for step in explanation.steps if not step.order),
        "parts": parts,
        "notes": explanation.notes,
        **({"parse": explanation.parse._asdict()} if explanation.parse else {}),
    }


def _mean_steps(parts: list[dict[str, Any]], probability: float) -> list[dict[str, Any]]:
    """A mixture's steps: the first part's counts, with the mean of all parts at each order."""

    def value(part: dict[str, Any], order: int) -> float:
        values = (step["probability"] for step in part["steps"] if step["order"] <= order)
        return next(values, part["probability"])

    steps = []
    for place, step in enumerate(parts[0]["steps"]):
        counts = {key: step[key] for key in ("order", "context", "count", "context_count")}
        mean = sum(part["weight"] * value(part, step["order"]) for part in parts)
        steps.append(counts | {"probability": mean if place else probability})
    return steps
