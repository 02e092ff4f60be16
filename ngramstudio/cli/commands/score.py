"""Score every line, record, sentence, word or token, or keep the texts that score best."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model
from ngramstudio.cli.files import InputPath, add_output, expanded
from ngramstudio.cli.output import Output, warn

if TYPE_CHECKING:
    from ngramstudio.api.scoring.calls import ScoringJob

_SUSPICIOUS = 0.5  # share of unknown tokens


class _Printed(Output):
    """The rows went out as they were scored."""

    def print(self, as_json: bool) -> None:
        pass


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    text = "files, folders, or - for standard input; a project's model brings its own"
    add("paths", nargs="*", type=InputPath, metavar="PATH", help=text)
    text = "default: a line of a text, or a row of a table; word gives surprisals in bits"
    add("--per", choices=("line", "sentence", "document", "token", "word"), help=text)
    text = "a second model, or text to sample for one; with --per word, repeatable"
    add("--against", action="append", default=[], type=InputPath, metavar="FILE", help=text)

    add = parser.add_argument_group("keeping, by perplexity or by the difference").add_argument
    add("--keep", type=share, metavar="SHARE", help="the lowest, such as 0.1 or 10%%")
    add("--min", type=float, metavar="SCORE", help="those that score at least this")
    add("--max", type=float, metavar="SCORE", help="those that score at most this")

    text = "its name gives the format: .csv, .tsv, .jsonl, .json or .txt, then maybe .gz"
    kind = "ngramstudio.analysis.scoring.writing:SCORES"
    add_output(parser, "-o", "--output", kind=kind, metavar="FILE", help=text)
    text = "default: a table's own; for lines tsv or, if only some are kept, text"
    parser.add_argument("--format", choices=("csv", "tsv", "jsonl", "text"), help=text)
    parser.add_argument("--with-text", action="store_true", help="add each line to its row")
    add_model(parser)


def share(text: str) -> float:
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise ArgumentTypeError(f"must be a share such as 0.1 or 10%, not {text!r}") from None


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.scoring.keeping import Keep

    if arguments.output == "-":
        arguments.output = None
    keep = Keep(arguments.keep, arguments.min, arguments.max)
    if arguments.json and arguments.format and not arguments.output:
        raise InputError("--json is a format of its own. Drop it, or --format.")
    job = _job(arguments, progress)
    if arguments.output:
        tally = job.save(arguments.output, keep, arguments.format, arguments.with_text)
    else:
        format = "json" if arguments.json else arguments.format
        tally = job.write(sys.stdout.buffer, keep, format, arguments.with_text)
    if tally.unknown > _SUSPICIOUS * tally.tokens:
        unknown = percent(min(tally.unknown / max(tally.tokens, 1), 1))
        warn(f"note: {unknown} of the tokens are unknown. Check the language, case and --tokens.")
    if not arguments.output:
        return _Printed({}, ())
    rows = f"{tally.written:,} of " if keep else ""
    data = {"path": str(Path(arguments.output)), "scored": tally.scored, "written": tally.written}
    return Output(data, [f"Wrote {rows}{plural(tally.scored, 'row')} to {arguments.output}."])


def _job(arguments: Namespace, progress: Progress) -> "ScoringJob":
    from ngramstudio.api.scoring.calls import ScoringJob
    from ngramstudio.cli import inputs
    from ngramstudio.project.file import is_project

    model = arguments.train or [arguments.arpa]
    if not arguments.paths and len(model) == 2:  # --train takes every word up to the next option
        arguments.paths = [model.pop()]
    if not (arguments.paths or is_project(model[0])):
        raise InputError("Name the text to score first, or - for standard input.")
    if ("-" in arguments.paths) + ("-" in model) + arguments.against.count("-") > 1:
        raise InputError("Standard input can be read only once. Put the text in a file.")
    paths = [file for path in arguments.paths for file in expanded(path)]
    for path in paths:
        if path != "-":
            Path(path).stat()  # before any long count
    return ScoringJob.of(
        inputs.modelled(arguments, progress, with_text=is_project(model[0])),
        paths or None,
        arguments.per,
        [_second(arguments, path, progress) for path in arguments.against],
        inputs.read_options(arguments),
        progress,
        lambda skipped: warn(f"skipped {skipped.name}: {skipped.reason}"),
    )


def _second(arguments: Namespace, path: str, progress: Progress) -> Any:
    """Text options that were given for one model's file hold for the other's too."""
    from ngramstudio.cli import inputs
    from ngramstudio.models.saved import is_model_file, open_model

    if not (arguments.arpa and Path(path).is_file() and is_model_file(path)):
        return path
    model = open_model(path, progress)
    return replace(model, options=inputs.text_options(arguments, model.options))
