"""List the words that an author prefers and avoids, by Craig's Zeta."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_paths, add_top, natural
from ngramstudio.cli.output import Output
from ngramstudio.cli.stylometry import add_exclusions, add_outputs, listed
from ngramstudio.cli.tables import write_table


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add = parser.add_argument
    add("--author", metavar="NAME", help="default: the one with most text")
    add("--against", metavar="NAME", help="default: all the others")
    add("--segment", type=natural, metavar="N", help="words in each; default: up to 2,000")
    text = "list only words in N works of the side that prefers them; default: 2"
    add("--min-range", type=natural, metavar="N", help=text)
    add_exclusions(parser)
    add("--segments", action="store_true", help="list each segment's share of the markers")
    add("--markers", type=natural, metavar="N", help="words of each side for that; default: 100")
    add_top(parser, 20)
    add_outputs(parser, "the segments by their markers")


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.stylometry import zeta

    found = zeta(
        searching.explored(arguments, progress),
        arguments.author,
        arguments.against,
        segment=arguments.segment,
        least_range=arguments.min_range,
        markers=arguments.markers,
        leave_out=listed(arguments, arguments.leave_out, arguments.stop_list, progress),
        pronouns=arguments.pronouns,
    )
    table = found.segments() if arguments.segments else found.table()
    write_table(arguments, table, progress)
    if arguments.figure:
        found.figure(progress=progress).write(arguments.figure, force=True)
    return Output.of(table if arguments.segments else found.extremes(arguments.top))
