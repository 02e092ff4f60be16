"""Rank sentences or a template such as "{high|large} winds", or rescore n-best lists."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model, add_top
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output, table

if TYPE_CHECKING:
    from ngramstudio.analysis.uses.nbest import Rescoring
    from ngramstudio.analysis.uses.ranking import Ranking

_DECIDING = 5


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "alternatives",
        nargs="*",
        metavar="TEXT",
        help="sentences, or templates with { | }; - reads standard input",
    )
    add(
        "--nbest",
        type=InputPath,
        metavar="FILE",
        help="lines of NAME ||| TEXT ||| SCORE, instead of TEXT",
    )
    add(
        "--references",
        type=InputPath,
        metavar="FILE",
        help="the right texts of --nbest, for error rates",
    )
    add("--weight", type=float, default=1, metavar="X", help="of the model's log10 P; default: 1")
    add("--word-bonus", type=float, default=0, metavar="X", help="added for each word")
    learn = parser.add_mutually_exclusive_group().add_argument
    learn(
        "--learn",
        type=InputPath,
        metavar="FILE",
        help="train a reranker on n-best lists with references",
    )
    learn("--learn-corpus", action="store_true", help="train it on the training text's confusions")
    add(
        "--learn-references",
        type=InputPath,
        metavar="FILE",
        help="the right texts of --learn, if not in it",
    )
    add_top(parser, 20)
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.uses.confusions import learn_from_corpus
    from ngramstudio.analysis.uses.nbest import NbestLists, learn_from_lists, rescore
    from ngramstudio.analysis.uses.ranking import Weights, rank
    from ngramstudio.cli import inputs

    if bool(arguments.alternatives) == bool(arguments.nbest):
        raise InputError('Give either alternatives, such as "{high|large} winds", or --nbest FILE.')
    if arguments.references and not arguments.nbest:
        raise InputError("--references holds the right texts of --nbest. Give that file too.")
    if arguments.learn_references and not arguments.learn:
        raise InputError("--learn-references holds the right texts of --learn. Give that file too.")
    lists, lessons = (
        NbestLists.load(path, references, arguments.encoding) if path else None
        for path, references in (
            (arguments.nbest, arguments.references),
            (arguments.learn, arguments.learn_references),
        )
    )
    model, reranker = inputs.model(arguments, progress), None
    weights = Weights(arguments.weight, arguments.word_bonus)
    if lessons:
        reranker = learn_from_lists(model, lessons, weights, progress)
    elif arguments.learn_corpus:
        reranker = learn_from_corpus(model, progress)
    if lists:
        return _rescored(rescore(model, lists, weights, reranker, progress), arguments.top)
    texts = (inputs.typed(arguments, text) for text in arguments.alternatives)
    ranking = rank(model, "\n".join(texts), weights, reranker, progress)
    records = _records(ranking, arguments.top)
    return Output({"alternatives": records}, _lines(records))


def _records(ranking: "Ranking", top: int) -> list[dict[str, Any]]:
    records = []
    for place, alternative in enumerate(ranking.alternatives[: top or None]):
        parting = ranking.parting(place)
        deciding = [weight._asdict() for weight in parting.deciding[:_DECIDING]]
        records.append({**alternative._asdict(), "parts_at": parting.token, "deciding": deciding})
    return records


def _lines(records: list[dict[str, Any]]) -> Iterator[str]:
    keys = ["text", "share", "log10", "unknown", "parts_at"]
    if any(record["total"] != record["log10"] for record in records):
        keys[3:3] = "reranker", "total"
    yield from table(keys, ([record[key] for key in keys] for record in records))
    if deciding := records[0]["deciding"]:
        yield ""
        rows = ((" ".join(found["ngram"]), found["weight"]) for found in deciding)
        yield from table(("n-gram", "adds to the lead"), rows)


def _rescored(rescoring: "Rescoring", top: int) -> Output:
    named = zip(rescoring.lists.names, rescoring.rankings, strict=True)
    lists: list[dict[str, Any]] = [
        {"name": name, "alternatives": _records(ranking, top)} for name, ranking in named
    ]
    rates = rescoring.rates._asdict() if rescoring.rates else None
    keys = "text", "system", "log10", "reranker", "total"
    rows = ((found["name"], *(found["alternatives"][0][key] for key in keys)) for found in lists)
    lines = list(table(("list", *keys), rows))
    if rates:
        shown = ((name, percent(rate)) for name, rate in rates.items() if rate is not None)
        lines += ["", *table(("chosen by", "error rate"), shown, "error rate")]
    return Output({"lists": lists, "error_rates": rates}, lines)
