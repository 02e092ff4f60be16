"""List the longest stretches of a text that a corpus holds too."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_paths, add_top, natural
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("text", type=InputPath, metavar="TEXT", help="the file or folder that may have copied")
    text = "the least length, in tokens; default: 8 words, or 40 characters"
    add("--shortest", type=natural, metavar="N", help=text)
    text = "list the corpus's lines of this stretch instead; 1 is the longest"
    add("--lines", type=natural, metavar="N", help=text)
    add_top(parser, 20)
    add_paths(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.stretches import copied
    from ngramstudio.cli import inputs

    texts = inputs.documents(arguments, [arguments.text], progress)
    project = searching.explored(arguments, progress)
    copying = copied(project, texts, arguments.shortest)
    if arguments.lines is None:
        return Output.of(copying.table().top(arguments.top), "stretches")
    if not 1 <= arguments.lines <= len(copying):
        raise InputError(f"There is no stretch {arguments.lines}. {copying.summary}")
    return searching.lines_of(project, copying.search(arguments.lines - 1), arguments.top)
