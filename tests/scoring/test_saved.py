import gzip
import os
import pickle
import random
import struct
import sys
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.models import saved
from ngramstudio.ui.widgets import dialogs
from tests.arpa.plain import corpus, entries, log10, random_text

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"
WORDS = [f"w{n}" for n in range(30)]
TRAIN, TEST = random_text(1, WORDS, 300), random_text(2, [*WORDS, "new"])


@pytest.fixture
def path(tmp_path):
    ngs.save_model(ngs.train(corpus(TRAIN)), tmp_path / "m.ngm")
    return tmp_path / "m.ngm"


@pytest.mark.parametrize(
    ("estimator", "order"),
    [("modified-kneser-ney", 1), ("modified-kneser-ney", 5), ("katz", 3), ("laplace", 3)],
)
def test_a_saved_model_is_the_same_model(tmp_path, estimator, order):
    model = ngs.train(corpus(TRAIN), estimator, order)
    assert ngs.save_model(model, tmp_path / "m.ngm") == model.sizes
    opened = ngs.open_model(tmp_path / "m.ngm")
    assert (opened.options, opened.sizes) == (model.options, model.sizes)
    np.testing.assert_allclose(log10(opened, TEST), log10(model, TEST), atol=1e-6)
    assert opened.log10("w1 new w0") == pytest.approx(np.nansum(log10(model, "w1 new w0")))
    for each in model, opened:
        assert ngs.check_model(each).ok
    ours, theirs = (ngs.explain(each, "w0 w1 w2").probability for each in (opened, model))
    assert ours == pytest.approx(theirs)


def test_it_converts_back_to_arpa_and_prunes(path, command):
    folder = path.parent
    ngs.write_arpa(ngs.train(corpus(TRAIN)), folder / "direct.arpa")
    command("train", path, "-o", folder / "back.arpa")
    direct, back = entries(folder / "direct.arpa"), entries(folder / "back.arpa")
    assert direct.keys() == back.keys()
    np.testing.assert_allclose(list(back.values()), list(direct.values()), atol=2e-6)
    smaller = command("train", path, "-o", folder / "small.ngm", "--prune", 1e-3)
    assert sum(smaller["ngrams"]) == sum(ngs.open_model(folder / "small.ngm").sizes) < len(back)


def test_gaps_and_repairs_of_an_arpa_file_are_kept(tmp_path):
    (tmp_path / "gaps.arpa").write_text(
        "\\data\\\nngram 1=4\nngram 2=1\nngram 3=1\n\\1-grams:\n-99 <s> -.1\n-.5 </s>\n-.5 a -.2\n"
        "-.5 b\n\\2-grams:\n-.3 <s> a -.4\n\\3-grams:\n-.1 <s> a b\n\\end\\\n"
    )
    model = ngs.open_model(tmp_path / "gaps.arpa")
    ngs.save_model(model, tmp_path / "m.ngm")
    opened = ngs.open_model(tmp_path / "m.ngm")
    assert opened.repairs == model.repairs != ()
    ours, theirs = (ngs.score(each, ngs.text("b a b c\na b")) for each in (opened, model))
    assert ours.matched.tolist() == theirs.matched.tolist()
    assert opened.log10("a b") == pytest.approx(-0.3 - 0.1 - 0.5)


def test_the_first_format_still_opens():
    """The fixture is `train docs/examples/train.txt -o version-1.ngm`."""
    opened = ngs.open_model(Path(__file__).with_name("version-1.ngm"))
    model = ngs.train(EXAMPLES / "train.txt")
    assert (opened.sizes, opened.options.description) == (model.sizes, model.options.description)
    for line in (EXAMPLES / "train.txt").read_text().split("\n\n"):
        assert opened.log10(line) == pytest.approx(np.nansum(log10(model, line)))


def test_any_damage_is_refused(path):
    sound, draw = path.read_bytes(), random.Random(0)
    places = [*range(40), *(draw.randrange(len(sound)) for _ in range(100))]
    versions = [sound[:at] + bytes([sound[at] ^ 1 << at % 8]) + sound[at + 1 :] for at in places]
    versions += [sound[:size] for size in (0, 5, 20, 4096, 8192, len(sound) - 1)]
    for content in [*versions, sound + bytes(4096), sound.replace(b"\n", b"\r\n"), b"text"]:
        path.write_bytes(content)
        with pytest.raises(ngs.InputError, match=r"m\.ngm.*damaged"):
            ngs.open_model(path)


def test_numbers_that_lead_outside_are_refused_whatever_the_checksum(path):
    sound = path.read_bytes()
    bigrams = 4096 + 16 * (len(ngs.open_model(path).vocabulary) + 1)
    for at in bigrams, bigrams + 8:  # a suffix, and a first child
        for value in -1, 10**6:
            content = bytearray(sound)
            struct.pack_into("<i", content, at, value)
            body = np.frombuffer(content, np.uint8)[4096:]
            struct.pack_into("<I", content, 16, saved._checksum(content[20:4096], [body]))
            path.write_bytes(content)
            with pytest.raises(ngs.InputError, match="do not fit together"):
                ngs.open_model(path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nothing overwrite a mapped file")
def test_a_file_that_is_overwritten_while_open_is_an_error_and_no_crash(path):
    model, sound = ngs.open_model(path), path.read_bytes()
    wanted = model.log10("w1 w2")
    os.utime(path, (0, 0))
    assert model.log10("w1 w2") == wanted
    uses = model.log10, lambda text: ngs.explain(model, text), lambda _: ngs.pruned(model, size=99)
    for content in sound[:4096] + b"\x7f" * (len(sound) - 4096), b"":
        path.write_bytes(content)
        for use in uses:
            with pytest.raises(ngs.InputError, match="overwritten while it was open"):
                use("w1 w2")


def test_a_packed_one_says_so(path):
    path.with_suffix(".gz").write_bytes(gzip.compress(path.read_bytes()))
    with pytest.raises(ngs.InputError, match="Unpack it"):
        ngs.open_model(path.with_suffix(".gz"))


def test_a_pickle_names_the_file(path):
    model = ngs.open_model(path)
    model = replace(model, options=replace(model.options, case="lower"))
    pickled = pickle.dumps(model)
    assert len(pickled) < 2000
    assert pickle.loads(pickled).log10("W1 w2") == model.log10("w1 w2")
    ngs.save_model(ngs.train(corpus(TEST)), path.with_name("other.ngm"))
    del model
    path.with_name("other.ngm").replace(path)
    with pytest.raises(ngs.InputError, match="has changed"):
        pickle.loads(pickled)


def test_what_cannot_be_saved_says_why(path, refusal):
    train, folder = EXAMPLES / "train.txt", path.parent
    assert "not probabilities" in refusal("train", train, "-o", path, "--estimator=stupid-backoff")
    assert "never packed" in refusal("train", train, "-o", folder / "m.ngm.gz")
    assert "also an input" in refusal("train", path, "-o", path)
    assert "No such file" in refusal("predict", "a", "--model", folder / "absent.ngm")
    (folder / "tiny.arpa").write_text("\\data\\\nngram 1=2\n\\1-grams:\n-60 a\n0 </s>\n\\end\\\n")
    tiny = ngs.open_model(folder / "tiny.arpa")
    with pytest.raises(ngs.InputError, match="1e-38"):
        ngs.save_model(tiny, folder / "tiny.ngm")
    assert tiny.log10("a") == pytest.approx(-60)


def test_model_takes_any_model_file_or_project(tmp_path, command):
    train, test = EXAMPLES / "train.txt", EXAMPLES / "test.txt"
    ngs.save(tmp_path / "m.ngs", train)
    wanted = command("perplexity", test, "--train", train)["perplexity"]
    for name in "m.ngm", "m.arpa":
        command("train", train, "-o", tmp_path / name)
    for name in "m.ngm", "m.arpa", "m.ngs":
        found = command("perplexity", test, "--model", tmp_path / name)["perplexity"]
        assert found == pytest.approx(wanted, rel=1e-5)


def test_the_window_saves_imports_and_keeps_one(studio):
    studio.open_files(EXAMPLES / "train.txt")
    wanted, path = studio.session.model.log10("the ferry left"), studio.folder / "m.ngm"
    with patch.object(dialogs, "file_to_save", return_value=path), studio.answering():
        studio.menu("Model", "Save model…")
    with studio.picking(path):
        studio.menu("Model", "Import model…")
    path.unlink()
    studio.save_and_reopen()
    assert studio.session.work.model.label == "m.ngm"
    assert studio.session.model.log10("the ferry left") == pytest.approx(wanted)


def test_the_window_saves_one_under_a_name_with_a_dot_and_replaces_nothing_unasked(studio):
    studio.open_files(EXAMPLES / "train.txt")
    written = studio.folder / "mix-0.8.ngm"

    def save():
        typed = written.with_suffix("")
        with patch.object(dialogs, "file_to_save", return_value=typed), studio.answering():
            studio.menu("Model", "Save model…")
        return written.read_bytes()

    first = save()
    assert first.startswith(b"\x89NGM")
    studio.choose("Estimator", "Witten-Bell")
    assert save() == first
    assert written.name in studio.window.problem.text
