"""The inputs of commands that take several models: model files, corpora and projects."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import TYPE_CHECKING

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_estimator_options, add_text_options
from ngramstudio.cli.files import InputPath, expanded
from ngramstudio.cli.output import warn

if TYPE_CHECKING:
    from ngramstudio.models import Model
    from ngramstudio.project.project import Project

_FOR_TEXTS = "estimator", "set", "order", "min_count", "vocabulary", "vocabulary_size"


def add_models(parser: ArgumentParser) -> None:
    text = "a model file, or a text, folder or count file to estimate one from; or one project"
    parser.add_argument("models", nargs="+", type=InputPath, metavar="MODEL_FILE", help=text)
    add_estimator_options(parser)
    add_text_options(parser)


def models(arguments: Namespace, progress: Progress) -> "dict[str, Model] | Project":
    """The models of `add_models` by name, or the one project that has them."""
    from ngramstudio.api.adaptation.sources import models_of, names_a_model
    from ngramstudio.cli import inputs
    from ngramstudio.project.file import is_project

    paths = [file for path in arguments.models for file in expanded(path)]
    if len(paths) == 1 and is_project(paths[0]):
        return inputs.with_model(arguments, inputs.project(arguments, paths, progress))
    if len(paths) < 2:
        raise InputError("Give at least two models, or one project that has two.")
    texts = [path for path in paths if not names_a_model(path)]
    if not texts and (given := [name for name in _FOR_TEXTS if vars(arguments)[name]]):
        raise InputError(f"Model files are already estimated. Drop --{given[0].replace('_', '-')}.")
    found = models_of([_source(arguments, path, progress) for path in paths], progress)
    for path, (name, model) in zip(paths, found.items(), strict=True):
        if path in texts:
            warn(f"note: {name}: Tokens are {model.options.description}.")
        for note in model.notes:
            warn(f"note: {name}: {note}")
    return found


def _source(arguments: Namespace, path: str, progress: Progress) -> "Model | Project":
    from ngramstudio.api.adaptation.sources import opened
    from ngramstudio.cli import inputs
    from ngramstudio.models import Model

    if isinstance(model := opened(path, progress), Model):
        return replace(model, options=inputs.text_options(arguments, model.options))
    return inputs.with_model(arguments, inputs.project(arguments, [path], progress))
