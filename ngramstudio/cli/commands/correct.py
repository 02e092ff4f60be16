"""Mend typos, real-word errors and OCR confusions in a text."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model
from ngramstudio.cli.output import Output, table

if TYPE_CHECKING:
    from ngramstudio.analysis.uses.correction import Correction, Query


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", help="the text itself, or - for standard input")
    add("--file", action="store_true", help="TEXT names a file")
    add("--caution", type=float, default=0, metavar="X", help="1 asks for ten times the evidence")
    add("--non-words-only", action="store_true", help="never change a word that the model knows")
    add("--learn-corpus", action="store_true", help="add a reranker learnt from the training text")
    add("--explain", action="store_true", help="list the suggestions, with their log10 scores")
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.uses.confusions import learn_from_corpus
    from ngramstudio.analysis.uses.correction import correct
    from ngramstudio.cli import inputs

    text = arguments.text
    if arguments.file:
        text = "\n".join(found.text for found in inputs.documents(arguments, [text], progress))
    else:
        text = inputs.typed(arguments, text)
    model = inputs.model(arguments, progress)
    correction = correct(
        model,
        text,
        caution=arguments.caution,
        real_words=not arguments.non_words_only,
        reranker=learn_from_corpus(model, progress) if arguments.learn_corpus else None,
        progress=progress,
    )
    data = {
        "text": correction.text,
        "changes": [_record(query) for query in correction.changes],
        "kept": [_record(query) for query in correction.queries if not query.changed],
    }
    return Output(data, _lines(correction, arguments.explain))


def _record(query: "Query") -> dict[str, Any]:
    keys = "word", "edits", "channel", "model", "reranker", "total"
    suggestions = [{key: getattr(found, key) for key in keys} for found in query.suggestions]
    return {
        "from": query.typed,
        "to": query.chosen,
        "offset": query.offset,
        "suggestions": suggestions,
    }


def _lines(correction: "Correction", explain: bool) -> Iterator[str]:
    yield from correction.text.splitlines()
    if explain and correction.queries:
        yield ""
        rows = (
            (query.typed, s.word, s.edits, s.channel, s.model, s.reranker, s.total)
            for query in correction.queries
            for s in query.suggestions
        )
        header = "typed", "suggestion", "edits", "channel", "model", "reranker", "total"
        yield from table(header, rows)
