"""Measure how well a model predicts a test text."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ngramstudio.base.formatting import number, percent, quoted
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output

if TYPE_CHECKING:
    from ngramstudio.models import Scores


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "test", nargs="+", type=InputPath, metavar="TEST", help="files or folders to score"
    )
    parser.add_argument("--per-token", action="store_true", help="list each token's log10 p")
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.prediction import score
    from ngramstudio.cli import inputs

    test = inputs.documents(arguments, arguments.test, progress)
    model = inputs.modelled(arguments, progress, with_text=False, only_for=test)
    scores = score(model, test, progress)
    data: dict[str, Any] = scores.figures()
    if arguments.per_token:
        data["log10"] = scores.log10[scores.scored]
    return Output(data, _lines(scores, data))


def _lines(scores: "Scores", data: dict[str, Any]) -> Iterator[str]:
    if "log10" in data:
        yield from scores.table().without("document", "sentence", "probability", "unknown").lines()
        yield ""
    yield f"perplexity        {number(data['perplexity'], 7)}"
    yield f"on known words    {number(data['perplexity_known'], 7)}"
    yield f"tokens            {data['tokens']:,}"
    yield f"unknown words     {data['unknown']:,} ({percent(data['unknown_share'])})"
    if data["zeros"]:
        first = scores.stream.vocabulary.decode(scores.stream.ids[scores.zeros[:1]])
        yield f"zero probability  {data['zeros']:,}, first {quoted(first)}"
