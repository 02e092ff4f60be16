"""PDF: the text layer, with words and paragraphs put together again."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from ngramstudio.base.errors import InputError
from ngramstudio.base.expressions import compile_later
from ngramstudio.base.lazy import Lock
from ngramstudio.reading.raised import raised
from ngramstudio.reading.source import Found, InputFile

_PDFIUM = Lock()  # not thread-safe, even across documents
_HYPHEN = "\ufffe"  # PDFium's mark for a hyphen at a line end, whether or not it is a real one
_BROKEN_WORD = re.compile(rf"\b(\w+){_HYPHEN}(\w*)")
_WORD = re.compile(rf"[\w{_HYPHEN}]+(?:-\w+)*")
_CJK = "[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]"
_WIDE = compile_later(_CJK)
_CJK_SPACE = compile_later(f"(?<={_CJK}) +(?={_CJK})")
_CJK_WRAP = compile_later(f"{_CJK}{{2}}")
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page )?\d{1,4}(?: ?(?:/|of) ?\d+)?[-–— ]*", re.IGNORECASE)
# PDFium may take the steps up to a raised number, and down after it, for the ends of lines.
_NUMBER = re.compile(r"(?<=\S)(?:\r\n)?(\d+(?:[,–-]\d{1,3})*)(?!\w)(?:\r\n(?=[ .,;:)]))?")
_DIGITS = re.compile(r"\d+")
_SHORT_LINE = 0.6  # of the longest line nearby


def read(source: InputFile) -> Found:
    pages = _pages(source)
    blank = sum(not page for page in pages)
    if blank == len(pages):
        raise InputError("a scanned PDF with no text; run it through OCR first")
    lines = [line for page in _without_margins(pages) for line in page]
    words = Counter(word for line in lines for word in _WORD.findall(line.casefold()))
    text = (_rejoined(line, words) for line in _with_line_ends(lines))
    warnings = (f"{blank} of {len(pages)} pages have no text; they may be scans.",) if blank else ()
    yield source.document(text, "PDF", warnings=warnings)


def _pages(source: InputFile) -> list[list[str]]:
    import pypdfium2

    pages = []
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(source.data)) as pdf:
            for number in range(len(pdf)):
                source.progress.check()
                with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
                    text = _without_note_marks(layer).replace("\x02", _HYPHEN)
                lines = (_CJK_SPACE.sub("", line.strip()) for line in text.splitlines())
                pages.append([line for line in lines if line])
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise InputError("a PDF that needs a password; save a copy without one") from error
        raise InputError("a damaged PDF; copy or download it again") from error
    return pages


def _without_note_marks(layer: Any) -> str:
    """A number is raised if it stands close after another character, and well above its foot."""
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex as char_index

    text: str = layer.get_text_range()

    def box(at: int) -> Any:
        place = len(text[:at].encode("utf-16-le", "surrogatepass")) // 2  # as PDFium counts
        return layer.get_charbox(max(char_index(layer, place), 0), loose=True)

    def is_raised(at: int, after: int) -> bool:
        _, foot, right, top = box(after)
        left, own_foot, _, _ = box(at)
        height = top - foot
        return bool(height / 4 < own_foot - foot < height * 0.8 and abs(left - right) < 3 * height)

    def mend(number: re.Match[str]) -> str:
        (start, end), before = number.span(1), number.start() - 1
        if not is_raised(end - 1, before):
            return number[0]
        mark = next(
            at for at in range(start, end) if is_raised(at, before)
        )  # a year may precede it
        kept = text[start:mark]
        return kept + raised(text[mark:end], text[: number.start()] + kept)

    return _NUMBER.sub(mend, text)


def _without_margins(pages: list[list[str]]) -> Iterator[list[str]]:
    """Drop page numbers, and first or last lines that recur on many pages."""
    edges = Counter(
        _DIGITS.sub("", line) for page in pages if len(page) > 2 for line in {page[0], page[-1]}
    )

    def is_margin(line: str) -> bool:
        recurs = edges[_DIGITS.sub("", line)] >= max(3, len(pages) / 3)
        return recurs or bool(_PAGE_NUMBER.fullmatch(line))

    for page in pages:
        if len(page) > 1:
            page = page[is_margin(page[0]) : len(page) - is_margin(page[-1])]
        yield page


def _with_line_ends(lines: list[str]) -> Iterator[str]:
    """Yield the lines, a short one ending its paragraph and a hyphenated one joined to the next."""
    held = ""
    for i, line in enumerate(lines):
        following = lines[i + 1] if i + 1 < len(lines) else ""
        continues = following[:1].islower()
        if continues and line[-1] in f"-\u00ad\u2010{_HYPHEN}" and line[-2:-1].isalpha():
            held += line[:-1] + _HYPHEN
            continue
        # PDFium joins hyphenated lines itself, which would make their neighbours look short.
        longest = max(
            _width(part) for near in lines[max(0, i - 3) : i + 4] for part in near.split(_HYPHEN)
        )
        if _width(line.rpartition(_HYPHEN)[2]) < _SHORT_LINE * longest and not continues:
            end = "\n\n"
        else:
            end = "" if _CJK_WRAP.fullmatch(line[-1] + following[:1]) else "\n"
        yield held + line + end
        held = ""


def _width(text: str) -> int:
    """Chinese and Japanese characters are twice as wide as letters."""
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def _rejoined(line: str, words: Counter[str]) -> str:
    """Close up broken words, keeping the hyphen where the document shows a compound."""

    def join(broken: re.Match[str]) -> str:
        left, right = broken.groups()
        whole, compound = left + right, f"{left}-{right}"
        if words[whole.casefold()] > words[compound.casefold()]:
            return whole
        is_compound = (
            words[compound.casefold()]
            or not whole.isalpha()
            or (left[-1].islower() and right[:1].isupper())
            or all(len(part) > 3 and words[part.casefold()] for part in (left, right))
        )
        return compound if is_compound else whole

    return _BROKEN_WORD.sub(join, line).replace(_HYPHEN, "") if _HYPHEN in line else line
