"""The options that the commands for exploring a corpus share, and what they stand for."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths, natural
from ngramstudio.cli.files import InputPath

if TYPE_CHECKING:
    from ngramstudio.analysis.concordance import Concordance
    from ngramstudio.analysis.exploration.frequency import StopList
    from ngramstudio.counts import TrainingData


def add_search(parser: ArgumentParser) -> None:
    text = "words, or a pattern: as * as, un*, is|was, not *{0,3} but, /colou?r/"
    parser.add_argument("phrase", metavar="PHRASE", help=text)
    add_paths(parser)


def add_window(parser: ArgumentParser) -> None:
    for side in "left", "right":
        text = f"words in the window to the {side}; default: 5"
        parser.add_argument(f"--{side}", type=natural, default=5, metavar="N", help=text)


def chosen_groups(arguments: Namespace, progress: Progress) -> "TrainingData":
    """The corpus of `add_paths`."""
    from ngramstudio.cli import inputs

    return inputs.corpus(arguments, arguments.paths, progress)


def search(arguments: Namespace, corpus: "TrainingData", progress: Progress) -> "Concordance":
    from ngramstudio.analysis.concordance import Concordance

    return Concordance.search(corpus.index(1, progress), arguments.phrase, progress)


def add_least(parser: ArgumentParser) -> None:
    for option, unit in ("--least", "N times"), ("--min-range", "in N documents"):
        text = f"list only those seen at least {unit}"
        parser.add_argument(option, type=natural, default=1, metavar="N", help=text)


def add_stop_list(parser: ArgumentParser, rules: bool = True) -> None:
    parser.add_argument(
        "--stop-list", type=InputPath, metavar="FILE", help="words to leave out of the list"
    )
    parser.set_defaults(stop_rule="any")
    if rules:
        text = "which of an n-gram's words must be listed to leave it out; default: any"
        parser.add_argument("--stop-rule", choices=("any", "edges", "all"), help=text)


def stop_list(arguments: Namespace, progress: Progress) -> "StopList":
    from ngramstudio.analysis.exploration.frequency import StopList
    from ngramstudio.cli import inputs

    if not arguments.stop_list:
        return StopList()
    words = inputs.library(arguments, [arguments.stop_list], progress).words()
    return StopList(words, arguments.stop_rule)
