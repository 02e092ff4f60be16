"""WhatsApp's exported chats, from Android or iOS, with dates in any locale's order."""

import re
from datetime import date
from itertools import pairwise

from ngramstudio.reading.formats.transcript import FIELD_LABEL
from ngramstudio.reading.parts import DATE, SPEAKER, FilePart, documents_of_parts
from ngramstudio.reading.source import Found, InputFile

_DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u2068\u2069"
_DAY = r"\d{1,4}\u200f?[./-] ?\d{1,2}\u200f?[./-] ?\d{1,4}"
_WORDS = r"[^\d\n\[\]:–-]{0,14}?"  # such as "p. m.", "klo" or "下午"
_TIME = rf"{_WORDS}\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?{_WORDS}"
_STAMP = re.compile(
    rf"^[{_DIRECTION_MARKS}]*(?:\[?({_DAY})[.,،]* ({_TIME})(?:\] ?| [-–] |: )"
    rf"|\[({_TIME}), ({_DAY})\] )"  # as copied from the web app
    r"(?:([^:\n\"“”„«]{1,80}):(?: |$))?",  # a notice has no sender, but may quote a colon
    re.MULTILINE,
)
_NOT_WRITTEN = re.compile(
    r"(?:^| )\u200e.*"  # iOS starts its own words with this mark, in every language
    r"|<[^\W\d][^<>\n]* [^<>\n]*>$"  # <Media omitted>, <This message was edited>
    r"|^\S.*\.\w{3,4} \([^\W\d][^()\n]*\)$"  # IMG-1.jpg (file attached)
    r"|^(?:null|POLL:|\w+: https://maps\.google\.com/\S+|Missed (?:voice|video) call"
    r"|(?:image|video|audio|sticker|GIF|document|Contact card) omitted"
    r"|This message was deleted|You deleted this message|Waiting for this message"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht"
    r"|Ce message a été supprimé|Vous avez supprimé ce message"
    r"|Se eliminó este mensaje|Eliminaste este mensaje|Este mensaje fue eliminado"
    r"|Mensagem apagada|Esta mensagem foi apagada|Você apagou esta mensagem"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio"
    r"|Dit bericht is verwijderd|Bu mesaj silindi|Bu mesajı sildiniz"
    r"|Данное сообщение удалено|Вы удалили данное сообщение)\.?$",
    re.MULTILINE,
)
_ORDERS = ("day", "month", "year"), ("month", "day", "year"), ("year", "month", "day")


def recognises(source: InputFile) -> bool:
    """A diary has dates too, but no senders; a log has levels in their place."""
    if not _STAMP.search(source.opening, 0, 200):
        return False
    senders = [stamp[5] for stamp in _STAMP.finditer(source.opening)]
    return 2 * sum(bool(s) and not FIELD_LABEL.fullmatch(s) for s in senders) >= len(senders)


def read(source: InputFile) -> Found:
    text = source.levelled_text()
    stamps = list(_STAMP.finditer(text))
    order, dates = _dates([stamp[1] or stamp[4] for stamp in stamps])
    ends = [*(stamp.start() for stamp in stamps[1:]), len(text)]
    messages = (
        FilePart(
            _NOT_WRITTEN.sub("", text[stamp.end() : end].strip()).strip(),
            {
                SPEAKER: stamp[5].strip(f"{_DIRECTION_MARKS}~ \u202f"),
                DATE: dates[stamp[1] or stamp[4]],
                "time": " ".join((stamp[2] or stamp[3]).split()),
            },
        )
        for stamp, end in zip(stamps, ends, strict=True)
        if stamp[5]
    )
    return documents_of_parts(source, f"WhatsApp chat{order}", "message", messages)


def _dates(written: list[str]) -> tuple[str, dict[str, str]]:
    """Read the dates in the order that makes them all valid, and closest to each other."""
    days = list(dict.fromkeys(written))
    readings = {}
    for order in _ORDERS:
        try:
            readings[order] = [_date(day, order) for day in days]
        except ValueError:
            continue
    spans = {o: sum(abs((b - a).days) for a, b in pairwise(read)) for o, read in readings.items()}
    best = min(spans, key=spans.__getitem__, default=None)
    rivals = (order for order in _ORDERS[:2] if best and spans.get(order) == spans[best])
    if not best or any(readings[order] != readings[best] for order in rivals):
        return "", {day: day for day in days}  # one day's messages may not show the order
    dates = {day: each.isoformat() for day, each in zip(days, readings[best], strict=True)}
    return f", dates as {'/'.join(best)}", dates


def _date(written: str, order: tuple[str, ...]) -> date:
    numbers = dict(zip(order, map(int, re.findall(r"\d+", written)), strict=True))
    year = numbers["year"]
    return date(year + 2000 if year < 100 else year, numbers["month"], numbers["day"])
