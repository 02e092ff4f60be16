"""Subtitles: one line per cue, since sentences run on from cue to cue until the speaker changes."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from ngramstudio.base.errors import InputError
from ngramstudio.reading.parts import SPEAKER, FilePart, documents_of_parts, turns_of
from ngramstudio.reading.source import Found, InputFile
from ngramstudio.reading.speech import NAME, spoken

_CLOCK = r"\d+:\d\d?(?::\d\d?)?[.,:]\d+"
_TIMING = re.compile(rf"^[ \t]*{_CLOCK}(?: *-+> *|,){_CLOCK}(?: .*|\t.*)?$", re.MULTILINE)
_START = re.compile(rf"\s*(?:WEBVTT|(?:\d+\s+)?(?=\d+:\d\d){_CLOCK}(?: *--> *|,){_CLOCK} *\n)")
_INLINE_TIME = re.compile(r"<\d[\d:.]+>")
# A line of spaces may be part of a cue, unless a note or a cue's name follows it.
_VTT_CUE_END = re.compile(r"\n\n|\n[ \t]+\n(?=NOTE\b|.*\n\Z)")
_SRT_NUMBER = re.compile(r"\n[ \t]*\d+[ \t]*\n\Z")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?[ \t]+([^>]*)>")
_MARKUP = re.compile(r"<rt>.*?</rt>|</?[A-Za-z\d][^<>]*>|\{(?:\\|[a-zA-Z]:)[^{}]*\}")
_LABEL = re.compile(rf"^(?:\[({NAME})\]:?|({NAME}):) ")
_SOUND = re.compile(r"\[[^\[\]]*\]")  # described for those who cannot hear it
_NEW_VOICE = re.compile(r"^(?:>>+ *|[-–] *(?=[^\d\s-]))|(?<= )>>+ *", re.MULTILINE)


class _Cue(NamedTuple):
    speaker: str
    text: str


def recognises(source: InputFile) -> bool:
    return bool(_START.match(source.opening))


def read(source: InputFile) -> Found:
    text = source.levelled_text().lstrip()
    cues = list(_timed_cues(text) if _TIMING.search(text) else _scripted_cues(text))
    if _INLINE_TIME.search(text):
        cues = list(_without_repeats(cues))
    labelled = 2 * sum(bool(_LABEL.match(cue.text)) for cue in cues) > len(cues)
    turns = turns_of(_utterances(cues, labelled), "\n")
    return documents_of_parts(source, "subtitles", "turn", turns)


def _timed_cues(text: str) -> Iterator[_Cue]:
    """SubRip, WebVTT and SBV, in which pysubs2 loses closing numbers and words in braces."""
    _, *blocks = _TIMING.split(text)
    for number, block in enumerate(blocks, 1):
        if text.startswith("WEBVTT"):
            block = _VTT_CUE_END.split(block, maxsplit=1)[0]
        elif number < len(blocks):
            block = _SRT_NUMBER.sub("", block)
        pieces = ["", *_VOICE.split(block)]
        for speaker, piece in zip(pieces[::2], pieces[1::2], strict=True):
            if said := html.unescape(_MARKUP.sub("", piece)).strip():
                yield _Cue(html.unescape(speaker).strip(), said)


def _scripted_cues(text: str) -> Iterator[_Cue]:
    import pysubs2

    try:
        cues = pysubs2.SSAFile.from_string(text).get_text_events()
    except pysubs2.Pysubs2Error as error:
        raise InputError("no subtitles in it; read it as plain text (--plain)") from error
    return (_Cue(cue.name, cue.plaintext) for cue in cues)


def _without_repeats(cues: list[_Cue]) -> Iterator[_Cue]:
    """Automatic captions time each word, and repeat each line while the next one rolls in."""
    previous = ""
    for speaker, text in cues:
        lines = [" ".join(line.split()) for line in text.split("\n") if line.strip()]
        yield _Cue(speaker, "\n".join(lines[1:] if lines[0] == previous else lines))
        previous = lines[-1]


def _utterances(cues: list[_Cue], labelled: bool) -> Iterator[FilePart]:
    """A label here and there, a dash or >> only ends a sentence: nothing says who speaks next."""
    speaker = ""
    for voice, text in cues:
        speaker = voice or speaker
        for number, piece in enumerate(_NEW_VOICE.split(text)):
            said, changes = spoken(piece), number > 0
            if (label := _LABEL.match(said)) and (labelled or label[0].isupper()):
                said = said[label.end() :]
                if labelled:
                    speaker = label[1] or label[2]
                else:
                    changes = True
            said = " ".join(_SOUND.sub("", said).split())
            yield FilePart(f"\n{said}" if changes else said, {SPEAKER: speaker})
