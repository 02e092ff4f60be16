import json
import os
import random
import subprocess
import sys
import time
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

import ngramstudio as ngs
from ngramstudio.analysis.search import Search
from ngramstudio.base import memory
from ngramstudio.corpus import Tokens
from ngramstudio.models import make_estimator
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Library, Selection, Work
from ngramstudio.project.file import ProjectFile
from ngramstudio.project.records import Snapshot
from ngramstudio.reading import Document, Skipped

VERSION_1 = Path(__file__).with_name("version-1.ngs")
LIBRARY = Library(
    "Harbour",
    (
        Document.from_text(
            "a.txt", "The ferry left. The ferry came.", group="x", work="W", folder="f"
        ),
        Document.from_text("b.csv/1", "Ça va, 世界", metadata={"year": "1900"}, warnings=("odd",)),
    ),
    (Skipped("scan.pdf", "no text"),),
    ngs.TextOptions(case="keep"),
    ngs.VocabularyLimit(size=50),
    (Document.from_text("valid", "The ferry"),),
)
MODELS = ModelSpec(), ModelSpec(make_estimator("katz", {"preset": "srilm"}), 2, "Mine")
SELECTION = Selection(
    text="The", history=("The",), word="ferry", band=(1, 2), lines=Search(("The",), as_context=True)
)
PROJECT = Snapshot(Work(LIBRARY, ("x",), MODELS, 1), SELECTION, "Smoothing", {"Studio": "AP8="})
SAVE_FOREVER = """
import itertools, sys
from ngramstudio.project import Library, Work
from ngramstudio.project.file import ProjectFile
from ngramstudio.project.records import Snapshot
from ngramstudio.reading import Document
for turn in itertools.count():
    document = Document("d", b"%d " % (turn % 10) * 2_000_000)
    ProjectFile(sys.argv[1]).save(Snapshot(Work(Library("", (document,)))))
    print(flush=True)
"""


def open_project(path):
    return ProjectFile(path).open()


def assert_whole(project):
    for field in "title", "documents", "skipped", "options", "limit", "valid":
        assert getattr(project.work.library, field) == getattr(LIBRARY, field)
    assert replace(project, work=replace(project.work, library=LIBRARY)) == PROJECT


@pytest.fixture
def saved(tmp_path):
    ProjectFile(tmp_path / "p.ngs").save(PROJECT)
    return tmp_path / "p.ngs"


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        manifest, texts = json.loads(archive.read("project.json")), archive.read("texts.utf8")
    change(manifest)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("project.json", json.dumps(manifest))
        archive.writestr("texts.utf8", texts)


def test_a_project_comes_back_whole(saved):
    assert_whole(open_project(saved))


def test_a_version_1_file_opens_whole():
    assert_whole(open_project(VERSION_1))


def test_commands_take_a_project_with_its_settings(saved, command):
    assert [each["group"] for each in command("tokens", saved)["documents"]] == ["x"]
    assert len(command("tokens", saved, "--all-groups")["documents"]) == 2
    assert command("tokens", saved)["documents"][0]["sentences"][0] == ["The", "ferry", "left"]
    assert "." in command("tokens", saved, "--punctuation")["documents"][0]["sentences"][0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda m: m.update(format=4), "newer"),
        (lambda m: m.pop("work"), "damaged"),
        (lambda m: m["selection"].update(order="3"), "damaged"),
        (lambda m: m["work"]["library"]["documents"][0].update(utf8=3), "damaged"),
        (lambda m: m["work"].update(active=2), "damaged"),
        (lambda m: m["work"]["uses"]["game"].update(seed="1"), "damaged"),
    ],
)
def test_an_unusable_file_gets_a_clear_message(saved, change, cause):
    rewrite(saved, change)
    with pytest.raises(ngs.InputError, match=cause):
        open_project(saved)


def test_texts_that_are_not_utf8_are_refused(saved):
    ProjectFile(saved).save(Snapshot(Work(Library("", (Document("d", b"caf\xc3"),)))))
    with pytest.raises(ngs.InputError, match="damaged"):
        open_project(saved)


def test_any_damaged_byte_is_refused_or_harmless(saved):
    data, refused = saved.read_bytes(), 0
    for at in range(0, len(data), 3):
        for damaged in data[:at], data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :]:
            saved.write_bytes(damaged)
            try:
                assert_whole(open_project(saved))
            except ngs.InputError:
                refused += 1
    assert refused > len(data) // 2


def test_a_kill_while_saving_leaves_the_old_or_the_new_project(tmp_path):
    draw, path = random.Random(0), tmp_path / "p.ngs"
    for _ in range(8):
        command = [sys.executable, "-c", SAVE_FOREVER, path]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            time.sleep(draw.uniform(0, 0.03))
            process.kill()
        text = open_project(path).work.library.documents[0].utf8
        assert text == text[:2] * 2_000_000


def test_a_full_disk_leaves_the_old_project(saved, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ngs.InputError, match="No space left"):
        ProjectFile(saved).save(Snapshot(Work(Library())))
    assert_whole(open_project(saved))
    assert list(saved.parent.iterdir()) == [saved]


def test_work_that_cannot_fit_is_refused_with_what_would(monkeypatch):
    def sampling_only(documents, *arguments, tokenise=Tokens.tokenise):
        assert len(documents[0].utf8) < 100_000, "the work has started"
        return tokenise(documents, *arguments)

    monkeypatch.setattr(memory, "free_memory", lambda: 1e9)
    monkeypatch.setattr(Tokens, "tokenise", sampling_only)
    library = Library("", (Document("large", b"a b " * 5_000_000),))
    with pytest.raises(ngs.InputError, match=r"10 million tokens.* 1\.0 GB is free\. About \d+%"):
        library.load(order=20)
