"""Which reader takes which file."""

import re
from collections.abc import Callable

from ngramstudio.base.errors import InputError
from ngramstudio.reading.archives import Package, is_zip
from ngramstudio.reading.formats import (
    conllu,
    delimited,
    docx,
    epub,
    html,
    jsonl,
    markdown,
    odt,
    pdf,
    plain,
    subtitles,
    transcript,
    vertical,
    word_tag,
    workbook,
    xml,
)
from ngramstudio.reading.source import Found, InputFile, suffix_of

Reader = Callable[[InputFile], Found]

_SUFFIXES: dict[Reader, str] = {
    conllu.read: ".conllu",
    delimited.read: ".csv .tsv",
    docx.read: ".docx .docm",
    epub.read: ".epub",
    html.read: ".html .htm .xhtml",
    jsonl.read: ".jsonl .ndjson .json",
    markdown.read: ".md .markdown",
    odt.read: ".odt",
    pdf.read: ".pdf",
    subtitles.read: ".srt .vtt .ass .ssa",
    vertical.read: ".vrt .vert",
    workbook.read: ".xlsx .xlsm .xlsb .xls .ods",
    xml.read: ".xml .tei",
}
_UNSUPPORTED = {
    "an N-gram Studio project; open it on its own": ".ngs",
    "a format that is not supported; save it as DOCX, PDF or plain text": (
        ".doc .rtf .pages .wpd .ppt .pptx .odp .mobi .azw3 .djvu"
    ),
    "an archive format that is not supported; unpack it first": ".7z .rar .zst",
    "a picture, sound or video, not text": (
        ".avi .bmp .flac .gif .heic .ico .jpeg .jpg .m4a .mkv .mov .mp3 .mp4 .ogg .png .svg .tif "
        ".tiff .wav .webm .webp"
    ),
    "a saved web page's style or script, not text": ".css .js",
}
READERS = {suffix: reader for reader, listed in _SUFFIXES.items() for suffix in listed.split()}
_REASONS = {suffix: reason for reason, listed in _UNSUPPORTED.items() for suffix in listed.split()}
_TELLTALE_PARTS: dict[str, Reader] = {
    "word/document.xml": docx.read,
    "xl/workbook.xml": workbook.read,
    "META-INF/container.xml": epub.read,
    "content.xml": odt.read,
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,200}<(?:!doctype html|html[\s>])", re.IGNORECASE)


def refuse_unsupported(name: str) -> None:
    """Raise for a file whose name alone shows that it is not worth loading."""
    if reason := _REASONS.get(suffix_of(name)):
        raise InputError(reason)


def package_reader(source: InputFile) -> Reader | None:
    """Return the reader of a zip file that is a document, and None for any other file."""
    if not is_zip(source.data):
        return None
    if READERS.get(source.suffix) in _TELLTALE_PARTS.values():
        return READERS[source.suffix]
    members = Package(source).members
    if "[Content_Types].xml" not in members and "mimetype" not in members:
        return None
    return next((reader for part, reader in _TELLTALE_PARTS.items() if part in members), None)


def reader_for(source: InputFile) -> Reader:
    """Return the reader of a file that is not packed."""
    reader = READERS.get(source.suffix, plain.read)
    if source.data.startswith(b"%PDF-"):
        return pdf.read
    if reader is plain.read and _WEB_PAGE.match(source.data):
        return html.read
    if source.data.startswith(b"{\\rtf"):
        raise InputError(_REASONS[".rtf"])
    if source.data.startswith(_OLD_OFFICE) and reader is not workbook.read:
        raise InputError("an old or password-protected Office file; save a plain DOCX copy")
    if reader is plain.read and not source.options.plain:
        known = (conllu, vertical, word_tag, transcript)
        return next((format.read for format in known if format.recognises(source)), reader)
    return reader
