"""An index on disk, cut into small shards, has the stretches that memory has."""

import random

import pytest

import ngramstudio as ngs
from ngramstudio.project.library import Library
from tests.project.test_index import OPTIONS, indexed, random_documents, random_text


@pytest.mark.parametrize("seed", range(4))
def test_an_index_gives_what_memory_gives(tmp_path, seed, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    draw, options = random.Random(seed), OPTIONS[seed]
    documents = random_documents(draw)
    memory = ngs.load(documents, options)
    disk = indexed(tmp_path, [Library(documents=documents)], options, 100, order=seed + 2)
    text = random_text(draw, 5) + " ".join(document.text[-150:] for document in documents)

    def stretches(corpus):
        endings = [ngs.follows(corpus, text[:stop], 0) for stop in range(20, len(text), 17)]
        copying = ngs.copied(corpus, ngs.text(text), 4)
        lines = ngs.concordance(corpus, copying.search(0)).lines()
        return [(e.stretch, e.times, set(e.following)) for e in endings], [*copying.table()], lines

    assert stretches(disk) == stretches(memory)
