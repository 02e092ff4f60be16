import csv

import pytest

import ngramstudio as ngs
from ngramstudio.reading.streaming import batches

STIMULI = [
    (1, "plain", ["The ferry", "that", "left the bay", "came back."]),
    (1, "reduced", ["The ferry", "", "left the bay", "came back."]),
    (2, "plain", ["A gull", "that", "came back", "left."]),
]
SENTENCES = [" ".join(" ".join(regions).split()) for *_, regions in STIMULI]
REGIONS = [(*key, k, text) for *key, regions in STIMULI for k, text in enumerate(regions, 1)]
WORDS = [(*row[:3], word) for row in REGIONS for word in row[3].split()]


@pytest.fixture(scope="module", params=["words", "characters"])
def model(request):
    return ngs.train(ngs.load(ngs.text("\n".join(SENTENCES)), ngs.TextOptions(request.param)))


def table(path, heading, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([heading.split(","), *rows])
    return path


def bits(model, source):
    return [(row.position, row.word, row.surprisal) for row in ngs.surprisal_table(model, source)]


@pytest.mark.parametrize(
    ("heading", "rows"),
    [
        ("item,condition,region,text", REGIONS),
        ("Item ID,Cond,RegionName,text", [(i, c, "snpv"[k - 1], t) for i, c, k, t in REGIONS]),
        ("item,ambiguity,region,text", REGIONS),
        ("item,condition,text", [(i, c, text) for i, c, _, text in REGIONS]),
        ("item,condition,word", [(i, c, word) for i, c, _, word in WORDS]),
        ("item,condition,region,word", WORDS),
        ("item,condition,zone,word", [(i, c, k, w) for k, (i, c, _, w) in enumerate(WORDS)]),
        ("item,ambiguity,sentence", [(1, k, s) for k, s in enumerate(SENTENCES)]),
        ("item,condition,sentence", [(1, "a", sentence) for sentence in SENTENCES]),
    ],
)
def test_an_items_rows_are_read_as_one_sentence(model, tmp_path, heading, rows):
    path, wanted = table(tmp_path / "s.csv", heading, rows), ngs.text("\n".join(SENTENCES))
    assert bits(model, path) == bits(model, ngs.load(path)) == bits(model, wanted)


def test_rows_may_stand_in_any_order_and_batch(model, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BLOCK", 200)
    heading, mixed = "item,condition,region,text", sorted(REGIONS, key=lambda row: -row[2])
    found = ngs.surprisal_table(model, table(tmp_path / "mixed.csv", heading, mixed))
    assert [row.word for row in found] == " ".join(row[3] for row in mixed).split()
    wanted = bits(model, table(tmp_path / "s.csv", heading, REGIONS))
    assert sorted(bits(model, tmp_path / "mixed.csv")) == sorted(wanted)


def test_each_participant_reads_an_item_afresh(model, tmp_path):
    rows = [(reader, *row) for reader in "ab" for row in REGIONS]
    path = table(tmp_path / "s.csv", "reader,item,condition,region,text", rows)
    assert bits(model, path) == 2 * bits(model, ngs.text("\n".join(SENTENCES)))
