"""List the words that keep company with a phrase or pattern."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_top
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    searching.add_search(parser)
    searching.add_window(parser)
    searching.add_tag(parser)
    add_top(parser, 20)
    searching.add_sort(parser, "log_likelihood", "log_dice", "mi", "t_score", "together", "word")
    searching.add_filters(parser, rules=False)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.exploration.searches import collocates

    table = collocates(
        searching.explored(arguments, progress),
        arguments.phrase,
        left=arguments.left,
        right=arguments.right,
        tag=arguments.tag,
        sort=arguments.sort,
        **searching.filters(arguments, progress),
    )
    return Output.of(table.top(arguments.top), "collocates")
