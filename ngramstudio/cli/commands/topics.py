"""Cluster passages into topics, and list the words that mark each out."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.formatting import percent
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths, add_top
from ngramstudio.cli.output import Output, table, warn


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_top(parser, 8)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--topics", metavar="N", help="how many to look for; default: 20")
    source.add_argument("--groups", action="store_true", help="take each group as a topic")


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.cli import inputs
    from ngramstudio.models.beyond.estimators import TopicMixture

    settings = {"topics": arguments.topics, "source": "groups" if arguments.groups else None}
    estimator = TopicMixture().with_settings(settings)
    found = estimator.find(
        inputs.corpus(arguments, arguments.paths, progress).with_text(), progress
    )
    if len(found) < 2:
        warn(f"note: {found.why_single}")
    data, rows = [], []
    for number, (name, share, passages, _) in enumerate(found.topics):
        words = found.words(number, arguments.top or None)
        listed = [word._asdict() for word in words]
        data.append({"name": name, "share": share, "passages": passages, "words": listed})
        label = name if arguments.groups else str(number + 1)
        rows.append((label, percent(share), passages, " ".join(word.word for word in words)))
    return Output({"topics": data}, table(("topic", "share", "passages", "words"), rows, "share"))
