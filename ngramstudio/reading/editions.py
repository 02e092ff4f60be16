"""Cuts the sample books down to their authors' own words."""

import re
from collections.abc import Iterator

from ngramstudio.reading.document import Document

# In a table of contents the next line is another heading.
_FIRST_CHAPTER = re.compile(r"(?im)^ *(chapter (?:1|I)\.?)\]? *$(?!\s*chapter\b)")
_ILLUSTRATION = re.compile(r"\s*\[Illustration(?:[^\[\]]|\[[^\[\]]*\])*\]\s*([a-z]?)")
_CHAPTER = re.compile(r"(?im)^ *chapter [\dIVXLC]+\.? *$")
_BACK_MATTER = re.compile(
    r"(?im)\n\n+[ \[_]*(?:(?:the end|finis|(?:a )?notes? on the text|(?:foot|end)?notes)[.:_ ]*$"
    r"|transcriber['\u2019]?s? notes?\b)"
)
_IMPRINT = re.compile(r"[^a-z]*|\s*(?:\w+: *)?Printed (?:by|in|at|for) .*", re.DOTALL)
_FOOTNOTE = re.compile(r"\n\n+ *(?:\[\d+\] |\*(?=\w))(?:.+\n)*.+")
_FOOTNOTE_MARK = re.compile(r"(?<=\S)(?:\[\d+\]|\*(?!\S))")
# Proofreaders put these round lines that must not be rewrapped, some with a word for the alignment.
_LAYOUT_MARK = re.compile(r"/\* *(?:(?:NIND|RIGHT|CENTER)\b *)?| *\*/")

_ESSAY = re.compile(r"(?m)^FEDERALIST\.? No\. (\d+) *$")
_BYLINE = re.compile(r"(?m)^ *(HAMILTON|MADISON|JAY)\b.{0,20}$")
_SALUTATION = re.compile(r"\s*To the People of the State of New[- ]York[:.,]?", re.IGNORECASE)
_SIGNATURE = re.compile(r"\bPUBLIUS\b")  # a note may follow on the same line
_NOTE_MARK = re.compile(r"(?<=\S)\([A-Z]?\d{1,2}\)")
# As in Mosteller and Wallace (1964). The edition's own bylines give these essays to Madison.
_UNSETTLED = {
    **dict.fromkeys([*range(49, 59), 62, 63], "disputed"),
    **dict.fromkeys([18, 19, 20], "joint"),
}


def austen_novel(title: str, text: str) -> Iterator[Document]:
    """Yield the novel without what editors, illustrators, printers and proofreaders added."""
    if start := _FIRST_CHAPTER.search(text):
        text = start[1] + text[start.end() :]
    text = _ILLUSTRATION.sub(lambda found: f"\n{found[1]}" if found[1] else "\n\n", text)
    text = _LAYOUT_MARK.sub("", _without_back_matter(text))
    text = _FOOTNOTE_MARK.sub("", _FOOTNOTE.sub("", text))
    yield Document.from_text(title, text, group="Austen", folder="Austen", work=title)


def _without_back_matter(text: str) -> str:
    """Cut at a closing heading in the last chapter, and drop a printer's imprint from the end."""
    last_chapter = max((heading.end() for heading in _CHAPTER.finditer(text)), default=0)
    if closing := _BACK_MATTER.search(text, last_chapter):
        text = text[: closing.start()]
    paragraphs = text.split("\n\n")
    while len(paragraphs) > 1 and _IMPRINT.fullmatch(paragraphs[-1]):
        paragraphs.pop()
    return "\n\n".join(paragraphs).rstrip()


def federalist_essays(_title: str, text: str) -> Iterator[Document]:
    """Yield each essay from after its salutation to before its signature and notes."""
    pieces = _ESSAY.split(text)
    for number, essay in zip(map(int, pieces[1::2]), pieces[2::2], strict=True):
        if byline := _BYLINE.search(essay):
            salutation = _SALUTATION.match(essay, byline.end())
            body = _SIGNATURE.split(essay[(salutation or byline).end() :])[0]
            group = _UNSETTLED.get(number, byline[1].title())
            body = _NOTE_MARK.sub("", body).strip()
            yield Document.from_text(f"Federalist {number}", body, group=group, folder=group)
