"""Transcripts with a label before each turn, such as `Host:`, `A.12:` or `Host  0:41`."""

import re
from collections import Counter
from itertools import pairwise
from statistics import fmean

from ngramstudio.reading.parts import SPEAKER, FilePart, documents_of_parts
from ngramstudio.reading.source import Found, InputFile
from ngramstudio.reading.speech import NAME, TIME, spoken

_WHO, _WHEN = rf"(?P<speaker>{NAME})", rf"(?P<time>{TIME})"
_COLON = r"(?: ?:(?!\S)|：)"
_SWITCHBOARD = re.compile(r"(?:\n[ \t]*(?:\S+ )?| )(?P<speaker>[A-Z])\.\d+(?: utt\d+)?:")
_LABELS = [_SWITCHBOARD] + [
    re.compile(rf"\n[ \t]*{form}")
    for form in (
        rf"(?:{_WHEN}[ \t\n-]*|\d+[ \t]+)?\[?{_WHO}\]?(?:[ \t]*{TIME})?{_COLON}",
        rf"\[?{_WHO}\]?[ \t]+{_WHEN}[ \t]*(?=\n)",  # Otter, Teams, Zoom
        rf"{_WHEN}(?:[ \t]+|\n(?<=\.\d\d\d\n)|\n(?<=\.\d\n)){_WHO}[ \t]*(?=\n)",  # Word, Teams
        rf"{_WHEN}[ \t]+<[ @+]?(?P<speaker>[^\s<>]+)>",  # IRC
    )
]
_LONGEST_LABEL = 60  # characters
# Labels of records, logs, manuals and diaries, which recur as speakers' do.
FIELD_LABEL = re.compile(
    r"(?:abstract|address|authors?|category|caution|date|debug|description|email|error|example"
    r"|from|hint|id|info|ingredients|input|keywords|name|note|output|path|price|source|status|step"
    r"|subject|summary|tags|text|time|tip|title|to|type|url|version|warn|warning|year"
    r"|article|chapter|day|figure|part|section|table|verse|week"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)[ \d]*",
    re.IGNORECASE,
)
_REPORTING = re.compile(
    r"(?: (?:said|says|asked|replied|dit|sagte|dijo|disse|сказала?)|[说說道曰问])$"
)
_PLAY = re.compile(r"\n[^\w\n]*(?:act[eo]?|akt|atto|sc[eè]n[ea]|szene) (?:[ivx]+|\d+|one)\b", re.I)
_PARAGRAPH_END = re.compile(r"""[.!?…。！？]["'”’)]{0,3}[ \t]*\n\s*|\n[ \t]*\n\s*""")
_FINISHED = re.compile(r"""[.!?…。！？]["'”’)]*\s*$""")
# Switchboard's comments and marks of repairs, as in: {F Uh, } [ the, + the ] dog /
_DISFLUENCY = re.compile(r"\{[A-F]\s|\*\[\[.*|(?<!\S)(?:[\[\]{}+#]|-?/)(?!\S)")
_SOME, _ENOUGH, _NEARLY_ALL = 0.25, 0.6, 0.9  # shares of the paragraphs that have a label
_NARRATED, _LONGER = 0.2, 1.5  # a share of the text; a ratio of the sizes of paragraphs
_MANY_CHANGES = 5  # of speaker, after which answers may run to several paragraphs


def recognises(source: InputFile) -> bool:
    return bool(labelled_turns(source.opening) and labelled_turns(source.levelled_text()))


def read(source: InputFile) -> Found:
    text = source.levelled_text()
    text = _DISFLUENCY.sub("", text) if _SWITCHBOARD.search(source.opening) else text
    turns = (turn._replace(text=spoken(turn.text)) for turn in labelled_turns(text))
    return documents_of_parts(source, "transcript", "turn", turns)


def labelled_turns(text: str) -> list[FilePart]:
    """The turns, after whatever precedes the first. Prose has none, and a play stays whole."""
    if not _has_early_colons(text):
        return []
    text = f"\n{text}\n"
    labels = _speakers(max((list(form.finditer(text)) for form in _LABELS), key=len), text)
    if not labels or _PLAY.search(text):
        return []
    ends = [*(label.start() for label in labels[1:]), len(text)]
    turns = (
        FilePart(text[label.end() : end].strip(), _fields(label))
        for label, end in zip(labels, ends, strict=True)
    )
    return [FilePart(text[: labels[0].start()].strip(), {}), *turns]


def _has_early_colons(text: str) -> bool:
    """A quick test that most prose fails: a fair share of its paragraphs may have a label."""
    before = text.replace("：", ":").split(":")[:-1]
    early = sum("\n" in piece[-_LONGEST_LABEL:] for piece in before[1:]) + 1
    return early >= 3 and early >= text.count("\n\n") / 8


def _speakers(labels: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    """Keep the labels that name speakers: few, recurring, and taking turns through the text."""
    uses = Counter(label[SPEAKER] for label in labels)
    recurring = [label[SPEAKER] for label in labels if uses[label[SPEAKER]] > 1]
    changes = sum(a[SPEAKER] != b[SPEAKER] for a, b in pairwise(labels))
    fields = sum(bool(FIELD_LABEL.fullmatch(name)) for name in recurring)
    if changes < 2 or 2 * len(recurring) < len(labels) or 5 * fields > len(recurring):
        return []
    if sum(_is_speech(label) for label in labels) < _ENOUGH * len(labels):
        return []
    stretches = _stretches(labels, text)
    share = len(labels) / (sum(map(len, stretches)) - 1)
    timed = all(label.groupdict().get("time") for label in labels)
    needed = _SOME if changes >= _MANY_CHANGES else _ENOUGH
    if not timed and (share < needed or _has_narration(stretches)):
        return []
    # Among paragraphs of speech, one may well start with "The point is:".
    return [
        label
        for label in labels
        if timed
        or uses[name := label[SPEAKER]] > 1
        or name.isupper()
        or (
            share >= _NEARLY_ALL and (name.istitle() or len(name.split()) < 3) and _is_speech(label)
        )
    ]


def _is_speech(label: re.Match[str]) -> bool:
    """The fields of records hold names, numbers and codes, and a story quotes what was said."""
    if label.re is _SWITCHBOARD:
        return True
    line = label.string[label.end() : label.end() + 2000].lstrip().partition("\n")[0].rstrip()
    if line.startswith(tuple('"“„«»「『‘—')) or _REPORTING.search(label[SPEAKER]):
        return False
    words = [word.strip(",.!?") for word in line.split()[:20]]
    small = sum(word.isalpha() and not word[0].isupper() for word in words)
    return bool(_FINISHED.search(line[-9:])) or line.endswith((",", "-")) or 3 * small > len(words)


def _stretches(labels: list[re.Match[str]], text: str) -> list[list[int]]:
    """The sizes of the paragraphs after each label; and first, of those before any."""
    starts = [0, *(label.end() for label in labels)]
    ends = [*(label.start() for label in labels), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(starts, ends, strict=True))
    return [list(map(len, _PARAGRAPH_END.split(piece))) for piece in pieces]


def _has_narration(stretches: list[list[int]]) -> bool:
    """An answer goes on as it began. In a story, long paragraphs follow a chat's short lines."""
    preface, *turns = stretches
    labelled = [sizes[0] for sizes in turns if len(sizes) > 1] or [sizes[0] for sizes in turns]
    others = [size for size in preface if size] + [size for sizes in turns for size in sizes[1:]]
    much = sum(others) > _NARRATED * sum(map(sum, stretches))
    return much and fmean(others) > _LONGER * fmean(labelled)


def _fields(label: re.Match[str]) -> dict[str, str]:
    time = label.groupdict().get("time") or ""
    return {SPEAKER: label[SPEAKER], "time": time.strip("[]()#")}
