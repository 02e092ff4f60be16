"""From parsed arguments to the user's work, and to its corpus and model."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from ngramstudio.base.attachment import Attachment
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.cli.files import InputPath, expanded
from ngramstudio.cli.metadata import with_metadata
from ngramstudio.cli.output import warn
from ngramstudio.corpus import Stream, TextOptions, Vocabulary, VocabularyLimit
from ngramstudio.corpus.layers import WORD, automatic_note, layer_sources
from ngramstudio.counts import MAX_ORDER
from ngramstudio.models import Model
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Library, Work
from ngramstudio.project.file import is_project
from ngramstudio.project.project import Project
from ngramstudio.project.records import Snapshot
from ngramstudio.project.sources import TOKENISED
from ngramstudio.project.vocabulary_files import read_vocabulary
from ngramstudio.reading import Document, ReadOptions

_MOST_LISTED = 20
_SEPARATORS = "␣", "<space>", "▁", "|", "_", "#"  # in other toolkits' models of characters
_SHAPING = (
    *("estimator", "set", "valid", "min_count", "vocabulary", "vocabulary_size"),
    *("group", "where", "metadata", "group_by"),
)


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(
        arguments.encoding, arguments.text_column, arguments.group_column, arguments.plain
    )


def text_options(arguments: Namespace, defaults: TextOptions) -> TextOptions:
    """The options that were given, over those of a model, a project or the files."""
    options = defaults
    if arguments.tokens == "characters" and arguments.layer not in (None, "word"):
        raise InputError("Characters have no layers. Drop --layer, or count words.")
    if isinstance(arguments.tokens, InputPath):
        if arguments.layer not in (None, "word"):
            raise InputError("Subwords have no layers. Drop --layer, or count words.")
        options = TextOptions.for_subwords(arguments.tokens, "" if options.marked else "none")
    elif arguments.tokens and arguments.tokens != options.tokens:
        options = TextOptions(arguments.tokens, case="upper" if options.case == "upper" else "")
        options = replace(options, language=defaults.language, tagger=defaults.tagger)
    if arguments.separator is not None and options.tokens != "characters":
        raise InputError("--separator is for characters. Add --tokens characters.")
    return replace(
        options,
        separator=options.separator if arguments.separator is None else arguments.separator,
        boundaries=arguments.boundaries or options.boundaries,
        case="keep" if arguments.keep_case else options.case,
        punctuation=arguments.punctuation or options.punctuation,
        hyphens=arguments.keep_hyphens or options.hyphens,
        elision=options.elision and not arguments.keep_elisions,
        addresses=options.addresses and not arguments.split_addresses,
        language=arguments.language or options.language,
        layer=arguments.layer or options.layer,
        tagger=arguments.tagger or options.tagger,
    )


def settings(arguments: Namespace) -> dict[str, str]:
    for setting in arguments.set:
        if "=" not in setting:
            raise InputError(f"--set takes NAME=VALUE, not {setting!r}.")
    return dict(setting.split("=", 1) for setting in arguments.set)


def library(arguments: Namespace, paths: Sequence[str], progress: Progress) -> Library:
    """Texts that are not the command's corpus, such as a test text or a word list."""
    return _read(arguments, paths, progress).library


def documents(arguments: Namespace, paths: Sequence[str], progress: Progress) -> list[Document]:
    return list(library(arguments, paths, progress).texts())


def typed(arguments: Namespace, text: str) -> str:
    """An argument that is the text itself, or - for standard input."""
    if text != "-":
        return text
    return sys.stdin.buffer.read().decode(arguments.encoding or "utf-8-sig", errors="replace")


def context(arguments: Namespace) -> str | None:
    """The `text` beside a MODEL, or None for a project's own. Call it before `modelled`."""
    _project_as_text(arguments)
    if arguments.text is None and len(arguments.train or ()) > 1:
        return str(arguments.train.pop())  # --train takes every word up to the next option
    if arguments.text is None and not (arguments.train and is_project(arguments.train[0])):
        raise InputError("A context is required. Only a project has one of its own.")
    return typed(arguments, "-").rstrip("\r\n") if arguments.text == "-" else arguments.text


def project(arguments: Namespace, paths: Sequence[str], progress: Progress) -> Project:
    """The command's corpus as work: a project's own, with whatever the options change in it."""
    return shaped(arguments, _read(arguments, paths, progress), progress).within_counts()


def shaped(arguments: Namespace, found: Project, progress: Progress) -> Project:
    """With the text options, fields, vocabulary and groups that were given."""
    given = vars(arguments)
    if given.get("sample_tokens"):
        if not found.library.index:
            raise InputError("--sample-tokens is for an index. Drop it.")
        found = found.sampled(arguments.sample_tokens)
    found = with_metadata(arguments, found)
    library = found.library
    options = text_options(arguments, library.options)
    limit = given_limit(arguments, progress) or library.limit
    if not (found.path or library.index or arguments.tokens) and options.tokeniser.as_written:
        warn(f"note: {TOKENISED} Tokens are {options.description}; --tokens overrules that.")
    elif given.get("says_tokens") and not library.count_file:
        warn(f"note: Tokens are {options.description}.")
    if (options, limit) != (library.options, library.limit):
        library = replace(library, options=options, limit=limit).tagged(progress)
    if options.layer != WORD:
        sources = layer_sources(library.documents, options)
        if note := automatic_note(sources, [options.layer]):
            warn(f"note: Counting {note}.")
    if given.get("valid"):
        library = replace(library, valid=tuple(documents(arguments, [arguments.valid], progress)))
    groups = given.get("group") or (() if given.get("all_groups") else found.work.groups)
    work = replace(found.work, library=library, groups=tuple(groups))
    return found.with_work(work)


def loaded(project: Project, order: int | None = None) -> Project:
    """Tokenised now, with any notes on standard error. `order` is how far it will be counted."""
    for note in project.load(min(order or 1, MAX_ORDER)).notes:
        warn(f"note: {note}")
    return project


def with_model(arguments: Namespace, project: Project) -> Project:
    """With the active model that --model, or else the estimator's options, ask for."""
    work = project.work
    if vars(arguments).get("arpa"):
        work = work.with_added(ModelSpec(file=Attachment(arguments.arpa)))
    else:
        work = work.with_model_options(arguments.estimator, arguments.order, settings(arguments))
    return project.with_work(work)


def modelled(
    arguments: Namespace,
    progress: Progress,
    with_text: bool = True,
    only_for: Sequence[Document] = (),
) -> Project:
    """The work whose active model is the MODEL of `add_model`.

    The model's fallbacks and repairs go to standard error. Without `with_text`, the text's
    memory is freed before it is counted, so the result can show no lines. If the model is to
    score `only_for` and nothing else, most of a large ARPA file is not kept.
    """
    _project_as_text(arguments)
    found = Project(Snapshot(Work()), None, progress)
    if not arguments.arpa:
        found = project(arguments, arguments.train, progress)
    found = with_model(arguments, found)
    spec = found.work.model
    if spec.file:
        made = _imported(arguments, spec, only_for, progress)
    elif with_text or spec.estimator.needs_text:
        made = loaded(found, spec.order).model
    else:
        training = loaded(found, spec.order).training.without_text()
        bare = Snapshot(replace(found.work, library=Library()), found.selection)
        found = Project(bare, found.path, progress)
        made = spec.fit(training, progress)
    for note in made.notes:
        warn(f"note: {note}")
    return found.using(made)


def _project_as_text(arguments: Namespace) -> None:
    """A project is the same after --model as after --train."""
    if arguments.arpa and is_project(arguments.arpa):
        arguments.train, arguments.arpa = [arguments.arpa], None


def _read(arguments: Namespace, paths: Sequence[str], progress: Progress) -> Project:
    files = [file for path in paths for file in expanded(path)]
    found = Project.read(files, read_options(arguments), progress)
    if not found.library.index:
        note_reading(found.library, just_read=not found.path)
    return found


def note_reading(library: Library, just_read: bool = True) -> None:
    """Say on standard error which files were skipped, and how the others were understood."""
    skipped = library.skipped
    for file in skipped[:_MOST_LISTED]:
        warn(f"skipped {file.name}: {file.reason}")
    if len(skipped) > _MOST_LISTED:
        warn(f"skipped {len(skipped) - _MOST_LISTED:,} more; `tokens --json` lists them all")
    if just_read:
        from ngramstudio.reading.notes import reading_notes  # which loads the readers

        for note in reading_notes(library.documents):
            warn(note)


def given_limit(arguments: Namespace, progress: Progress) -> VocabularyLimit | None:
    given = vars(arguments)
    values = {"min_count": given.get("min_count"), "size": given.get("vocabulary_size")}
    if given.get("vocabulary"):
        values["words"] = read_vocabulary(
            expanded(arguments.vocabulary), read_options(arguments), progress
        )
    values = {name: value for name, value in values.items() if value is not None}
    return VocabularyLimit(**values) if values else None  # type: ignore[arg-type]


def _imported(
    arguments: Namespace, spec: ModelSpec, only_for: Sequence[Document], progress: Progress
) -> Model:
    from ngramstudio.models.arpa import is_arpa, read_arpa

    if given := [name for name in _SHAPING if vars(arguments).get(name)]:
        raise InputError(f"{spec.label} is already estimated. Drop --{given[0].replace('_', '-')}.")

    def text(options: TextOptions, words: Vocabulary) -> Stream:
        return Stream.from_documents(only_for, _options_for(arguments, options, words), progress)

    if only_for and arguments.arpa and is_arpa(arguments.arpa):
        found: Model = read_arpa(arguments.arpa, progress, text)
    else:
        found = spec.fit(None, progress)
    if arguments.order not in (None, found.order):
        raise InputError(f"{found.title} is of order {found.order}, which is fixed. Drop --order.")
    return replace(found, options=_options_for(arguments, found.options, found.vocabulary))


def _options_for(arguments: Namespace, own: TextOptions, words: Vocabulary) -> TextOptions:
    """How text is read for a model's file, which has these options and words."""
    options = text_options(arguments, own)
    if arguments.separator is None and options.tokens == "characters" != own.tokens:
        listed = (token for token in _SEPARATORS if token in words)
        options = replace(options, separator=next(listed, ""))
    return options
