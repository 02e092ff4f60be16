"""Show the arithmetic behind the probability of a text's last word."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    text = "text that starts a sentence; default: a project's context and selected word"
    parser.add_argument("text", nargs="?", metavar='"CONTEXT WORD"', help=text)
    text = "list a mixture's members and their weights instead"
    parser.add_argument("--components", action="store_true", help=text)
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.prediction.paths import as_record
    from ngramstudio.api.prediction import explain, sentence_probability
    from ngramstudio.cli import inputs
    from ngramstudio.corpus.typed import END

    text = inputs.context(arguments)
    project = inputs.modelled(arguments, progress, with_text=False)
    if arguments.components:
        from ngramstudio.api.beyond import components

        return Output.of(components(project, text), "components")
    explanation = explain(project, text)
    record, lines = as_record(explanation), [*explanation.lines()]
    if explanation.word == END:
        product = sentence_probability(project, text).table()
        record["sentence"] = {**product.facts, "factors": product}
        lines += "", product.caption
    return Output(record, lines)
