"""List the words or n-grams that set a text apart from a reference."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    text = "the target, as a group or a condition such as Party=Whig; repeatable"
    parser.add_argument("--target", action="append", metavar="NAME", help=text)
    add = parser.add_mutually_exclusive_group().add_argument
    text = "the reference, as a group or a condition; repeatable; default: all but the target"
    add("--against", action="append", metavar="NAME", help=text)
    text = "a reference corpus"
    add("--reference", nargs="+", action="extend", type=InputPath, metavar="PATH", help=text)
    add = parser.add_argument
    add("--order", type=int, metavar="N", help="words in each n-gram; default: 1")
    add_top(parser, 20)
    searching.add_sort(parser, "log_likelihood", "log_ratio")
    add("--negative", action="store_true", help="start with those typical of the reference")
    add("--p", type=float, metavar="LEVEL", help="list those significant at this level")
    searching.add_switch(parser, "--bonferroni", "divide --p by the number of n-grams compared")
    searching.add_filters(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.exploration.keyness import keywords
    from ngramstudio.cli import inputs

    project = searching.explored(arguments, progress)
    target = [*arguments.group, *(arguments.target or ())]
    if not (project.path or target or arguments.where or arguments.reference):
        raise InputError(
            "Name the target with --group or --target, or give a corpus with --reference."
        )
    table = keywords(
        project,
        target if target or arguments.all_groups else None,
        against=arguments.against,
        reference=arguments.reference and inputs.library(arguments, arguments.reference, progress),
        order=arguments.order,
        p=arguments.p,
        bonferroni=arguments.bonferroni,
        sort=arguments.sort,
        descending=False if arguments.negative else None,
        **searching.filters(arguments, progress),
    )
    return Output.of(table.top(arguments.top), "keywords")
