"""Show the longest ending of a context that occurs in a corpus, and what follows it there."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    text = "text of any length that starts a sentence; default: a project's own"
    add("phrase", nargs="?", metavar="CONTEXT", help=text)
    add("--mid-sentence", action="store_true", help="the context need not start a sentence")
    add("--lines", action="store_true", help="list the stretch's lines instead")
    add_top(parser, 10)
    add_paths(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.stretches import follows
    from ngramstudio.cli import inputs

    context = arguments.phrase and inputs.typed(arguments, arguments.phrase).rstrip("\r\n")
    project = searching.explored(arguments, progress)
    ending = follows(project, context, arguments.top, starts_sentence=not arguments.mid_sentence)
    if arguments.lines:
        return searching.lines_of(project, ending.search(), arguments.top)
    return Output.of(ending.table(), "following")
