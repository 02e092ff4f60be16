import os
import shutil

import pytest

import ngramstudio as ngs
from ngramstudio.project import cache
from tests.oracle import MARKED, documents, ngrams, random_sentences

SENTENCES = random_sentences(1)


@pytest.fixture
def project(tmp_path):
    ngs.save(tmp_path / "p.ngs", documents(SENTENCES, MARKED), MARKED)
    return tmp_path / "p.ngs"


def assert_right(corpus):
    assert dict(ngs.count(corpus, 4, top=0)) == ngrams(SENTENCES, 4, True)
    assert ngs.concordance(corpus, "w3").lines()[0].match == "w3"


def test_a_saved_project_opens_already_counted(project):
    corpus = ngs.load(project)
    assert corpus.counted_order == 3
    assert_right(corpus)


def test_other_settings_or_texts_never_get_a_stale_index(project):
    assert ngs.load(project, ngs.TextOptions("characters")).counted_order == 0
    assert ngs.load([project, ngs.text("more")]).counted_order == 0


def test_a_damaged_or_deleted_cache_is_rebuilt(project, private_home):
    for name in [file.name for file in private_home.rglob("*.*")]:
        for damage in (
            lambda data: data[:-2] + bytes([data[-2] ^ 1]) + data[-1:],
            lambda data: data[:9],
        ):
            ngs.save(project, project)
            (file,) = private_home.rglob(name)
            file.write_bytes(damage(file.read_bytes()))
            corpus = ngs.load(project)
            assert corpus.counted_order == 0, name
            assert_right(corpus)
    shutil.rmtree(private_home / "cache")
    assert_right(ngs.load(project))


def test_the_oldest_entries_make_room(project, private_home, monkeypatch):
    size = sum(file.stat().st_size for file in private_home.rglob("*.*"))
    monkeypatch.setattr(cache, "MOST_BYTES", int(1.2 * size))
    ngs.save(
        other := project.with_name("other.ngs"), documents(random_sentences(2), MARKED), MARKED
    )
    assert (ngs.load(project).counted_order, ngs.load(other).counted_order) == (0, 3)


def test_an_unwritable_home_only_means_no_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NGRAMSTUDIO_HOME", str(tmp_path / "file"))
    ngs.save(tmp_path / "p.ngs", documents(SENTENCES, MARKED), MARKED)
    assert_right(ngs.load(tmp_path / "p.ngs"))


def test_the_highest_order_counted_is_kept():
    texts, limit = documents(SENTENCES, MARKED), ngs.VocabularyLimit()
    corpus = ngs.load(texts, MARKED)
    for order in 2, 5, 3:
        corpus.index(order)
        cache.store(texts, MARKED, limit, corpus.suffix_array)
    assert cache.load(texts, MARKED, limit).depth == 5


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_the_cache_is_its_owners_alone_even_if_it_was_left_open(project, private_home):
    paths = [private_home / "cache", *(private_home / "cache").rglob("*")]
    assert {path.stat().st_mode & 0o777 for path in paths} == {0o700, 0o600}
    for path in paths:
        path.chmod(0o755 if path.is_dir() else 0o644)
    assert ngs.load(project).counted_order == 3
    assert {path.stat().st_mode & 0o777 for path in paths} == {0o700, 0o600}


def test_clearing_deletes_every_entry(project, private_home):
    size = sum(file.stat().st_size for file in private_home.rglob("*.*"))
    assert (cache.clear(), cache.clear()) == (size, 0)
    assert not list(private_home.rglob("*.*"))
    assert ngs.load(project).counted_order == 0
