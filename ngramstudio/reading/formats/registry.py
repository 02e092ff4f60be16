"""Which reader takes which file."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from types import ModuleType

from ngramstudio.base.errors import InputError
from ngramstudio.reading.archives import Package, is_zip
from ngramstudio.reading.document import AS_CHOSEN, Document
from ngramstudio.reading.formats import (
    chat,
    conllu,
    corpus_tags,
    delimited,
    docx,
    elan,
    epub,
    html,
    jsonl,
    mail,
    markdown,
    news,
    ocr,
    odt,
    parquet,
    pdf,
    plain,
    rtf,
    subtitles,
    telegram,
    textgrid,
    timed,
    transcript,
    vertical,
    whatsapp,
    word_tag,
    workbook,
    xml,
)
from ngramstudio.reading.source import Found, InputFile, suffix_of

Reader = Callable[[InputFile], Found]

_SUFFIXES: dict[Reader, str] = {
    chat.read: ".cha",
    conllu.read: ".conllu",
    delimited.read: ".csv .tsv",
    docx.read: ".docx .docm",
    elan.read: ".eaf",
    epub.read: ".epub",
    html.read: ".html .htm .xhtml",
    jsonl.read: ".jsonl .ndjson .json",
    mail.read: ".eml .emlx .mbox",
    mail.read_web_archive: ".mht .mhtml",
    markdown.read: ".md .markdown",
    odt.read: ".odt",
    parquet.read: ".parquet",
    pdf.read: ".pdf",
    subtitles.read: ".srt .vtt .sbv .ass .ssa",
    textgrid.read: ".textgrid",
    vertical.read: ".vrt .vert",
    workbook.read: ".xlsx .xlsm .xlsb .xls .ods",
    xml.read: ".xml .tei",
}
_SIGNATURES: dict[bytes, Reader] = {
    rb"%PDF-": pdf.read,
    rb"(?:\xef\xbb\xbf)?\s{0,9}\{\\rtf": rtf.read,
    rb"PAR1\x15": parquet.read,
}
_XML_ROOTS: dict[str, Reader] = {
    "ANNOTATION_DOCUMENT": elan.read,
    "PcGts": ocr.read_page,
    "TEI": xml.read,
    "alto": ocr.read_alto,
    "html": html.read,
}
# Formats that a file's name may not show, the surest first. Each module `recognises` its own.
_IN_TEXT = (
    *(textgrid, chat, subtitles, jsonl, mail, whatsapp, conllu, vertical, word_tag, news),
    *(corpus_tags, transcript, delimited, timed),
)
_IN_PROSE = news, transcript
_PROSE_READERS = docx.read, odt.read, pdf.read, rtf.read
_BINARY_READERS = *_PROSE_READERS, epub.read, parquet.read, workbook.read
_UNSUPPORTED = {
    "an N-gram Studio project; open it on its own": ".ngs",
    "a saved model, not text; open it as a model (--model)": ".ngm",
    "a format that is not supported; save it as DOCX, PDF or plain text": (
        ".doc .pages .wpd .ppt .pptx .odp .mobi .azw3 .djvu"
    ),
    "Outlook's format, which is not supported; export the mail as EML or mbox": ".msg .pst .ost",
    "a data format that is not supported; export it as CSV or Parquet": (
        ".arrow .dta .feather .numbers .rdata .rds .sav .sqlite"
    ),
    "an archive format that is not supported; unpack it first": ".7z .rar .lz4",
    "a picture, sound or video, not text": (
        ".avi .bmp .flac .gif .heic .ico .jpeg .jpg .m4a .mkv .mov .mp3 .mp4 .ogg .opus .png .svg "
        ".tgs .tif .tiff .wav .webm .webp"
    ),
    "a saved web page's style or script, not text": ".css .js",
    "ELAN's display settings, not text": ".pfsx",
}
READERS = {suffix: reader for reader, listed in _SUFFIXES.items() for suffix in listed.split()}
READERS[".rtf"] = plain.read  # unless it starts as RTF does
_REASONS = {suffix: reason for reason, listed in _UNSUPPORTED.items() for suffix in listed.split()}
_TELLTALE_PARTS: dict[str, Reader] = {
    "word/document.xml": docx.read,
    "xl/workbook.xml": workbook.read,
    "META-INF/container.xml": epub.read,
    "content.xml": odt.read,
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html[\s>])", re.IGNORECASE)


def refuse_unsupported(name: str) -> None:
    """Raise for a file whose name alone shows that it is not worth loading."""
    if reason := _REASONS.get(suffix_of(name)):
        raise InputError(reason)


def package_reader(source: InputFile) -> Reader | None:
    """Return the reader of a zip file that is a document, and None for any other file."""
    if not is_zip(source.data):
        return None
    if READERS.get(source.suffix) in _TELLTALE_PARTS.values():
        return _looking_inside(READERS[source.suffix])
    members = Package(source).members
    if "[Content_Types].xml" not in members and "mimetype" not in members:
        return None
    readers = (reader for part, reader in _TELLTALE_PARTS.items() if part in members)
    return next(map(_looking_inside, readers), None)


def reader_for(source: InputFile) -> Reader:
    """Return the reader of a file that is not packed."""
    signed = (reader for start, reader in _SIGNATURES.items() if re.match(start, source.data))
    reader = next(signed, READERS.get(source.suffix, plain.read))
    if source.data.startswith(_OLD_OFFICE) and reader is not workbook.read:
        raise InputError("an old or password-protected Office file; save a plain DOCX copy")
    if reader in _BINARY_READERS:
        return _looking_inside(reader)
    if source.options.plain:
        return plain.read
    if reader is html.read:
        return _recognised(source, [telegram]) or reader
    if reader is xml.read:
        return _XML_ROOTS.get(xml.root_name(source)) or _recognised(source, [vertical]) or reader
    if reader is delimited.read and not source.options.text_column:
        return _recognised(source, [vertical]) or reader
    if reader is not plain.read:
        return reader
    if _WEB_PAGE.match(source.opening):
        return html.read
    return _XML_ROOTS.get(xml.root_name(source)) or _recognised(source, _IN_TEXT) or reader


def _recognised(source: InputFile, formats: Iterable[ModuleType]) -> Reader | None:
    return next((format.read for format in formats if format.recognises(source)), None)


def _looking_inside(reader: Reader) -> Reader:
    return partial(_read_prose, reader) if reader in _PROSE_READERS else reader


def _read_prose(reader: Reader, source: InputFile) -> Found:
    """A word processor's text may itself be in a format, as an interview or a news download is."""
    for found in reader(source):
        if not isinstance(found, Document):
            yield found
        elif source.options.plain:
            yield replace(found, format=AS_CHOSEN)
        elif inner := _recognised(text := replace(source.in_utf8(), data=found.utf8), _IN_PROSE):
            yield from inner(text)
        else:
            yield found
