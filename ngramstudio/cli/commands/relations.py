"""List a word's collocates by their relation to it in the trees: its objects, its modifiers."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import natural
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    searching.add_search(parser)
    text = 'only this one, such as obj for its objects, or "obj of"; default: each'
    parser.add_argument("--relation", metavar="NAME", help=text)
    searching.add_tag(parser)
    text = "how many words of each relation, or 0 for all; default: 10, or all of one relation"
    parser.add_argument("--top", type=natural, metavar="K", help=text)
    searching.add_sort(parser, "together", "log_dice", "word")
    searching.add_filters(parser, rules=False)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.exploration.relations import relations

    table = relations(
        searching.explored(arguments, progress),
        arguments.phrase,
        relation=arguments.relation,
        tag=arguments.tag,
        top=arguments.top,
        sort=arguments.sort,
        **searching.filters(arguments, progress),
    )
    return Output.of(table, "collocates")
