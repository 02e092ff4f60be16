"""Estimate a model and write it as an ARPA file, pruned if asked."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_estimator_options, add_groups, add_text_options, natural
from ngramstudio.cli.files import ARPA, InputPath, add_output
from ngramstudio.cli.output import Output, warn


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="+",
        type=InputPath,
        metavar="PATH",
        help="text to count, or one ARPA file to prune",
    )
    add_output(
        parser,
        "-o",
        "--output",
        kind=ARPA,
        required=True,
        metavar="FILE",
        help="FILE.arpa or FILE.arpa.gz",
    )
    add = parser.add_argument_group("smaller files").add_argument
    add(
        "--cutoffs",
        type=counts,
        default=[],
        metavar="N,N,…",
        help="the least count kept at each order, such as 1,1,2; unigrams always stay",
    )
    add(
        "--prune",
        type=float,
        default=0.0,
        metavar="THRESHOLD",
        help="drop n-grams whose loss raises perplexity by a smaller share, such as 1e-7",
    )
    add_groups(parser)
    add_estimator_options(parser)
    add_text_options(parser)
    parser.set_defaults(says_tokens=True)


def counts(text: str) -> list[int]:
    return [natural(part) for part in text.replace(",", " ").split()]


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.arpa import export_arpa
    from ngramstudio.cli import inputs
    from ngramstudio.models.arpa import is_arpa
    from ngramstudio.models.arpa.pruning import check_pruning

    check_pruning(arguments.cutoffs, arguments.prune)  # before any long count
    paths = arguments.paths
    imported = paths[0] if len(paths) == 1 and is_arpa(paths[0]) else None
    project = inputs.modelled(Namespace(**vars(arguments), arpa=imported, train=paths), progress)
    sizes = export_arpa(project, arguments.output, arguments.cutoffs, arguments.prune, force=True)
    for note in sizes.facts["notes"]:
        warn(f"note: {note}")
    return Output.of(sizes)
