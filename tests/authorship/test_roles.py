import shutil
from dataclasses import replace

import pytest

from ngramstudio import documents, text
from ngramstudio.analysis.authorship.layouts import Presumption, presumptions


def presumed_questioned(found):
    return [role.questioned for role in presumptions(found)]


def laid_out(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"The text of {name}.")
    found = documents(folder)
    return dict(zip((document.name for document in found), presumptions(found), strict=True))


def test_loose_files_and_doubtful_groups_are_presumed_questioned():
    def at(path, group):
        return replace(text("x", group=group), source=path, folder=group)

    found = [at("/k/a/1", "a"), at("/k/a/old/2", "a"), at("/k/3", "k"), at("/k/d/4", "Disputed")]
    assert presumed_questioned([*found, text("pasted")]) == [False, False, True, True, True]


def test_a_file_opened_with_the_authors_folder_is_presumed_questioned(examples, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Who wrote this?")
    found = documents([examples / "authors", letter])
    assert presumed_questioned(found) == [document.name == letter.name for document in found]


def test_file_names_give_the_authors_in_a_flat_folder(tmp_path):
    roles = laid_out(
        tmp_path, "Eliot_Mill_1.txt", "Eliot_Bede.txt", "Hardy_Tess.txt", "Unknown_A.txt", "b.txt"
    )
    known = {name: role.author for name, role in roles.items() if not role.questioned}
    assert known == {
        "Eliot_Mill_1.txt": "Eliot",
        "Eliot_Bede.txt": "Eliot",
        "Hardy_Tess.txt": "Hardy",
    }


def test_stylos_two_sets_are_known_and_questioned(tmp_path):
    names = (
        "primary_set/Eliot_Mill.txt",
        "primary_set/Hardy_Tess.txt",
        "secondary_set/Hardy_Jude.txt",
    )
    roles = laid_out(tmp_path, *names)
    assert [roles[name] for name in names[:2]] == [
        Presumption("Eliot", False),
        Presumption("Hardy", False),
    ]
    assert roles[names[2]].questioned


def test_folders_outrank_file_names(tmp_path):
    laid_out(tmp_path, "eliot/mill_1.txt", "eliot/bede_1.txt", "hardy/tess_1.txt")
    for paths in tmp_path, [tmp_path / "eliot", tmp_path / "hardy"]:
        assert {each.author for each in presumptions(documents(paths))} == {"eliot", "hardy"}


def test_a_note_about_the_corpus_is_neither_known_nor_questioned(tmp_path):
    roles = laid_out(tmp_path, "README.md", "q.txt", "eliot/source.txt", "hardy/tess.txt")
    assert roles["README.md"] == Presumption("", False)
    assert roles["eliot/source.txt"] == Presumption("eliot", False)


@pytest.mark.parametrize("layout", ["known/{author}/{work}", "{author}_{work}"])
def test_the_command_reads_every_layout_alike(command, examples, tmp_path, layout):
    shutil.copytree(examples / "questioned", tmp_path / "disputed")
    for path in (examples / "authors").glob("*/*"):
        copy = tmp_path / layout.format(author=path.parent.name, work=path.name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    job = "attribute", tmp_path / "disputed/station.txt", "--known"
    assert command(*job, tmp_path) == command(*job, examples / "authors")
