"""TEI, and other XML: the text without the header, editorial notes or rejected readings."""

import re
from collections.abc import Iterator, Sequence

from ngramstudio.reading.annotated import Row, annotated, split_at_full_stops
from ngramstudio.reading.markup import Dialect, Element, TagRole, roles, xml_prose
from ngramstudio.reading.parts import SPEAKER, FilePart, documents_of_parts, turns_of
from ngramstudio.reading.source import Found, InputFile

_PARAGRAPHS = "ab byline cell dateline head item p para s salute signed speaker stage u"
_ROLES = roles(
    block=f"{_PARAGRAPHS} castItem div lg list row sp table",
    line="l lb br",
    word="w tok token gap space",
    inline="b c em emph hi i pc span strong sub pb cb milestone",
    raised="sup",
    drop="teiHeader facsimile standOff del fw figDesc rt script style",
)
_EDITORS_WORDS = frozenset({"note", "desc", "wit", "witDetail", "metamark", "speaker"})
_REJECTED_CHOICES = frozenset({"sic", "abbr", "orig", "am"})
_TAGGED_WORD = re.compile(rb"<w [^<>]*\b(?:lemma|pos|hw|c5)=")
_LAYERS = ("lemma", "lemma hw"), ("tag", "pos"), ("feats", "msd"), ("c5", "c5")  # and attributes
# XML cannot hold these. They enclose a speaker's name and a word's labels, and start a sentence.
_TURN, _LABELS, _SENTENCE = "\0", "\1", "\2"
_ROOT = re.compile(r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<(?:\w+:)?([\w.]+)", re.DOTALL)


def root_name(source: InputFile) -> str:
    root = _ROOT.match(source.opening)
    return root[1] if root else ""


def read(source: InputFile) -> Found:
    is_tagged = bool(_TAGGED_WORD.search(source.data))
    dialect = Dialect(
        _labelled_role if is_tagged else _role, frozenset([*_PARAGRAPHS.split(), "l"])
    )
    pieces = ["", *"".join(xml_prose(source.chunks(), dialect)).split(_TURN)]
    utterances = (
        FilePart(text.strip(), {SPEAKER: speaker})
        for speaker, text in zip(pieces[::2], pieces[1::2], strict=True)
    )
    turns = turns_of(utterances, "\n\n")
    if is_tagged:
        names = [name for name, _ in _LAYERS]
        turns = (annotated(_sentences(turn.text), names, turn.metadata) for turn in turns)
    format = "TEI" if root_name(source).lower().startswith("tei") else "XML"
    return documents_of_parts(source, format, "turn", turns)


def _sentences(text: str) -> Iterator[Sequence[Row]]:
    for block in text.split("\n\n"):
        rows: list[Row] = []
        pieces = ["", *block.split(_LABELS)]
        for labels, written in zip(pieces[::2], pieces[1::2], strict=True):
            word, *unlabelled = written.split() or [""]
            rows += [[word, *labels.strip(_SENTENCE).split("\t")]] if word else []
            rows += ([other] for other in unlabelled)
        # A block is a sentence, unless it is a paragraph of them.
        yield from [rows] if _SENTENCE in block else split_at_full_stops(rows)


def _labelled_role(element: Element) -> TagRole:
    role = _role(element)
    if role is not TagRole.DROP and element.name in ("w", "c", "pc", "s"):
        labels = ("".join(map(element.attribute, names.split())) for _, names in _LAYERS)
        own = "\t".join(labels) if element.name != "s" else _SENTENCE
        element.text = f"{_LABELS}{own}{_LABELS}"
    return role


def _role(element: Element) -> TagRole:
    name, parent = element.name, element.parent
    if element.attributes.get("break") == "no":
        return TagRole.JOIN
    if name == "u":
        element.text = f"{_TURN}{element.attribute('who').removeprefix('#')}{_TURN}"
    elif name == "hi" and element.attribute("rend").startswith("sup"):
        return TagRole.RAISED
    elif parent and (parent.name == "choice" or name in ("lem", "rdg", "rdgGrp")):
        # Of several readings, the first that is not a rejected kind is the text.
        if parent.filled or name in _REJECTED_CHOICES:
            return TagRole.DROP
        parent.filled = parent.name in ("choice", "app", "rdgGrp")
    # Outside TEI and running text, <note> is a record's own field and not an editor's remark.
    if name in _EDITORS_WORDS and element.is_inside("TEI", "TEI.2", "p", "l", "sp"):
        return TagRole.DROP
    return _ROLES.get(name, TagRole.UNKNOWN)
