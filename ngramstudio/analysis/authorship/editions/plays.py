"""Speaker labels and stage directions, which an editor wrote."""

import re
from collections import Counter
from collections.abc import Iterator

_NAME = rb"[A-Z\x80-\xff][\w'\x80-\xff-]*"
_TITLES = b"mr", b"mrs", b"ms", b"dr", b"st", b"m", b"mme", b"mlle"
_LABEL = re.compile(
    rb"\n[ \t_*]*((?:\d |(?i:%s)\. |%s |(?:of|de|la|le|von|the) ){0,3}%s)[_*]*"
    rb"( ?:|\xef\xbc\x9a|\.|(?=[ \t]*[\n(\[])|(?=\t|  ))" % (b"|".join(_TITLES), _NAME, _NAME)
)
_LONGEST_LABEL = 40  # bytes
_FEWEST_SPEECHES = 3  # of one speaker; there must be two speakers
_LONGEST_SPEECH = 1000  # bytes, on average
_OF_LINES = 0.08  # that start with a label
_BRACKETED = re.compile(rb"\[[^\[\]]{0,1000}\]")
_IN_PLAYS = re.compile(
    rb"\[[^\]\n]*(?=\n)|\([^()]{0,1000}\)(?=[.:]?[ \t]*\n)"
    rb"|(?<=\n)[ \t_]*(?:Enter|Re-enter|ACT|SCENE|Act(?:us)? [A-Z\d]|Sc(?:ae|oe|e)n[ae] [A-Z\d]).*"
    rb"|\b(?:Exit|Exeunt|Manet|Manent|(?<=\. )Enter)\b[^.\n]*\.?|(?<=\n)[ \t]*\d\d?\."
)
_AFTER_LABEL = re.compile(rb"[ \t]*[(\[][^()\[\]]{0,1000}[)\]][.:]?")

Span = tuple[int, int]


def speaker_labels(utf8: bytes) -> list[Span]:
    """The byte ranges of names that keep opening lines, and that do little else."""
    found = [match for match in _LABEL.finditer(b"\n" + utf8) if _may_be_label(match)]
    least = max(len(utf8) / _LONGEST_SPEECH, _OF_LINES * utf8.count(b"\n"), 2 * _FEWEST_SPEECHES)
    if len(found) < least or 2 * utf8.count(b" ") < utf8.count(b"\n"):  # or a word to a line
        return []
    uses = Counter(match[1] for match in found)
    speakers = {
        name
        for name, count in uses.most_common(200)
        if count >= _FEWEST_SPEECHES and 2 * count > _uses(name, utf8)
    }
    if len(speakers) < 2 or sum(uses[name] for name in speakers) < least:
        return []
    # Once it is a play, a minor part is known by looking like the others.
    styles = {_style(match) for match in found if match[1] in speakers}
    return [
        (match.start(), match.end() - 1)
        for match in found
        if match[1] in speakers or (_style(match) in styles and _is_marked(match))
    ]


def stage_directions(utf8: bytes, labels: list[Span]) -> Iterator[Span]:
    """What stands in square brackets; in a play, also entrances, exits and asides."""
    if b"[" in utf8:
        yield from (match.span() for match in _BRACKETED.finditer(utf8))
    if labels:
        for match in _IN_PLAYS.finditer(b"\n" + utf8 + b"\n"):
            yield match.start() - 1, match.end() - 1
        asides = (_AFTER_LABEL.match(utf8, stop) for _, stop in labels)
        yield from (match.span() for match in asides if match)


def _may_be_label(match: re.Match[bytes]) -> bool:
    if len(match[1]) > _LONGEST_LABEL or match[1].lower() in _TITLES:
        return False
    first = match[1].decode(errors="replace").lstrip("0123456789 ")[:1]
    return first.isupper() or (first.isalpha() and not first.islower() and len(match[2]) > 0)


def _uses(name: bytes, utf8: bytes) -> int:
    """As a whole word, so that Hor. is not outweighed by Horatio."""
    return len(re.findall(re.escape(name) + rb"(?![\w\x80-\xff])", utf8))


def _style(match: re.Match[bytes]) -> tuple[bool, bytes, int]:
    return match[1].decode(errors="replace").isupper(), match[2], match.start(1) - match.start()


def _is_marked(match: re.Match[bytes]) -> bool:
    """By more than a capital and a full stop, which any short sentence has."""
    capitals, mark, indent = _style(match)
    return (capitals and len(match[1]) > 1) or b":" in mark or indent > 1
