"""Show the counts of counts and their Simple Good-Turing estimates."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_order, add_paths
from ngramstudio.cli.output import Output, warn


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_order(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.smoothing import good_turing
    from ngramstudio.cli import inputs

    project = inputs.project(arguments, arguments.paths, progress)
    fit = good_turing(inputs.loaded(project, arguments.order), arguments.order)
    for note in fit.notes:
        warn(f"note: {note}")
    return Output.of(fit.table())
