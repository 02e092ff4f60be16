"""Cluster words into classes by their neighbours, and list each class."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.output import Output, table


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_top(parser, 8)
    parser.add_argument("--classes", metavar="N", help="how many, at most; default: 150")


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.cli import inputs
    from ngramstudio.models.beyond.estimators import Classes

    estimator = Classes().with_settings({"classes": arguments.classes})
    found = estimator.find(
        inputs.corpus(arguments, arguments.paths, progress).with_text(), progress
    )
    data, rows = [], []
    for number in found.numbers:
        name, tokens, ids = found.classes[number]
        words = dict(found.members(number)[: arguments.top or None])
        listed = [{"word": word, "count": count} for word, count in words.items()]
        data.append({"name": name, "tokens": tokens, "types": len(ids), "words": listed})
        rows.append((tokens, len(ids), " ".join(words)))
    return Output({"classes": data}, table(("tokens", "types", "commonest words"), rows))
