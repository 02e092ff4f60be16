"""Work out Turing's, Lidstone's or the held-out estimate for each count, or the number of bins."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_order
from ngramstudio.cli.exercises import add_exercise, exercise_project
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    methods = "turing", "lidstone", "held-out", "deleted", "bins"
    parser.add_argument("--method", choices=methods, help="default: turing")
    text = "what Lidstone adds; default: 1"
    parser.add_argument("--lambda", dest="added", type=float, metavar="X", help=text)
    add_order(parser)
    add_exercise(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.textbook.calls import expected_counts

    project = exercise_project(arguments, progress)
    return Output.of(
        expected_counts(project, arguments.order, arguments.method, lambda_=arguments.added)
    )
