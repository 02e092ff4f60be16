import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.base.errors import Cancelled, InputError
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import TextOptions
from ngramstudio.counts.listing import writing
from ngramstudio.models import ESTIMATORS
from ngramstudio.models.arpa import compiled, export_notes, read_arpa, write_arpa
from ngramstudio.models.estimator import Smoother
from tests.arpa.plain import corpus, entries, log10, random_text

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
ONE_SAMPLE = {"samples": 1, "burn_in": 2}
EXPORTABLE = [
    *(
        (name, ONE_SAMPLE if name == "pitman-yor" else {})
        for name, estimator in ESTIMATORS.items()
        if issubclass(estimator, Smoother) and name not in ("mle", "stupid-backoff")
    ),
    *(("katz", {"preset": preset}) for preset in ("srilm", "textbook")),
    ("katz", {"cutoffs": (1, 3, 1, 2)}),
    ("kneser-ney", {"mode": "backoff"}),
    ("witten-bell", {"vocabulary": "closed"}),
    ("absolute", {"unigram": "mle"}),
    ("laplace", {"vocabulary": "closed"}),
]
ODD_WORDS = ["#", "\\end\\", "-1.5", "<unk>", "<s>", "漢字", "x" * 50]
TEXTS = "a", "a a a a a a a", "a b\nb a", random_text(1), random_text(2, ODD_WORDS)
TEST = f"{random_text(3, 'abcz', 15)}\n{random_text(4, ODD_WORDS, 10)}"


@pytest.mark.parametrize(("estimator", "settings"), EXPORTABLE, ids=str)
@pytest.mark.parametrize("boundaries", ["lines", "none"])
def test_a_model_read_back_scores_the_same(tmp_path, estimator, settings, boundaries):
    for text, order in zip(TEXTS * 2, (1, 2, 3, 4, 3, 4, 5, 1, 2, 1), strict=True):
        model = ngs.train(corpus(text, boundaries), estimator, order, **settings)
        write_arpa(model, tmp_path / "m.arpa")
        again = read_arpa(tmp_path / "m.arpa")
        assert (again.options, again.notes) == (model.options, ())
        ours, theirs = log10(model, TEST), log10(again, TEST)
        np.testing.assert_allclose(log10(compiled(model), TEST), ours, atol=1e-12)
        if any("1/V" in note for note in export_notes(model)):
            exact = np.convolve(np.isnan(ours), np.ones(order))[: len(ours)] == 0
            ours, theirs = ours[exact], theirs[exact]
        np.testing.assert_allclose(theirs, ours, atol=1e-5, rtol=0)


@pytest.mark.parametrize("estimator", ["mle", "stupid-backoff", "pitman-yor", "cache"])
def test_what_arpa_cannot_hold_is_refused(tmp_path, estimator):
    with pytest.raises(InputError, match=r"cannot be written as ARPA: (it|its) "):
        write_arpa(ngs.train(corpus("a b"), estimator), tmp_path / "m.arpa")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("estimator", ["mle", "stupid-backoff", "laplace", "katz"])
def test_a_compiled_model_predicts_and_explains_alike(estimator):
    model = ngs.train(corpus(random_text(0)), estimator)
    for history in [], ["<s>"], ["a", "b"], ["z", "z"]:
        ours, theirs = model.forecast(history), compiled(model).forecast(history)
        assert theirs.probabilities == pytest.approx(ours.probabilities)
        assert theirs.explain("g").probability == pytest.approx(ours.explain("g").probability)


def test_the_file_is_strict(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "_LINES", 7)
    path = tmp_path / "m.arpa"
    sizes = write_arpa(ngs.train(corpus(random_text(5)), "katz", preset="srilm"), path)
    header, *sections, end = path.read_text().split("\n\n")
    assert header.split("\n")[1:] == ["\\data\\", *(f"ngram {n + 1}={sizes[n]}" for n in range(3))]
    assert end == "\\end\\\n"
    for order, section in enumerate(sections, 1):
        heading, *lines = section.split("\n")
        weight = r"(\t-?[\d.]+)?" * (order < 3)
        assert (heading, len(lines)) == (f"\\{order}-grams:", sizes[order - 1])
        assert all(
            re.fullmatch(rf"(0|-[\d.]+)\t\S+( \S+){{{order - 1}}}{weight}", x) for x in lines
        )
    table = entries(path)
    assert all(w[1:] in table and w[:-1] in table for w in table if len(w) > 1)
    assert table["<s>",][0] == table["<unk>",][0] == -99
    assert sizes[2] == np.count_nonzero(corpus(random_text(5)).index(3).counts[3] >= 2)


@pytest.mark.parametrize(
    "value", [0, -99, 12, 10**15, -1.5, -9.9999999, -0.99999999, -12.3456789, 0.00123456789, -1e-11]
)
def test_numbers_keep_seven_digits(value):
    out = np.zeros(30, np.uint8)
    text = out[: writing._put_number(float(value), out, 0)].tobytes()
    assert float(text) == pytest.approx(value, rel=5e-7, abs=0)


def test_a_cancelled_export_leaves_the_old_file(tmp_path):
    path = tmp_path / "m.arpa"
    path.write_text("old")
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        write_arpa(ngs.train(corpus(random_text(0))), path, progress, force=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "options", [[], ["--tokens", "characters"], ["--keep-case", "--punctuation"]]
)
def test_train_records_its_text_options(command, tmp_path, options):
    train, test, path = EXAMPLES / "train.txt", EXAMPLES / "test.txt", tmp_path / "m.arpa.gz"
    assert command("train", train, "-o", path, *options)["ngrams"] == read_arpa(path).sizes
    assert path.read_bytes()[:2] == b"\x1f\x8b"
    direct = command("perplexity", test, "--train", train, *options)["perplexity"]
    assert command("perplexity", test, "--arpa", path)["perplexity"] == pytest.approx(direct)


def test_train_refuses_before_it_harms(refusal, tmp_path):
    text = Path(shutil.copy(EXAMPLES / "train.txt", tmp_path))
    assert "also an input" in refusal("train", text, "-o", text)
    assert "folder" in refusal("train", text, "-o", tmp_path / "none/m.arpa")
    for option in ("--estimator", "mle"), ("--prune", "nan"), ("--cutoffs", "0"):
        refusal("train", text, "-o", tmp_path / "m.arpa", *option)
    assert list(tmp_path.iterdir()) == [text]


def test_the_file_matches_kenlms_entry_by_entry(shared, tmp_path):
    earnest = ngs.load(shared / "corpora/earnest/train.txt", TextOptions("whitespace"))
    write_arpa(ngs.train(earnest), tmp_path / "m.arpa")
    ours, theirs = entries(tmp_path / "m.arpa"), entries(shared / "reference/earnest_kenlm_3.arpa")
    theirs["<s>",] = -99, theirs["<s>",][1]
    assert ours.keys() == theirs.keys()
    np.testing.assert_allclose([ours[w] for w in theirs], list(theirs.values()), atol=1e-5)


@pytest.mark.skipif(not shutil.which("query"), reason="KenLM's query is not on PATH")
@pytest.mark.parametrize(
    "options",
    ["--order 5", "--order 1", "--estimator laplace", "--estimator katz --prune 1e-3 --order 4"],
)
def test_kenlm_scores_the_file_alike(command, tmp_path, options):
    train, test, path = tmp_path / "train.txt", tmp_path / "test.txt", tmp_path / "m.arpa.gz"
    train.write_text(random_text(1))
    test.write_text(random_text(2, "abcdz") + "\n")
    command("train", train, "-o", path, "--tokens", "whitespace", *options.split())
    query = ["query", "-v", "summary", path]
    printed = subprocess.run(query, input=test.read_bytes(), capture_output=True, check=True).stdout
    theirs = float(re.search(rb"including OOVs:\s+(\S+)", printed)[1])
    assert ngs.score(read_arpa(path), test).perplexity == pytest.approx(theirs, rel=1e-5)
