"""Count a project's coded lines by label, or cross-tabulate them against a field."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.output import Output
from ngramstudio.cli.tables import add_table_output, write_table


def add_arguments(parser: ArgumentParser) -> None:
    searching.add_search(parser)
    searching.add_switch(parser, "--all-searches", "count every coded place")
    parser.add_argument("--by", metavar="FIELD", help="a row for each of its values; '' for none")
    parser.add_argument("--bin", metavar="WIDTH", help="such as 10, decade or month")
    add_table_output(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.coding import label_counts

    table = label_counts(
        searching.explored(arguments, progress),
        arguments.phrase,
        by=arguments.by,
        bin=arguments.bin,
        all_searches=arguments.all_searches,
    )
    write_table(arguments, table, progress)
    return Output.of(table)
