"""Interpolate models or corpora into one back-off model, with weights given or fitted."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from itertools import chain

from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import Progress
from ngramstudio.cli import several
from ngramstudio.cli.arguments import natural
from ngramstudio.cli.files import add_output
from ngramstudio.cli.output import Output, warn


def add_arguments(parser: ArgumentParser) -> None:
    text = "FILE.arpa, FILE.arpa.gz or FILE.ngm"
    kind = "ngramstudio.models.saved:MODEL_FILE"
    add_output(parser, "-o", "--output", kind=kind, required=True, metavar="FILE", help=text)
    text = "one for each model, such as 0.7,0.3; default: fitted on --valid, or else equal"
    parser.add_argument("--weights", type=weights, metavar="W,W…", help=text)
    text = "keep at most N n-grams: those whose loss would cost most"
    parser.add_argument("--size", type=natural, metavar="N", help=text)
    several.add_models(parser)


def weights(text: str) -> tuple[float, ...]:
    try:
        return tuple(float(part) for part in text.replace(",", " ").split())
    except ValueError:
        raise ArgumentTypeError(f"must be numbers such as 0.7,0.3, not {text!r}") from None


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.adaptation.calls import interpolate
    from ngramstudio.api.arpa import export_arpa
    from ngramstudio.cli import inputs
    from ngramstudio.models.arpa.merging import merged
    from ngramstudio.models.interpolated import checked_weights

    given = arguments.weights
    if given is not None and arguments.valid:
        raise InputError("Give either --weights or --valid to fit them on, not both.")
    valid = inputs.documents(arguments, [arguments.valid], progress) if arguments.valid else None
    mixture = interpolate(several.models(arguments, progress), given, valid, progress=progress)
    model = merged(mixture, progress)
    sizes = export_arpa(model, arguments.output, size=arguments.size, force=True, progress=progress)
    for note in (*model.notes, *sizes.facts["notes"]):
        warn(f"note: {note}")
    named = zip(mixture.models, mixture.weights, strict=True)
    summary = "Weights: " + ", ".join(f"{number(weight)} for {name}" for name, weight in named)
    shares = mixture.weights if given is None else checked_weights(given, len(given))
    output = Output.of(sizes)
    return Output({"weights": shares} | output.data, chain(output.lines, [f"{summary}."]))
