"""Time-aligned tiers of annotations: which of them are speech, and its turns."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ngramstudio.reading.document import AmbiguousColumn
from ngramstudio.reading.parts import SPEAKER, FilePart, documents_of_parts, turns_of
from ngramstudio.reading.source import Found, InputFile
from ngramstudio.reading.speech import spoken

_COMMENTARY = re.compile(
    r"(?<![a-z])(?:(?:transl|tradu|übersetz|gloss|comment|gestur|phon[eio]|syll|morph|segment)\w*"
    r"|notes?|gaze|tones?|pos|lemma|ref|segnum|events?|noise|ft[a-z]?|ge|gls|mb|ps|mau|kan|mas)"
    r"(?![a-z])(?<!ort-mau)",
    re.IGNORECASE,
)
_KIND = re.compile(r"\s*-\s*words$|^.*@")  # around the speaker in "A - words" and "tx@A"
_SILENCE = re.compile(r"sil|sp|spn|silent|sounding|SIL|[#_+*]|\{\w+\}")
_WORD = re.compile(r"\w+")
_UNBROKEN, _PAUSE = 0.05, 1.0  # seconds; a pause ends a sentence
_SAME_WORDS = 0.8  # the share at which one tier repeats another


class Interval(NamedTuple):
    start: float
    end: float
    text: str


class Tier(NamedTuple):
    name: str
    intervals: list[Interval]
    speaker: str = ""
    kind: str = ""
    parent: str | None = None  # the tier that it annotates


def documents_of_tiers(source: InputFile, format: str, tiers: list[Tier]) -> Found:
    """A document for each turn. `--text-column` names the tier, or the kind of tier, to read."""
    tiers = [tier._replace(intervals=list(_stretches(tier.intervals))) for tier in tiers]
    wanted = (source.options.text_column or "").casefold()
    chosen = [tier for tier in tiers if wanted in _names(tier)] if wanted else _speech(tiers)
    names = tuple(tier.name for tier in tiers if tier.intervals)
    if names and not chosen:
        listed = ", ".join(map(repr, names[:20]))
        raise AmbiguousColumn(f"no tier of speech; choose from {listed} (--text-column)", names)
    speakers = [tier.speaker or _KIND.sub("", tier.name) for tier in chosen]
    timed = sorted(
        (interval.start, speaker, text)
        for tier, speaker in zip(chosen, speakers, strict=True)
        for interval, text in zip(tier.intervals, _with_pauses(tier.intervals), strict=True)
    )
    turns = turns_of((FilePart(text, {SPEAKER: speaker}) for _, speaker, text in timed), "\n")
    if len(chosen) < len(names):
        format += f", from {', '.join(f'“{tier.name}”' for tier in chosen)}"
    return documents_of_parts(source, format, "turn", turns)


def _names(tier: Tier) -> set[str]:
    name = tier.name.casefold()
    return {name, name.partition("@")[0], name.rpartition(" - ")[2], tier.kind.casefold()}


def _speech(tiers: list[Tier]) -> list[Tier]:
    """Leave out glosses, phones and the like, and tiers that annotate or repeat one of speech."""
    parents = {tier.name: tier.parent for tier in tiers}
    kept: dict[str | None, Tier] = {}
    for tier in sorted(tiers, key=lambda tier: len(_ancestors(tier.name, parents))):
        words = _words(tier)
        if (
            any(word.isalpha() for word in words)
            and not _COMMENTARY.search(f"{tier.name} {tier.kind}")
            and kept.keys().isdisjoint(_ancestors(tier.name, parents))
            and not _are_phones(words)
            and not any(_repeats(tier, other) for other in kept.values())
        ):
            kept[tier.name] = tier
    return list(kept.values())


def _ancestors(name: str, parents: dict[str, str | None]) -> list[str]:
    line = [name]
    while (parent := parents.get(line[-1])) and parent not in line:
        line.append(parent)
    return line[1:]


def _words(tier: Tier) -> Counter[str]:
    return Counter(word for each in tier.intervals for word in _WORD.findall(each.text.casefold()))


def _are_phones(words: Counter[str]) -> bool:
    return words.total() > 8 and all(len(word.rstrip("012")) < 3 and word < "ᄀ" for word in words)


def _repeats(tier: Tier, other: Tier) -> bool:
    first, others = tier.intervals[0], other.intervals[0]
    words = _words(tier)
    together = first.start < others.end and others.start < first.end
    return together and (words & _words(other)).total() >= _SAME_WORDS * words.total()


def _stretches(intervals: list[Interval]) -> Iterator[Interval]:
    """Join words that follow on at once, so that another speaker's do not come between them."""
    said = (Interval(start, end, spoken(text)) for start, end, text in intervals)
    held = None
    for each in sorted(said, key=lambda each: each.start):
        if not each.text or _SILENCE.fullmatch(each.text):
            continue
        if held and each.start - held.end < _UNBROKEN:
            held = Interval(held.start, each.end, f"{held.text}\n{each.text}")
            continue
        if held:
            yield held
        held = each
    if held:
        yield held


def _with_pauses(intervals: list[Interval]) -> Iterator[str]:
    for each, following in zip(intervals, intervals[1:] + intervals[-1:], strict=True):
        yield f"{each.text}\n" if following.start - each.end >= _PAUSE else each.text
