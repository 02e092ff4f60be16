"""Describe a corpus: its size, Zipf's law, vocabulary growth and how much is still unseen."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths
from ngramstudio.cli.output import Output, table
from ngramstudio.cli.searching import (
    chosen_groups,
)


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    text = "describe the n-grams of this order; default: 1, the words"
    parser.add_argument("--order", type=int, default=1, metavar="N", help=text)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.exploration.overview import Overview

    index = chosen_groups(arguments, progress).index(arguments.order, progress)
    overview = Overview.of(index, arguments.order, progress)
    figures = overview.figures()
    ranked = zip(overview.ranks.tolist(), overview.ranked.rows(), strict=True)
    growth = zip(overview.read.tolist(), overview.seen.tolist(), strict=True)
    data = {
        **{figure.key: figure.value for figure in figures},
        "zipf": [{"rank": rank, "ngram": ngram, "count": count} for rank, (ngram, count) in ranked],
        "growth": [{"tokens": tokens, "types": types} for tokens, types in growth],
    }
    return Output(data, table(("figure", "value", "meaning"), (figure[1:] for figure in figures)))
