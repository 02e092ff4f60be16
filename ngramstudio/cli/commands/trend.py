"""Show how often a phrase or pattern occurs by year, or by any other field."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.output import Output
from ngramstudio.cli.trends import add_bins


def add_arguments(parser: ArgumentParser) -> None:
    searching.add_search(parser)
    add_bins(parser)
    add = parser.add_argument
    add("--split", metavar="FIELD", help="count each value of a second field apart")
    text = "another search to count beside the first; repeatable"
    add("--also", action="append", default=[], metavar="PHRASE", help=text)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.trends import trend

    project = searching.explored(arguments, progress)
    searches = [each for each in (arguments.phrase, *arguments.also) if each is not None]
    return Output.of(
        trend(project, searches, arguments.by, bin=arguments.bin, split=arguments.split)
    )
