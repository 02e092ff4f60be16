"""TEI, and other XML: the text without the header, editorial notes or rejected readings."""

from ngramstudio.reading.markup import Dialect, Element, TagRole, roles, xml_prose
from ngramstudio.reading.source import Found, InputFile

_PARAGRAPHS = "ab byline cell dateline head item p para s salute signed speaker stage u"
_ROLES = roles(
    block=f"{_PARAGRAPHS} castItem div lg list row sp table",
    line="l lb br",
    word="w tok token gap space",
    inline="b c em emph hi i pc span strong sub sup pb cb milestone",
    drop="teiHeader facsimile standOff note del fw figDesc rdg rt script style",
)
_REJECTED_CHOICES = frozenset({"sic", "abbr", "orig"})


def _role(element: Element) -> TagRole:
    name, parent = element.name, element.parent.name if element.parent else ""
    if element.attributes.get("break") == "no":
        return TagRole.JOIN
    if parent == "choice" and name in _REJECTED_CHOICES:
        return TagRole.DROP
    # Outside TEI and running text, <note> is a record's own field and not an editor's remark.
    if name == "note" and not element.is_inside("TEI", "TEI.2", "p", "l"):
        return TagRole.UNKNOWN
    return _ROLES.get(name, TagRole.UNKNOWN)


def read(source: InputFile) -> Found:
    dialect = Dialect(_role, frozenset([*_PARAGRAPHS.split(), "l"]))
    yield source.document(xml_prose(source.chunks(), dialect), "XML", encoding=source.encoding)
