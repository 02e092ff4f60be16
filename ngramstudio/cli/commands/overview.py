"""Describe a corpus: its size, Zipf's law, vocabulary growth and how much is still unseen."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_paths
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    text = "describe the n-grams of this order; default: 1, the words"
    parser.add_argument("--order", type=int, metavar="N", help=text)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.exploration.frequencies import overview

    project = searching.explored(arguments, progress, arguments.order)
    return Output.of(overview(project, arguments.order), "figures")
