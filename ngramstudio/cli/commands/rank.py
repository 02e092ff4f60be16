"""Rank sentences or a template such as "{high|large} winds", or rescore n-best lists."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model, add_top
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output

if TYPE_CHECKING:
    from ngramstudio.analysis.uses.nbest import Rescoring
    from ngramstudio.analysis.uses.ranking import Ranking

_DECIDING = 5
_EITHER = 'Give either alternatives, such as "{high|large} winds", or --nbest FILE.'


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    text = "sentences, or templates with { | }; - reads standard input; default: a project's own"
    add("alternatives", nargs="*", metavar="TEXT", help=text)
    for flag, text in (
        ("--nbest", "lines of NAME ||| TEXT ||| SCORE, instead of TEXT"),
        ("--references", "the right texts of --nbest, for error rates"),
        ("--learn-references", "the right texts of --learn, if not in it"),
    ):
        add(flag, type=InputPath, metavar="FILE", help=text)
    add("--weight", type=float, metavar="X", help="of the model's log10 P; default: 1")
    add("--word-bonus", type=float, metavar="X", help="added for each word")
    add("--explain", action="store_true", help="list the tokens of the best alternative")
    add = parser.add_mutually_exclusive_group().add_argument
    text = "train a reranker on n-best lists with references"
    add("--learn", type=InputPath, metavar="FILE", help=text)
    text = "train it on the training text's confusions"
    add("--learn-corpus", dest="reranker", action="store_const", const="corpus", help=text)
    add("--no-reranker", dest="reranker", action="store_const", const="", help="not a project's")
    add_top(parser, 20)
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.uses.nbest import NbestLists, is_nbest
    from ngramstudio.api.uses import learn_reranker, rank, rescore
    from ngramstudio.cli import inputs
    from ngramstudio.project.settings.uses import RankingSettings, RerankerSettings

    if arguments.alternatives and arguments.nbest:
        raise InputError(_EITHER)
    if arguments.references and not arguments.nbest:
        raise InputError("--references holds the right texts of --nbest. Give that file too.")
    if arguments.learn_references and not arguments.learn:
        raise InputError("--learn-references holds the right texts of --learn. Give that file too.")
    load = partial(NbestLists.load, encoding=arguments.encoding)
    lists = arguments.nbest and load(arguments.nbest, arguments.references)
    lessons = arguments.learn and load(arguments.learn, arguments.learn_references)
    project = (
        inputs.modelled(arguments, progress)
        .with_settings(RankingSettings, weight=arguments.weight, word_bonus=arguments.word_bonus)
        .with_settings(RerankerSettings, source=arguments.reranker)
    )
    texts = [inputs.typed(arguments, text) for text in arguments.alternatives]
    text = "\n".join(texts) if texts else project[RankingSettings].text
    if not (lists or texts or text.strip()):
        raise InputError(_EITHER)
    if not lists and arguments.alternatives in ([], ["-"]) and is_nbest(text):
        lists = NbestLists.read(text)
    reranker = learn_reranker(project, lessons) if lessons else None
    if lists:
        return _rescored(rescore(project, lists, reranker=reranker), arguments.top)
    ranking = rank(project, text, reranker=reranker)
    return Output({"alternatives": _records(ranking, arguments.top)}, _lines(ranking, arguments))


def _records(ranking: "Ranking", top: int) -> list[dict[str, Any]]:
    records = []
    for place, alternative in enumerate(ranking.alternatives[: top or None]):
        parting = ranking.parting(place)
        deciding = parting.deciding.top(_DECIDING) if parting.deciding else []
        records.append({**alternative._asdict(), "deciding": deciding, "tokens": parting.tokens})
    return records


def _lines(ranking: "Ranking", arguments: Namespace) -> Iterator[str]:
    yield from Output.of(ranking.table().top(arguments.top)).lines
    best = ranking.parting(0)
    if arguments.explain:
        yield from ("", *best.tokens.lines())
    if best.deciding:
        yield from ("", *best.deciding.top(_DECIDING).lines())


def _rescored(rescoring: "Rescoring", top: int) -> Output:
    lists = [{"name": r.name, "alternatives": _records(r, top)} for r in rescoring.rankings]
    lines = list(rescoring.winners().lines())
    if rates := rescoring.rates:
        lines += ["", "Error rates", *rates.table().lines()]
    return Output({"lists": lists, "error_rates": rates._asdict() if rates else None}, lines)
