"""Count n-grams and list the most frequent."""

from argparse import ArgumentParser, Namespace
from itertools import chain
from typing import Any

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_order, add_paths, add_top
from ngramstudio.cli.files import COUNTS, add_output
from ngramstudio.cli.output import Output, table
from ngramstudio.cli.searching import (
    add_least,
    add_stop_list,
    stop_list,
)


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_order(parser)
    add_top(parser, 20)
    add = parser.add_argument
    add("--pattern", default="", help="list only n-grams that hold this, such as 'of the *'")
    add_least(parser)
    add("--no-markers", action="store_true", help="leave out n-grams with <s> or </s>")
    add("--fold", action="store_true", help="leave out those that occur only inside a longer one")
    add_stop_list(parser)
    add("--dispersion", action="store_true", help="add range, DP and each group's rate per million")
    add_output(
        parser,
        "--write",
        kind=COUNTS,
        metavar="FILE",
        help="save the counts of every order as a count file",
    )


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.exploration.dispersion import Spread
    from ngramstudio.analysis.exploration.frequency import FrequencyTable, word_count
    from ngramstudio.analysis.exploration.patterns import pattern_length, read_pattern
    from ngramstudio.base.errors import InputError
    from ngramstudio.cli import inputs
    from ngramstudio.counts.count_files import write_counts

    project = inputs.project(arguments, arguments.paths, progress)
    order = project.selection.order if arguments.order is None else arguments.order
    corpus = inputs.loaded(project, order).training
    counts = corpus.index(order, progress)
    if (length := pattern_length(arguments.pattern, counts.options)) > order:
        raise InputError(f"The pattern has {length} tokens. Add --order {length}.")
    if arguments.write:
        write_counts(counts, arguments.write, order, progress)
    if arguments.fold:
        counts = corpus.index(order + 1, progress)
    pattern = read_pattern(arguments.pattern, counts.vocabulary, counts.options, progress)
    listed = FrequencyTable.of(counts, order, pattern, (arguments.least, 2**62))
    listed = listed.without(stop_list(arguments, progress))
    listed = listed.without_markers() if arguments.no_markers else listed
    listed = listed.folded() if arguments.fold else listed
    if arguments.dispersion or arguments.min_range > 1:
        spread = Spread.of(counts, order, progress)
        listed = listed.where(spread.range >= arguments.min_range)
    top = listed.top(arguments.top or len(listed))
    rows: list[dict[str, Any]] = [{"ngram": ngram, "count": count} for ngram, count in top.rows()]
    header = ["count", "n-gram"]
    extras: list[tuple[Any, ...]] = [()] * len(rows)
    if arguments.dispersion:
        header, extras = [*header, "range", "DP", *spread.groups], spread.rows(top.nodes)
        for row, (range_, dp, *rates) in zip(rows, extras, strict=True):
            row.update(
                range=range_, dp=dp, per_million=dict(zip(spread.groups, rates, strict=True))
            )
    spectra = [counts.spectrum(n) for n in range(1, order + 1)]
    data = {
        "tokens": spectra[0].tokens,
        "words": word_count(counts),
        "types": [spectrum.types for spectrum in spectra],
        "matching": len(listed),
        "top": rows,
    }
    totals = ((n, s.tokens, s.types, s.n(1)) for n, s in enumerate(spectra, 1))
    cells = (
        (r["count"], " ".join(r["ngram"]), *more) for r, more in zip(rows, extras, strict=True)
    )
    summary = table(("order", "tokens", "types", "seen once"), totals)
    return Output(data, chain(summary, [""], table(header, cells)))
