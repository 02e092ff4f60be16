"""What a released version saved opens whole. The figures are those that its window showed."""

import json
import zipfile
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

import ngramstudio as ngs
from ngramstudio.project.file import ProjectFile
from ngramstudio.project.settings.evaluation import ComparisonPlan, SurprisalSettings

HERE = Path(__file__).parent
RICH = {
    "active": 2,
    "exploration.stop_list.words": "a of",
    "exploration.stop_list.rule": "all",
    "exploration.ngrams.markers": True,
    "exploration.ngrams.studio_markers": False,
    "exploration.ngrams.least_range": 2,
    "exploration.concordance.first_key": "R1",
    "exploration.concordance.second_key": "L1",
    "exploration.concordance.sample": 20,
    "exploration.concordance.seed": 4,
    "exploration.concordance.width": 30,
    "exploration.collocates.left": 2,
    "exploration.collocates.right": 3,
    "exploration.collocates.least": 2,
    "exploration.keyness.target": ("plain",),
    "exploration.keyness.use_reference": True,
    "exploration.keyness.p": 0.05,
    "evaluation.comparison.estimators": ("laplace", "kneser-ney"),
    "evaluation.comparison.orders": "1-2",
    "evaluation.comparison.seed": 7,
    "evaluation.classification.orders": "1",
    "evaluation.classification.folds": 3,
    "evaluation.surprisal.text": "The ferry came late.",
    "authorship.questioned": ("plain/ferry.txt",),
    "authorship.mask_names": False,
    "authorship.views_off": ("endings",),
    "authorship.window": 100,
    "beyond.classes": 12,
    "beyond.topic_source": "groups",
    "beyond.trigger_window": 20,
    "beyond.zeros_order": 3,
    "beyond.zeros_expected": 2,
    "uses.generation.length": 15,
    "uses.generation.temperature": 0.8,
    "uses.generation.top_k": 9,
    "uses.generation.seed": 3,
    "uses.correction.text": "the fery came bakc",
    "uses.correction.caution": 0.5,
    "uses.correction.real_words": False,
    "uses.ranking.text": "the {ferry|garden} was late",
    "uses.ranking.weight": 1.5,
    "uses.ranking.word_bonus": 0.2,
    "uses.reranker.source": "lists",
    "uses.game.letters": True,
    "uses.game.seed": 1,
}
EXAMPLES = HERE.parents[1] / "docs" / "examples"
RICH_FILES = "version-1-rich.ngs", "version-2.ngs"


def flat(value, prefix=""):
    if not is_dataclass(value):
        return {prefix[:-1]: value}
    parts = (flat(getattr(value, f.name), f"{prefix}{f.name}.") for f in fields(value))
    return {name: item for part in parts for name, item in part.items()}


@pytest.mark.parametrize("name", RICH_FILES)
def test_every_setting_and_text_comes_back(name):
    saved = ProjectFile(HERE / name).open()
    work, found = saved.work, flat(saved.work)
    assert {key: found[key] for key in RICH} == RICH
    assert work.labels == ["Modified Kneser-Ney, order 3", "ferry.arpa", "Witten-Bell, order 2"]
    assert (len(work.library.documents), work.library.valid[0].name) == (9, "station.txt")
    assert work.exploration.keyness.reference.documents[0].text == text_of("train.txt")
    assert work.uses.reranker.lists.strip() == text_of("nbest.txt").strip()
    assert work.uses.game.text == text_of("test.txt")
    assert work.evaluation.comparison.test.title == "test.txt"
    assert work.evaluation.surprisal.files.title == "two-hands.txt"
    view = saved.selection
    assert (view.text, view.order, saved.workspace) == ("the", 2, "Explore")
    assert view.exploration.passage == ("plain/ferry.txt", 452, 455)
    assert (view.evaluation.source, view.evaluation.colouring) == ("own", "difference")
    assert (view.authorship.text, view.authorship.length) == ("plain/ferry.txt", 250)


def text_of(name):
    return (EXAMPLES / name).read_text("utf-8")


@pytest.mark.parametrize("name", RICH_FILES)
def test_the_window_shows_what_it_showed(studio, name):
    studio.open_files(HERE / name)
    assert not studio.window.keeper.unsaved
    assert studio.column("Keyword table", "Keyword")[:4] == ["it", "and", "we", "i"]
    assert studio.column("Collocate table", "Collocate")[:4] == ["down", "and", "came", "find"]
    assert studio.column("N-gram table", "N-gram")[:3] == ["<s> i", "<s> the", "it </s>"]
    assert studio.column("Concordance table", "After")[0] == " birds took some. We did not n"
    studio.workspace("Authorship")
    assert studio.text("Verdict sentence") == "plain"
    assert studio.column("Ranking", "Author")[0] == "plain"


def test_version_3_has_its_layers_sheet_filter_and_coded_lines():
    project = ngs.open_project(HERE / "version-3.ngs")
    work, treebank = project.work, ngs.documents(EXAMPLES / "harbour.conllu")
    layered = [d for d in work.library.documents if d.layers]
    assert [(d.text, d.layers) for d in layered] == [(d.text, d.layers) for d in treebank]
    assert len(work.library.catalogue.sheets) == 1
    assert [document.name[:4] for document in project.subcorpus.documents] == [
        "1951",
        "1956",
        "1962",
        "1968",
    ]
    assert {(row["label"], row["note"]) for row in ngs.coded_lines(project).records()} == {
        ("boat", "by rule")
    }
    assert (work.authorship.habits_out, work.authorship.habits_kept) == (("dashes",), ("case",))


def test_a_count_file_and_its_model_come_back(studio):
    studio.open_files(HERE / "version-1-counts.ngs")
    assert studio.column("N-gram table", "N-gram")[:3] == ["<s> the", "the ferry", "the keeper"]
    assert studio.column("Predictions table", "Next")[:3] == ["keeper", "harbour", "ferry"]
    assert studio.session.work.labels[1] == "ferry.arpa"


def with_test_file(path, test_file):
    """Version 1 held only the paths of test files."""
    with zipfile.ZipFile(HERE / RICH_FILES[0]) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == "project.json":
                record = json.loads(content)
                for key in "evaluate.compare", "evaluate.view":
                    record["selection"]["settings"][key]["files"] = [str(test_file)]
                content = json.dumps(record)
            new.writestr(name, content)
    return path


def test_test_files_are_read_in_if_they_are_there_and_named_if_not(studio):
    for path in (
        with_test_file(studio.folder / "a.ngs", EXAMPLES / "test.txt"),
        HERE / RICH_FILES[1],
    ):
        studio.open_files(path)
        studio.workspace("Evaluate")
        assert studio.column("Comparison table", "Perplexity")[:3] == ["10.508", "48.1", "48.5"]
    gone = ngs.open_project(with_test_file(studio.folder / "b.ngs", "C:\\texts\\gone.txt"))
    for library in gone[ComparisonPlan].test, gone[SurprisalSettings].files:
        with pytest.raises(ngs.InputError, match=r"gone\.txt is not here"):
            library.texts()
