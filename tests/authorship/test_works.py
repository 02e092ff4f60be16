import pytest

from ngramstudio import attribute, stylometry, text
from ngramstudio.analysis.authorship.works import works
from ngramstudio.reading import Document
from tests.authorship.writers import unseen, words


def sizes(*names):
    """How many files each work has. A name's first folder is its author."""
    documents = [Document(name, b"x", name.split("/")[0], source=f"/{name}") for name in names]
    found = works(documents)
    return [found.count(work) for work in dict.fromkeys(found)]


@pytest.mark.parametrize(
    "names",
    [
        ("a/book/ch01.txt", "a/book/ch02.txt", "a/other/ch01.txt"),
        ("a/book/The storm.txt", "a/book/At sea.txt", "a/essay.txt"),
        ("a/book-ch01.txt", "a/book-ch02.txt", "a/other-ch01.txt"),
        ("a/Book, Chapter IX.txt", "a/Book, Chapter X.txt", "a/Other.txt"),
        ("a/1900_kapitel_1_sturm.txt", "a/1900_kapitel_2_see.txt", "a/1902_kapitel_1.txt"),
        ("a/ch1.txt", "a/ch2.txt", "a/letter.txt"),
        ("a/emma_01.txt", "a/emma_02.txt", "a/sanditon_01.txt"),
    ],
)
def test_chapters_are_one_work(names):
    assert sizes(*names, "b/only.txt") == [2, 1, 1]


@pytest.mark.parametrize(
    "names",
    [
        ("a/essay_10.txt", "a/essay_11.txt", "b/essay_2.txt"),
        ("madison/madison_10.txt", "madison/madison_14.txt", "b/x.txt"),
        ("a/garden-1911.txt", "a/garden-1912.txt", "b/x.txt"),
        ("a/march 1.txt", "a/which 2.txt", "b/march 2.txt"),
        ("a/01.txt", "a/02.txt", "b/01.txt"),
    ],
)
def test_numbered_works_stay_apart(names):
    assert sizes(*names) == [1, 1, 1]


def test_rows_and_whole_books_in_a_folder_stay_apart():
    rows = [Document(f"a/mail.csv/row {n}", b"x", "a", source="/a/mail.csv") for n in (1, 2)]
    novels = [Document(f"a/novels/{name}.txt", b"x " * 90_000, "a") for name in "xy"]
    assert len(set(works([*rows, *novels]))) == 4


def test_chapters_on_disk_earn_no_confidence(tmp_path):
    for author in range(2):
        (folder := tmp_path / f"a{author}/book").mkdir(parents=True)
        for chapter in range(3):
            (folder / f"ch0{chapter}.txt").write_text(words(author, 600, chapter))
    result = attribute([unseen(1)], tmp_path)
    assert [row.works for row in result.candidates] == [1, 1]
    assert (result.verdicts[0].nearest, result.verdicts[0].confidence) == ("a1", None)
    assert stylometry(tmp_path).texts.works.tolist() == [0, 0, 0, 1, 1, 1]


def test_a_questioned_transcript_is_one_text(tmp_path):
    turns = (f"{'AB'[n % 2]}: {words(1, 20, 50 + n)}" for n in range(30))
    (file := tmp_path / "talk.txt").write_text("\n".join(turns))
    known = [text(words(a, 900, n), f"{a}{'xy'[n]}", f"a{a}") for a in (0, 1) for n in (0, 1)]
    assert [(v.name, v.nearest) for v in attribute(file, known).verdicts] == [("talk.txt", "a1")]
