"""The window, a command on the saved project and the API give the same tables."""

import shutil
from functools import partial

import pytest

import ngramstudio as ngs
from ngramstudio.project import Work
from ngramstudio.ui.panels.exploration.dispersion import DispersionPanel
from ngramstudio.ui.panels.exploration.overview import OverviewPanel
from tests.exploration.clicks import click_cell
from tests.interfaces import assert_same_table


@pytest.fixture
def same(explore, command, capsys):
    return partial(assert_same_table, explore, command, capsys)


def use_model(studio, estimator, order):
    studio.session.set_work(studio.session.work.with_model_options(estimator, order, {}))
    studio.settle()


@pytest.mark.parametrize("heading", ["N-gram", "Unevenness", "sister per million"])
def test_ngrams(explore, same, heading):
    explore.type("Order", "2")
    explore.type("Pattern", "the")
    explore.type("Greatest count", "5")
    explore.click("N-grams options")
    explore.type("N-grams: stop words", "of")
    explore.type("N-grams: least range", "2")
    explore.click("Fold those found only inside a longer one")
    explore.click_header("N-gram table", heading)
    same(
        "N-gram table", lambda path: ("count", path, "--top", 0, "--dispersion"), ngs.ngrams, "top"
    )


def test_ngrams_beside_a_model(explore, same):
    explore.workspace("Studio")
    explore.session.choose_groups(("sister",))
    use_model(explore, "witten-bell", 2)
    explore.click_header("N-gram table", "Probability")
    same(
        "N-gram table",
        lambda path: ("count", path, "--top", 0, "--probabilities"),
        partial(ngs.ngrams, probabilities=True),
        "top",
    )


@pytest.mark.parametrize("key", ["L2", "Surprisal"])
def test_concordance(explore, same, key):
    explore.session.choose_groups(("keeper",))
    use_model(explore, "witten-bell", 2)
    explore.type("Search", "the *")
    explore.menu("Panels", "Collocates")
    click_cell(explore, "Collocate table", "and", "Count")
    explore.choose("Sort by", key)
    explore.choose("Then by", "R1")
    explore.click("Concordance options")
    explore.type("Sample size", "3")
    explore.type("Sample seed", "3")
    explore.type("Context width", "25")
    assert explore.text("Concordance summary").startswith("3 of 5 lines")
    same("Concordance table", lambda path: ("concordance", path), ngs.concordance_lines, "lines")


def test_collocates(explore, same):
    explore.session.choose_groups(("keeper",))
    explore.type("Search", "the")
    explore.menu("Panels", "Collocates")
    explore.type("Words to the left", "1")
    explore.click("Collocates options")
    explore.type("Collocates: least count", "2")
    explore.type("Collocates: stop words", "and")
    explore.click_header("Collocate table", "logDice")
    same(
        "Collocate table",
        lambda path: ("collocates", "the", path, "--top", 0),
        ngs.collocates,
        "collocates",
    )


@pytest.mark.parametrize("reference", ["keeper", "Other files…"])
def test_keywords(explore, same, letters, reference):
    explore.menu("Panels", "Keyness")
    explore.choose("Target", "sister")
    with explore.picking(letters.parent / "train.txt"):
        explore.choose("Reference", reference)
    explore.type("Keyness order", "2")
    explore.click("Keyness options")
    explore.choose("Significance", "p < 0.05")
    explore.type("Keyness: stop words", "lamp")
    explore.click_header("Keyword table", "Keyword")
    same("Keyword table", lambda path: ("keyness", path, "--top", 0), ngs.keywords, "keywords")


@pytest.mark.parametrize("heading", [None, "Per million"])
def test_dispersion(explore, same, heading):
    explore.type("Search", "garden")
    explore.reveal(DispersionPanel)
    if heading:
        explore.click_header("Dispersion table", heading)
    same("Dispersion table", lambda path: ("dispersion", path), ngs.dispersion, "documents")


def test_overview(explore, same):
    explore.session.choose_groups(("sister",))
    explore.reveal(OverviewPanel)
    explore.type("Overview order", "2")
    explore.click("Plot the overview")
    same("Overview table", lambda path: ("overview", path), ngs.overview, "figures")


def test_options_overrule_a_project(explore, command, letters):
    explore.type("Pattern", "the")
    explore.click("N-grams options")
    explore.click("Fold those found only inside a longer one")
    explore.click_header("N-gram table", "N-gram")
    explore.menu("Panels", "Keyness")
    explore.choose("Target", "sister")
    with explore.picking(letters.parent / "train.txt"):
        explore.choose("Reference", "Other files…")
    path = explore.save()
    plain = "--pattern", "", "--no-fold", "--sort", "count"
    assert command("count", path, *plain) == command("count", letters)
    sides = "--group", "keeper", "--against", "sister"
    assert command("keyness", path, *sides) == command("keyness", letters, *sides)


def test_a_group_counts_the_same_under_a_vocabulary_limit(explore, command, letters):
    explore.session.change_library(limit=ngs.VocabularyLimit(min_count=2))
    explore.settle()
    path = explore.save("all.ngs")
    explore.session.change(Work, groups=("sister",))
    explore.type("Order", "1")
    shown = {row.ngram: row.count for row in explore.find("N-gram table").table}
    rows = command("count", path, "--group", "sister", "--order", 1, "--top", 0, "--no-markers")[
        "top"
    ]
    assert {tuple(row["ngram"]): row["count"] for row in rows} == shown
    alone = ngs.ngrams(letters / "sister", 1)
    assert shown["<unk>",] == sum(row.count == 1 for row in alone)


@pytest.mark.parametrize("kind", ["long text", "count file"])
def test_a_reference_is_saved_by_its_content(explore, command, letters, kind):
    (folder := explore.folder / "sources").mkdir()
    reference = folder / "reference.txt"
    if kind == "count file":
        ngs.write_counts(ngs.load(letters / "keeper").index(2), reference)
    else:
        reference.write_text("The lamp." + " " * 21_000_000 + "The ferry.")
    explore.menu("Panels", "Keyness")
    with explore.picking(reference):
        explore.choose("Reference", "Other files…")
    shown = list(explore.find("Keyword table").table)
    shutil.rmtree(folder)
    path = explore.save_and_reopen()
    assert explore.find("Reference").currentText() == "reference.txt"
    assert list(explore.find("Keyword table").table) == shown == list(ngs.keywords(path))
    words = 4 if kind == "long text" else command("count", letters / "keeper")["words"]
    assert command("keyness", path)["reference_tokens"] == words
