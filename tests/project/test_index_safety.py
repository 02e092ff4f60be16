"""What is refused around an index, and how projects, commands and the window get one."""

import io
import json
import os
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

import ngramstudio as ngs
from ngramstudio.api.index import build_index, index_sample
from ngramstudio.base import memory
from ngramstudio.base.errors import Cancelled, NeedsSample
from ngramstudio.base.progress import SILENT
from ngramstudio.project.index import manifest
from ngramstudio.project.index.automatic import automatic_indexes
from ngramstudio.ui.panels.authorship.verdict import VerdictPanel

AUTHORS = Path(__file__).resolve().parents[2] / "docs" / "examples" / "authors"


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.fixture
def path(tmp_path):
    build_index(AUTHORS, tmp_path / "authors.ngi", order=3)
    return tmp_path / "authors.ngi"


def make_too_large(monkeypatch):
    monkeypatch.setattr(memory, "_ALWAYS_FITS", 100_000)
    monkeypatch.setattr(memory, "free_memory", lambda: 100_000)


def test_the_first_format_still_opens(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("index-1.zip")) as archive:
        archive.extractall(tmp_path / "old.ngi")
    corpus = ngs.load(tmp_path / "old.ngi")
    assert [(d.name, d.group, d.metadata, d.text) for d in corpus.documents] == [
        ("one", "a", {"Year": "1900"}, "The cat sat. The cat ran."),
        ("two", "b", {}, "A café sat."),
    ]
    assert corpus.index(3).count(["<s>", "the", "cat"]) == 2
    assert ngs.concordance(corpus, "caf* sat").lines() == [("two", "A ", "café sat", ".")]
    fresh = ngs.load(ngs.load([replace(d, utf8=d.utf8[:]) for d in corpus.documents]))
    scores = [ngs.train(each).log10("The café ran") for each in (corpus, fresh)]
    assert scores[0] == pytest.approx(scores[1])


def test_the_command_builds_replaces_and_checks(tmp_path, command, monkeypatch):
    path = tmp_path / "a.ngi"
    monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=io.BytesIO(b"One two. Three.")))
    assert command("index", "-", "-o", path)["tokens"] == 3
    printed = command("index", AUTHORS, "-o", path)
    assert printed["tokens"] == command("count", AUTHORS)["words"]
    assert printed["documents"] == len(ngs.load(AUTHORS).documents)
    assert printed["bytes"] == sum(file.stat().st_size for file in path.glob("*.bin"))
    assert command("index", path) == printed
    assert [each.name for each in tmp_path.iterdir() if "ngi" in each.name] == ["a.ngi"]


def test_damage_to_any_file_is_found(path, refusal):
    for file in sorted(path.iterdir()):
        whole = file.read_bytes()
        middle = len(whole) // 2
        flipped = whole and whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
        for damaged in {flipped, whole[:middle], whole + b"x"} - {whole}:
            status = file.stat()
            (other := file.with_name("copy")).write_bytes(damaged)
            os.utime(other, ns=(status.st_atime_ns, status.st_mtime_ns))
            other.replace(file)
            with pytest.raises(ngs.InputError, match="damaged"):
                manifest.checked(path, SILENT)
        file.write_bytes(whole)
    assert ngs.load(path).counted_order == 3
    (path / "ids.bin").unlink()
    assert "ids.bin is missing" in refusal("count", path)


@pytest.mark.parametrize("name", ["positions", "suffixes-3", "firsts-1", "bounds", "layer-0"])
def test_numbers_out_of_range_are_found_although_the_checksums_agree(path, name):
    built = manifest.checked(path, SILENT).manifest
    dtype, length, _ = built.arrays[name]
    values = np.fromfile(path / f"{name}.bin", dtype)
    values[1] = 10**9
    values.tofile(path / f"{name}.bin")
    checksum = dict(manifest.checksums({name: values}, "", SILENT))[name]
    replace(built, arrays={**built.arrays, name: (dtype, length, checksum)}).write(path)
    with pytest.raises(ngs.InputError, match=f"{name} does not fit"):
        ngs.load(path)


def test_a_newer_format_is_named(path, refusal):
    (path / "index.json").write_text(json.dumps({"format": manifest.FORMAT + 1}), "utf-8")
    assert "newer" in refusal("count", path)


def test_options_that_conflict_with_the_build_are_named(path, refusal, command):
    assert "setting for case" in refusal("count", path, "--keep-case")
    assert "--order 4" in refusal("count", path, "--order", 4)
    assert "vocabulary" in refusal("predict", "the", "--train", path, "--min-count", 2)
    assert "cannot be mixed" in refusal("count", path, AUTHORS)
    assert "an index, not text" in refusal("count", path.parent)
    for options in ["--tokens", "words"], ["--group", "plain"]:
        assert command("count", path, *options) == command("count", AUTHORS, *options)


def test_nothing_but_an_index_is_replaced(tmp_path, refusal):
    shutil.copytree(AUTHORS, taken := tmp_path / "mine.ngi")
    assert "no index" in refusal("index", AUTHORS, "-o", taken)
    assert "ends in .ngi" in refusal("index", AUTHORS, "-o", tmp_path / "mine")
    (empty := tmp_path / "dots.txt").write_text("...")
    assert "no words" in refusal("index", empty, "-o", tmp_path / "new.ngi")
    assert not list(tmp_path.glob("new*")) and len(list(taken.rglob("*.txt"))) > 1


def test_a_rebuild_that_stops_leaves_the_old_index_and_a_second_builder_waits(path):
    def stop(stage, _):
        if stage == "Counting shards":
            raise Cancelled

    with pytest.raises(Cancelled):
        build_index(AUTHORS, path, order=4, progress=ngs.Progress(stop))
    assert ngs.load(path).counted_order == 3
    owner = f"{os.getpid()} {psutil.Process().create_time()}"
    (path.with_name("authors.ngi.part") / "builder.pid").write_text(owner, "utf-8")
    with pytest.raises(ngs.InputError, match="is being built"):
        build_index(AUTHORS, path, order=4)


def test_disk_space_is_checked_first(tmp_path, monkeypatch, refusal):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    assert "GB is free" in refusal("index", AUTHORS, "-o", tmp_path / "a.ngi")
    assert not list(tmp_path.rglob("*.bin"))


def test_a_project_refers_to_its_index(path, tmp_path):
    project = tmp_path / "p.ngs"
    ngs.save(project, ngs.load(path, name_fields="Title"))
    assert project.stat().st_size < (path / "text.bin").stat().st_size
    (moved := tmp_path / "moved").mkdir()
    project = project.rename(moved / "p.ngs")
    wanted = ngs.load(AUTHORS, name_fields="Title", where="Title=ferry")
    assert ngs.count(ngs.load(project, where="Title=ferry")) == ngs.count(wanted)

    del wanted
    build_index(AUTHORS, path, order=2) if os.name != "nt" else pytest.skip("it is still mapped")
    with pytest.raises(ngs.InputError, match="built anew"):
        ngs.load(project)
    shutil.rmtree(path)
    with pytest.raises(ngs.InputError, match="no longer there"):
        ngs.load(project)
    build_index(AUTHORS, moved / path.name, order=3)
    assert ngs.count(project) == ngs.count(AUTHORS)


def test_what_needs_the_whole_text_says_so_and_takes_a_sample(path, monkeypatch, refusal, command):
    whole = ngs.load(path)
    assert [d.text for d in index_sample(path).documents] == [d.text for d in whole.documents]
    sample, text = index_sample(path, 1000), " ".join(d.text for d in whole.documents)
    assert 800 < sample.stream().word_count < 1200 and sample.groups == whole.groups
    assert all(part in text for d in sample.documents for part in d.text.split("\n\n"))

    make_too_large(monkeypatch)
    with pytest.raises(NeedsSample, match="validation text"):
        ngs.train(path, "interpolation")
    assert "--sample-tokens" in refusal("overview", path)
    assert command("overview", path, "--sample-tokens", 300)["tokens"] < 400
    assert "check a sample" in repr(ngs.check_model(path))


def test_the_window_indexes_what_does_not_fit_and_offers_a_sample(studio, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("ngramstudio.project.index.automatic.MOST_BYTES", 1000)
        studio.open_files(AUTHORS)
    (built,) = automatic_indexes().iterdir()
    assert studio.session.library.index.path == built
    assert studio.session.counts().count(["the"]) == ngs.load(AUTHORS).index(1).count(["the"])
    studio.save_and_reopen()
    assert studio.session.library.index.path == built

    make_too_large(monkeypatch)
    studio.workspace("Authorship")
    panel = studio.reveal(VerdictPanel)
    assert "whole text in memory" in studio.text(f"{panel.title} message")
    monkeypatch.setattr(memory, "free_memory", lambda: 10**10)
    next(b for b in studio.find_all("Use a sample") if panel.isAncestorOf(b)).click()
    studio.settle()
    assert not studio.session.library.index and studio.session.library.title == "Sample of authors"
    studio.session.undo()
    studio.settle()
    assert studio.session.library.index.path == built
