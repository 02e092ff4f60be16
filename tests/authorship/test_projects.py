"""A project's marks, groups and settings hold everywhere, and no questioned text is trained on."""

import shutil
from unittest.mock import patch

import pytest

import ngramstudio as ngs
from ngramstudio.cli import main
from ngramstudio.project.settings.authorship import AuthorshipSettings
from ngramstudio.ui.panels.authorship.rolling import RollingPanel
from ngramstudio.ui.widgets import dialogs
from tests.evaluation.texts import command_in

FERRY = "plain/ferry.txt"


@pytest.fixture
def authors(examples, tmp_path):
    return shutil.copytree(examples / "authors", tmp_path / "authors")


@pytest.fixture
def marked(studio, authors):
    """The window, in which one of an author's three works has been marked as questioned."""
    studio.open_files(authors)
    studio.workspace("Authorship")
    toggle(studio, FERRY)
    return studio


def toggle(studio, name):
    studio.click_row("Roles", studio.column("Roles", "Document").index(name))
    studio.click("Questioned or known")


def works(found):
    return {row["author"]: row["works"] for row in found["candidates"]}


def rankings(found):
    return {text["name"].split("/")[-1]: text["ranking"] for text in found["texts"]}


def test_a_projects_questioned_text_is_never_known(marked, command, authors, examples, tmp_path):
    project, station = marked.save(), examples / "questioned/station.txt"
    ferry = shutil.move(authors / FERRY, tmp_path / "ferry.txt")
    expected = rankings(command("attribute", ferry, station, "--known", authors))
    for given, name in ([], "ferry.txt"), ([ferry], "ferry.txt"), ([station], "station.txt"):
        found = command("attribute", *given, "--known", project, "--roles")
        assert works(found) == {"chatty": 3, "ornate": 3, "plain": 2}
        assert list(rankings(found)) == [name]
        for row, truth in zip(rankings(found)[name], expected[name], strict=True):
            assert row["author"] == truth["author"]
            assert row["score"] == pytest.approx(truth["score"], rel=1e-4)
    for known in project, ngs.open_project(project), ngs.load(project):
        assert [row.works for row in ngs.attribute(station, known).candidates] == [3, 3, 2]
        assert [verdict.name for verdict in ngs.attribute(known).verdicts] == [FERRY]


def test_options_override_a_projects_settings(marked, command):
    marked.click("Style or topic?")
    marked.click("Mask names")
    marked.click("Letters")
    marked.session.choose_groups(("ornate", "plain"))
    path = marked.save()
    own = command("attribute", "--known", path)
    assert own["authors"] == ["ornate", "plain"] and "letters" not in own["weights"]
    changed = command("attribute", "--known", path, "--all-groups", "--views", "letters")
    assert len(changed["authors"]) == 3 and list(changed["weights"]) == ["letters"]
    assert not ngs.attribute(path).scores.measurements.vocabulary.masks_names
    result = ngs.attribute(path, mask_names=True, views="letters", groups=["chatty", "plain"])
    assert result.scores.measurements.vocabulary.masks_names
    assert (result.authors, list(result.weights)) == (("chatty", "plain"), ["letters"])


@pytest.mark.parametrize("kind", ["the file itself", "a copy", "a copy with other line ends"])
def test_a_copy_of_a_questioned_text_is_not_trained_on(command, authors, tmp_path, kind):
    text, letter = (authors / FERRY).read_text("utf-8"), tmp_path / "ferry.txt"
    letter.write_text(text if kind == "a copy" else "\n".join(text.split()), "utf-8")
    asked = authors / FERRY if kind == "the file itself" else letter
    found = command("attribute", asked, "--known", authors, "--roles")
    assert {"name": FERRY, "by": "left out", "role": "left out", "reason": "a copy"} in found[
        "roles"
    ]
    assert FERRY in found["warnings"][0]
    shutil.move(authors / FERRY, letter)
    assert rankings(found) == rankings(command("attribute", letter, "--known", authors))


def test_a_folder_of_disputed_texts_is_no_author(command, authors, examples):
    disputed = shutil.copytree(examples / "questioned", authors / "disputed")
    found = command("attribute", disputed / "station.txt", "--known", authors)
    assert found["authors"] == ["chatty", "ornate", "plain"]
    assert len(command("attribute", "--known", authors)["texts"]) == 2


def test_a_file_that_is_named_as_known_is_known(command, authors, examples, tmp_path):
    (tmp_path / "terse").mkdir()
    (lone := tmp_path / "terse/note.txt").write_text("Came. Saw. Left again.")
    job = "attribute", examples / "questioned", "--known", authors, "--known", lone
    assert command(*job)["authors"] == ["chatty", "ornate", "plain", "terse"]


def test_what_cannot_be_attributed_is_refused(refusal, authors):
    assert "No text is questioned" in refusal("attribute", "--known", authors)
    assert "questioned too: 9 known" in refusal("attribute", authors, "--known", authors)
    job = "attribute", authors / FERRY, "--known", authors, "--group"
    assert "no group 'nobody'" in refusal(*job, "nobody")
    assert "Choose more groups" in refusal(*job, "plain")


def test_marks_survive_undo_and_saving_and_stay_with_their_texts(marked, examples):
    def questioned():
        rows = zip(marked.column("Roles", "Document"), marked.column("Roles", "By"), strict=True)
        return [name for name, by in rows if by == "questioned"]

    marked.session.undo()
    marked.settle()
    assert questioned() == []
    marked.session.undo(1)
    marked.settle()
    assert questioned() == [FERRY]
    marked.save_and_reopen()
    assert questioned() == [FERRY]
    marked.open_files(examples / "authors")  # other texts, with the same names
    assert questioned() == []
    assert marked.session[AuthorshipSettings].marks == {}


def test_files_beside_the_authors_stay_questioned_in_a_project(studio, authors, examples, tmp_path):
    shutil.copytree(examples / "questioned", authors, dirs_exist_ok=True)
    (authors / "README.txt").write_text("Three voices.")
    studio.open_files(authors)
    studio.workspace("Authorship")
    before = studio.column("Roles", "By")
    (tmp_path / "elsewhere").mkdir()
    studio.open_files(studio.save("elsewhere/work.ngs"))
    assert studio.column("Roles", "By") == before
    assert (before.count("questioned"), before.count("left out")) == (2, 1)


def test_a_reports_command_reproduces_its_verdicts(command, authors, examples, tmp_path):
    report = tmp_path / "it's a report.html"
    options = ["--group=plain", "--group=ornate", "--views=words", "--keep-names", "--keep-case"]
    job = "attribute", examples / "questioned", "--known", authors
    found = command(*job, *options, "--report", report)
    assert command(*command_in(report)) == found != command(*job)


@pytest.mark.parametrize("saved", [True, False])
def test_a_report_from_the_window_names_the_project(marked, command, monkeypatch, saved):
    marked.click("Style or topic?")
    marked.click("Words")
    marked.reveal(RollingPanel)
    marked.choose("Window", "100 words")
    if saved:
        marked.save("case.ngs")
    report = marked.folder / "report.html"
    with patch.object(dialogs, "file_to_save", return_value=report):
        marked.click("Report…")
    words = command_in(report)
    assert words == ["attribute", "--known", "case.ngs" if saved else "PROJECT.ngs"]
    assert ("had not been saved" in report.read_text("utf-8")) != saved
    if not saved:
        marked.save("PROJECT.ngs")
    monkeypatch.chdir(marked.folder)
    assert rankings(command(*words)) == {"ferry.txt": marked.find("Ranking").table.records()}
    assert main([*words, "--report", "again.html"]) == 0
    pages = (path.read_text("utf-8") for path in (report, marked.folder / "again.html"))
    assert len({page.partition("<h2>Methods")[0] for page in pages}) == 1


def test_a_report_that_is_kept_elsewhere_names_no_folder(marked):
    marked.save("case.ngs")
    report = marked.folder / "to pass on/report.html"
    report.parent.mkdir()
    with patch.object(dialogs, "file_to_save", return_value=report):
        marked.click("Report…")
    assert command_in(report) == ["attribute", "--known", "case.ngs"]
    assert str(marked.folder) not in report.read_text("utf-8")
