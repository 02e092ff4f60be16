"""Downloads from Nexis, Factiva and ProQuest: an article's headline and body, without labels."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime

from ngramstudio.reading.parts import DATE, FilePart, documents_of_parts
from ngramstudio.reading.source import Found, InputFile

_FIRST_HEADER = 3000  # characters, within which a download shows its kind
_SIGN = re.compile(r"\n(?:Body|Job Number|___|\d|WC| +[\dD])")  # which prose seldom has
_DATE = re.compile(
    r"[^\W\d]{3,10}\.? \d{1,2}, \d{4}|\d{1,2}\.? (?:de )?[^\W\d]{3,10}\.? (?:de )?\d{4}"
    r"|^[^\W\d]{3,10} \d{4}$"
)
_FIELD = re.compile(r"^([^\W\d][\w /-]{1,30}): +(.+)", re.MULTILINE)
_COPYRIGHT = re.compile(r"^[ \t]*(?:Copyright|©|\([cC]\)|.*All [Rr]ights [Rr]eserved).*", re.M)

_NEXIS_END = re.compile(r"^[ \t]*End of Document[ \t]*$", re.MULTILINE)
_NEXIS_BODY = re.compile(r"^Body[ \t]*$", re.MULTILINE)
_NEXIS_TAIL = re.compile(r"^(?=Load-Date:|Classification[ \t]*$|Graphic[ \t]*$)", re.MULTILINE)

_LEXIS_START = re.compile(r"\n +(?:\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:von|de|of) \d+) *\n")
_LEXIS_FIELD = re.compile(
    r"(?:BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|HEADLINE|LOAD-DATE|LANGUAGE|PUBLICATION-TYPE"
    r"|JOURNAL-CODE|DOCUMENT-TYPE|GRAPHIC|SUBJECT|PERSON|COMPANY|ORGANIZATION|GEOGRAPHIC|INDUSTRY"
    r"|TICKER|COUNTRY|STATE|CITY|URL|TYPE|AUTOR|RUBRIK|LÄNGE|UPDATE|SPRACHE|GRAFIK"
    r"|PUBLICATION-TYP|AUTEUR|RUBRIQUE|LONGUEUR|DATE-CHARGEMENT|LANGUE|TYPE-PUBLICATION): "
)

_FACTIVA_END = re.compile(r"^Do[ck]ument[oa]? \w{5,10}\d{8}\w{6,12}[ \t]*$", re.MULTILINE)
_FACTIVA_LENGTH = re.compile(
    r"\n(?:WC\s+)?\d[\d,. ]* (?:words|Wörter|mots|palabras|parole|palavras)\s*\n\s*(?:PD\s+)?(?=\d)"
)
_FACTIVA_CODE = re.compile(r"^(?:HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|LA|CY|LP|TD)(?:\t|\s*\n)", re.M)
_FACTIVA_SECTION = re.compile(r"\ASE(?:\t|\s*\n).*")
_FACTIVA_TAIL = re.compile(r"^(?:CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN)(?:\t|\s*$)", re.MULTILINE)

_PROQUEST_RULE = re.compile(r"^_{60}$", re.MULTILINE)
_PROQUEST_TAIL = re.compile(
    r"^(?=(?:Subject|Location|People|Company / organization|Business indexing term|Title|Credit"
    r"|Identifier / keyword|Publication title|Publication year|Publication date): )",
    re.MULTILINE,
)


def recognises(source: InputFile) -> bool:
    return _database(source) is not None


def read(source: InputFile) -> Found:
    database = _database(source)
    assert database
    name, articles = database
    return documents_of_parts(
        source, f"{name} download", "article", articles(source.levelled_text())
    )


def _database(source: InputFile) -> tuple[str, Callable[[str], Iterator[FilePart]]] | None:
    opening = f"\n{source.opening[:_FIRST_HEADER]}"
    if not _SIGN.search(opening):
        return None
    if "\nBody" in opening or "Job Number:" in opening:
        if _NEXIS_END.search(text := source.levelled_text()) and _NEXIS_BODY.search(text):
            return "Nexis", _nexis
    elif "_" * 60 in opening:
        if "ProQuest document ID:" in source.levelled_text():
            return "ProQuest", _proquest
    elif _LEXIS_START.search(opening):
        return "LexisNexis", _lexis
    elif _FACTIVA_LENGTH.search(opening) and _FACTIVA_END.search(source.levelled_text()):
        return "Factiva", _factiva
    return None


def _nexis(text: str) -> Iterator[FilePart]:
    for article in _NEXIS_END.split(text):
        head, *rest = _NEXIS_BODY.split(article, maxsplit=1)
        body, *tail = _NEXIS_TAIL.split("".join(rest), maxsplit=1)
        # The first article may follow a list of them all, so count back from its copyright.
        rights = [found.start() for found in _COPYRIGHT.finditer(head)]
        lines = _lines(head[: rights[-1]] if rights else head)
        dated = [at for at, line in enumerate(lines) if _DATE.search(line) and ": " not in line]
        at = dated[-1] if dated else 2
        title, paper, day = [*lines[max(at - 2, 0) : at + 1], "", "", ""][:3]
        if rest:
            fields = _fields(head[rights[-1] if rights else 0 :] + "".join(tail))
            yield _article(title, body, paper, day, fields)


def _lexis(text: str) -> Iterator[FilePart]:
    for article in _LEXIS_START.split(f"\n{text}")[1:]:
        paragraphs = [each.strip("\n") for each in re.split(r"\n\s*\n", article) if each.strip()]
        while paragraphs and paragraphs[-1].startswith(" ") and _COPYRIGHT.match(paragraphs[-1]):
            paragraphs.pop()
        centred: list[str] = []  # the paper and the date
        while paragraphs and len(centred) < 3 and not _DATE.search("".join(centred)):
            centred.append(paragraphs.pop(0).strip())
        fields = _fields(
            "\n".join(" ".join(p.split()) for p in paragraphs if _LEXIS_FIELD.match(p))
        )
        title, *body = [p for p in paragraphs if not _LEXIS_FIELD.match(p)] or [""]
        if paragraphs and _LEXIS_FIELD.match(paragraphs[0]):
            title, body = fields.pop("headline", ""), [title, *body]
        if centred:
            yield _article(title, "\n\n".join(body), centred[0], centred[-1], fields)


def _factiva(text: str) -> Iterator[FilePart]:
    for article in _FACTIVA_END.split(text)[:-1]:
        if length := _FACTIVA_LENGTH.search(article):
            above = _FACTIVA_SECTION.sub("", article[: length.start()].strip())
            heads = _lines(_FACTIVA_CODE.sub("", above))
            bylines = [line for line in heads[1:] if re.match("(?:By|Von|Par|Por) ", line)]
            below = _FACTIVA_CODE.sub("", _FACTIVA_TAIL.split(article[length.end() :])[0])
            rights = _COPYRIGHT.search(below, 0, 1000)
            day, *about = [line for line in _lines(below)[:3] if not re.match(r"\d+:\d\d", line)]
            title = max((line for line in heads if line not in bylines), key=len, default="")
            body = below[rights.end() :] if rights else "\n\n".join(_lines(below)[4:])
            yield _article(title, body, "".join(about[:1]), day, {"byline": "".join(bylines)})


def _proquest(text: str) -> Iterator[FilePart]:
    for article in _PROQUEST_RULE.split(text):
        head, found, rest = article.partition("\nFull text:")
        body, *tail = _PROQUEST_TAIL.split(rest, maxsplit=1)
        fields = _fields(head + "\n" + "".join(tail))
        fields.pop("abstract", None)
        if found and body.strip() != "Not available.":
            title, paper = fields.pop("title", ""), fields.pop("publication title", "")
            yield _article(title, body, paper, fields.pop("publication date", ""), fields)


def _article(title: str, body: str, paper: str, day: str, fields: dict[str, str]) -> FilePart:
    title = " ".join(title.split())
    fields = {"title": title, "publication": paper, DATE: _iso(day), **fields}
    return FilePart(f"{title}\n\n{body.strip()}".strip(), fields)


def _iso(line: str) -> str:
    """Dates in other languages stay as they are written."""
    written = found[0] if (found := _DATE.search(line)) else line
    for form in "%B %d, %Y", "%b %d, %Y", "%d %B %Y":
        with suppress(ValueError):
            return datetime.strptime(written, form).date().isoformat()
    return written


def _fields(text: str) -> dict[str, str]:
    return {label.lower(): value.strip() for label, value in _FIELD.findall(text)}


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]
