"""Subtitles: one line per cue, since sentences run on from cue to cue."""

import html
import re
from collections.abc import Iterator

from ngramstudio.base.errors import InputError
from ngramstudio.reading.source import Found, InputFile

_INLINE_TIME = re.compile(r"<\d[\d:.]+>")
# A line of spaces may be part of a cue, unless a note or a cue follows it.
_BLOCK_END = re.compile(r"\n\n|\n[ \t]+\n(?=NOTE\b|(?:.*\n)?.*-->)")
_RUBY = re.compile(r"<rt>.*?</rt>")


def read(source: InputFile) -> Found:
    import pysubs2

    text = source.text().lstrip()
    # Automatic captions time each word, and repeat each line while the next one rolls in.
    rolling = bool(_INLINE_TIME.search(text))
    if text.startswith("WEBVTT"):
        text = "\n\n".join(["WEBVTT", *_vtt_cues(text)])
    try:
        cues = pysubs2.SSAFile.from_string(text)
    except pysubs2.Pysubs2Error as error:
        raise InputError("no subtitles in it; rename it to .txt if it is plain text") from error
    spoken: list[str] = []
    previous = ""
    for cue in cues.get_text_events():
        lines = [" ".join(line.split()) for line in html.unescape(cue.plaintext).splitlines()]
        if lines := [line for line in lines if line]:
            spoken.append(" ".join(lines[rolling and lines[0] == previous :]))
            previous = lines[-1]
    yield source.document(
        (f"{line}\n" for line in spoken if line), "subtitles", encoding=source.encoding
    )


def _vtt_cues(text: str) -> Iterator[str]:
    """Leave out the notes, styles, cue names and inline times that pysubs2 would take as text."""
    for block in _BLOCK_END.split(text):
        if (arrow := block.find("-->")) >= 0:
            cue = block[block.rfind("\n", 0, arrow) + 1 :]
            yield _RUBY.sub("", _INLINE_TIME.sub("", cue))
