"""An index on disk, cut into many small shards, gives what memory gives."""

import gzip
import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.base import mapped
from ngramstudio.corpus.packed_words import PackedWords
from ngramstudio.corpus.shards import LongOffsets
from ngramstudio.project.index.building import IndexPlan, build
from ngramstudio.project.library import Library
from ngramstudio.reading import Document
from ngramstudio.reading.stored import in_memory

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
WORDS = ["the", "a", "cat", "Dog", "sat", "ran", "Mr.", "é", "猫", "don't", "well-known", "7", ","]
OPTIONS = [
    ngs.TextOptions(),
    ngs.TextOptions(boundaries="none"),
    ngs.TextOptions(boundaries="lines", punctuation=True, case="keep"),
    ngs.TextOptions("whitespace"),
    ngs.TextOptions("whitespace", "none"),
    ngs.TextOptions("characters"),
    ngs.TextOptions("characters", "lines"),
]


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr(mapped, "SPILLS_FROM", 64)


def random_text(draw, sentences):
    def sentence():
        words = draw.choices(WORDS, range(len(WORDS), 0, -1), k=draw.choice([1, 2, 4, 9]))
        ending = draw.choice([". ", ".\n", "!\n\n", "? ", "\n", " "])
        return " ".join(words).capitalize() + ending

    return "".join(sentence() for _ in range(sentences))


def random_documents(draw):
    texts = [random_text(draw, draw.choice([1, 3, 40])) for _ in range(draw.randint(1, 5))]
    texts += ["...", random_text(draw, 30)]
    draw.shuffle(texts)
    return tuple(
        Document.from_text(f"{n}.txt", text, group="ab"[n % 2], metadata={"Year": str(1900 + n)})
        for n, text in enumerate(texts)
    )


def indexed(folder, texts, options=None, shard=40, **more):
    plan = IndexPlan(adjust=lambda own: options or own, shard=shard, **more)
    build(texts, folder / "text.ngi", plan)
    return ngs.load(folder / "text.ngi")


def counted(corpus, order, continuation=False):
    counts = corpus.index(corpus.counted_order)
    table = counts.table(order, continuation)
    rows = counts.ngrams(order, np.arange(counts.size(order))).tolist()
    listed = zip(map(counts.vocabulary.decode, rows), table.counts.tolist(), strict=True)
    return dict(listed), [values.tolist() for values in table.spectrum]


def assert_same_counts(disk, memory):
    memory.index(disk.counted_order)
    texts = [each.vocabulary.decode(each.ids) for each in (disk.stream(), memory.stream())]
    assert texts[0] == texts[1]
    for order in range(1, disk.counted_order + 1):
        assert counted(disk, order) == counted(memory, order)
        if order < disk.counted_order:
            assert counted(disk, order, True) == counted(memory, order, True)


def cells(table):
    return list((table if isinstance(table, ngs.Table) else table.table()).cells())


@pytest.mark.parametrize("seed", range(14))
def test_counts_lines_and_probabilities_are_those_of_memory(tmp_path, seed):
    draw, options = random.Random(seed), OPTIONS[seed % len(OPTIONS)]
    documents, order = random_documents(draw), draw.randint(2, 6)
    limit = ngs.VocabularyLimit(size=6) if seed % 5 == 4 else ngs.VocabularyLimit()
    memory = ngs.load(documents, options, limit=limit)
    shard = max(len(memory.stream()) // draw.randint(5, 12), 30)
    disk = indexed(
        tmp_path, [Library(documents=documents)], options, shard, order=order, limit=limit
    )
    assert tuple(map(in_memory, disk.documents)) == documents
    assert_same_counts(disk, memory)

    assert sorted(disk.index(order).positions) == list(range(len(memory.stream())))
    stream = memory.stream()
    for _ in range(40):
        start = draw.randrange(len(stream))
        phrase = stream.vocabulary.decode(stream.ids[start : start + draw.randint(1, 8)])
        lines = [ngs.concordance(each, ngs.Search(phrase)) for each in (disk, memory)]
        assert cells(lines[0]) == cells(lines[1])

    test = ngs.text(random_text(draw, 20) + " unheard of")
    for estimator in "modified-kneser-ney", "katz", "witten-bell":
        n = draw.randint(1, order)
        scores = [ngs.score(ngs.train(each, estimator, n), test) for each in (disk, memory)]
        np.testing.assert_allclose(scores[0].probability, scores[1].probability, rtol=1e-12)


@pytest.fixture
def twins(tmp_path):
    documents = random_documents(random.Random(3))
    return indexed(tmp_path, [Library(documents=documents)], shard=100), ngs.load(documents)


def test_analyses_are_those_of_memory(twins):
    for analyse in (
        lambda corpus: ngs.count(corpus, 2),
        lambda corpus: ngs.good_turing(corpus, 2).table(),
        lambda corpus: ngs.concordance_lines(corpus, "the * cat|dog", sort="R1,L1"),
        lambda corpus: ngs.concordance(corpus, '[word="c.t"] []{0,2} [word="the"]'),
        lambda corpus: ngs.collocates(corpus, "cat"),
        lambda corpus: ngs.trend(corpus, "the", "Year"),
        lambda corpus: ngs.dispersion(corpus, "the"),
        lambda corpus: ngs.contents(corpus),
        lambda corpus: ngs.count(corpus.where("Year>1900"), 3),
        lambda corpus: ngs.ngrams(corpus, 3, pattern="the", stop_list=["a"], dispersion=True),
        lambda corpus: ngs.predict(ngs.train(corpus), "the"),
        lambda corpus: ngs.predict(ngs.train(corpus, "interpolation"), "the"),
    ):
        disk, memory = (cells(analyse(corpus)) for corpus in twins)
        assert disk == memory != []


def test_an_index_too_large_for_memory_gives_the_same(twins, monkeypatch):
    monkeypatch.setattr("ngramstudio.reading.stored.require_memory", refuse_much)
    monkeypatch.setattr("ngramstudio.counts.shards.SHARD", 100)
    parts = [corpus.where("Year>1900") for corpus in twins]
    assert mapped.is_mapped(parts[0].index(4).positions)
    assert_same_counts(*parts)
    for pair in twins, parts:
        for analyse in (
            lambda corpus: ngs.predict(ngs.train(corpus), "the"),
            lambda corpus: ngs.score_table(ngs.train(corpus), ngs.text("The cat ran.\nA dog.")),
            lambda corpus: ngs.ngrams(corpus, 2, top=5),
            lambda corpus: ngs.concordance_lines(corpus, "cat *", sort="surprisal", sample=3),
            lambda corpus: ngs.collocates(corpus, "cat"),
            lambda corpus: ngs.trend(corpus, "the", "Year"),
        ):
            assert cells(analyse(pair[0])) == cells(analyse(pair[1])) != []


def refuse_much(size, what):
    if size > 20_000:
        raise ngs.InputError(what)


def test_layers_survive_shards_that_lack_them(tmp_path):
    treebank = next(EXAMPLES.rglob("*.conllu"))
    paths = [EXAMPLES / "test.txt", treebank, EXAMPLES / "train.txt"]
    for layer in "word", "pos":
        options = ngs.TextOptions(layer=layer)
        disk, memory = indexed(tmp_path, paths, options, 60, order=2), ngs.load(paths, options)
        assert_same_counts(disk, memory)
        lines = [
            cells(ngs.concordance_lines(c, '[pos="NOUN"]', layers="lemma")) for c in (disk, memory)
        ]
        assert lines[0] == lines[1] != []
        del disk


def test_large_files_are_streamed_into_the_same_documents(tmp_path):
    draw, folder = random.Random(0), tmp_path / "texts"
    folder.mkdir()
    rows = [{"text": random_text(draw, 2), "year": 1900 + n} for n in range(60)]
    (folder / "a.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")
    lines = [f'{row["year"]},"{row["text"]}"' for row in rows]
    (folder / "b.csv").write_text("\n".join(["year,text", *lines]), "utf-8")
    (folder / "c.txt.gz").write_bytes(gzip.compress(random_text(draw, 150).encode()))
    late = "plain words here.\r\n" * 80 + "Voilà un café très célèbre à côté du théâtre.\r\n" * 9
    (folder / "d.txt").write_bytes(late.encode("cp1252"))
    (folder / "e.png").write_bytes(b"\x89PNG")
    (folder / "metadata.csv").write_text("file,Kind\nc.txt.gz,packed\nd.txt,old\n", "utf-8")
    disk, memory = indexed(tmp_path, [folder], shard=250, order=2), ngs.load(folder)
    assert [replace(in_memory(d), encoding="") for d in disk.documents] == [
        replace(d, encoding="") for d in memory.documents
    ]
    assert_same_counts(disk, memory)
    assert cells(ngs.contents(tmp_path / "text.ngi"))[-1] == cells(ngs.contents(folder))[-1]


def test_a_build_that_is_interrupted_again_and_again_ends_the_same(tmp_path):
    draw = random.Random(1)
    (folder := tmp_path / "texts").mkdir()
    for n in range(4):
        (folder / f"{n}.txt").write_text(random_text(draw, 25), "utf-8")
    plan, path, stages = IndexPlan(order=3, shard=100), tmp_path / "text.ngi", []
    build([folder], tmp_path / "straight.ngi", plan)

    def stop_at_something_new(stage, fraction):
        if (stage, fraction) not in stages and stage not in ("Finding files", "Checking"):
            stages.append((stage, fraction))
            raise KeyboardInterrupt

    repeated = []
    while not path.exists():
        seen = []
        progress = ngs.Progress(
            lambda *r, seen=seen: (seen.append(r[0]), stop_at_something_new(*r))
        )
        try:
            build([folder], path, plan, progress)
        except KeyboardInterrupt:
            with pytest.raises(ngs.InputError, match="half built"):
                ngs.load(path)
        repeated = seen
    assert len(stages) > 20 and not {"Reading", "Finding tokens", "Counting shards"} & {*repeated}
    assert (path / "index.json").read_bytes() == (tmp_path / "straight.ngi/index.json").read_bytes()


def test_offsets_beyond_four_gigabytes():
    plain = np.sort(np.random.default_rng(0).integers(0, 1 << 35, 200))
    offsets = LongOffsets(plain.astype(np.uint32), (plain >> 32).astype(np.uint8))
    assert offsets[::3].tolist() == plain[::3].tolist() and offsets[-1] == plain[-1]
    wanted = np.r_[-1, plain, plain + 1, 1 << 40]
    for side in "left", "right":
        assert (np.searchsorted(offsets, wanted, side) == plain.searchsorted(wanted, side)).all()


def test_packed_words_sort_as_python_does():
    draw = random.Random(0)
    words = ["".join(draw.choices("aaaaaaab\0é猫", k=draw.randrange(20))) for _ in range(25_000)]
    packed = PackedWords.of([words[:7], words[7:]])
    assert packed == words and packed[-1] == words[-1]
    assert packed.order().tolist() == sorted(range(len(words)), key=words.__getitem__)
