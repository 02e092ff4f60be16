import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.corpus import Stream, TextOptions, Tokens
from ngramstudio.ui.panels.documents.preview import PreviewPanel

sentencepiece = pytest.importorskip("sentencepiece")
pytest.importorskip("tokenizers")

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"
TRAIN = EXAMPLES / "train.txt"
SHELL = {"version": "1.0", "added_tokens": [], "normalizer": None, "post_processor": None}
BYTES = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True, "use_regex": True}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """A SentencePiece model, a lower-casing WordPiece and a byte-level BPE."""
    folder = tmp_path_factory.mktemp("subwords")
    sentencepiece.SentencePieceTrainer.train(
        input=TRAIN, model_prefix=folder / "sp", vocab_size=70, minloglevel=2
    )
    words = ["[UNK]", "the", "fer", "##ry", "cafe", "##s", ",", ".", "left"]
    word_piece = {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##"}
    word_piece |= {"max_input_chars_per_word": 99, "vocab": {w: n for n, w in enumerate(words)}}
    lower = {"type": "BertNormalizer", "clean_text": True, "handle_chinese_chars": True}
    lower |= {"strip_accents": None, "lowercase": True}
    bert = {"normalizer": lower, "pre_tokenizer": {"type": "BertPreTokenizer"}, "model": word_piece}
    (folder / "bert.json").write_text(json.dumps(SHELL | bert))
    shown = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x144)]
    pieces = [*map(chr, shown), "Ġf", "er", "Ġfer", "ry"]
    merges = [["Ġ", "f"], ["e", "r"], ["Ġf", "er"], ["r", "y"]]
    bpe = {"type": "BPE", "vocab": {p: n for n, p in enumerate(pieces)}, "merges": merges}
    by_byte = {"pre_tokenizer": BYTES, "decoder": BYTES, "model": bpe}
    (folder / "bytes.json").write_text(json.dumps(SHELL | by_byte))
    return folder


def placed(text, path):
    """Each piece with the text that it stands for."""
    tokens = Tokens.tokenise([ngs.text(text)], TextOptions.for_subwords(path))
    every = np.arange(len(tokens))
    written = (document.utf8[a:b].decode() for document, a, b in tokens.locate(every, every))
    return list(zip((tokens.forms[form] for form in tokens.ids), written, strict=True))


def test_pieces_stand_where_they_were_written(files):
    assert placed(" The FERRY,\n\nCafe\u0301s ☃☃ left ", files / "bert.json") == [
        *(("the", "The"), ("fer", "FER"), ("##ry", "RY"), (",", ",")),
        *(("cafe", "Cafe\u0301"), ("##s", "s"), ("[UNK]", "☃☃"), ("left", "left")),
    ]
    assert placed("a ferry é\nferry", files / "bytes.json") == [
        *(("a", "a"), ("Ġfer", "fer"), ("ry", "ry"), ("Ġ", ""), ("Ã", ""), ("©", "é")),
        *(("f", "f"), ("er", "er"), ("ry", "ry")),
    ]


def test_sentencepiece_cuts_as_its_library_does(files):
    lines = [*TRAIN.read_text().splitlines(), "  Ｔhe ﬁne\xa0ferry  猫 … left", "\u200b", "the"]
    processor = sentencepiece.SentencePieceProcessor(model_file=str(files / "sp.model"))
    found = placed("\n".join(lines), files / "sp.model")
    wanted = processor.encode(lines, out_type=str)
    assert [piece for piece, _ in found] == [piece for line in wanted for piece in line]
    written = "".join("".join(lines).replace("\u200b", "").split())
    assert "".join("".join(text for _, text in found).split()) == written
    stream = Stream.from_text("\n".join(lines), TextOptions.for_subwords(files / "sp.model"))
    assert list(map(list, stream.segments())) == list(filter(None, wanted))
    assert len(set(stream.vocabulary.words)) == len(stream.vocabulary)


@pytest.mark.parametrize("name", ["sp.model", "bert.json", "bytes.json"])
def test_paths_and_concordances_work(files, command, name):
    tokens = "--tokens", files / name
    lines = command("concordance", "ferry", TRAIN, *tokens)["lines"]
    assert [line["match"] for line in lines] == ["ferry"] * TRAIN.read_text().count("ferry")
    path = command("explain", "The ferry", "--train", TRAIN, *tokens)
    assert path["word"] == placed("The ferry", files / name)[-1][0]
    assert path["steps"][0]["count"] > 0
    tokeniser = TextOptions.for_subwords(files / name).tokeniser
    assert tokeniser.spell(piece for piece, _ in placed("the ferry", files / name)) == "the ferry"


def test_saved_models_hold_the_file_and_arpa_files_name_it(files, tmp_path, command, refusal):
    own, test = shutil.copy(files / "sp.model", tmp_path), EXAMPLES / "test.txt"
    for name in "m.ngm", "m.arpa":
        command("train", TRAIN, "--tokens", own, "-o", tmp_path / name)
    arpa = "score", test, "--model", tmp_path / "m.arpa"
    assert "subwords of sp.model" in refusal(*arpa)
    wanted = [row["log10"] for row in command(*arpa, "--tokens", own)["rows"]]
    command("count", TRAIN, "--tokens", own, "--write", counts := tmp_path / "m.counts")
    rows = command("score", test, "--train", counts, "--tokens", own)["rows"]
    assert [row["log10"] for row in rows] == pytest.approx(wanted, abs=1e-4)
    Path(own).unlink()
    rows = command("score", test, "--model", tmp_path / "m.ngm")["rows"]
    assert [row["log10"] for row in rows] == pytest.approx(wanted, abs=1e-4)
    words = command("score", test, "--model", tmp_path / "m.ngm", "--per", "word")["rows"]
    assert sum(row["tokens"] for row in words) == sum(row["tokens"] - 1 for row in rows)


@pytest.mark.skipif(not shutil.which("query"), reason="KenLM's query is not installed")
def test_lines_score_as_in_kenlm(files, tmp_path):
    model = ngs.train(ngs.load(TRAIN, TextOptions.for_subwords(files / "sp.model")))
    ngs.write_arpa(model, tmp_path / "m.arpa")
    lines = ["The ferry left.", "", "A gull, 猫?"]
    processor = sentencepiece.SentencePieceProcessor(model_file=str(files / "sp.model"))
    cut = "".join(" ".join(line) + "\n" for line in processor.encode(lines, out_type=str))
    printed = subprocess.check_output(
        ["query", "-v", "sentence", tmp_path / "m.arpa"], input=cut.encode()
    )
    theirs = [float(line.split()[1]) for line in printed.splitlines() if line.startswith(b"Total")]
    assert ngs.score_lines(model, lines).log10.tolist() == pytest.approx(theirs, abs=1e-4)


@pytest.mark.parametrize("name", ["sp.model", "bert.json", "bytes.json"])
def test_a_single_line_scores_as_in_a_list(files, name):
    model = ngs.train(ngs.load(TRAIN, TextOptions.for_subwords(files / name)))
    lines = [
        " The ferry left. \n",
        "",
        "\xa0",
        "\u200b",
        "猫?\tA  <unk>",
        "a\nb",
        "<s> a </s>",
        "<s>",
    ]
    assert list(map(model.log10, lines)) == pytest.approx(ngs.score_lines(model, lines).log10)


def test_a_wrong_file_is_refused(tmp_path, refusal):
    for content in b"", b"not a model", b'{"a": 1}':
        (tmp_path / "wrong").write_bytes(content)
        assert "no SentencePiece model" in refusal("count", TRAIN, "--tokens", tmp_path / "wrong")
    assert "or a file" in refusal("count", TRAIN, "--tokens", "wrds")


@pytest.mark.parametrize("separator", ["|", "<space>", ""])
def test_characters_take_a_separator(tmp_path, command, separator):
    (text := tmp_path / "a.txt").write_text("a b, c\nab c\n")
    options = "--tokens", "characters", "--boundaries", "lines", "--separator", separator
    (document,) = command("tokens", text, *options)["documents"]
    assert document["sentences"][0] == list(filter(None, ["a", separator, "b", separator, "c"]))
    assert len(command("concordance", "b c", text, *options)["lines"]) == 2
    command("train", text, *options, "-o", path := tmp_path / "m.arpa")
    wanted = command("explain", "a  b", "--train", text, *options)
    assert wanted["steps"][0]["count"] == (1 if separator else 2)
    (foreign := tmp_path / "foreign.arpa").write_text(path.read_text().partition("\n")[2])
    for model in [path], [foreign, "--tokens", "characters"]:
        found = command("explain", "a b", "--model", *model)
        assert found["probability"] == pytest.approx(wanted["probability"], rel=1e-5)


def test_the_window_keeps_its_subwords(studio, files):
    studio.open_files(TRAIN)
    studio.workspace("Explore")
    studio.reveal(PreviewPanel)
    with studio.picking(own := shutil.copy(files / "bert.json", studio.folder)):
        studio.choose("Tokens", "Subwords…")
    Path(own).unlink()
    studio.save_and_reopen()
    studio.reveal(PreviewPanel)
    assert "fer | ##ry" in studio.find("Preview").toPlainText()
    studio.choose("Tokens", "Characters")
    studio.choose("Separator", "Space: <space>")
    assert "e | <space> | f" in studio.find("Preview").toPlainText()
