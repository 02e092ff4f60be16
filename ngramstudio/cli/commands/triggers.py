"""List word pairs in which the first makes the second likelier for a while."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.output import Output, warn


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_top(parser, 20)
    parser.add_argument("--window", metavar="N", help="tokens that a trigger lasts; default: 50")
    parser.add_argument("--word", help="only the pairs that hold this word")
    text = "list words that trigger themselves too"
    parser.add_argument("--self", action=BooleanOptionalAction, help=text)
    text = "only the pairs that act after a project's typed text"
    parser.add_argument("--acting", action=BooleanOptionalAction, help=text)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.beyond import triggers
    from ngramstudio.cli import inputs

    project = inputs.loaded(inputs.project(arguments, arguments.paths, progress))
    found = triggers(
        project,
        arguments.window,
        word=arguments.word,
        selves=arguments.self,
        acting=arguments.acting,
        top=arguments.top,
    )
    if not found:
        warn(f"note: {found.caption}")
    return Output({**found.facts, "pairs": found}, found.lines())
