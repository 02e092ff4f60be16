"""OpenDocument text: the body with tracked changes accepted, without notes or comments."""

from ngramstudio.base.errors import InputError
from ngramstudio.reading.archives import open_package
from ngramstudio.reading.markup import Dialect, TagRole, part_prose, roles
from ngramstudio.reading.source import Found, InputFile

_MANIFEST = "META-INF/manifest.xml"
_ROLES = roles(
    block="p h",
    word="s tab",
    float="text-box",
    drop="annotation automatic-styles binary-data desc forms note number ruby-text scripts "
    "table-of-content title tracked-changes",
) | {"line-break": TagRole.BREAK}
_DIALECT = Dialect(lambda element: _ROLES.get(element.name, TagRole.INLINE))


def read(source: InputFile) -> Found:
    package = open_package(source)
    if _MANIFEST in package.members and b"encryption-data" in package.read(_MANIFEST):
        raise InputError("protected by a password; save a copy without one")
    yield source.document(
        part_prose(package.read("content.xml"), _DIALECT, source.progress), "OpenDocument text"
    )
