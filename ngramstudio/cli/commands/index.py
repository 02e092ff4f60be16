"""Index texts of any size on disk, so that every command opens them at once."""

from argparse import ArgumentParser, Namespace
from functools import partial

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_fields, add_text_options, add_training_options
from ngramstudio.cli.files import InputPath, expanded
from ngramstudio.cli.output import Output, warn

_NOT_STORED = "where", "no_filter", "valid"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    text = "files, folders or a project; without -o, an index to check"
    add("paths", nargs="+", type=InputPath, metavar="PATH", help=text)
    add("-o", "--output", metavar="NAME.ngi", help="the folder to write")
    add("--order", type=int, metavar="N", help="the highest that models may have; default: 5")
    add_fields(parser)
    add_text_options(parser)
    add_training_options(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.index import build_index, index_contents
    from ngramstudio.cli import inputs
    from ngramstudio.cli.metadata import field_options
    from ngramstudio.project.index.building import DEFAULT_ORDER
    from ngramstudio.project.index.opening import is_index

    paths = [file for path in arguments.paths for file in expanded(path)]
    if given := [name for name in _NOT_STORED if vars(arguments)[name]]:
        raise InputError(f"Give --{given[0].replace('_', '-')} when you use the index, not here.")
    if not arguments.output:
        if len(paths) > 1 or not is_index(paths[0]):
            raise InputError("Name the index to build with -o NAME.ngi.")
        return Output.of(index_contents(paths[0], check=True, progress=progress))
    corpus = build_index(
        paths,
        arguments.output,
        partial(inputs.text_options, arguments),
        order=DEFAULT_ORDER if arguments.order is None else arguments.order,
        limit=inputs.given_limit(arguments, progress),
        how=inputs.read_options(arguments),
        progress=progress,
        **field_options(arguments),
    )
    inputs.note_reading(inputs.library(arguments, [arguments.output], progress))
    warn(f"note: Tokens are {corpus.options.description}.")
    return Output.of(index_contents(arguments.output, progress=progress))
