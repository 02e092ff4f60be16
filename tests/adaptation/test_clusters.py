"""Count files add up exactly, and the manual's Dask recipes run on a local cluster."""

import os
import subprocess
import sys

import numpy as np
import pytest

import ngramstudio as ngs
from tests.arpa.plain import corpus, log10, random_text
from tests.arpa.test_count_files import held, plain_counts
from tests.test_manual import ROOT, blocks

SHARDS = [random_text(seed, "abcdefghij"[seed : seed + 6]) for seed in range(3)]
WHOLE = "\n".join(SHARDS)


@pytest.fixture
def counted(tmp_path, command):
    (tmp_path / "counts").mkdir()
    paths = [tmp_path / "counts" / f"{k}.counts" for k in range(len(SHARDS))]
    for text, path in zip(SHARDS, paths, strict=True):
        ngs.write_counts(corpus(text).index(3), path)
    return paths


def test_count_files_and_their_folder_add_up(counted, command, tmp_path):
    for given in counted, [tmp_path / "counts"]:
        command("count", *given, "--write", tmp_path / "all.counts")
        assert held(ngs.read_counts(tmp_path / "all.counts")) == plain_counts(WHOLE)
    model = ngs.train(counted)
    assert not model.counts.notes
    np.testing.assert_allclose(*(log10(m, WHOLE) for m in (model, ngs.train(corpus(WHOLE)))))


def test_several_count_files_are_saved_in_a_project(counted, studio):
    studio.open_files(*counted)
    for path in counted:
        path.unlink()
    studio.save_and_reopen()
    assert held(studio.session.counts(3)) == plain_counts(WHOLE)


def test_counts_that_cannot_add_up_are_refused(counted, refusal, tmp_path):
    (text := tmp_path / "text.txt").write_text(WHOLE)
    for pair in (counted[0], text), (text, counted[0]):
        assert "text.txt is no count file" in refusal("count", *pair)
    ngs.write_counts(corpus(WHOLE).index(2), counted[0])
    assert "orders 2 and 3" in refusal("count", *counted)


def test_the_recipes_run_on_a_local_cluster(tmp_path):
    pytest.importorskip("distributed")
    (folder := tmp_path / "shards").mkdir()
    for k, text in enumerate(SHARDS):
        (folder / f"{k}.txt").write_text(text + "\n")
    counting, filtering = blocks(ROOT / "docs/clusters.md", "py")

    def run(recipe):
        small = recipe.replace("Client(", "Client(n_workers=2, ")
        (tmp_path / "recipe.py").write_text(small.replace("HIGHEST = 500", "HIGHEST = 6"))
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        subprocess.run([sys.executable, "recipe.py"], cwd=tmp_path, env=environment, check=True)

    run(counting)
    assert held(ngs.read_counts(tmp_path / "all.counts.gz")) == plain_counts(WHOLE)
    run(filtering)
    model, lines = ngs.train(corpus(WHOLE)), WHOLE.splitlines()
    expected = [line for line in lines if 10 ** -np.nanmean(log10(model, line)) <= 6]
    assert "".join(p.read_text() for p in sorted(folder.glob("*.kept"))).splitlines() == expected
    assert 0 < len(expected) < len(lines)
