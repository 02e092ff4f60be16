"""Word documents: the body with tracked changes accepted, in Transitional or Strict OOXML."""

from ngramstudio.base.errors import InputError
from ngramstudio.reading.archives import open_package
from ngramstudio.reading.markup import Dialect, Element, TagRole, attributes_of, part_prose, roles
from ngramstudio.reading.source import Found, InputFile

_ROLES = roles(
    block="p",
    word="tab ptab",
    hyphen="noBreakHyphen",
    float="txbxContent",
    drop="del moveFrom Fallback rt oMath",  # Fallback repeats a text box for older programs
) | {"br": TagRole.BREAK, "cr": TagRole.BREAK}


def _role(element: Element) -> TagRole:
    if element.name == "vanish" and {"0", "false", "off"}.isdisjoint(element.attributes.values()):
        run = element.parent and element.parent.parent  # a run's properties precede its text
        if run and run.name == "r":
            run.role = TagRole.DROP
    return _ROLES.get(element.name, TagRole.INLINE)


_DIALECT = Dialect(_role, text_only_in="t")


def read(source: InputFile) -> Found:
    package = open_package(source)
    body = "word/document.xml"
    if body not in package.members:
        links = attributes_of(package.read("_rels/.rels"), "Relationship")
        parts = [link["Target"] for link in links if link["Type"].endswith("/officeDocument")]
        if not parts:
            raise InputError("a Word file with no body; save it again")
        body = parts[0].lstrip("/")
    yield source.document(
        part_prose(package.read(body), _DIALECT, source.progress), "Word document"
    )
