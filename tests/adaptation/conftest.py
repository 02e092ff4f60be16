import pytest

import ngramstudio as ngs
from tests.arpa.plain import corpus, random_text

# Each has words of its own. The first has <unk> as a word, so its unknown contexts matter.
TEXTS = {
    "a": random_text(1, ["a", "b", "<unk>", "c", "d", "x"], lines=60),
    "b": random_text(2, "dcbayz", lines=50),
    "valid": random_text(3, "bdacxyq", lines=30),
}


@pytest.fixture
def files(tmp_path, monkeypatch):
    """The texts as NAME.txt, and a.arpa and b.arpa, in the working folder."""
    monkeypatch.chdir(tmp_path)
    for name, text in TEXTS.items():
        (tmp_path / f"{name}.txt").write_text(text)
    ngs.write_arpa(ngs.train(corpus(TEXTS["a"]), "witten-bell", 3), "a.arpa")
    ngs.write_arpa(ngs.train(corpus(TEXTS["b"]), "absolute", 2), "b.arpa")
    return tmp_path
