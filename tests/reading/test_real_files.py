"""Files written by other programs, from the shared folder."""

import pytest

from ngramstudio.base.errors import InputError
from ngramstudio.reading import read


@pytest.mark.parametrize(
    ("file", "once", "never"),
    [
        ("docx/word-chars.docx", "Un texte", None),
        ("docx/strict-format.docx", "Test", None),
        ("docx/text-box.docx", "Datum plane", None),
        ("docx/tables.docx", "Above\n\nTop left\n\nTop right", None),
        ("docx/track-changes-deletion.docx", "with a deletion", "excessively"),
        ("odt/mixed-styles.odt", "with superscripts", None),
        ("odt/tracked-changes.odt", "with and inserted", "deleted"),
        ("odt/footnote.odt", "text with a footnote.", "1"),
        ("epub/wasteland.epub", "cruellest month", None),
        ("epub/epub2.epub", "EPUB2 Test", None),
        ("pdf/two-columns.pdf", "adipiscing elit. Ut purus", "\ufffe"),
        ("pdf/udhr-french.pdf", "l'homme\n\nPréambule", "\ufffe"),
        ("pdf/udhr-chinese.pdf", "颁布《世界人权宣言》", "世 界"),
        ("html/saved-from-word.htm", "était une fois", "mso"),
        ("html/yellow-wallpaper.htm", "It is very seldom", "Gutenberg"),
        ("tei/eltec-lyall.xml", "2nd September, 1886", "checkUp"),
        ("tei/dracor-kaynish.xml", "Уртача гына җыештырылган", None),
        ("subtitles/tags.srt", "This text should be blue", "<font"),
        ("subtitles/comments.vtt", "smakar som te", "NOTE"),
        ("subtitles/youtube.vtt", "this will happen", "00:"),
        ("encodings/english-utf-16le.txt", "Rights\nPreamble", "\0"),
        ("encodings/french-cp1252.txt", "Préambule", None),
        ("encodings/russian-koi8-r.txt", "ПРЕАМБУЛА", None),
        ("encodings/arabic-cp1256.txt", "الديباجة", None),
        ("encodings/chinese-gbk.txt", "《世界人权宣言》", None),
        ("encodings/japanese-cp932.txt", "『世界人権宣言』", None),
        ("gutenberg/yellow-wallpaper.txt", "It is very seldom", "Produced by"),
        ("gutenberg/yellow-wallpaper-small-print.txt", "It is very seldom", "Gutenberg"),
    ],
)
def test_documents(shared, file, once, never):
    [document] = read([shared / "formats" / file]).documents
    assert document.text.count(once) == 1
    assert never is None or never not in document.text


@pytest.mark.parametrize(
    ("file", "rows", "start"),
    [
        ("inaugural.csv", 5, "Fellow-Citizens"),
        ("tabular.xlsx", 7, "Title 1"),
        ("leading-blank-rows.xlsx", 5, "Chicago Reader"),
    ],
)
def test_tables(shared, file, rows, start):
    documents = read([shared / "formats/tables" / file]).documents
    assert len(documents) == rows
    assert documents[0].text.startswith(start)


def test_treebank(shared):
    [document] = read([shared / "formats/conllu"]).documents
    assert document.text.count("\n\n") + 1 == 55
    assert len(document.text.split()) == 315 - 9  # each range stands for two words


@pytest.mark.parametrize(("file", "cause"), [("password", "password;"), ("image-only", "scanned")])
def test_unreadable_pdfs(shared, file, cause):
    with pytest.raises(InputError, match=cause):
        read([shared / f"formats/pdf/{file}.pdf"])


def test_every_language_model_is_recognised(shared):
    skipped = read([shared / "formats"]).skipped
    models = {item.name for item in skipped if "open it as a model" in item.reason}
    assert models == {f"arpa/{path.name}" for path in (shared / "formats/arpa").iterdir()}
