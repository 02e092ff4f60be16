"""The window, the commands and the API give the same tables for a project."""

import pickle

import pytest
from PySide6.QtCore import Qt

import ngramstudio as ngs
from ngramstudio.ui.panels.check.findings import CheckPanel
from ngramstudio.ui.panels.smoothing.discounts import DiscountPanel
from ngramstudio.ui.panels.smoothing.mass import MassPanel
from ngramstudio.ui.panels.smoothing.parameters import ParametersPanel
from ngramstudio.ui.panels.smoothing.sparsity import SparsityPanel
from ngramstudio.ui.widgets import dialogs
from tests.arpa.plain import corpus, random_text
from tests.interfaces import assert_same_table
from tests.smoothing.test_views import WORDS

TRAINING = corpus(random_text(1, WORDS))


@pytest.fixture
def desk(studio):
    """One of two groups, and a second model of order 2 that is the active one."""
    repeated = f"\n{' '.join(WORDS[:30])}" * 3
    texts = {"a": random_text(1, WORDS, 300) + repeated, "b": random_text(2, WORDS, 300)}
    documents = [ngs.text(text, name, name) for name, text in texts.items()]
    studio.open_documents(documents, tokens="whitespace")
    studio.session.choose_groups(("a",))
    studio.workspace("Smoothing")
    studio.click("Add")
    studio.type("Model order", "2")
    return studio


def assert_same_in_a_script(studio, view, call):
    """For the tables that have no command."""
    shown, returned = studio.find(view).table, call(studio.save())
    assert len(shown) > 1
    assert returned.columns == shown.columns
    assert list(returned.cells()) == list(shown.cells())


def test_good_turing(desk, command, capsys):
    desk.workspace("Studio")
    desk.choose("Good-Turing view", "Table")
    words, call = (lambda p: ["good-turing", p]), (lambda p: ngs.good_turing(p).table())
    assert_same_table(desk, command, capsys, "Good-Turing table", words, call)


def test_the_check_and_its_passages(desk, command, capsys):
    desk.choose("Preset", "textbook")
    desk.reveal(CheckPanel)
    assert desk.text("Check verdict").startswith("Katz")
    summaries = desk.column("Findings", "Finding")
    place = next(k for k, summary in enumerate(summaries) if "repeats earlier" in summary)
    desk.click_row("Findings", place)
    tables = {
        "Findings": (lambda p: ngs.check_model(p).table(), lambda j: j["findings"] + j["others"]),
        "Repeated passages": (
            lambda p: ngs.check_model(p).passages(),
            lambda j: j["findings"][place]["passages"],
        ),
    }
    for view, how in tables.items():
        assert_same_table(desk, command, capsys, view, lambda p: ["check", "--train", p], *how)


def test_the_tables_without_a_command(desk):
    desk.choose("Halves", "First and second half")
    desk.choose("Discount view", "Table")
    desk.choose("Estimator", "Modified Kneser-Ney")
    desk.press("Discount D2", Qt.Key.Key_PageUp)
    desk.click("Curve as a table")
    desk.type("Context", "w0 ")
    for kind, view, call in (
        (DiscountPanel, "Was the discount right? table", ngs.discount_report),
        (ParametersPanel, "Parameter curve table", ngs.validation_curve),
        (MassPanel, "Mass table", ngs.smoothed_counts),
    ):
        desk.reveal(kind)
        if kind is MassPanel:
            desk.click("Mass as a table")
        assert_same_in_a_script(desk, view, lambda path, call=call: call(path).table())
    assert_same_in_a_script(desk, "Model table", ngs.list_models)
    desk.reveal(SparsityPanel)
    assert_same_in_a_script(desk, "Sparsity table", lambda path: ngs.sparsity(path).table())


def test_all_three_write_the_same_arpa_file(desk, command, monkeypatch):
    files = [desk.folder / f"{name}.arpa" for name in ("window", "command", "script")]
    files[0].write_text("The dialog has asked whether to replace this.")
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: files[0])
    with desk.answering():
        desk.menu("Model", "Export ARPA…")
    path = desk.save()
    printed = command("train", path, "-o", files[1])
    sizes = ngs.export_arpa(path, files[2])
    assert printed["rows"] == sizes.records()
    assert printed["ngrams"] == [row.ngrams for row in sizes] == ngs.read_arpa(files[0]).sizes
    assert len(sizes) == 2 and len({file.read_bytes() for file in files}) == 1


@pytest.mark.parametrize(
    "call",
    [
        ngs.good_turing,
        ngs.discount_report,
        ngs.sparsity,
        ngs.validation_curve,
        ngs.smoothed_counts,
        ngs.check_model,
    ],
)
def test_results_show_themselves_and_pickle(call):
    result = call(TRAINING)
    table = result.table()
    assert table.shown[0].heading in repr(result) and "<table>" in result._repr_html_()
    assert result.to_pandas().shape == (len(table), len(table.columns))
    assert list(pickle.loads(pickle.dumps(result)).table().cells()) == list(table.cells())


def test_options_choose_the_models_the_order_and_the_context():
    exercise = corpus("a b\na b\na c")
    mass = ngs.smoothed_counts(exercise, "a", 2, estimators=["mle", "laplace"], top=0)
    assert (mass.context, [row[:2] for row in mass.seen]) == (("a",), [("b", 2), ("c", 1)])
    assert list(mass.seen[0].smoothed.values()) == pytest.approx([2, 3 * (2 + 1) / (3 + 5)])
    report = ngs.discount_report(TRAINING, 2, estimators=["katz"], mixed_halves=False)
    assert list(report.implied) == ["Katz back-off, order 2"]
    assert report.test.counted is TRAINING.halves[0]
    assert [row.order for row in ngs.sparsity(TRAINING, 4).table()] == [1, 2, 3, 4]
    assert ngs.validation_curve(TRAINING, "lidstone", parameter="lambda").key == "lambda_"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ngs.validation_curve(TRAINING, parameter="k"), "It has: d1, d2, d3"),
        (lambda: ngs.validation_curve(TRAINING, "mle"), "no number to tune"),
        (lambda: ngs.discount_report(TRAINING, estimators="katz"), "a list of names"),
        (lambda: ngs.smoothed_counts(TRAINING, estimators=[]), "a list of names"),
        (lambda: ngs.smoothed_counts(TRAINING, top=-1), "top must be"),
        (lambda: ngs.sparsity(TRAINING, 0), "order"),
    ],
)
def test_bad_options_are_refused(call, message):
    with pytest.raises(ngs.InputError, match=message):
        call()
