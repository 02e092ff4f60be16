"""Text with the loose tags of corpora such as COCA, Europarl, TREC and Wikipedia's extracts."""

import re
from collections.abc import Iterator

from ngramstudio.reading.markup import without_entities
from ngramstudio.reading.parts import FilePart, documents_of_parts
from ngramstudio.reading.sections import TAG, sections
from ngramstudio.reading.source import Found, InputFile

_BLOCKS = (
    "article|body|chapter|corpus|div|doc|document|file|h[1-6]?|head|header|headline|hl|li|p|post"
    "|section|sp|speaker|text|title|turn|u"
)
_BLOCK = re.compile(_BLOCKS, re.IGNORECASE)
_SENTENCE = re.compile(r"s|seg|sentence", re.IGNORECASE)
_LINE_TAG = re.compile(rf"\n[ \t]*</?(?:{_BLOCKS})[\s>]", re.IGNORECASE)
_TEXT_ID = re.compile(r"^(?:@@|##)(\d{3,})\b", re.MULTILINE)
_FIELD = re.compile(
    r"^[ \t]*<(author|date|date_?time|docid|docno|doctype|fileid|genre|source|url|year)>"
    r"([^<>]*)</\1>[ \t]*$",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_TEXT = re.compile(
    r"<(header|teiHeader|script|style)\b[^<>]*>.*?</\1>|<!--.*?-->|<[?!][^<>]*>|(?:@ ){9}@",
    re.IGNORECASE | re.DOTALL,
)
_LOOSE_TAG = re.compile(r"""<(/?)([A-Za-z][\w:.-]*+)(?:\s(?:"[^"\n]*"|[^<>]){0,500}+|/)?>""")
# The International Corpus of English and its learner corpus: text units, speakers, and remarks.
_ICE_UNIT = re.compile(r"<IC(?:E|LE)-[^<>\n]{1,60}>|<#[^<>\n]{0,20}>")
_ICE_SPEAKER = re.compile(r"<\$([^\s<>\"]{1,9})>")
_ICE_ASIDE = re.compile(r"<(O|&|unclear)>[^<>]*</\1>|</?[^\w\s<>]{1,3}\d?>")
_WORDS = frozenset({"<unk>", "<UNK>"})
_MANY_LINES = 0.2  # the share of lines that start with a tag, where the file does not


def recognises(source: InputFile) -> bool:
    """Prose may mention a tag. A corpus starts with one, or has one on line after line."""
    opening = source.opening.lstrip()
    if opening.startswith("<?xml") or _TEXT_ID.match(opening) or _is_ice(opening):
        return True
    first = TAG.match(opening)
    if first and (_BLOCK.fullmatch(first[2]) or first[3]):
        return True
    if first and first[2] != "s" and f"</{first[2]}>" in opening:
        return True
    return "<" in opening and len(_LINE_TAG.findall(opening)) > max(
        1, _MANY_LINES * (opening.count("\n") - opening.count("\n\n"))
    )


def read(source: InputFile) -> Found:
    return documents_of_parts(source, "text with corpus tags", "text", _texts(source))


def _is_ice(opening: str) -> bool:
    return opening.startswith("<") and bool(_ICE_UNIT.search(opening, 0, 500))


def _texts(source: InputFile) -> Iterator[FilePart]:
    whole = source.levelled_text()
    if _is_ice(source.opening.lstrip()):
        whole = _ICE_SPEAKER.sub(r'<u who="\1">', _ICE_UNIT.sub("\n\n", whole))
        whole = _ICE_ASIDE.sub(" ", whole)
    whole = _NOT_TEXT.sub("\n\n", _TEXT_ID.sub(r'<doc id="\1">', whole))
    for text, metadata, _ in sections(whole):
        source.progress.check()
        fields = {name.lower(): value.strip() for name, value in _FIELD.findall(text)}
        prose = without_entities(_LOOSE_TAG.sub(_gap, _FIELD.sub("", text)))
        yield FilePart(prose.strip(), {**fields, **metadata})


def _gap(tag: re.Match[str]) -> str:
    if tag[0] in _WORDS:
        return tag[0]
    if _BLOCK.fullmatch(tag[2]) or _SENTENCE.fullmatch(tag[2]):
        return "\n\n"
    return "" if tag[2] in ("b", "em", "hi", "i", "span") else " "
