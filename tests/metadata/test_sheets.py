import shutil
import zipfile

import pytest

import ngramstudio as ngs
from ngramstudio.project.library import Library
from ngramstudio.project.metadata import with_fields
from tests.ui.screen import saved_bytes

TEXTS = {"a.txt": "The dam held.", "b.txt": "The road flooded.", "c.txt": "All was well."}


def values(source, field, **options):
    return {d.name: d.metadata.get(field) for d in ngs.load(source, **options).documents}


@pytest.mark.parametrize(
    "keys",
    [
        ("a.txt", "b.txt", "c.txt"),
        ("A", "B", "C"),
        ("./a.txt", " b.txt ", "texts/c.txt"),
        ("C:\\work\\texts\\a.txt", "/home/texts/b.txt", "c.pdf"),
    ],
)
def test_a_sheet_beside_the_texts_describes_them_and_is_not_text(folder, keys):
    rows = (f"{k};A long report on the great storm;{key}" for k, key in enumerate(keys, 7))
    texts = folder(
        TEXTS | {"reports.csv": "\n".join(["Our reports", "", "no;title;source", *rows])}
    )
    assert values(texts, "no") == {"a.txt": "7", "b.txt": "8", "c.txt": "9"}
    assert not ngs.read([texts]).skipped


def test_unmatched_rows_and_files_are_listed(folder, command, capsys):
    sheet = "file,year\na.txt,1901\nb.txt,1902\nb.txt,1903\nz.txt,1904\na.txt,1901"
    texts = folder(TEXTS | {"metadata.csv": sheet})
    assert values(texts, "year") == {"a.txt": "1901", "b.txt": None, "c.txt": None}
    assert [(r["row"], r["name"], r["reason"]) for r in command("fields", texts)["unmatched"]] == [
        ("row 3", "b.txt", "contradicts row 4, so neither is used"),
        ("row 4", "b.txt", "contradicts row 3, so neither is used"),
        ("row 5", "z.txt", "names no file"),
        ("", "b.txt", "has no row"),
        ("", "c.txt", "has no row"),
    ]
    assert [row.label for row in ngs.contents(texts) if "row" in row.notes][-1] == "⚠ c.txt"


def test_a_table_of_texts_stays_text(folder):
    numbered = {"1.txt": "One.", "2.txt": "Two."}
    reviews = "id,review\n1,A fine little book\n2,A dull long book"
    assert len(ngs.load(folder(numbered | {"reviews.csv": reviews})).documents) == 4
    quotes = "who,text\na,To be\na,Or not\nb,To be\nb,That is"
    assert len(ngs.load(folder(TEXTS | {"quotes.csv": quotes}, "other")).documents) == 7


def test_a_spreadsheets_numbers_find_padded_names(folder):
    texts = folder({"001.txt": "One.", "002.txt": "Two.", "list.csv": "id,age\n2,40\n1,30"})
    assert values(texts, "age") == {"001.txt": "30", "002.txt": "40"}


def test_each_folder_may_have_its_own_sheet_or_a_row(folder):
    files = {f"{g}/{name}": text for g in "xy" for name, text in TEXTS.items() if name != "c.txt"}
    sheets = {"x/metadata.csv": "file,n\na,1\nb,2", "y/metadata.csv": "file,n\na,3\nb,4"}
    texts = folder(files | sheets | {"writers.csv": "writer,born\nx,1800\ny,1900"})
    assert list(values(texts, "n").values()) == ["1", "2", "3", "4"]
    assert list(values(texts, "born").values()) == ["1800", "1800", "1900", "1900"]
    assert not ngs.fields(texts).facts["unmatched"]
    paths = folder({"all.csv": "path,n\ny/a.txt,5\nx/a.txt,6"}, "elsewhere") / "all.csv"
    assert values(texts / "x", "n", metadata=paths) == {"a.txt": "6", "b.txt": "2"}


def test_a_sheet_in_an_archive(bulletins, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for file in sorted(bulletins.iterdir()):
            archive.write(file, f"inner/{file.name}")
    found = values(tmp_path / "all.zip", "Editor")
    assert list(found.values()) == list(values(bulletins, "Editor").values())


def test_a_sheet_of_speakers_joins_by_that_field(folder):
    talk = "speaker,text\nA,Good morning to you\nB,And to you\nA,A fine day"
    texts = folder({"talk.csv": talk, "speakers.csv": "Speaker,Age\na,71\nb,9\nc,30"})
    assert list(values(texts, "Age").values()) == ["71", "9", "71"]
    assert [row.name for row in ngs.fields(texts).facts["unmatched"]] == ["c"]


def test_a_sheet_joins_by_the_year_in_the_file_names(folder, refusal):
    names = "1901-Ash", "1905-Ash", "1909-Elm", "1913-Oak", "1917-Oak"
    texts = folder({f"{name}.txt": "We thank you." for name in names})
    rows = "1901,Ash,red\n1905,Ash,blue\n1909,Elm,red\n1913,Oak,blue\n1917,Oak,blue\n1921,Yew,green"
    others = {"parties.csv": f"year,Name,Party\n{rows}", "who.csv": "Who,Age\nAsh,50"}
    others = folder(others | {"1921-Yew.txt": "Thank you all."}, "others")

    library = with_fields(
        Library(documents=ngs.read([texts]).documents), metadata=others / "parties.csv"
    )
    assert [row.name for row in library.unmatched] == ["1921"]
    library = library.plus(Library(documents=ngs.read([others / "1921-Yew.txt"]).documents))
    parties = [document.metadata["Party"] for document in library.documents]
    assert parties == ["red", "blue", "red", "blue", "blue", "green"]
    assert "a field: Year, Name." in refusal("count", texts, "--metadata", others / "who.csv")


def test_a_plain_list_of_files_and_labels_is_a_sheet(folder):
    texts = folder(TEXTS | {"cats.txt": "a.txt news\nb.txt news\nc.txt light fiction\n"})
    assert list(values(texts, "Category").values()) == ["news", "news", "light fiction"]


def test_the_rows_of_several_tables_can_be_chosen_by_their_file(folder):
    talk = "speaker,text\nA,Good morning to you\nB,And to you"
    corpus = ngs.load(folder({"x.csv": talk, "y.csv": talk}), where=["File=y.csv", "speaker=A"])
    assert [document.name for document in corpus.documents] == ["y.csv/row 2"]


def test_a_named_sheet_may_lie_anywhere_and_must_fit(folder, command, refusal):
    texts = folder(TEXTS | {"kinds.txt": "a news\nb news\nc light fiction"})
    found = command("tokens", texts, "--metadata", texts / "kinds.txt", "--where", "Category=news")
    assert [document["name"] for document in found["documents"]] == ["a.txt", "b.txt"]
    other = folder({"other.csv": "file,year\nq.txt,1"}, "elsewhere") / "other.csv"
    assert "No column of other.csv names the files" in refusal("count", texts, "--metadata", other)
    assert "does not exist" in refusal("count", texts, "--metadata", other.with_name("no.csv"))
    assert "both the text and its metadata" in refusal("count", other, "--metadata", other)


def test_no_output_replaces_a_sheet(bulletins, tmp_path):
    sheet = (bulletins / "metadata.csv").rename(tmp_path / "sheet.csv")
    with pytest.raises(ngs.InputError, match="input"):
        ngs.save(sheet, bulletins, metadata=sheet, force=True)


def test_a_project_holds_the_sheet_and_the_filter_by_content(bulletins, tmp_path, command):
    later = (bulletins / "1968-autumn.txt").rename(tmp_path / "1968-autumn.txt")
    (tmp_path / "kept").mkdir()
    project = tmp_path / "kept" / "work.ngs"
    ngs.save(project, bulletins, where="Editor=clerk")
    shutil.rmtree(bulletins)
    assert str(tmp_path).encode() not in saved_bytes(project)
    assert len(command("tokens", project)["documents"]) == 3
    assert len(command("tokens", project, "--no-filter")["documents"]) == 7
    assert [row["name"] for row in command("fields", project)["unmatched"]] == [later.name]
    assert values([project, later], "Printed")[later.name] == "21 October 1968"
