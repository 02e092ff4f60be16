"""The options that `compare` and `classify` share, and the plan that they describe."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_groups, add_text_options, add_training_options, natural
from ngramstudio.cli.files import REPORT, InputPath, add_output

if TYPE_CHECKING:
    from ngramstudio.project.project import Project
    from ngramstudio.project.settings.evaluation import Plan


def add_experiment(
    parser: ArgumentParser,
    *,
    estimators: str,
    orders: str,
    share: str,
    folds: str,
    tables: Sequence[str],
    needs_text: bool = True,
) -> None:
    """The strings name the command's defaults, for its help."""
    add = parser.add_argument
    paths = partial(add, nargs="+", action="extend", type=InputPath, metavar="PATH")
    paths("--train", required=needs_text, help="text to count; a project brings its own defaults")
    paths("--test", help="default: split --train")
    repeatable = partial(add, action="append", default=[])
    text = "repeatable; NAME:KEY=VALUE@ORDER gives it settings or an order of its own"
    repeatable("--estimator", metavar="NAME", help=f"{text}; default: {estimators}")
    repeatable("--order", metavar="N", help=f"repeatable, or a range; default: {orders}")
    repeatable("--set", metavar="NAME=VALUE", help="for each estimator that has it")
    add("--table", choices=tables, help="print this table of the window instead")
    text = "write a page with the tables, plots and methods"
    add_output(parser, "--report", kind=REPORT, metavar="FILE.html", help=text)

    add = parser.add_argument_group("split").add_argument
    text = f"test on one part of this size; default: {share}"
    add("--test-share", type=float, metavar="S", help=text)
    text = f"test on each of K parts in turn; default: {folds}"
    add("--folds", type=natural, metavar="K", help=text)
    add("--valid-share", type=float, metavar="S", help="keep this part for tuning only")
    add("--seed", type=natural, metavar="N", help="default: 0")
    add_groups(parser)
    add_training_options(parser)
    add_text_options(parser)


def planned_project(arguments: Namespace, kind: type["Plan"], progress: Progress) -> "Project":
    """The work on --train, with a plan that says what the options say."""
    from ngramstudio.analysis.evaluation.specs import read_orders
    from ngramstudio.api.evaluation.calls import PlanOptions, planned
    from ngramstudio.cli import inputs
    from ngramstudio.project.project import Project
    from ngramstudio.project.records import Snapshot
    from ngramstudio.project.work import Work

    given = vars(arguments)
    options = PlanOptions(
        estimators=arguments.estimator,
        orders=read_orders(",".join(arguments.order)),
        settings=inputs.settings(arguments),
        arpa=given.get("arpa"),
        test=arguments.test and inputs.documents(arguments, arguments.test, progress),
        unit=given.get("split"),
        test_share=arguments.test_share,
        valid_share=arguments.valid_share,
        folds=arguments.folds,
        seed=arguments.seed,
    )
    if arguments.train:
        project = inputs.project(arguments, arguments.train, progress)
    else:
        project = Project(Snapshot(Work()), None, progress)
    letters = read_orders(",".join(given.get("character_order", ())))
    return planned(project, kind, options, character_orders=letters or None)
