"""Estimate a model and write it as an ARPA file, pruned if asked."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_estimator_options, add_groups, add_text_options, natural
from ngramstudio.cli.files import ARPA, InputPath, add_output
from ngramstudio.cli.output import Output, table, warn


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


def counts(text: str) -> list[int]:
    return [natural(part) for part in text.replace(",", " ").split()]


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.cli import inputs
    from ngramstudio.models import arpa
    from ngramstudio.models.arpa.pruning import check_pruning

    paths, target = arguments.paths, Path(arguments.output)
    check_pruning(arguments.cutoffs, arguments.prune)
    imported = len(paths) == 1 and arpa.is_arpa(paths[0])
    source = {"arpa": paths[0], "train": None} if imported else {"arpa": None, "train": paths}
    model = inputs.model(Namespace(**vars(arguments), **source), progress)
    for note in arpa.export_notes(model):
        warn(f"note: {note}")
    if arguments.cutoffs or arguments.prune:
        model = arpa.pruned(model, arguments.cutoffs, arguments.prune, progress)
    sizes = arpa.write_arpa(model, target, progress, force=True)
    data = {"ngrams": sizes, "path": str(target), "bytes": target.stat().st_size}
    data["tokenised"] = model.options.description
    warn(f"note: {model.options.description}")
    rows = table(("order", "n-grams"), enumerate(sizes, 1))
    return Output(data, [*rows, "", f"Wrote {target} ({data['bytes']:,} bytes)."])
