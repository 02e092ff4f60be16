"""HTML: the text that a browser shows, without navigation."""

from collections.abc import Iterable, Iterator

from ngramstudio.reading.markup import Dialect, Element, TagRole, html_prose, roles
from ngramstudio.reading.source import Found, InputFile

_ROLES = roles(
    block="address article aside blockquote body button caption center dd details dialog div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu ol p "
    "section summary table td th tr ul",
    preformatted="pre",
    raised="sup",
    word="img input label",
    drop="annotation audio canvas datalist iframe nav noframes noscript rp rt script select style "
    "svg template textarea title video xml",
) | {"br": TagRole.BREAK}
_APPARATUS = frozenset(
    {"pagenum", "pageno", "pagebreak", "doc-pagebreak", "noteref", "doc-noteref", "fnanchor"}
    | {"footnote-ref", "footnoteref", "noprint"}
)


def _role(element: Element) -> TagRole:
    if attributes := element.attributes:
        kinds = " ".join(attributes.get(name, "") for name in ("class", "role", "epub:type"))
        hidden = "display:none" in attributes.get("style", "").replace(" ", "").lower()
        if hidden or "hidden" in attributes:
            return TagRole.DROP
        if element.name == "a" and "#" in attributes.get("href", "") and element.is_inside("sup"):
            return TagRole.DROP
        if element.name in ("a", "span", "sup") and not _APPARATUS.isdisjoint(kinds.split()):
            return TagRole.DROP
    return _ROLES.get(element.name, TagRole.INLINE)


def prose(chunks: Iterable[str]) -> Iterator[str]:
    return html_prose(chunks, Dialect(_role))


def read(source: InputFile) -> Found:
    yield source.document(prose(source.chunks()), "HTML", encoding=source.encoding)
