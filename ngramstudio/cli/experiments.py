"""The options that `compare` and `classify` share, and the experiment that they describe."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_groups, add_text_options, add_training_options, natural
from ngramstudio.cli.files import REPORT, InputPath, add_output

if TYPE_CHECKING:
    from ngramstudio.analysis.evaluation import Experiment, Recipe, Split
    from ngramstudio.analysis.evaluation.views.methods import Origin


def add_experiment(
    parser: ArgumentParser,
    *,
    estimators: str,
    orders: str,
    share: str,
    folds: str,
    needs_text: bool = True,
) -> None:
    """The strings name the command's defaults, for its help."""
    add = parser.add_argument
    add(
        "--train",
        nargs="+",
        action="extend",
        required=needs_text,
        type=InputPath,
        metavar="PATH",
        help="text to count",
    )
    add(
        "--test",
        nargs="+",
        action="extend",
        type=InputPath,
        metavar="PATH",
        help="default: split --train",
    )
    repeatable = partial(add, action="append", default=[])
    text = "repeatable; NAME:KEY=VALUE@ORDER gives it settings or an order of its own"
    repeatable("--estimator", metavar="NAME", help=f"{text}; default: {estimators}")
    repeatable("--order", metavar="N", help=f"repeatable, or a range; default: {orders}")
    repeatable("--set", metavar="NAME=VALUE", help="for each estimator that has it")
    add_output(
        parser,
        "--report",
        kind=REPORT,
        metavar="FILE.html",
        help="write a page with the tables, plots and methods",
    )

    add = parser.add_argument_group("split").add_argument
    text = f"test on one part of this size; default: {share}"
    add("--test-share", type=float, metavar="S", help=text)
    text = f"test on each of K parts in turn; default: {folds}"
    add("--folds", type=natural, metavar="K", help=text)
    text = "keep this part for tuning only"
    add("--valid-share", type=float, default=0.0, metavar="S", help=text)
    add("--seed", type=natural, default=0, metavar="N", help="default: 0")
    add_groups(parser)
    add_training_options(parser)
    add_text_options(parser)


def read_recipes(
    arguments: Namespace, estimators: Sequence[str], orders: Sequence[int]
) -> list["Recipe"]:
    from ngramstudio.analysis.evaluation.candidates import read_orders, recipes, with_setting
    from ngramstudio.cli import inputs

    found = recipes(
        arguments.estimator or estimators, read_orders(",".join(arguments.order)) or orders
    )
    for name, value in inputs.settings(arguments).items():
        found = with_setting(found, name, value)
    return found


def read_experiment(
    arguments: Namespace, default: "Split", progress: Progress, grouped: bool = False
) -> "Experiment":
    from ngramstudio.analysis.evaluation import Experiment, Split
    from ngramstudio.analysis.evaluation.classification import check_groups
    from ngramstudio.cli import inputs
    from ngramstudio.counts import DocumentFilter

    share, folds = arguments.test_share, arguments.folds
    if share is not None and (arguments.test or (folds or 1) > 1):
        raise InputError("--test-share sizes a single split. Leave out --test and --folds.")
    if folds is None:
        folds = default.folds if share is None and not arguments.test else 1
    share = default.test_share if share is None else share
    split = Split(default.unit, share, arguments.valid_share, folds, arguments.seed)
    test = arguments.test and inputs.documents(arguments, arguments.test, progress)
    project = inputs.project(arguments, arguments.train, progress)
    library = project.library
    whole = project.corpus.unlimited(progress)  # each split applies the limit
    corpus = whole.where(DocumentFilter(project.work.groups), progress)
    if grouped:
        check_groups(corpus.stream())
    return Experiment.of(corpus, split, test, library.limit, progress)


def origin(arguments: Namespace) -> "Origin":
    from ngramstudio.analysis.evaluation.views.methods import Origin
    from ngramstudio.cli import inputs

    paths = arguments.train or (), arguments.test, arguments.valid, arguments.vocabulary
    return Origin(*paths, inputs.read_options(arguments))
