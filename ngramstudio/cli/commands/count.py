"""Count n-grams and list the most frequent."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from itertools import chain

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_order, add_paths, add_top, natural
from ngramstudio.cli.files import COUNTS, add_output
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_order(parser)
    add_top(parser, 20)
    parser.add_argument("--pattern", help="list only n-grams that hold this, such as 'of the *'")
    searching.add_filters(parser)
    searching.add_switch(parser, "--markers", "whether to list n-grams with <s> or </s>")
    searching.add_switch(parser, "--fold", "leave out those that occur only inside a longer one")
    add = parser.add_argument_group("lexical bundles").add_argument
    add("--per-million", type=float, metavar="RATE", help="list only those at least this frequent")
    text = "apply that and --min-range within each group, and list those that pass in N groups"
    add("--min-groups", type=natural, metavar="N", help=text)
    text = "count only where no mark stands between the words"
    add("--stop-at-punctuation", action=BooleanOptionalAction, help=text)
    text = "add range, unevenness (DP) and each group's rate per million"
    parser.add_argument("--dispersion", action="store_true", help=text)
    text = "add the share, r* and the probability by the default model, or a project's"
    parser.add_argument("--probabilities", action="store_true", help=text)
    searching.add_sort(parser, "count", "ngram", "range", "dp", "groups", "probability")
    text = "save the counts of every order as a count file"
    add_output(parser, "--write", kind=COUNTS, metavar="FILE", help=text)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.exploration.ngrams import totals
    from ngramstudio.api.exploration.frequencies import ngrams
    from ngramstudio.cli import inputs
    from ngramstudio.counts.count_files import write_counts
    from ngramstudio.models.saved import is_model_file
    from ngramstudio.project import Selection
    from ngramstudio.project.settings.exploration import NgramSettings

    if len(arguments.paths) == 1 and is_model_file(arguments.paths[0]):
        return _of_model(arguments, progress)
    project = inputs.project(arguments, arguments.paths, progress)
    project = project.with_settings(Selection, order=arguments.order)
    inputs.loaded(project, project.selection.order)
    markers = arguments.markers
    if markers is None and (arguments.per_million or arguments.min_groups):
        markers = False  # a bundle is words
    if markers is None and not (project.path and arguments.dispersion):
        markers = project[NgramSettings].studio_markers  # with --dispersion it is Explore's table
    table = ngrams(
        project,
        pattern=arguments.pattern,
        markers=markers,
        fold=arguments.fold,
        per_million=arguments.per_million,
        least_groups=arguments.min_groups,
        stop_at_punctuation=arguments.stop_at_punctuation,
        dispersion=arguments.dispersion,
        probabilities=arguments.probabilities,
        sort=arguments.sort,
        top=arguments.top,
        **searching.filters(arguments, progress),
    )
    counts = project.counts()
    if arguments.write:
        write_counts(counts, arguments.write, counts.order, progress, force=True)
    sizes, listed = totals(counts), Output.of(table, "top")
    return Output(sizes.facts | listed.data, chain(sizes.lines(), [""], listed.lines))


def _of_model(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.adaptation.listing import model_ngrams

    bundles = "per_million", "min_groups", "stop_at_punctuation"
    for name in "least", "min_range", "fold", "dispersion", "write", *bundles:
        if vars(arguments)[name]:
            raise InputError(f"A model file has no counts. Drop --{name.replace('_', '-')}.")
    filters = searching.filters(arguments, progress)
    table = model_ngrams(
        arguments.paths[0],
        arguments.order,
        pattern=arguments.pattern,
        markers=arguments.markers,
        stop_list=filters.get("stop_list"),
        stop_rule=arguments.stop_rule,
        sort=arguments.sort,
        top=arguments.top,
        progress=progress,
    )
    return Output.of(table, "top")
