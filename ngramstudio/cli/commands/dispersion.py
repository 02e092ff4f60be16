"""Show where in each document a phrase or pattern occurs, and how evenly."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    searching.add_search(parser)
    searching.add_sort(parser, "document", "hits", "per_million")


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.exploration.searches import dispersion

    project = searching.explored(arguments, progress)
    sort = arguments.sort or (None if project.path else "places")
    return Output.of(dispersion(project, arguments.phrase, sort=sort), "documents")
