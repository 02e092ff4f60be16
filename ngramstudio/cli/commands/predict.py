"""List the likeliest next words after a context."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model, add_top
from ngramstudio.cli.output import Output, table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("context", metavar="CONTEXT", help="text that starts a sentence")
    add_top(parser, 10)
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.prediction.next_words import predict
    from ngramstudio.cli import inputs

    model = inputs.model(arguments, progress, with_text=False)
    predictions = predict(model, arguments.context, arguments.top)
    data = {"predictions": [prediction._asdict() for prediction in predictions]}
    return Output(
        data, table(("token", "probability" if model.normalised else "score"), predictions)
    )
