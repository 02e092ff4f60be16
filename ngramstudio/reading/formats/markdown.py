"""Markdown: the rendered text, without front matter or fenced code."""

import re
from collections.abc import Iterator

from ngramstudio.reading.formats import html
from ngramstudio.reading.source import Found, InputFile

_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+) *\n[\w-]+ *[:=](?:.*\n){1,200}?(?:\1|\.\.\.) *\n")
_FENCE = re.compile(r"^ *(?:```|~~~)", re.MULTILINE)
_NOTE_MARK = re.compile(r"\[\^[^\]\s]+\]:?")


def read(source: InputFile) -> Found:
    from markdown_it import MarkdownIt

    # Indented paragraphs are prose more often than code, and lines stay lines.
    parser = MarkdownIt("commonmark", {"breaks": True})
    parser.enable(["table", "strikethrough"]).disable("code")
    parser.add_render_rule("fence", lambda *_: "<hr>")
    pages = (parser.render(_NOTE_MARK.sub("", section)) for section in _sections(source))
    yield source.document(html.prose(pages), "Markdown", encoding=source.encoding)


def _sections(source: InputFile) -> Iterator[str]:
    """Cut a long text between paragraphs, so that its parse tree is never held whole."""
    held = ""
    for number, chunk in enumerate(source.chunks()):
        before, gap, after = held.rpartition("\n\n")
        if len(_FENCE.findall(before)) % 2 == 0:
            yield before + gap
            held = after
        held += chunk if number else _FRONT_MATTER.sub("", chunk)
    yield held
