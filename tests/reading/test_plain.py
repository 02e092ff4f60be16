import pytest

from ngramstudio.reading.limits import BLOCK
from tests.reading.builders import gutenberg

FRENCH = "Ma sœur achète des œufs à l’épicerie, près de la rivière où les élèves pêchent l’été."
RUSSIAN = "Утром паромщик долго смотрел на реку, а вечером рассказывал детям старые сказки."
CHINESE = "今天我们在学校里学习历史，老师给学生们讲了很多有意思的问题，大家都很高兴。"
JAPANESE = "今日は電車で学校へ行きました。友達と一緒にコーヒーを飲んで、新聞を読みました。"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((FRENCH, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        (RUSSIAN, "koi8-r"),
        (RUSSIAN, "cp1251"),
        (CHINESE, "gbk"),
        (JAPANESE, "cp932"),
    ],
)
def test_the_encoding_is_found_and_shown(reading, text, encoding):
    [document] = reading("a.txt", text.encode(encoding)).documents
    assert document.text == text
    assert text.encode(encoding).decode(document.encoding) == text


def test_ascii_is_shown_as_ascii(reading):
    assert reading("a.txt", "plain words").documents[0].encoding == "ASCII"


def test_the_first_accent_may_come_after_many_megabytes(texts):
    data = b"plain words\n" * BLOCK + RUSSIAN.encode()
    assert texts("a.txt", data)[0].endswith(RUSSIAN)


def test_the_user_can_name_the_encoding(texts, refusal):
    assert texts("a.txt", "é".encode(), encoding="latin-1") == ["Ã©"]
    assert "iso-8859-99" in refusal("a.txt", "a", encoding="iso-8859-99")
    assert "Unknown encoding" in refusal("a.txt", "a", encoding="hex")
    assert "another encoding" in refusal("a.txt", "ab", encoding="utf-16")
    assert "not text" in refusal("a.bin", bytes(range(256)), encoding="latin-1")


def test_a_wrong_encoding_gives_a_warning(reading):
    [document] = reading("a.txt", b"caf\xe9 au lait", encoding="utf-8").documents
    assert document.text == "caf\ufffd au lait"
    assert "Unreadable characters: 1." in document.warnings[0]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.txt", "corpus.train", "corpus"])
def test_lines_are_kept_as_written(reading, name, end):
    text = " one  <unk>\ntwo-\n\nthree\n" * 20_000
    assert reading(name, text.replace("\n", end)).documents[0].text == text


def test_inner_byte_order_marks_and_colour_codes_go(texts):
    assert texts("a.txt", "\ufeffone \ufeff\x1b[32mtwo\x1b[0m") == ["one two"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "empty"),
        ("a.txt", " \n\n", "no text"),
        ("a.dat", bytes(range(256)) * 4, "binary"),
        ("a.lm", "A preamble\n\\data\\\r\nngram  1= 3\n", "open it as a model"),
        ("a.msg", "words", "export the mail"),
        ("a.docx", b"\xd0\xcf\x11\xe0\0\0", "password"),
    ],
)
def test_what_is_not_text_is_refused_with_its_cause(refusal, name, content, cause):
    assert cause in refusal(name, content)


@pytest.mark.parametrize(
    "book",
    [
        gutenberg("The story."),
        gutenberg("The story.").replace("\n", "\r\n"),
        gutenberg("The story.").replace("*** ", "***").replace("EBOOK A", "EBOOK\nA"),
        gutenberg("Produced by a\nvolunteer\n\nThe story.\n\nEnd of Project Gutenberg's A Test"),
        "Terms\n*END*THE SMALL PRINT!*END*\nThe story.\nEnd of The Project Gutenberg Etext",
        gutenberg("The story.").partition("*** END")[0],
    ],
)
def test_gutenberg_header_and_licence_are_removed(texts, book):
    assert texts("a.txt", book) == ["The story."]


def test_joined_gutenberg_books_are_all_kept(texts):
    assert texts("a.txt", gutenberg("One.") + gutenberg("Two.")) == ["One.\n\nTwo."]


def test_a_text_about_gutenberg_is_left_alone(texts):
    text = "Produced by hand\n\nProject Gutenberg is old.\n***\nIt grew."
    assert texts("a.txt", text) == [text]


def test_a_tiny_dos_file_is_text(texts):
    assert texts("a.txt", b"Hi there.\r\n\x1a")[0].startswith("Hi there.")
