"""List the documents' fields with their types, and what the metadata sheets did not match."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    text = "list this field's values, with their documents and words"
    parser.add_argument("--values", metavar="FIELD", help=text)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.metadata import fields
    from ngramstudio.cli import inputs

    table = fields(inputs.project(arguments, arguments.paths, progress), arguments.values)
    if arguments.values is not None:
        return Output.of(table, "values")
    output, unmatched = Output.of(table, "fields"), table.facts["unmatched"]
    notes = [row.note for row in table if row.note]
    listed = ["", *unmatched.lines()] if unmatched else []
    return Output(output.data, [*output.lines, *notes, *listed])
