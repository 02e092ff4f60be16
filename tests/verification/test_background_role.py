from pathlib import Path

import pytest

import ngramstudio as ngs
from ngramstudio.analysis.authorship.roles import (
    A_CANDIDATE,
    BACKGROUND,
    COPY,
    KNOWN,
    QUESTIONED,
    Roles,
    as_background,
)
from ngramstudio.reading import read


def documents(root: Path, *names, **texts):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(texts.get(Path(name).stem, f"The text of {name}."))
    return read([root]).documents


def authors(found, role):
    return [document.group for document in found.having(role)]


@pytest.mark.parametrize("known", ["known/", ""])
def test_a_folder_named_background_has_that_role_and_its_own_writers(tmp_path, known):
    names = f"{known}a/1.txt", f"{known}b/1.txt", "background/c/1.txt", "background/d/1.txt"
    found = Roles.of(documents(tmp_path, *names, "questioned/q.txt"))
    assert authors(found, KNOWN) == ["a", "b"]
    assert authors(found, BACKGROUND) == ["c", "d"]
    assert len(found.having(QUESTIONED)) == 1


def test_a_background_opened_beside_the_authors_keeps_its_role_when_saved(tmp_path):
    names = "authors/a/1.txt", "authors/b/1.txt", "background/c/1.txt", "background/d/1.txt"
    documents(tmp_path, *names)
    both = [tmp_path / "authors", tmp_path / "background"]
    assert authors(Roles.of(read(both).documents), BACKGROUND) == ["c", "d"]
    assert authors(Roles.of(read(both[1:]).documents), KNOWN) == ["c", "d"]
    (tmp_path / "elsewhere").mkdir()
    ngs.save(tmp_path / "elsewhere/case.ngs", both)
    marks = ngs.open_project(tmp_path / "elsewhere/case.ngs").work.authorship.marks
    assert marks == {"c/1.txt": BACKGROUND, "d/1.txt": BACKGROUND}


@pytest.mark.parametrize(
    ("names", "writers"),
    [
        (["c/1.txt", "c/2.txt", "d/1.txt", "README.txt"], ["c", "c", "d"]),
        (["C_one.txt", "C_two.txt", "D_one.txt"], ["C", "C", "D"]),
        (["1.txt", "2.txt"], ["1.txt", "2.txt"]),
    ],
)
def test_added_documents_keep_their_writers(tmp_path, names, writers):
    added = as_background(documents(tmp_path, *names))
    assert authors(Roles.of(added), BACKGROUND) == writers
    assert as_background(added) == added


def test_candidates_and_questioned_texts_are_kept_out_of_the_background(tmp_path):
    names = "a/own.txt", "b/1.txt", "questioned/asked.txt"
    others = "A/1.txt", "alias/own.txt", "alias/2.txt", "c/asked.txt", "c/1.txt"
    names += tuple(f"background/{name}" for name in others)
    found = Roles.of(documents(tmp_path, *names, own="Mine.", asked="Whose?"))
    assert [document.name for document in found.having(BACKGROUND)] == ["background/c/1.txt"]
    assert len(found.left_out(A_CANDIDATE)) == 3
    assert found.left_out(COPY) == ["background/c/asked.txt"]
    assert len(found.offered_as(BACKGROUND)) == 5


def test_a_mark_makes_background_whichever_groups_are_chosen(tmp_path):
    given = documents(tmp_path, "a/1.txt", "b/1.txt", "c/1.txt")
    found = Roles.of(given, marks={"c/1.txt": BACKGROUND}, groups=("a",))
    assert (authors(found, KNOWN), authors(found, BACKGROUND)) == (["a"], ["c"])
