"""OpenDocument text: the body with tracked changes accepted, without notes or comments."""

import re

from ngramstudio.base.errors import InputError
from ngramstudio.reading.archives import open_package
from ngramstudio.reading.markup import Dialect, Element, TagRole, part_prose, roles
from ngramstudio.reading.source import Found, InputFile

_MANIFEST = "META-INF/manifest.xml"
_RAISED = re.compile("super|[1-9]")  # or the height, in per cent
_ROLES = roles(
    block="p h",
    word="s tab",
    float="text-box",
    drop="annotation binary-data desc forms note number ruby-text scripts "
    "table-of-content title tracked-changes",
) | {"line-break": TagRole.BREAK}


def read(source: InputFile) -> Found:
    package = open_package(source)
    if _MANIFEST in package.members and b"encryption-data" in package.read(_MANIFEST):
        raise InputError("protected by a password; save a copy without one")
    raised_styles = set()

    def role(element: Element) -> TagRole:
        if element.name == "text-properties" and element.parent:
            if _RAISED.match(element.attribute("text-position")):
                raised_styles.add(element.parent.attribute("name"))
        elif element.name == "span" and element.attribute("style-name") in raised_styles:
            return TagRole.RAISED
        return _ROLES.get(element.name, TagRole.INLINE)

    text = part_prose(package.read("content.xml"), Dialect(role), source.progress)
    yield source.document(text, "OpenDocument text")
