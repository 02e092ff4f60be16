"""A project gives the same tables in the window, on the command line and in Python."""

import pickle
from dataclasses import replace

import pytest
from lxml import html

import ngramstudio
from ngramstudio.models import make_estimator
from ngramstudio.ui.workspaces import evaluate
from tests.evaluation.test_window import TABLE, click_cell, saving, tick
from tests.evaluation.texts import command_in, corpus, labelled, prose
from tests.interfaces import assert_same_table


@pytest.fixture
def worked(studio, monkeypatch):
    """Work that no command line could describe without its project."""
    private = studio.folder / "private"
    for number in range(18):
        file = private / "abc"[number % 3] / f"{number}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{prose(12, number)} Ilık ılık. {prose(1, 98, 9) * 3}", "utf-8")
    ngramstudio.write_arpa(ngramstudio.train(corpus(prose(300, 50))), studio.folder / "m.arpa")
    studio.open_files(private)
    session = studio.session
    session.change_library(
        documents=session.library.documents[:-1],
        options=ngramstudio.TextOptions(case="turkish"),
        limit=ngramstudio.VocabularyLimit(min_count=2),
    )
    studio.settle()
    session.choose_groups(("a", "b"))
    session.set_work(session.work.with_estimator(make_estimator("lidstone", {"lambda": 0.3})))
    studio.window.opener.import_model(str(studio.folder / "m.arpa"))
    studio.settle()
    (studio.folder / "m.arpa").unlink()
    studio.workspace("Evaluate")
    studio.type("Orders", "2")
    tick(studio, ngramstudio.ESTIMATORS["witten-bell"].title)
    studio.choose("Test on", "folds of works, if enough")
    monkeypatch.chdir(studio.folder)
    return studio


def test_the_comparison(worked, command, capsys):
    assert len(worked.column(TABLE, "Model")) == 7
    assert "m.arpa" in worked.column(TABLE, "Model")
    assert "12 whole works in 5 folds" in worked.text("Comparison summary")
    assert_same_table(
        worked,
        command,
        capsys,
        TABLE,
        lambda path: ["compare", "--train", path],
        lambda path: ngramstudio.compare(path).table(),
    )


def test_the_further_tables_of_a_comparison(worked, command, capsys):
    def check(view, name):
        assert_same_table(
            worked,
            command,
            capsys,
            view,
            lambda path: ["compare", "--train", path, "--table", name],
            lambda path: ngramstudio.evaluation_table(path, name),
        )

    worked.click("Figures")
    check("Curve points", "curves")
    worked.reveal(evaluate.SegmentsPanel)
    check("Fold table", "folds")
    worked.reveal(evaluate.OverlapPanel)
    check("Overlap table", "overlap")
    worked.reveal(evaluate.ZeroProbabilityPanel)
    check("Zeros table", "zeros")
    worked.reveal(evaluate.GainsPanel)
    worked.choose("Model B", "Laplace (add one), order 2")
    click_cell(worked, "Gain map", 6, 3)
    check("Gain examples", "gains")
    worked.reveal(evaluate.SentencesPanel)
    worked.choose("Text", "Test text, fold 2")
    worked.choose("Sentence order", "Least surprising first")
    worked.type("Fewest tokens", "6")
    worked.click_row("Sentence table", 2)
    check("Sentence table", "sentences")
    check("Chain rule", "chain")
    tokens = ngramstudio.evaluation_table("work.ngs", "tokens")
    assert f"{len(tokens):,} tokens" in worked.text("Surprisal summary")


def test_the_classification(worked, command, capsys):
    def check(view, call, *options):
        words = "classify", *options, "--train"
        assert_same_table(worked, command, capsys, view, lambda path: [*words, path], call)

    worked.reveal(evaluate.ClassificationPanel)
    worked.type("Orders", "1-2")
    worked.choose("Test on", "held-out documents")
    worked.click_row("Classifier table", 2)
    assert worked.column("Class table", "Class") == ["a", "b"]
    counts = worked.find("Confusion matrix").map.values
    click_cell(worked, "Confusion matrix", *divmod(int(counts.argmax()), 2))
    check("Classifier table", lambda path: ngramstudio.classify(path).table())
    for view, name in ("Class table", "classes"), ("Classified documents", "documents"):
        check(view, lambda path, n=name: ngramstudio.evaluation_table(path, n), "--table", name)


@pytest.mark.parametrize("panel", [evaluate.ComparisonPanel, evaluate.ClassificationPanel])
def test_the_window_s_report_names_a_project_that_repeats_it(worked, command, monkeypatch, panel):
    worked.reveal(panel)
    page = saving(worked, monkeypatch, "report.html")
    worked.save("my work.ngs")
    worked.click("Report…")
    first = html.parse(page)
    assert str(worked.folder) not in page.read_text("utf-8")
    assert "12 documents, of the groups a, b." in first.xpath("string(//body)")
    command(*command_in(page), "--report", "again.html")
    figures = [[c.text for c in p.xpath("//td")] for p in (first, html.parse("again.html"))]
    assert len(figures[0]) > 20
    assert figures[0] == figures[1]

    worked.type("Orders", "1")  # which the saved project knows nothing of
    worked.click("Report…")
    assert command_in(page)[1:] == ["--train", "PROJECT.ngs"]
    assert "had not been saved" in page.read_text("utf-8")


def test_options_override_a_project_s_plan(worked, command):
    (worked.folder / "test.txt").write_text(prose(30, 77))
    with worked.picking("test.txt"):
        worked.choose("Test on", "files…")
    compare = "compare", "--train", worked.save()
    (worked.folder / "test.txt").unlink()

    def models(*options):
        return {(row["estimator"], row["order"]) for row in command(*compare, *options)["rows"]}

    own = command(*compare)
    assert own["split"] == "files"
    assert own["rows"][0]["perplexity"] == worked.find(TABLE).table[0].perplexity
    assert {("lidstone", 3), ("m.arpa", 3), ("katz", 2)} < models()
    assert models("--estimator", "katz") == {("katz", 2)}
    assert {order for name, order in models("--order", 1) if name != "m.arpa"} == {1}
    assert {"k": "2"} in [row["settings"] for row in command(*compare, "--set", "k=2")["rows"]]
    assert len(command(*compare, "--folds", 3)["rows"][0]["fold_perplexities"]) == 3
    assert command(*compare, "--split", "blocks")["split"] == "blocks"
    assert command(*compare, "--all-groups")["rows"] != own["rows"]


def test_a_corpus_takes_the_command_s_defaults(command, tmp_path):
    (tmp_path / "a.txt").write_text(prose(100))
    printed = command("compare", "--train", tmp_path / "a.txt", "--test-share", 0.125)["rows"]
    loaded = ngramstudio.load(tmp_path / "a.txt")
    experiment = ngramstudio.Experiment.of(loaded, ngramstudio.Split(test_share=0.125))
    for result in ngramstudio.compare(loaded, test_share=0.125), ngramstudio.compare(experiment):
        assert [row.estimator for row in result.table()] == [row["estimator"] for row in printed]
        assert result.table()[0].perplexity == printed[0]["perplexity"]
    (row,) = ngramstudio.compare(loaded, estimators="katz", orders=2, settings={"k": 3}).table()
    assert (row.estimator, row.order, row.settings) == ("katz", 2, {"k": "3"})
    with pytest.raises(TypeError, match="'fold'"):
        ngramstudio.compare(loaded, fold=3)
    with pytest.raises(ngramstudio.InputError, match="not seed="):
        ngramstudio.compare(experiment, seed=3)
    with pytest.raises(ngramstudio.InputError, match="no table 'x'"):
        ngramstudio.evaluation_table(loaded, "x")


@pytest.mark.parametrize("run", [ngramstudio.compare, ngramstudio.classify])
def test_results_print_convert_and_pickle(run):
    documents = [replace(each, group=f"<{each.group}>") for each in labelled()]
    spec = replace(*ngramstudio.recipes(["laplace"], [1]), name="<i>")
    result = run(ngramstudio.Experiment.of(ngramstudio.load(documents)), [spec])
    assert repr(result).splitlines()[2].startswith("<i>")
    assert "&lt;i&gt;" in result._repr_html_()
    assert "<i>" not in result._repr_html_()
    frame = result.to_pandas()
    assert (frame.estimator[0], frame.perplexity[0]) == ("laplace", result.table()[0].perplexity)
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
