"""Show what pruning costs: a model's perplexity at each of several sizes."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model, natural
from ngramstudio.cli.files import InputPath
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    text = "text to score; default: the validation text, or a slice of the training text"
    parser.add_argument("test", nargs="*", type=InputPath, metavar="TEST", help=text)
    text = "a number of n-grams to try; repeatable; default: ten, from the whole model down"
    parser.add_argument("--size", type=natural, action="append", default=[], metavar="N", help=text)
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.adaptation.calls import size_curve
    from ngramstudio.cli import inputs

    test = inputs.documents(arguments, arguments.test, progress) if arguments.test else None
    return Output.of(size_curve(inputs.modelled(arguments, progress), test, arguments.size))
