"""Cluster passages into topics, and list the words that mark each out."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.output import Output, warn


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_top(parser, 8)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--topics", metavar="N", help="how many to look for; default: 20")
    source.add_argument("--groups", action="store_true", help="take each group as a topic")


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.beyond import topics
    from ngramstudio.cli import inputs

    project = inputs.loaded(inputs.project(arguments, arguments.paths, progress))
    found = topics(project, arguments.topics, groups=arguments.groups, top=arguments.top)
    if len(found) < 2:
        warn(f"note: {found.caption}")
    listed = found.with_column("passages", detail=False).with_column("words", detail=False)
    if not project.selection.text:
        listed = listed.without("weight")
    return Output({"topics": found}, listed.lines())
