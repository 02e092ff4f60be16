"""E-mail and mailboxes: what each sender wrote, without quoted mail, signature or attachments."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from ngramstudio.base.errors import InputError
from ngramstudio.reading.formats import html
from ngramstudio.reading.parts import DATE, SPEAKER, FilePart, documents_of_parts
from ngramstudio.reading.source import Found, InputFile

if TYPE_CHECKING:
    from email.message import EmailMessage, MIMEPart

_HEADER_LINE = rb"[!-9;-~]+:.*\n(?:[ \t].*\n)*"
_ENVELOPE = re.compile(rb"^From \S.*\d\d:\d\d.*\n(?=[!-9;-~]+:)", re.MULTILINE)
_HEADERS = re.compile(rb"(?:From \S.*\n)?((?:%b){2,})" % _HEADER_LINE)
_MAIL_HEADER = re.compile(
    rb"^(?:message-id:|mime-version:|received:|newsgroups:|from:.*@)", re.IGNORECASE | re.MULTILINE
)
_APPLE_WRAPPER = re.compile(rb"(\d+) *\n")
_LONGEST_HEADERS = 1 << 16
_QUOTATION = re.compile(r"(?:^[ \t]*>.*\n?)+", re.MULTILINE)
# "On Monday, … wrote:" in any language, or with its last words wrapped onto a second line
_ATTRIBUTION = re.compile(
    r"^(?:.*\d\d.*\n(?:.*> )?(?:wrote|a écrit |escribió)"
    r"|.*(?:@|\d\d|wrote|writes|schrieb).*):\s*\Z",
    re.MULTILINE,
)
_LONGEST_ATTRIBUTION = 300
_NOT_THE_SENDERS = re.compile(
    r"^(?:-- $|[ \t]*-{2,} ?(?:Original Message|Forwarded (?:message|by)|Ursprüngliche Nachricht"
    r"|Message d'origine|Mensaje original)|Begin forwarded message:|Sent from my \w+$"
    r"|(?:_{20,}\s*)?(?:From|Von|De|Da|Van) ?: .*\n+(?:Sent|Date|Gesendet|Envoyé|Enviado|Inviato"
    r"|Verzonden) ?\w* ?: )",
    re.IGNORECASE | re.MULTILINE,
)
_WEB_QUOTATION = re.compile(
    r"<div[^>]*(?:gmail_quote|gmail_signature|divRplyFwdMsg|yahoo_quoted|moz-cite-prefix)"
    r"""|<blockquote[^>]*type=["']?cite"""
)
# Spaces that gateways add to lines, after which the library would not decode them.
_PADDED = re.compile(rb"(: base64|: quoted-printable|=)[ \t]+(?=\r?\n)", re.IGNORECASE)
_ESCAPED_FROM = re.compile(rb"^>(?=From )", re.MULTILINE)


def recognises(source: InputFile) -> bool:
    headers = _HEADERS.match(_mail(source)[:_LONGEST_HEADERS])
    return bool(headers and _MAIL_HEADER.search(headers[1]))


def read(source: InputFile) -> Found:
    # Each message names its own encoding.
    return documents_of_parts(source.in_utf8(), "e-mail", "message", _messages(source))


def read_web_archive(source: InputFile) -> Found:
    """A page saved as MHTML is built like a mail."""
    page = _parsed(source.data).get_body(("html",))
    yield source.document(html.prose([_content(page, source)] if page is not None else []), "HTML")


def _messages(source: InputFile) -> Iterator[FilePart]:
    data = _mail(source)
    is_mailbox = data.startswith(b"From ")
    for each in _ENVELOPE.split(data) if is_mailbox else [data]:
        source.progress.check()
        message = _parsed(_ESCAPED_FROM.sub(b"", each) if is_mailbox else each)
        if each.strip() and not message.keys():
            raise InputError("no mail headers in it; read it as plain text (--plain)")
        yield FilePart(_own_words(message, source), _fields(message))


def _mail(source: InputFile) -> bytes:
    data = source.data
    if source.suffix == ".emlx" and (size := _APPLE_WRAPPER.match(data)):
        return data[size.end() : size.end() + int(size[1])]
    if data.startswith((b"\xff\xfe", b"\xfe\xff")) and source.suffix in (".eml", ".mbox"):
        return source.text().encode()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    return data.removeprefix(b"\xef\xbb\xbf")


def _parsed(data: bytes) -> "EmailMessage":
    from email import message_from_bytes, policy

    return message_from_bytes(_PADDED.sub(rb"\1", data.lstrip()), policy=policy.default)


def _own_words(message: "EmailMessage", source: InputFile) -> str:
    text = "\n\n".join(_bodies(message, source)).replace("\r\n", "\n")
    *answers, last = _QUOTATION.split(_NOT_THE_SENDERS.split(text, maxsplit=1)[0])
    for at, answer in enumerate(answers):
        if found := _ATTRIBUTION.search(answer, max(len(answer) - _LONGEST_ATTRIBUTION, 0)):
            answers[at] = answer[: found.start()]
    return "\n".join([*answers, last]).strip()


def _bodies(part: "MIMEPart", source: InputFile) -> Iterator[str]:
    """A picture in the middle of a mail cuts its text into several parts."""
    if part.get_content_maintype() == "multipart" and not part.is_multipart():
        yield _content(part, source)  # its boundary is missing
    elif part.get_content_type() == "multipart/mixed":
        for inner in part.iter_parts():
            if not inner.is_attachment():
                yield from _bodies(inner, source)
    elif (body := part.get_body(("plain", "html"))) is not None:
        text = _content(body, source)
        is_page = body.get_content_subtype() == "html"
        yield "".join(html.prose(_WEB_QUOTATION.split(text, maxsplit=1)[:1])) if is_page else text


def _content(body: "MIMEPart", source: InputFile) -> str:
    data = body.get_payload(decode=True)
    if not isinstance(data, bytes) or not data:
        return ""
    with suppress(LookupError, ValueError):  # a wrong label is as good as none
        return data.decode(body.get_content_charset("ascii"))
    return source.member("body", data).text()


def _fields(message: "EmailMessage") -> dict[str, str]:
    fields = {}
    for name in "from", "to", "subject", DATE:
        with suppress(Exception):  # the parser fails in many ways on malformed headers
            if header := message[name]:
                fields[name] = str(header).encode(errors="surrogateescape").decode(errors="replace")
                if name == "from":  # a name is spelt in more ways than an address
                    fields[SPEAKER] = fields[name]
                    fields[SPEAKER] = header.addresses[0].addr_spec.lower()
                elif name == DATE:
                    fields[DATE] = header.datetime.date().isoformat()
    return fields
