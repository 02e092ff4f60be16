"""Cluster words into classes by their neighbours, and list each class."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_top(parser, 8)
    parser.add_argument("--classes", metavar="N", help="how many, at most; default: 150")


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.beyond import classes
    from ngramstudio.cli import inputs

    project = inputs.loaded(inputs.project(arguments, arguments.paths, progress))
    return Output.of(classes(project, arguments.classes, top=arguments.top), "classes")
