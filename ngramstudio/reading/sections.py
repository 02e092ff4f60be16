"""The loose tags with which corpora mark their documents and speakers. They are seldom XML."""

import html
import re
from collections.abc import Iterator

from ngramstudio.reading.parts import SPEAKER, FilePart

_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s"'>]+))""")
_ATTRIBUTES = r"""(?:\s+[\w:.-]+\s*=\s*(?:"[^"\n]*"|'[^'\n]*'|[^\s"'>]+))*+"""
TAG = re.compile(rf"<(/?)([A-Za-z][\w:.-]*)({_ATTRIBUTES})\s*/?>")
_SECTION = re.compile(
    rf"<(/?)(doc|document|text|article|file|post|u|sp|turn|speaker(?=\s))({_ATTRIBUTES})\s*>",
    re.IGNORECASE,
)
_TURNS = frozenset({"u", "sp", "turn", "speaker"})


def sections(text: str) -> Iterator[FilePart]:
    """Cut at each document's or turn's tag. The attributes of those still open are metadata."""
    open_tags: dict[str, dict[str, str]] = {}
    start = 0
    for tag in _SECTION.finditer(text):
        closing, name = tag[1], tag[2].lower()
        # A bare <text> in a <doc> is only its body.
        if name not in open_tags and (closing or (open_tags and not tag[3])):
            continue
        yield _section(text[start : tag.start()], open_tags)
        start = tag.end()
        while name in open_tags:  # whatever was left open inside it ends too
            open_tags.popitem()
        if not closing:
            open_tags[name] = _fields(name, tag[3])
    yield _section(text[start:], open_tags)


def _section(text: str, open_tags: dict[str, dict[str, str]]) -> FilePart:
    metadata = {key: value for fields in open_tags.values() for key, value in fields.items()}
    if SPEAKER in metadata and "id" in metadata:  # many turns share it, so it names none of them
        metadata["document"] = metadata.pop("id")
    return FilePart(text, metadata)


def _fields(name: str, attributes: str) -> dict[str, str]:
    found = _ATTRIBUTE.findall(attributes)
    fields = {key.lower(): html.unescape("".join(values)) for key, *values in found}
    if name in _TURNS:
        own_id = fields.pop("id", "")
        speaker = fields.pop("who", "") or fields.get(SPEAKER) or fields.pop("name", own_id)
        fields[SPEAKER] = speaker.removeprefix("#")
    return fields
