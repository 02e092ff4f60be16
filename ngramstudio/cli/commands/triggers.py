"""List word pairs in which the first makes the second likelier for a while."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.output import Output, table, warn


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_top(parser, 20)
    parser.add_argument("--window", metavar="N", help="tokens that a trigger lasts; default: 50")
    parser.add_argument("--word", default="", help="only the pairs that hold this word")
    parser.add_argument(
        "--self", action="store_true", help="list words that trigger themselves too"
    )


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.cli import inputs
    from ngramstudio.corpus.typed import read_word
    from ngramstudio.models.beyond.estimators import TriggerPairs
    from ngramstudio.models.beyond.triggers import LEAST_TOGETHER

    estimator = TriggerPairs().with_settings({"window": arguments.window})
    found = estimator.find(
        inputs.corpus(arguments, arguments.paths, progress).with_text(), progress
    )
    word = read_word(arguments.word, found.stream.options) or arguments.word
    chosen = found.having(word, selves=arguments.self)
    if not len(chosen):
        often = f"at least {LEAST_TOGETHER} times and more often than by chance"
        warn(f"note: no such pair occurs {often}.")
    rows = found.rows(chosen[: arguments.top or None])
    data = {"window": found.window, "total": len(chosen), "pairs": [row._asdict() for row in rows]}
    return Output(
        data, table(("trigger", "target", "together", "expected", "ratio", "bits", "q"), rows)
    )
