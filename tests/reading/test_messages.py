"""Mail, chats and news downloads. The samples are model-written."""

import json
from email.message import EmailMessage

import pytest

from tests.reading.builders import docx


@pytest.fixture
def messages(reading):
    def messages(*file):
        documents = reading(*file).documents
        return [(d.metadata.get("speaker"), d.metadata.get("date"), d.text) for d in documents]

    return messages


@pytest.mark.parametrize(
    ("stamp", "placeholder"),
    [
        ("{d:02}/03/2024, 18:02 - ", "<Media omitted>"),
        ("3/{d}/24, 6:02\u202fPM - ", "This message was deleted"),
        ("{d:02}.03.24, 18:02 - ", "<Medien ausgeschlossen>"),
        ("{d}/3/24, 6:02 p.\xa0m. - ", "IMG-2024-WA01.jpg (archivo adjunto)"),
        ("{d:02}-03-2024 18:02 - ", "null"),
        ("2024/3/{d} 下午6:02 - ", "<省略 多媒体文件>"),
        ("{d}.3.2024 klo 18.02 - ", "<Media jätetty pois>"),
        ("[{d:02}/03/2024, 18:02:11] ", "\u200eimage omitted"),
        ("\u200e[3/{d}/24, 6:02:11 PM] ", "\u200e<attached: 001-PHOTO.jpg>"),
        ("[2024-03-{d:02}, 6:02:11 PM] ", "\u200eBild weggelassen"),
        ("[18:02, {d:02}/03/2024] ", "<Médias omis>"),
    ],
)
def test_whatsapp_in_any_locale(messages, stamp, placeholder):
    lines = [
        (4, 'Alto changed the subject to "Choir: spring"'),
        (4, "Alto: are we singing: yes or no"),
        (5, f"Bass: {placeholder}"),
        (6, "~ Bass: at 18:30\nbring <the> folder <This message was edited>"),
    ]
    source = "\r\n".join(stamp.format(d=day) + line for day, line in lines)
    assert messages("_chat.txt", source) == [
        ("Alto", "2024-03-04", "are we singing: yes or no"),
        ("Bass", "2024-03-06", "at 18:30\nbring <the> folder"),
    ]


def test_a_date_whose_order_cannot_be_told_stays_as_written(messages):
    assert messages("a.txt", "3/4/24, 18:02 - Alto: hello")[0][1] == "3/4/24"
    assert messages("a.txt", "14/4/24, 18:02 - Alto: hello")[0][1] == "2024-04-14"


def test_telegram_as_json_and_as_a_page(messages):
    def message(sender, text, **more):
        about = {"type": "message", "date": "2024-05-01", "from": sender, "from_id": "user1"}
        return about | {"text": text, "text_entities": [{"type": "plain", "text": "not"}]} | more

    history = [
        {"type": "service", "actor": "Alto", "text": ""},
        message("Alto", ["Do ", {"type": "bold", "text": "not"}, " water it."]),
        message("Alto", "Frost is not due.", forwarded_from="Weather"),
    ]
    contacts = [{"first_name": f"Member {n}"} for n in range(600)]
    account = {"about": "This is all the data that you asked for.", "contacts": {"list": contacts}}
    account["chats"] = {"list": [{"name": "Garden", "messages": history}]}
    body = '<div class="body"><div class="pull_right date details" title="01.05.2024 10:00:00 UTC">'
    page = f"""<html><div class="history"><div class="message service">1 May</div>
    <div class="message default clearfix">{body}10:00</div><div class="from_name">Alto </div>
    <div class="text">Do <strong>not</strong> water it.</div></div></div>
    <div class="message default clearfix joined">{body}10:00</div><div class="forwarded body">
    <div class="from_name">Weather <span class="date details">1 May</span></div>
    <div class="text">Frost is not due.</div></div></div></div></div></html>"""
    expected = [
        ("Alto", "2024-05-01", "Do not water it."),
        ("Weather", "2024-05-01", "Frost is not due."),
    ]
    assert messages("result.json", json.dumps({"name": "Garden", "messages": history})) == expected
    assert messages("result.json", json.dumps(account)) == expected
    assert messages("messages.html", page) == expected


BODY = "The café won’t open.\nFrom Monday it will."
MAIL = [("clerk@example.org", "2024-03-05", BODY)]


def mail(body=BODY, **how):
    message = EmailMessage()
    message["From"], message["Subject"] = "Büro <Clerk@example.org>", "Café"
    message["Date"] = "Tue, 5 Mar 2024 10:00:00 +0000"
    message.set_content(body, **how)
    return message


@pytest.mark.parametrize("name", ["a.eml", "12.", "a.txt"])
@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
def test_a_mail_is_its_decoded_body(messages, name, cte, charset):
    assert messages(name, bytes(mail(cte=cte, charset=charset))) == MAIL


def test_a_mail_counts_once_without_its_attachments(messages, reading):
    message = mail()
    message.add_alternative("<p>The same again</p>", subtype="html")
    message.add_attachment("An attached note", filename="note.txt")
    message.add_attachment(bytes(range(256)), maintype="image", subtype="png")
    assert messages("a.eml", bytes(message).replace(b"\n", b"\r\n")) == MAIL
    assert reading("a.eml", bytes(message)).documents[0].metadata["subject"] == "Café"
    wrapped = b"%d \n%b<?xml?><plist/>" % (len(bytes(mail())), bytes(mail()))
    assert messages("a.emlx", wrapped) == MAIL


@pytest.mark.parametrize(
    "rest",
    [
        "On 4 Mar 2024 at 09:00, Board <board@example.org>\nwrote:\n\n> Is it open?\n>\n> Do say.",
        "Am 04.03.24 um 09:00 schrieb Vorstand:\n> Offen?",
        "-- \nThe Clerk",
        "-----Original Message-----\nFrom: Board\n\nIs it open?",
        "From: Board\nSent: Monday\n\nIs it open?",
    ],
)
def test_quoted_mail_and_signatures_are_not_the_senders_words(messages, rest):
    assert messages("a.eml", bytes(mail(f"{BODY}\n\n{rest}"))) == MAIL


def test_answers_between_quotations_are_kept(texts):
    body = "We met at 10 to agree on this\nlist:\n> tea\nYes.\n> cake\nNo."
    [text] = texts("a.eml", bytes(mail(body)))
    assert " ".join(text.split()) == "We met at 10 to agree on this list: Yes. No."


@pytest.mark.parametrize("line_end", [b"\r", b" \n"])
def test_a_mail_with_other_line_ends(texts, refusal, line_end):
    data = bytes(mail("café " * 30, cte="quoted-printable"))
    data = data.replace(b"\n", line_end).replace(b"\n \n", b"\n\n")
    assert texts("a.eml", data)[0].split() == ["café"] * 30
    assert "no mail headers" in refusal("a.eml", "Just some words.")


def test_a_picture_in_a_mail_does_not_end_it(texts):
    message = mail("Before.")
    message.add_attachment(b"\0", maintype="image", subtype="png", disposition="inline")
    message.add_attachment("After.", disposition="inline")
    assert texts("a.eml", bytes(message))[0].split() == ["Before.", "After."]


def test_a_mail_in_html_or_with_a_wrong_label(messages):
    page = f'<p>{BODY.replace(chr(10), "<br>")}</p><div class="gmail_quote">Is it open?</div>'
    assert messages("a.eml", bytes(mail(page, subtype="html"))) == MAIL
    assert messages("a.eml", bytes(mail(cte="8bit")).replace(b'"utf-8"', b"unknown")) == MAIL


@pytest.mark.parametrize("name", ["a.mbox", "Inbox"])
@pytest.mark.parametrize("start", [b"\nFrom", b"\n>From"])
def test_a_mailbox_has_a_document_for_each_mail(messages, name, start):
    one = b"From - Tue Mar  5 10:00:00 2024\n" + bytes(mail(cte="8bit")).replace(
        b"\nFrom ", start + b" "
    )
    assert messages(name, b"\n".join([one, one])) == MAIL * 2


ARTICLES = [
    ("Weir mended", "Masons finished.\n\nNOTE: it held."),
    ("Market moves", "Traders left."),
]
NEXIS = (
    "{title}\n\nThe Gazette\n\nMarch 5, 2024 Tuesday\n\nCopyright 2024 Ink All Rights Reserved\n\n"
    "Length:\xa09 words\n\nByline:\xa0Staff\n\nBody\n\n{body}\n\nClassification\n\n"
    "Language: ENGLISH\n\nLoad-Date: March 6, 2024\n\nEnd of Document\n\n"
)
COVER = "Date and Time: 7 March 2024\n\nJob Number: 1\n\nDocuments (2)\n\n1. Weir mended\n\n"
LEXIS = (
    "\n    1 of 2 DOCUMENTS\n\n\n      The Gazette\n\n    March 5, 2024 Tuesday\n    Edition 1\n\n"
    "{title}\n\nBYLINE: Staff\n\nLENGTH: 9 words\n\n{body}\n\nLOAD-DATE: March 6, 2024\n\n\n"
    "    Copyright 2024 Press\n    All Rights Reserved\n"
)
FACTIVA = (
    "News\n\n{title}\n\nBy Staff\n\n9 words\n\n5 March 2024\n\n10:15\n\nThe Gazette\n\nGAZ\n\n"
    "English\n\n© 2024 Press\n\n{body}\n\nDocument GAZ0000020240305ek350001a\n\n"
)
CODED = (
    "SE\n\nA long name of a section\n\nHD\n\n{title}\n\nBY\n\nStaff\n\nWC\n\n9 words\n\nPD\n\n"
    "5 March 2024\n\nSN\n\nThe Gazette\n\nLA\n\nEnglish\n\nCY\n\nThe Press 2024\n\nLP\n\n{body}\n\n"
    "NS\n\ngcat : General\n\nAN\n\nDocument GAZ0000020240305ek350001a\n\n"
)
PROQUEST = (
    "_" * 60 + "\n\n{title}\n\nAbstract: None available.\n\nFull text: {body}\n\nSubject: Towns\n\n"
    "Title: {title}\n\nPublication title: The Gazette\n\nPublication date: Mar 5, 2024\n\n"
    "ProQuest document ID: 1\n\n"
)


@pytest.mark.parametrize(
    ("cover", "form"),
    [
        ("", NEXIS),
        (COVER, NEXIS),
        ("Download Request\n", LEXIS),
        ("", FACTIVA),
        ("", CODED),
        ("", PROQUEST),
    ],
    ids=["Nexis", "cover", "Lexis", "Factiva", "coded", "ProQuest"],
)
def test_a_news_download_has_a_document_for_each_article(reading, cover, form):
    text = cover + "".join(form.format(title=title, body=body) for title, body in ARTICLES)
    paragraphs = text.split("\n\n")
    files = {"a.txt": text, "a.DOCX": docx("".join(f"<p><t>{p}</t></p>" for p in paragraphs))}
    for name in ["a.txt"] if form is LEXIS else files:
        documents = reading(name, files[name]).documents
        assert [d.text for d in documents] == ["\n\n".join(article) for article in ARTICLES]
        about = documents[0].metadata
        assert [about[key] for key in ("title", "publication", "date")] == [
            "Weir mended",
            "The Gazette",
            "2024-03-05",
        ]
