"""Sample text from a model, at each of its orders."""

from argparse import ArgumentParser, Namespace
from itertools import chain

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model, natural
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    text = "text that starts a sentence, or - for standard input; default: a project's own"
    add("context", nargs="?", metavar="CONTEXT", help=text)
    add("--length", type=natural, metavar="N", help="tokens to draw; default: 40")
    add("--temperature", type=float, metavar="T", help="0 takes the likeliest token; default: 1")
    add("--top-k", type=natural, metavar="K", help="draw among the K likeliest only")
    add("--seed", type=natural, metavar="N", help="default: 0")
    add("--highest", action="store_true", help="sample at the model's own order only")
    add("--explain", action="store_true", help="list each token with its probability")
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.analysis.uses.generation import Generation
    from ngramstudio.api.uses import generate, generate_by_order
    from ngramstudio.cli import inputs
    from ngramstudio.project.settings.uses import GenerationSettings

    context = arguments.context
    if context == "-":  # the line's end would end the sentence
        context = inputs.typed(arguments, context).rstrip("\r\n")
    project = inputs.modelled(arguments, progress).with_settings(
        GenerationSettings,
        length=arguments.length,
        temperature=arguments.temperature,
        top_k=arguments.top_k,
        seed=arguments.seed,
    )
    if arguments.highest:
        found = Generation((generate(project, context),))
    else:
        found = generate_by_order(project, context)
    samples = [
        {
            "order": sample.order,
            "text": sample.text,
            "tokens": sample.table(),
            "copies": [copy._asdict() for copy in sample.copies],
        }
        for sample in found.samples
    ]
    explanation = ["", *found.table().lines()] if arguments.explain else []
    return Output({"samples": samples}, chain(found.lines(), explanation))
