"""Show how well a model of each period or group predicts every other."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ngramstudio.base.formatting import two_places
from ngramstudio.base.progress import Progress
from ngramstudio.base.terminal import aligned
from ngramstudio.cli import searching
from ngramstudio.cli.arguments import add_estimator_options, add_paths, add_top
from ngramstudio.cli.output import Output
from ngramstudio.cli.trends import add_bins

if TYPE_CHECKING:
    from ngramstudio.analysis.trends.cross_entropy import CrossEntropy


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_bins(parser)
    text = "list the words of the second bin that cost the model of the first most"
    parser.add_argument("--words", nargs=2, metavar=("MODEL", "TEXT"), help=text)
    add_top(parser, 20)
    add_estimator_options(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.trends import cross_entropy
    from ngramstudio.cli import inputs

    project = inputs.with_model(arguments, searching.explored(arguments, progress))
    found = cross_entropy(project, arguments.by, bin=arguments.bin)
    if arguments.words:
        model, text = arguments.words
        return Output.of(found.costly_words(model, text, progress).top(arguments.top), "words")
    return Output(Output.of(found.table()).data, _matrix(found))


def _matrix(found: "CrossEntropy") -> Iterator[str]:
    """Each text's own cross-entropy, and then the extra bits."""
    labels = found.labels
    extra = zip(labels, found.extra.tolist(), strict=True)
    rows = [
        ["Text of", *labels],
        ["Bits by its own model", *map(two_places, found.bits.diagonal())],
    ]
    rows += ([f"Extra by that of {label}", *map(two_places, row)] for label, row in extra)
    yield from aligned(rows, [False] + [True] * len(labels))
    yield found.summary
