"""TEI, and other XML: the text without the header, editorial notes or rejected readings."""

import re

from ngramstudio.reading.markup import Dialect, Element, TagRole, roles, xml_prose
from ngramstudio.reading.parts import SPEAKER, Part, documents_of_parts, turns_of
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
_TURN = "\0"  # on both sides of a speaker's name; XML cannot hold it
_ROOT = re.compile(r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<(?:\w+:)?([\w.]+)", re.DOTALL)


def root_name(source: InputFile) -> str:
    root = _ROOT.match(source.opening)
    return root[1] if root else ""


def read(source: InputFile) -> Found:
    dialect = Dialect(_role, frozenset([*_PARAGRAPHS.split(), "l"]))
    pieces = ["", *"".join(xml_prose(source.chunks(), dialect)).split(_TURN)]
    utterances = (
        Part(text.strip(), {SPEAKER: speaker})
        for speaker, text in zip(pieces[::2], pieces[1::2], strict=True)
    )
    format = "TEI" if root_name(source).lower().startswith("tei") else "XML"
    return documents_of_parts(source, format, "turn", turns_of(utterances, "\n\n"))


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
