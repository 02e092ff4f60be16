import csv
import gzip
import io
import json
import math
import sys
import zipfile
from pathlib import Path

import pytest

import ngramstudio as ngs
from ngramstudio.cli import main
from ngramstudio.reading import limits
from tests.arpa.plain import corpus, random_text

LINES = ["a b c", "", "zz zz", "b a", "é a a a"]
MODEL = "--model", "m.ngm"
SCORES = ["log10", "tokens", "unknown", "perplexity"]


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ngs.save_model(ngs.train(corpus(random_text(1, "abcdeé", 200))), "m.ngm")
    Path("lines.txt").write_text("\n".join(LINES), "utf-8")
    return ngs.open_model("m.ngm")


@pytest.fixture
def printed(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(["score", *map(str, arguments)])
        output = capsys.readouterr()
        assert status == 0, output.err
        return output.out

    return run


def column(rows, key):
    return [row[key] for row in rows]


def table(text, separator=","):
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=separator))


def test_every_line_has_a_row(command, printed, model):
    rows = command("score", "lines.txt", *MODEL)["rows"]
    assert column(rows, "log10") == pytest.approx(list(map(model.log10, LINES)))
    assert column(rows, "tokens") == [4, 1, 3, 3, 5]
    assert column(rows, "unknown") == [0, 0, 2, 0, 0]
    assert rows[0]["perplexity"] == pytest.approx(10 ** (-rows[0]["log10"] / 4))
    assert rows == ngs.score_table(model, "lines.txt").records()
    tsv = table(printed("lines.txt", *MODEL), "\t")
    assert [{key: float(cell) for key, cell in row.items()} for row in tsv] == [
        pytest.approx(row, abs=1e-6) for row in rows
    ]
    assert json.loads(printed("-", *MODEL, "--json")) == {"rows": []}


TEXT = "\n".join(LINES * 40) + "\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-16"),
        gzip.compress(TEXT.encode()),
    ],
    ids=["plain", "windows", "old mac", "utf-16", "gzip"],
)
def test_a_pipe_is_read_in_blocks_however_it_was_saved(printed, monkeypatch, data):
    monkeypatch.setattr(limits, "BLOCK", 101)
    rows = table(printed("-", *MODEL, "--with-text", stdin=data), "\t")
    assert column(rows, "text") == LINES * 40
    assert column(rows, "line") == [str(n + 1) for n in range(200)]
    assert column(rows, "unknown") == list("00200" * 40)


def test_output_starts_before_the_input_ends(monkeypatch, model):
    monkeypatch.setattr(limits, "BLOCK", 60)
    source = io.BufferedReader(io.BytesIO(b"a b c\n" * 100_000))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(source))
    from ngramstudio.api.scoring.calls import ScoringJob

    next(ScoringJob.of(model, "-", None, (), None, ngs.Progress()).rows(ngs.Keep()))
    assert source.tell() < 60_000


def test_other_line_ends_inside_a_line_keep_the_rows_in_step(printed):
    rows = table(printed("-", *MODEL, stdin="a\u2028b\nc\rd\n\x0cb\n".encode()), "\t")
    assert column(rows, "line") == ["1", "2", "3"]


def test_a_table_keeps_its_fields_and_its_empty_rows(printed, model):
    content = b'id;tokens;text\n007;x;"a b\nc"\n-1;=1+1;\n;;\n  \n3;y;"b ""a"" " \n'
    Path("t.csv").write_bytes(content)
    rows = table(printed("t.csv", *MODEL))
    assert list(rows[0]) == ["id", "tokens (2)", "text", *SCORES]
    assert column(rows, "id") == ["007", "-1", "", "3"]
    assert column(rows, "tokens (2)") == ["x", "'=1+1", "", "y"]
    assert column(rows, "text") == ["a b\nc", "", "", 'b "a" ']
    assert float(rows[0]["log10"]) == pytest.approx(model.log10("a b") + model.log10("c"), abs=1e-5)
    by_line = table(printed("t.csv", *MODEL, "--per", "line"))
    assert [(row["id"], row["line"]) for row in by_line[:3]] == [
        *(("007", "1"), ("007", "2"), ("-1", "1"))
    ]


def test_stray_quotation_marks_swallow_no_rows(printed, refusal):
    Path("t.tsv").write_text('id\ttext\n1\t"a b\n2\t"b" a\n3\t"c\td"\n')
    assert column(table(printed("t.tsv", *MODEL), "\t"), "text") == ['"a b', '"b" a', "c\td"]
    Path("t.csv").write_text('id,text\n1,"a b\n2,c\n')
    assert "row 2" in refusal("score", "t.csv", *MODEL)


def test_json_lines_keep_their_types(printed, model, capsys):
    records = [{"id": 1, "meta": {"tags": [1.5, None]}, "text": "a b"}, {"id": 2**70, "text": None}]
    data = "\n".join([json.dumps(records[0]), "{broken", "", json.dumps(records[1])]).encode()
    rows = list(map(json.loads, printed("-", *MODEL, stdin=data).splitlines()))
    assert [{k: v for k, v in row.items() if k not in SCORES} for row in rows] == records
    assert column(rows, "log10") == pytest.approx([model.log10("a b"), model.log10("")])
    as_csv = table(printed("-", *MODEL, "--format", "csv", stdin=data))
    assert json.loads(as_csv[0]["meta"]) == records[0]["meta"]


def test_formats_that_are_read_whole(command):
    Path("list.json").write_text('[{"id": "1", "text": "a b"}, {"id": "2", "text": ""}]')
    assert column(command("score", "list.json", *MODEL)["rows"], "tokens") == [3, 1]
    with zipfile.ZipFile("pack.zip", "w") as archive:
        archive.write("lines.txt")
    assert column(command("score", "pack.zip", *MODEL)["rows"], "tokens") == [4, 1, 3, 3, 5]


def test_sentences_tokens_and_documents_add_up_to_the_perplexity(command, monkeypatch):
    Path("train.txt").write_text("The ferry left. The ferry came back. The sea was calm.")
    Path("test.txt").write_text("“The ferry\nleft.” The gull came.\n\n" * 30, "utf-8")
    Path("empty.txt").touch()
    trained = "--train", "train.txt"
    whole = command("perplexity", "test.txt", *trained, "--per-token")
    monkeypatch.setattr(limits, "BLOCK", 100)
    tokens, sentences, documents = (
        command("score", "test.txt", "empty.txt", "--per", per, *trained)["rows"]
        for per in ("token", "sentence", "document")
    )
    assert column(tokens, "log10") == pytest.approx(whole["log10"])
    assert column(sentences, "text")[-2:] == ["“The ferry left.”", "The gull came."]
    assert [(row["line"], row["sentence"]) for row in sentences[-2:]] == [(88, 59), (89, 60)]
    assert sum(column(sentences, "log10")) == pytest.approx(sum(whole["log10"]))
    assert column(documents, "document") == ["test.txt", "empty.txt"]
    assert documents[0]["perplexity"] == pytest.approx(whole["perplexity"])


def test_keeping_a_share_or_a_range(printed, command, model, monkeypatch):
    monkeypatch.setattr(limits, "BLOCK", 64)
    lines = random_text(2, "abcz", 100).splitlines()
    data = "\n\n".join(lines).encode()
    scores = ngs.score_lines(model, lines).perplexity.tolist()
    best = sorted(sorted(range(100), key=scores.__getitem__)[:30])
    assert printed("-", *MODEL, "--keep", "30%", stdin=data).splitlines() == [
        lines[k] for k in best
    ]
    within = [line for line, score in zip(lines, scores, strict=True) if 4 <= score <= 6]
    assert printed("-", *MODEL, "--min", 4, "--max", 6, stdin=data).splitlines() == within != []
    assert printed("-", *MODEL, "--max", 1, stdin=data) == ""
    Path("pool.txt").write_bytes(data)
    assert command("score", "pool.txt", *MODEL, "--keep", 0.3, "-o", "k.jsonl.gz")["written"] == 30
    rows = map(json.loads, gzip.decompress(Path("k.jsonl.gz").read_bytes()).splitlines())
    assert column(rows, "line") == [2 * k + 1 for k in best]


def test_the_difference_finds_the_domain_in_a_mixed_text(printed):
    inside, outside = (random_text(2, w, 100, 20).splitlines() for w in ("abcdeé", "éedcba"))
    Path("pool.txt").write_text("\n".join(inside + outside * 3), "utf-8")
    kept = printed("pool.txt", *MODEL, "--against", "pool.txt", "--keep", 0.2).splitlines()
    assert len(kept) == 80
    assert sum(line in inside for line in kept) > 60  # by chance, 20


def test_a_surprisal_table_sums_each_written_word(command):
    Path("train.txt").write_text("The well-known ferry left. The ferry came back.")
    Path("items.csv").write_text("item,condition,sentence\n1,a,The well-known — gull.\n1,b,Ferry")
    command("train", "train.txt", "-o", "words.ngm")
    command("train", "train.txt", "-o", "letters.ngm", "--tokens", "characters")
    models = "--model", "words.ngm", "--against", "letters.ngm"
    rows = command("score", "items.csv", "--per", "word", *models)["rows"]
    assert [tuple(row.values())[:4] for row in rows] == [
        ("1", "a", 1, "The"),
        ("1", "a", 2, "well-known"),
        ("1", "a", 3, "—"),
        ("1", "a", 4, "gull."),
        ("1", "b", 1, "Ferry"),
    ]
    words, letters = ngs.open_model("words.ngm"), ngs.open_model("letters.ngm")
    both = ngs.explain(words, "the well").probability
    both *= ngs.explain(words, "the well known").probability
    assert rows[1]["surprisal.words.ngm"] == pytest.approx(-math.log2(both))
    assert rows[2]["surprisal.words.ngm"] is None
    assert column(rows, "unknown.words.ngm") == [0, 0, 0, 1, 0]
    assert column(rows, "tokens.letters.ngm") == [4, 11, 0, 4, 5]
    frame = ngs.surprisal_table({"w": words, "c": letters}, "items.csv").to_pandas()
    assert frame["surprisal.c"][1] == pytest.approx(rows[1]["surprisal.letters.ngm"])


@pytest.mark.parametrize("name", ["empty.txt", "empty.csv", "empty.jsonl"])
def test_an_empty_shard_has_no_rows(command, name):
    Path(name).touch()
    assert command("score", name, *MODEL) == {"rows": []}


def test_a_dash_is_standard_output(printed):
    assert printed("lines.txt", *MODEL, "-o", "-") == printed("lines.txt", *MODEL)


def test_outputs_replace_only_scores(refusal, command, model):
    for _ in range(2):
        command("score", "lines.txt", *MODEL, "-o", "s.csv")
        assert ngs.export_scores(model, "lines.txt", "s.jsonl") == 5
    assert len(table(Path("s.csv").read_text("utf-8-sig"))) == 5
    Path("mine.csv").write_text("id,text\n1,a\n")
    assert "--force" in refusal("score", "lines.txt", *MODEL, "-o", "mine.csv")
    assert "also an input" in refusal("score", "lines.txt", *MODEL, "-o", "lines.txt", "--force")
    with pytest.raises(ngs.InputError, match="also an input"):
        ngs.export_scores(model, "lines.txt", "m.ngm", force=True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("lines.txt --keep 10", "at most 1"),
        ("lines.txt --min 5 --max 4", "between"),
        ("lines.txt --per token --keep 0.5", "Only lines"),
        ("lines.txt --per token --against m.ngm", "per word"),
        ("lines.txt --against m.ngm --against m.ngm", "two models"),
        ("lines.txt --per word --against lines.txt", "needs a model"),
        ("- --against -", "only once"),
        ("absent.txt", "absent.txt"),
        ("m.ngm", "not text"),
        ("cut.txt.gz", "cut short"),
        ("", "Name the text"),
    ],
)
def test_refusals(refusal, words, cause):
    Path("cut.txt.gz").write_bytes(gzip.compress(TEXT.encode())[:-12])
    assert cause in refusal("score", *words.split(), *MODEL)
