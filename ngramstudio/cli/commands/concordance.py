"""Show each occurrence of a phrase or pattern in its context."""

from argparse import ArgumentParser, Namespace
from itertools import chain

from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_estimator_options, add_top, natural
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output, table
from ngramstudio.cli.searching import (
    add_search,
    add_window,
    search,
)


def add_arguments(parser: ArgumentParser) -> None:
    add_search(parser)
    add_top(parser, 0)
    add = parser.add_argument
    add("--width", type=natural, default=40, metavar="N", help="characters a side; default: 40")
    add("--sort", default="", metavar="KEYS", help="like R1,R2,L1; also match, document, surprisal")
    add("--by-frequency", action="store_true", help="sort the commonest words first, not A to Z")
    add("--sample", type=natural, default=0, metavar="N", help="keep N lines at random")
    add("--seed", type=natural, default=0, metavar="N", help="of the sample; default: 0")
    add("--near", metavar="WORD", help="a line for each time that WORD is in the window")
    add_window(parser)
    add(
        "--arpa",
        type=InputPath,
        metavar="FILE",
        help="the model for surprisal; default: one of the text itself",
    )
    add_estimator_options(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.exploration.collocates import Window, lines_near
    from ngramstudio.analysis.exploration.sorting import arranged, read_keys
    from ngramstudio.cli import inputs
    from ngramstudio.corpus.normalising import plain_spelling

    keys, model = read_keys(arguments.sort), None
    project = inputs.loaded(inputs.project(arguments, arguments.paths, progress))
    found = search(arguments, project.training, progress)
    if arguments.near:
        word = plain_spelling(arguments.near, found.stream.options)
        found, _ = lines_near(found, word, Window(arguments.left, arguments.right))
    if "surprisal" in keys:
        model = inputs.with_model(arguments, project).model
    sample = found[found.sample(arguments.sample, arguments.seed)] if arguments.sample else found
    rows, bits = arranged(sample, keys, arguments.by_frequency, model, progress)
    rows = rows[: arguments.top or None]
    lines = [line._asdict() for line in sample[rows].lines(arguments.width)]
    if bits is not None:
        for line, value in zip(lines, bits[rows].tolist(), strict=True):
            line["surprisal"] = value
    shown = table(list(lines[0]), (list(line.values()) for line in lines), "left") if lines else ()
    return Output({"total": len(found), "lines": lines}, chain(shown, [plural(len(found), "line")]))
