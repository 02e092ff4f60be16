"""Say which of the known authors wrote each questioned text, and how sure that is."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_text_options, add_top
from ngramstudio.cli.blocks import printed
from ngramstudio.cli.files import REPORT, InputPath, add_output
from ngramstudio.cli.output import Output, warn

if TYPE_CHECKING:
    from ngramstudio.analysis.authorship import Attribution
    from ngramstudio.analysis.report import Table

_REPEATED = "tokens", "encoding", "text_column", "group_column", "views"
_MOST_ROLLED = 20  # texts; more are searched for a change of hand only with --evidence


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "questioned",
        nargs="+",
        type=InputPath,
        metavar="QUESTIONED",
        help="files or folders to attribute",
    )
    layout = "a subfolder per author, or files named like Author_Title.txt"
    add("--known", required=True, action="append", type=InputPath, metavar="DIR", help=layout)
    add("--views", metavar="A,B", help="such as words,endings; default: all")
    add("--keep-names", action="store_true", help="do not mask names")
    add("--evidence", action="store_true", help="list the n-grams that count most")
    add("--validate", action="store_true", help="show the accuracy on held-out known works")
    add_output(
        parser,
        "--report",
        kind=REPORT,
        metavar="FILE.html",
        help="write a page with the evidence, plots and methods",
    )
    add_top(parser, 5)
    add_text_options(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.authorship import attribute
    from ngramstudio.analysis.authorship.roles import by_author
    from ngramstudio.cli import inputs

    questioned = inputs.documents(arguments, arguments.questioned, progress)
    library = inputs.project(arguments, arguments.known, progress).library
    if outside := [each.name for each in by_author(library.documents) if not each.group]:
        warn(f"skipped {plural(len(outside), 'known file')} with no author, such as {outside[0]}")
    if arguments.boundaries:
        warn("--boundaries has no effect: for attribution, a document is one stream")
    result = attribute(
        questioned,
        library.documents,
        library.options,
        mask_names=not arguments.keep_names,
        views=arguments.views and [name.strip() for name in arguments.views.split(",")],
        progress=progress,
    )
    if wordless := len(questioned) - len(result.verdicts):
        warn(f"skipped {wordless:,} of the questioned texts: no words")
    for caution in result.cautions:
        warn(f"note: {caution.message}")
    if arguments.report:
        from ngramstudio.analysis.authorship.report import authorship_report

        authorship_report(result, None, _command(arguments), progress).write(arguments.report)
    return _output(result, arguments, progress)


def _output(result: "Attribution", arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.authorship import exhibits
    from ngramstudio.analysis.authorship.evidence import Evidence

    numbers = range(len(result.verdicts))
    closely = arguments.evidence or len(numbers) <= _MOST_ROLLED
    texts = [_text(result, n, closely) for n in progress.each("Looking along the texts", numbers)]
    weights = zip(result.views, result.weights.tolist(), strict=True)
    data = {
        "texts": texts,
        "weights": {view.name: weight for view, weight in weights},
        "warnings": [caution.message for caution in result.cautions],
    }
    markers, closing = [], []
    for number in progress.each("Weighing the evidence", range(len(texts) * arguments.evidence)):
        evidence = Evidence.of(result, number, result.leaders(number))
        markers.append(exhibits.markers_table(evidence))
        texts[number]["evidence"] = [
            {
                "ngram": marker.words,
                "log_ratio": marker.evidence,
                "uses": marker.uses,
                "counts": dict(zip(evidence.authors, marker.counts, strict=True)),
            }
            for marker in evidence.markers
        ]
    if arguments.validate:
        validation, measured = exhibits.validation_of(result), exhibits.accuracies(result, progress)
        closing = [exhibits.accuracy_table(validation, measured)]
        data["authors"] = result.authors
        data["validation"] = [
            {
                "words": trial.words,
                "accuracy": {name: values[place] for name, values in measured.items()},
                "confusion": trial.confusion.tolist(),
            }
            for place, trial in enumerate(validation.trials)
        ]
    return Output(data, _lines(result, texts, arguments.top, markers, closing))


def _text(result: "Attribution", number: int, closely: bool) -> dict[str, Any]:
    from ngramstudio.analysis.authorship import exhibits
    from ngramstudio.analysis.authorship.rolling import Rolling

    rolling = Rolling.if_possible(result, number) if closely else None
    verdict = result.verdicts[number]
    return {
        "path": verdict.document.source or verdict.document.name,
        "name": verdict.document.name,
        "words": verdict.words,
        "verdict": verdict.author,
        "outcome": verdict.outcome,
        "sentence": verdict.sentence,
        "grounds": f"{verdict.grounds} {exhibits.disagreement(result, number)}".strip(),
        "caveats": exhibits.caveats(result, number, rolling),
        "ranking": [ranked._asdict() for ranked in verdict.ranking],
        "second_opinions": exhibits.second_opinions(result, number),
    }


def _lines(
    result: "Attribution",
    texts: list[dict[str, Any]],
    top: int,
    markers: list["Table"],
    closing: list["Table"],
) -> Iterator[str]:
    from ngramstudio.analysis.authorship import exhibits

    for number, verdict in enumerate(result.verdicts):
        yield f"{verdict.document.name}: {verdict.sentence}"
        yield verdict.grounds
        yield from (f"Caution. {caveat}" for caveat in texts[number]["caveats"])
        yield from _table(exhibits.ranking_table(verdict), top)
        yield from filter(None, [exhibits.disagreement(result, number)])
        yield exhibits.basis(result, number)
        yield exhibits.second_opinions_line(result, number)
        for block in markers[number : number + 1]:
            yield from _table(block, 2 * top)
        yield ""
    for block in closing:
        yield from _table(block)


def _table(block: "Table", top: int = 0) -> Iterator[str]:
    yield from filter(None, [block.caption])
    yield from (f"  {line}" for line in islice(printed(block), top + 1 if top else None))


def _command(arguments: Namespace) -> list[str]:
    words = ["ngramstudio", "attribute", *arguments.questioned]
    words += [word for path in arguments.known for word in ("--known", path)]
    for name in *_REPEATED, "keep_case", "keep_names":
        if value := getattr(arguments, name):
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [value])]
    return words
