"""List the words or n-grams that rise or fall most along a field, such as the year."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.output import Output
from ngramstudio.cli.trends import add_bins


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_bins(parser)
    parser.add_argument("--order", type=int, metavar="N", help="words in each n-gram; default: 1")
    searching.add_switch(parser, "--falling", "list those that fall, not those that rise")
    add_top(parser, 20)
    searching.add_filters(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.trends import changes

    table = changes(
        searching.explored(arguments, progress, arguments.order),
        arguments.by,
        bin=arguments.bin,
        order=arguments.order,
        falling=arguments.falling,
        **searching.filters(arguments, progress),
    )
    return Output.of(table.top(arguments.top))
