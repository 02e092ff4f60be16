"""List the layers of a corpus, such as lemmas and tags, and where they come from."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_paths
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.layers import layers
    from ngramstudio.cli import inputs

    return Output.of(layers(inputs.project(arguments, arguments.paths, progress)), "layers")
