"""List the words or n-grams that set a text apart from a reference."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from itertools import chain

from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output, table
from ngramstudio.cli.searching import (
    add_least,
    add_stop_list,
    stop_list,
)

_HEADER = (
    "n-gram",
    "target",
    "reference",
    "log-likelihood",
    "log ratio",
    "per million",
    "in reference",
    "range",
    "p",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    text = "the reference group; repeatable; default: all but those of --group"
    add("--against", action="append", default=[], metavar="NAME", help=text)
    add(
        "--reference",
        nargs="+",
        action="extend",
        type=InputPath,
        metavar="PATH",
        help="a reference corpus",
    )
    add = parser.add_argument
    add("--order", type=int, default=1, metavar="N", help="words in each n-gram; default: 1")
    add_top(parser, 20)
    add("--sort", choices=("log-likelihood", "log-ratio"), default="log-likelihood")
    add("--negative", action="store_true", help="start with those typical of the reference")
    add("--p", type=float, default=1, metavar="LEVEL", help="list those significant at this level")
    add("--bonferroni", action="store_true", help="divide --p by the number of n-grams compared")
    add_least(parser)
    add_stop_list(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.exploration.keyness import Keyness, split_groups
    from ngramstudio.cli import inputs
    from ngramstudio.corpus import VocabularyLimit
    from ngramstudio.counts import DocumentFilter

    if not arguments.group and not arguments.reference:
        raise InputError("Name the target with --group, or give a corpus with --reference.")
    order, unlimited = arguments.order, VocabularyLimit()
    target = inputs.project(arguments, arguments.paths, progress).loaded
    if target.has_text:
        target = target.with_text().unlimited(progress)
    if arguments.reference:
        if arguments.group:
            target = target.with_text().where(DocumentFilter(tuple(arguments.group)), progress)
        other = inputs.library(arguments, arguments.reference, progress)
        reference = replace(other, options=target.options, limit=unlimited).load(progress)
    else:
        target, reference = split_groups(target.with_text(), arguments.group, arguments.against)
    sides = target.index(order, progress), reference.index(order, progress)
    listed = Keyness.of(*sides, order, arguments.least, progress)
    listed = listed.significant(arguments.p, arguments.bonferroni).widespread(arguments.min_range)
    listed = listed.without(stop_list(arguments, progress))
    listed = listed.sorted_by(arguments.sort.replace("-", "_"), not arguments.negative)
    rows, (ours, theirs) = listed[: arguments.top or None].rows(), listed.sizes
    data = {
        "target_tokens": ours,
        "reference_tokens": theirs,
        "total": len(listed),
        "keywords": [row._asdict() for row in rows],
    }
    cells = ((" ".join(row.ngram), *row[1:]) for row in rows)
    summary = f"{plural(len(listed), 'n-gram')}; {plural(ours, 'token')} against {theirs:,}"
    return Output(data, chain(table(_HEADER, cells), [summary]))
