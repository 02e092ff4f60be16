"""The XML in which libraries deliver recognised text: ALTO, and Transkribus's PAGE."""

from ngramstudio.reading.markup import Dialect, Element, TagRole, roles, xml_prose
from ngramstudio.reading.source import Found, InputFile

_ALTO = roles(
    block="TextBlock",
    line="TextLine",
    word="String",
    join="HYP",
    drop="Description Styles Tags TopMargin BottomMargin ALTERNATIVE Glyph",
)
_PAGE = roles(block="TextRegion TableCell", line="TextLine", drop="Metadata Word")


def read_alto(source: InputFile) -> Found:
    made_whole = False  # the first half of a broken word may give all of it

    def role(element: Element) -> TagRole:
        nonlocal made_whole
        attributes = element.attributes
        if element.name == "String":
            half = attributes.get("SUBS_TYPE")
            second = made_whole and half == "HypPart2"
            made_whole = half == "HypPart1" and "SUBS_CONTENT" in attributes
            if not second:
                element.text = attributes.get("SUBS_CONTENT" if made_whole else "CONTENT", "")
        elif element.name == "HYP" and made_whole:
            return TagRole.DROP
        return _ALTO.get(element.name, TagRole.INLINE)

    text = xml_prose(source.chunks(), Dialect(role))
    yield source.document(text, "ALTO", encoding=source.encoding)


def read_page(source: InputFile) -> Found:
    def role(element: Element) -> TagRole:
        # A region repeats the text of its lines, and a line may have several readings.
        if element.name == "TextEquiv" and element.parent and element.parent.filled:
            return TagRole.DROP
        return _PAGE.get(element.name, TagRole.INLINE)

    text = xml_prose(source.chunks(), Dialect(role, text_only_in="Unicode"))
    yield source.document(text, "PAGE XML", encoding=source.encoding)
