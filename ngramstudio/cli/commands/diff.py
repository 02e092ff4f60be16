"""Compare two models: their words, their n-grams, and the contexts where they differ most."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli import several
from ngramstudio.cli.arguments import add_top, natural
from ngramstudio.cli.output import Output

if TYPE_CHECKING:
    from ngramstudio.base.table import Table


def add_arguments(parser: ArgumentParser) -> None:
    add_top(parser, 10)
    text = "rank contexts by their distance alone, however rare they are"
    parser.add_argument("--unweighted", action="store_true", help=text)
    text = "list the n-grams of this order that only one model has; default: 1, the words"
    parser.add_argument("--only", type=natural, default=1, metavar="N", help=text)
    several.add_models(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.adaptation.calls import compare_models

    if len(arguments.models) > 2:
        raise InputError(f"Give two models to compare, not {len(arguments.models)}.")
    difference = compare_models(several.models(arguments, progress), progress=progress)
    tables: dict[str, Table[Any]] = {
        "orders": difference.table(),
        "contexts": difference.contexts(arguments.top, not arguments.unweighted),
        "only_first": difference.only_in(0, arguments.only, arguments.top),
        "only_second": difference.only_in(1, arguments.only, arguments.top),
    }
    return Output({"models": difference.names, **tables}, _lines(tables.values()))


def _lines(tables: "Iterable[Table[Any]]") -> Iterator[str]:
    for table in tables:
        yield table.caption
        yield from table.lines() if table else ()
        yield ""
