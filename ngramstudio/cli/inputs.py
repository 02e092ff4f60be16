"""From parsed arguments to documents, corpora and models."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from glob import glob
from pathlib import Path

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import DEFAULT_ORDER
from ngramstudio.cli.output import warn
from ngramstudio.corpus import TextOptions, VocabularyLimit
from ngramstudio.counts import Corpus
from ngramstudio.counts.index import MAX_ORDER, check_order
from ngramstudio.models import DEFAULT_ESTIMATOR, Estimator, Model, make_estimator
from ngramstudio.project import Library
from ngramstudio.project.sources import gather
from ngramstudio.reading import Document, ReadOptions

_MOST_LISTED = 20


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(arguments.encoding, arguments.text_column, arguments.group_column)


def text_options(arguments: Namespace, defaults: TextOptions | None = None) -> TextOptions:
    """The options that were given, over those of a model or a project."""
    options = defaults or TextOptions()
    if arguments.tokens and arguments.tokens != options.tokens:
        options = TextOptions(arguments.tokens, case="upper" * (options.case == "upper"))
    return replace(
        options,
        boundaries=arguments.boundaries or options.boundaries,
        case="keep" if arguments.keep_case else options.case,
        punctuation=arguments.punctuation or options.punctuation,
    )


def library(arguments: Namespace, paths: Sequence[str], progress: Progress) -> Library:
    found = gather(
        [found for path in paths for found in _expanded(path)], read_options(arguments), progress
    )
    for skipped in found.skipped[:_MOST_LISTED]:
        warn(f"skipped {skipped.name}: {skipped.reason}")
    if len(found.skipped) > _MOST_LISTED:
        warn(f"skipped {len(found.skipped) - _MOST_LISTED:,} more; `tokens --json` lists them all")
    return replace(found, options=text_options(arguments, found.options))


def _expanded(path: str) -> list[str]:
    """Windows's shells leave patterns such as *.txt to the program."""
    return (not Path(path).exists() and sorted(glob(path))) or [path]  # noqa: PTH207


def documents(arguments: Namespace, paths: Sequence[str], progress: Progress) -> list[Document]:
    return list(library(arguments, paths, progress).documents)


def training_library(arguments: Namespace, paths: Sequence[str], progress: Progress) -> Library:
    """With the options of `add_training_options`, if the command has them, over a project's."""
    found = library(arguments, paths, progress)
    if "valid" not in arguments:
        return found
    valid = arguments.valid and documents(arguments, [arguments.valid], progress)
    listed = arguments.vocabulary and library(arguments, [arguments.vocabulary], progress)
    words = listed.words() if listed else None
    limit = VocabularyLimit(arguments.min_count, arguments.vocabulary_size, words)
    limit = found.limit if limit == VocabularyLimit() else limit
    return replace(found, limit=limit, valid=tuple(valid or found.valid))


def corpus(arguments: Namespace, paths: Sequence[str], progress: Progress) -> Corpus:
    order = vars(arguments).get("order")  # a list or None for commands that take several
    order = min(order, MAX_ORDER) if isinstance(order, int) else 1
    training = training_library(arguments, paths, progress).load(progress, order=order)
    for note in training.notes:
        warn(f"note: {note}")
    return training


def settings(arguments: Namespace) -> dict[str, str]:
    for setting in arguments.set:
        if "=" not in setting:
            raise InputError(f"--set takes NAME=VALUE, not {setting!r}.")
    return dict(setting.split("=", 1) for setting in arguments.set)


def estimator(arguments: Namespace) -> Estimator:
    return make_estimator(arguments.estimator or DEFAULT_ESTIMATOR, settings(arguments))


def _trained(arguments: Namespace, progress: Progress, with_text: bool) -> Model:
    check_order(arguments.order)
    chosen = estimator(arguments)
    training = corpus(arguments, arguments.train, progress)
    if not (with_text or chosen.needs_text):
        training = training.without_text()
    return chosen.fit(training, int(arguments.order), progress)


def _imported(arguments: Namespace, progress: Progress) -> Model:
    from ngramstudio.models.arpa import read_arpa

    shaping = "estimator", "set", "valid", "vocabulary", "vocabulary_size"
    given = [name for name in shaping if vars(arguments)[name]]
    if given := given + ["min_count"] * (arguments.min_count != 1):
        raise InputError(f"An ARPA file is already estimated. Drop --{given[0].replace('_', '-')}.")
    found = read_arpa(arguments.arpa, progress)
    if arguments.order is not DEFAULT_ORDER and arguments.order != found.order:
        raise InputError(f"{found.title} is of order {found.order}, which is fixed. Drop --order.")
    return replace(found, options=text_options(arguments, found.options))


def model(arguments: Namespace, progress: Progress, with_text: bool = True) -> Model:
    """The MODEL of `add_model`. Its fallbacks and repairs go to standard error."""
    if arguments.arpa:
        found = _imported(arguments, progress)
    else:
        found = _trained(arguments, progress, with_text)
    for note in found.notes:
        warn(f"note: {note}")
    return found
