"""What a script's output may replace."""

import pytest

import ngramstudio as ngs
from tests.arpa.plain import corpus, random_text

TRAINING = corpus(random_text(0))
WRITERS = {
    "arpa": lambda path, **how: ngs.write_arpa(ngs.train(TRAINING), path, **how),
    "counts": lambda path, **how: ngs.write_counts(TRAINING.index(2), path, **how),
}


@pytest.mark.parametrize("name", ["out.txt", "out.gz"])
@pytest.mark.parametrize("kind", WRITERS)
def test_an_empty_file_or_one_of_the_same_kind_is_replaced(tmp_path, kind, name):
    path = tmp_path / name
    path.touch()
    assert WRITERS[kind](path) == WRITERS[kind](path)
    assert path.stat().st_size


@pytest.mark.parametrize(("kind", "other"), [("arpa", "counts"), ("counts", "arpa")])
def test_any_other_file_is_replaced_only_by_force(tmp_path, kind, other):
    (tmp_path / "novel.txt").write_text("It is a truth.\n")
    WRITERS[other](tmp_path / "other.txt")
    for path in tmp_path / "novel.txt", tmp_path / "other.txt":
        before = path.read_bytes()
        with pytest.raises(ngs.InputError, match="force=True"):
            WRITERS[kind](path)
        assert path.read_bytes() == before
        WRITERS[kind](path, force=True)
        assert path.read_bytes() != before
