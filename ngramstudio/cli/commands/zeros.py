"""List n-grams that never occur although their parts predict many."""

from argparse import ArgumentParser, Namespace
from typing import Any, cast

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.output import Output, table, warn


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_top(parser, 20)
    parser.add_argument("--order", type=int, default=2, metavar="N", help="2 to 20; default: 2")
    parser.add_argument("--expected", metavar="E", help="the least expected count; default: 5")
    parser.add_argument("--word", default="", help="only the n-grams that hold this word")


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.cli import inputs
    from ngramstudio.corpus.typed import read_word
    from ngramstudio.models.beyond.zeros_estimator import StructuralZeros

    estimator = StructuralZeros().with_settings({"expected": arguments.expected})
    corpus = inputs.corpus(arguments, arguments.paths, progress)
    found = estimator.find(cast(Any, corpus), arguments.order, progress)
    chosen = found.having(read_word(arguments.word, corpus.options) or arguments.word)
    if not len(chosen):
        warn(f"note: no such n-gram was expected {estimator.expected:g} times. Lower --expected.")
    rows = found.rows(chosen[: arguments.top or None])
    header = "n-gram", "expected", "G²", "context", "ending", "middle"
    lines = table(header, ((" ".join(ngram), *numbers) for ngram, *numbers in rows))
    return Output({"total": len(chosen), "zeros": [row._asdict() for row in rows]}, lines)
