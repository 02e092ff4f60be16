"""Count what a pattern, or one of its slots, matched: such as the forms of a lemma."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_top, natural
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    searching.add_search(parser)
    text = "one piece of the pattern, from 1; default: the whole match"
    parser.add_argument("--slot", type=natural, metavar="N", help=text)
    parser.add_argument("--by", metavar="LAYER", help="the layer to list; default: word")
    add_top(parser, 20)
    searching.add_sort(parser, "hits", "range", "words")


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.exploration.breakdown import breakdown

    table = breakdown(
        searching.explored(arguments, progress),
        arguments.phrase,
        slot=arguments.slot,
        by=arguments.by,
        sort=arguments.sort,
    )
    return Output.of(table.top(arguments.top))
