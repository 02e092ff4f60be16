"""Estimate a model and write it as an ARPA file or a saved model, pruned if asked."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_estimator_options, add_groups, add_text_options, natural
from ngramstudio.cli.files import InputPath, add_output
from ngramstudio.cli.output import Output, warn


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="+",
        type=InputPath,
        metavar="PATH",
        help="text to count, or one model to prune or convert",
    )
    add_output(
        parser,
        "-o",
        "--output",
        kind="ngramstudio.models.saved:MODEL_FILE",
        required=True,
        metavar="FILE",
        help="FILE.arpa, FILE.arpa.gz, or FILE.ngm, which opens at once",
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
    text = "keep at most N n-grams: those whose loss would cost most"
    add("--size", type=natural, metavar="N", help=text)
    add_groups(parser)
    add_estimator_options(parser)
    add_text_options(parser)
    parser.set_defaults(says_tokens=True)


def counts(text: str) -> list[int]:
    return [natural(part) for part in text.replace(",", " ").split()]


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.arpa import export_arpa
    from ngramstudio.cli import inputs
    from ngramstudio.models.arpa.pruning import check_pruning
    from ngramstudio.models.saved import is_model_file

    check_pruning(arguments.cutoffs, arguments.prune)  # before any long count
    paths = arguments.paths
    imported = paths[0] if len(paths) == 1 and is_model_file(paths[0]) else None
    project = inputs.modelled(Namespace(**vars(arguments), arpa=imported, train=paths), progress)
    sizes = export_arpa(
        project,
        arguments.output,
        arguments.cutoffs,
        arguments.prune,
        size=arguments.size,
        force=True,
    )
    for note in sizes.facts["notes"]:
        warn(f"note: {note}")
    return Output.of(sizes)
