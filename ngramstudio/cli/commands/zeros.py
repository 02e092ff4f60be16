"""List n-grams that never occur although their parts predict many."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.output import Output, warn


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_top(parser, 20)
    parser.add_argument("--order", type=int, metavar="N", help="2 to 20; default: 2")
    parser.add_argument("--expected", metavar="E", help="the least expected count; default: 5")
    parser.add_argument("--word", help="only the n-grams that hold this word")


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.beyond import zeros
    from ngramstudio.cli import inputs

    project = inputs.loaded(inputs.project(arguments, arguments.paths, progress), arguments.order)
    found = zeros(
        project,
        arguments.order,
        expected=arguments.expected,
        word=arguments.word,
        top=arguments.top,
    )
    if not found:
        warn(f"note: {found.caption}")
    return Output({**found.facts, "zeros": found}, found.lines())
