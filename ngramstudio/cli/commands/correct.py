"""Mend typos, real-word errors and OCR confusions in a text."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model
from ngramstudio.cli.output import Output

if TYPE_CHECKING:
    from ngramstudio.analysis.uses.correction import Doubt


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    text = "the text itself, or - for standard input; default: a project's own"
    add("text", nargs="?", metavar="TEXT", help=text)
    add("--file", action="store_true", help="TEXT names a file")
    add("--caution", type=float, metavar="X", help="1 asks for ten times the evidence")
    add("--explain", action="store_true", help="list the suggestions, with their log10 scores")
    add = parser.add_mutually_exclusive_group().add_argument
    text = "never change a word that the model knows"
    add("--non-words-only", dest="real_words", action="store_const", const=False, help=text)
    add("--real-words", action="store_const", const=True, help="whatever a project says")
    add = parser.add_mutually_exclusive_group().add_argument
    text = "add a reranker learnt from the training text"
    add("--learn-corpus", dest="reranker", action="store_const", const="corpus", help=text)
    add("--no-reranker", dest="reranker", action="store_const", const="", help="not a project's")
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.uses import correct
    from ngramstudio.cli import inputs
    from ngramstudio.project.settings.uses import RerankerSettings

    text = arguments.text
    if text is None and len(arguments.train or ()) > 1:  # --train takes every word after it
        text = arguments.train.pop()
    if text and arguments.file:
        text = "\n".join(found.text for found in inputs.documents(arguments, [text], progress))
    elif text:
        text = inputs.typed(arguments, text)
    project = inputs.modelled(arguments, progress)
    project = project.with_settings(RerankerSettings, source=arguments.reranker)
    found = correct(project, text, caution=arguments.caution, real_words=arguments.real_words)
    lines = found.text.splitlines()
    if arguments.explain and found.doubts:
        lines += ["", *found.table().lines()]
    doubts = {"changes": _records(found.changes), "kept": _records(found.kept)}
    return Output({"text": found.text, **doubts}, lines)


def _records(doubts: list["Doubt"]) -> list[dict[str, Any]]:
    return [
        {"from": d.typed, "to": d.chosen, "offset": d.offset, "suggestions": d.table()}
        for d in doubts
    ]
