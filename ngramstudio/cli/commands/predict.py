"""List the likeliest next words after a context."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model, add_top
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    text = "text that starts a sentence; default: a project's own"
    parser.add_argument("text", nargs="?", metavar="CONTEXT", help=text)
    add_top(parser, 10)
    text = "a column for each of a project's models, with the largest disagreements first"
    parser.add_argument("--all-models", action="store_true", help=text)
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.prediction import compare_predictions, predict
    from ngramstudio.cli import inputs

    context = inputs.context(arguments)
    project = inputs.modelled(arguments, progress, with_text=arguments.all_models)
    listing = compare_predictions if arguments.all_models else predict
    return Output.of(listing(project, context, arguments.top), "predictions")
