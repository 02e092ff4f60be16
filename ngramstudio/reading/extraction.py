"""One file becomes documents, or the reasons why it gave none."""

from dataclasses import replace
from traceback import walk_tb

from ngramstudio.base.errors import Cancelled, InputError
from ngramstudio.base.progress import Progress
from ngramstudio.reading.archives import unpacker_for
from ngramstudio.reading.document import Document, ReadOptions, Skipped
from ngramstudio.reading.folders import File
from ngramstudio.reading.formats.registry import package_reader, reader_for, refuse_unsupported
from ngramstudio.reading.gutenberg import strip_boilerplate
from ngramstudio.reading.limits import BLOCK, MAX_NESTING, Allowance, OverLimit
from ngramstudio.reading.source import Found, InputFile

REPLACEMENT = "\ufffd".encode()


def extract(file: File, options: ReadOptions, memory: int, progress: Progress) -> Found:
    """Yield what the file holds. If it turns out to be over a limit, OverLimit is raised."""
    try:
        refuse_unsupported(file.name)
        data = file.load(memory, progress)
    except InputError as error:
        yield Skipped(file.name, str(error), source=file.path)
        return
    allowance = Allowance(len(data), memory)
    yield from extract_from(
        InputFile(
            file.name,
            data,
            file.name,
            file.group,
            file.path,
            options,
            progress,
            allowance,
            file.given,
        )
    )


def extract_from(source: InputFile) -> Found:
    """Likewise, for a file that is open."""
    try:
        yield from _unpack_and_read(source)
    except (Cancelled, OverLimit):
        raise
    except InputError as error:
        yield source.skipped(error)
    except UnicodeError as error:
        yield source.skipped(InputError(f"it cannot be decoded ({error}); choose another encoding"))
    except MemoryError:
        raise OverLimit("too large for the free memory; split it") from None
    except BaseException as error:
        # Parsers meet damage with errors of every kind, and none may stop the other files.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":  # Rust's
            raise
        yield source.skipped(InputError(_cause(error)))


def _cause(error: BaseException) -> str:
    detail = str(error)[:100] or type(error).__name__
    frames = (frame.f_code.co_name for frame, _ in walk_tb(error.__traceback__))
    if isinstance(error, ImportError) or "<module>" in frames:
        return (
            f"the library that reads this format failed to load ({detail}); "
            "the file is not at fault, so install N-gram Studio again"
        )
    if isinstance(error, RecursionError):
        return "nested too deeply to be read; export it in a flatter form"
    return f"it could not be read ({detail}); it may be damaged, or not what its name says"


def _unpack_and_read(source: InputFile) -> Found:
    refuse_unsupported(source.format_name)
    if not source.data:
        raise InputError("an empty file, with no text")
    reader = package_reader(source)
    if not reader and (unpack := unpacker_for(source.data)):
        if source.depth >= MAX_NESTING:
            raise OverLimit(f"archives are nested more than {MAX_NESTING} deep; unpack it first")
        for member in unpack(source):
            yield from extract_from(member) if isinstance(member, InputFile) else [member]
        return
    any_found = False
    for found in (reader or reader_for(source))(source):
        source.progress.check()
        finished = _finished(found) if isinstance(found, Document) else found
        if source.options.keep_empty:
            finished = finished or found
        if finished:
            any_found = True
            yield finished
    if not any_found:
        raise InputError("there is no text in it")


def _finished(document: Document) -> Document | None:
    utf8 = strip_boilerplate(document.utf8) if document.layers is None else document.utf8
    if not utf8 or utf8.isspace():
        return None
    if utf8 is not document.utf8:
        document = replace(document, utf8=utf8)
    starts = range(0, len(utf8), BLOCK) if REPLACEMENT[0] in utf8 else ()
    if starts and (lost := sum(utf8.count(REPLACEMENT, at, at + BLOCK + 2) for at in starts)):
        document = with_unreadable(document, lost)
    return document


def with_unreadable(document: Document, count: int) -> Document:
    """With the warning that so many of its characters became REPLACEMENT."""
    warning = f"Unreadable characters: {count:,}. The encoding may not be {document.encoding}."
    return replace(document, warnings=(*document.warnings, warning))
