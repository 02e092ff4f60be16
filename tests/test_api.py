"""What `import ngramstudio` promises as a whole."""

import inspect
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import ngramstudio as ngs
from ngramstudio.base.attachment import Attachment
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Work
from ngramstudio.project.file import ProjectFile
from ngramstudio.project.records import Snapshot

ROOT = Path(__file__).resolve().parents[1]
SENTENCES = [["The", "cat", "'s", "."], ["The", "<unk>"]]


def test_importing_loads_nothing_heavy_and_using_it_loads_no_window():
    script = (
        "import sys, ngramstudio as ngs; assert 'numpy' not in sys.modules;"
        "[getattr(ngs, name) for name in ngs.__all__];"
        "assert not {'PySide6', 'pandas'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)


@pytest.mark.parametrize("name", ngs.__all__)
def test_every_name_is_documented(name):
    assert re.search(rf"[`(= ]{name}[`(]", (ROOT / "docs/api.md").read_text("utf-8"))
    thing = getattr(ngs, name)
    if inspect.isfunction(thing) or inspect.isclass(thing):
        assert thing.__doc__ and not thing.__doc__.startswith(f"{name}(")


def test_a_type_checker_sees_misspelt_names_and_wrong_arguments(tmp_path):
    script = "import ngramstudio as ngs\nngs.trian(1)\nngs.train(1)\nngs.train('a.txt').order + 1"
    (path := tmp_path / "script.py").write_text(script)
    report = subprocess.run(
        [sys.executable, "-m", "mypy", path], cwd=ROOT, capture_output=True, text=True
    ).stdout
    assert re.findall(r":(\d+): error:", report) == ["2", "3"]


def test_lists_of_tokens_are_taken_as_they_stand():
    for source in SENTENCES, iter(SENTENCES), pd.Series(SENTENCES):
        assert list(map(list, ngs.load(source).stream().segments())) == SENTENCES
    model = ngs.train(SENTENCES, "mle", 2)
    assert ngs.score(model, SENTENCES[:1]).perplexity == pytest.approx(2 ** (1 / 5))


def test_a_data_frames_column_holds_texts():
    frame = pd.DataFrame({"text": ["The cat.", None, "A cat."]}, index=["a", "b", "c"])
    corpus = ngs.load(frame["text"])
    assert [document.name for document in corpus.documents] == ["a", "c"]
    assert dict(ngs.count(corpus, 1))["cat",] == 2
    model = ngs.train(corpus)
    assert ngs.score(model, frame["text"]).perplexity == ngs.score(model, corpus).perplexity
    letters = ngs.train(ngs.load(corpus, ngs.TextOptions("characters")))
    assert ngs.score(letters, corpus).perplexity == ngs.score(letters, frame["text"]).perplexity
    assert ngs.load(corpus) is corpus
    assert ngs.load(corpus, ngs.TextOptions(case="keep")).index(1).count(["The"]) == 1


@pytest.mark.parametrize(
    "source",
    [None, 3, b"text", {"a": "b"}, [1], [["a b"]], [[1]], [[]], pd.DataFrame({"text": ["a"]})],
    ids=repr,
)
def test_anything_else_is_an_input_error(source):
    with pytest.raises(ngs.InputError):
        ngs.load(source)
    with pytest.raises(ngs.InputError):
        ngs.score(ngs.train(SENTENCES), source)


def test_a_project_brings_its_groups_and_its_model_unless_told_otherwise(tmp_path, command):
    path, test = tmp_path / "p.ngs", ROOT / "docs/examples/test.txt"
    library = ngs.Project.read(ROOT / "docs/examples/groups").library
    work = Work(library, ("sister",)).with_model_options("absolute", 2, {"discount": 0.5})
    ProjectFile(path).save(Snapshot(work))
    sister = ngs.load(ROOT / "docs/examples/groups/sister")
    expected = ngs.score(ngs.train(sister, "absolute", 2, discount=0.5), test).perplexity

    corpus = ngs.load(path)
    assert ngs.train(corpus).counts is corpus.index(2)
    for source in path, corpus, ngs.open_project(path):
        assert ngs.score(ngs.train(source), test).perplexity == pytest.approx(expected)
    assert command("perplexity", test, "--train", path)["perplexity"] == pytest.approx(expected)

    other = ngs.score(ngs.train(ROOT / "docs/examples/groups", "katz", 2), test).perplexity
    options = "--estimator", "katz", "--all-groups"
    printed = command("perplexity", test, "--train", path, *options)
    assert printed["perplexity"] == pytest.approx(other)


def test_a_project_that_is_loaded_and_saved_again_is_whole(tmp_path, command, refusal):
    path, arpa = tmp_path / "p.ngs", tmp_path / "m.arpa"
    library = ngs.Project.read(ROOT / "docs/examples/groups").library
    ngs.write_arpa(ngs.train(SENTENCES), arpa)
    work = Work(library, ("sister",)).with_added(ModelSpec(file=Attachment(arpa)))
    ProjectFile(path).save(Snapshot(work))
    for opened in ngs.load, ngs.open_project:
        ngs.save(path, opened(path))
        again = ngs.open_project(path).work
        assert (len(again.library.documents), again.labels) == (4, work.labels)

    with pytest.raises(ngs.InputError, match="order 3"):
        ngs.train(path, order=2)
    assert "order 3" in refusal("predict", "the", "--train", path, "--order", 2)
    assert command("count", path, path)["words"] == 2 * command("count", path)["words"]


def test_a_corpus_and_its_contents_show_and_pickle():
    corpus = pickle.loads(pickle.dumps(ngs.load(ngs.text("<b>Two</b> words", name="<i>"))))
    table = ngs.contents(corpus)
    assert "&lt;i&gt;" in table._repr_html_() and "<i>" in repr(table)
    assert table.to_pandas()["words"].tolist() == [corpus.stream().word_count]
