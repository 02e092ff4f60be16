"""Telegram's chats exported as web pages. Those exported as JSON are records like any other."""

from collections.abc import Iterator
from typing import Any

from ngramstudio.reading.formats import html
from ngramstudio.reading.parts import DATE, SPEAKER, FilePart, documents_of_parts
from ngramstudio.reading.source import Found, InputFile


def recognises(source: InputFile) -> bool:
    return '<div class="history">' in source.opening and '<div class="message ' in source.opening


def read(source: InputFile) -> Found:
    return documents_of_parts(source, "Telegram chat", "message", _messages(source))


def _messages(source: InputFile) -> Iterator[FilePart]:
    from lxml import etree

    def sender(body: Any, otherwise: str) -> str:
        """A message that follows on from the same sender's does not name them again."""
        return str(body.findtext("div[@class='from_name']") or otherwise).strip()

    page = etree.HTML(source.text().encode(), etree.HTMLParser(encoding="utf-8"))
    member = quoted = ""
    for body in page.xpath("//div[starts-with(@class, 'message default')]/div[@class='body']"):
        source.progress.check()
        writer = member = sender(body, member)
        day, _, time = str(body.xpath("string(div[contains(@class, 'date')]/@title)")).partition(
            " "
        )
        if (forwarded := body.find("div[@class='forwarded body']")) is not None:
            body = forwarded
            writer = quoted = sender(forwarded, quoted)
        if (text := body.find("div[@class='text']")) is not None:
            written = "".join(html.prose([etree.tostring(text, encoding="unicode")]))
            date = "-".join(reversed(day.split(".")))
            yield FilePart(written, {SPEAKER: writer, DATE: date, "time": time[:8]})
