"""Rank estimators and orders by perplexity, with intervals and tests of chance."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.blocks import printed
from ngramstudio.cli.experiments import add_experiment, origin, read_experiment, read_recipes
from ngramstudio.cli.files import SURPRISAL, InputPath, add_output
from ngramstudio.cli.output import Output, table, warn

if TYPE_CHECKING:
    from ngramstudio.analysis.evaluation import Candidate, Comparison, Experiment
    from ngramstudio.analysis.evaluation.comparison import Standing
    from ngramstudio.analysis.evaluation.curves import Curves
    from ngramstudio.analysis.evaluation.yardstick import Row

_LISTED = 10


def add_arguments(parser: ArgumentParser) -> None:
    add_experiment(
        parser,
        estimators="all closed-form ones",
        orders="3",
        share="0.1",
        folds="1",
        needs_text=False,
    )
    add = parser.add_argument_group("comparison").add_argument
    add("--split", choices=("blocks", "documents"), default="blocks", help="default: blocks")
    add(
        "--arpa",
        action="append",
        default=[],
        type=InputPath,
        metavar="FILE",
        help="add this model; repeatable",
    )
    add("--character-order", action="append", default=[], metavar="N", help="add a character model")
    add("--curves", action="store_true", help="also measure by training size and by order")
    add_output(
        parser,
        "--surprisal",
        kind=SURPRISAL,
        metavar="FILE.csv",
        help="write each test token under the best model",
    )


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.evaluation import compare
    from ngramstudio.analysis.evaluation.candidates import read_orders
    from ngramstudio.analysis.evaluation.curves import curves
    from ngramstudio.analysis.evaluation.views.reports import comparison_report

    character_orders = read_orders(",".join(arguments.character_order))
    result = compare(*_read(arguments, progress), character_orders, progress)
    for refusal in result.refusals if arguments.estimator else ():
        warn(f"left out: {refusal}")
    measured = curves(result, progress) if arguments.curves else None
    if arguments.report:
        comparison_report(result, origin(arguments), measured, progress).write(arguments.report)
    if arguments.surprisal:
        _write_surprisal(result, arguments.surprisal, progress)
    return Output(_data(result, measured), _lines(result, measured))


def _read(arguments: Namespace, progress: Progress) -> tuple["Experiment", list["Candidate"]]:
    from ngramstudio.analysis.evaluation import Experiment, Given, Split
    from ngramstudio.cli import inputs
    from ngramstudio.models.arpa import read_arpa

    if not (arguments.train or (arguments.arpa and arguments.test)):
        raise InputError("Give --train, or else both --arpa and --test.")
    recipes = read_recipes(arguments, (), (3,)) if arguments.train or arguments.estimator else []
    given = [Given(path, read_arpa(path, progress)) for path in arguments.arpa]
    if arguments.train:
        experiment = read_experiment(arguments, Split(arguments.split), progress)
    else:
        test = inputs.documents(arguments, arguments.test, progress)
        experiment = Experiment.for_model(given[0].model, test, arguments.seed, progress)
    return experiment, [*recipes, *given]


def _write_surprisal(result: "Comparison", path: str, progress: Progress) -> None:
    from ngramstudio.analysis.evaluation.surprisal import Surprisal
    from ngramstudio.base.spreadsheet import write_csv

    best = result.standings[0].row.candidate
    texts = [
        Surprisal.of({best.name: best.fit(fold.training, progress)}, fold.test, progress)
        for fold in result.experiment.folds
    ]
    rows = ((n, *row) for n, text in enumerate(texts, 1) for row in text.token_rows(progress))
    write_csv(path, ["fold", *texts[0].token_header()], rows)


def _data(result: "Comparison", measured: "Curves | None") -> dict[str, Any]:
    overlap = result.overlap
    data = {
        "rows": [_row(result, standing) for standing in result.standings],
        "character_rows": [
            _name(row.candidate) | _per_character(row) for row in result.character_rows
        ],
        "tokens": result.yardstick.tokens,
        "left_out": result.yardstick.left_out,
        "overlap": {
            "passages": overlap.passages,
            "share": overlap.share,
            "longest": [repeat.text for repeat in overlap.longest[:_LISTED]],
            "unchecked": [model.name for model in result.given],
        },
    }
    for key, points in vars(measured).items() if measured else ():
        data[key] = [
            _name(p.recipe)
            | {"words": p.words, "test_bits": p.test_bits, "training_bits": p.training_bits}
            for p in points
        ]
    return data


def _row(result: "Comparison", standing: "Standing") -> dict[str, Any]:
    from ngramstudio.analysis.evaluation.views.comparison import verdict, zero_table

    row = standing.row
    return {
        **_name(row.candidate),
        "perplexity": row.perplexity,
        "interval": row.interval,
        "p": standing.gap.p,
        "verdict": verdict(standing),
        "may_have_seen_test": row.candidate in result.suspects,
        "bits_per_token": row.bits.mean,
        "segment_deviation": row.deviation,
        **_per_character(row),
        "perplexity_all": row.perplexity_all,
        "fold_perplexities": row.fold_perplexities,
        "unknown_share": row.unknown_share,
        "matched": row.matched[1:].tolist(),
        "zeros": row.zero_count,
        "zero_tokens": zero_table(result.experiment, row, _LISTED).columns[1].values,
        "notes": row.notes,
    }


def _name(candidate: "Candidate") -> dict[str, Any]:
    return {"estimator": candidate.name, "order": candidate.order, "settings": candidate.settings}


def _per_character(row: "Row") -> dict[str, float]:
    return {"bits_per_character": row.bits_per_character}


def _lines(result: "Comparison", measured: "Curves | None") -> Iterator[str]:
    from ngramstudio.analysis.evaluation.views import comparison as views

    yield from printed(views.table(result))
    yield from ("", views.conclusion(result), views.summary(result))
    yield views.overlap_summary(result)
    for repeat in result.overlap.longest[:3]:
        yield f"  {repeat.tokens} tokens: {repeat.text[:80]}"
    if impossible := next((s.row for s in result.standings if s.row.zero_count), None):
        zeros = views.zero_table(result.experiment, impossible, _LISTED)
        yield from ("", zeros.caption, *printed(zeros))
    if measured and measured.by_order:
        points = dict.fromkeys(chain(measured.by_order, measured.by_size))
        rows = (
            (p.recipe.title, p.recipe.order, p.words, p.test_bits, p.training_bits) for p in points
        )
        yield from ("", *table(("Model", "Order", "Words", "Test bits", "Training bits"), rows))
