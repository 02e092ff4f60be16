"""Show the arithmetic behind the probability of a text's last word."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model
from ngramstudio.cli.output import Output

if TYPE_CHECKING:
    from ngramstudio.models import Explanation


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar='"CONTEXT WORD"', help="text that starts a sentence")
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.prediction.explaining import as_text
    from ngramstudio.analysis.prediction.next_words import explain
    from ngramstudio.cli import inputs

    explanation = explain(inputs.model(arguments, progress, with_text=False), arguments.text)
    return Output(_data(explanation), as_text(explanation))


def _data(explanation: "Explanation") -> dict[str, Any]:
    parts = [
        {"name": p.name, "weight": p.weight, **_data(p.explanation)} for p in explanation.parts
    ]
    steps = [asdict(step) for step in explanation.steps if step.order]
    if parts:  # a mixture's steps are the first part's counts, with all parts' mean at each
        steps = [dict(step) for step in parts[0]["steps"]]
        for place, step in enumerate(steps):
            found = {key: step[key] for key in ("order", "context", "count", "context_count")}
            mean = sum(part["weight"] * _value_at(part, step["order"]) for part in parts)
            steps[place] = found | {"probability": mean if place else explanation.probability}
    return {
        "word": explanation.word,
        "context": explanation.context,
        "probability": explanation.probability,
        "steps": steps,
        "uniform": sum(step.contribution for step in explanation.steps if not step.order),
        "parts": parts,
        "notes": explanation.notes,
    }


def _value_at(part: dict[str, Any], order: int) -> float:
    values = (step["probability"] for step in part["steps"] if step["order"] <= order)
    return next(values, part["probability"])
