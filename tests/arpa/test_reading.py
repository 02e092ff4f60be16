import bz2
import gzip
import lzma
import math
import random
import re

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.base.errors import Cancelled, InputError
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.lexicon import Lexicon
from ngramstudio.counts.listing import fields, lines
from ngramstudio.models.arpa import is_arpa, read_arpa, write_arpa
from tests.arpa.plain import corpus, entries, log10, look_up, random_text

MODEL = """\\data\\
ngram 1=5
ngram 2=3

\\1-grams:
-1\t<unk>
-99\t<s>\t-0.25
-0.5\t</s>
-0.6\tcafé\t-0.125
-0.7\t12

\\2-grams:
-0.2\t<s> café
-0.3\tcafé 12
-0.4\t12 </s>

\\end\\
"""
TEXT = "café 12\n12 café x"
SCORES = [-0.2, -0.3, -0.4, -0.25 - 0.7, -0.6, -0.125 - 1, -0.5]


@pytest.fixture
def read(tmp_path):
    def run(content):
        path = tmp_path / "model.arpa"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_arpa(path)

    return run


def scores(model, text=TEXT):
    values = log10(model, text)
    return values[~np.isnan(values)].tolist()


@pytest.mark.parametrize(
    "content",
    [
        MODEL,
        MODEL.replace("\n", "\r"),
        MODEL.replace("\t", "  ").replace("\n", " \r\n ").replace("=", " =   "),
        MODEL.replace("\n\n", "\n").rstrip(),
        MODEL.replace("-0.25", "-2.5E-1").replace("-0.5", "-.5").replace("-99", "-Infinity"),
        MODEL.replace("\\2-grams:", "# a comment\n\\2-grams:") + "anything\n\\else\n",
        *(MODEL.encode(encoding) for encoding in ("utf-8-sig", "utf-16")),
        *(packer.compress(MODEL.encode()) for packer in (gzip, bz2, lzma)),
    ],
    ids=range(11),
)
def test_spellings_of_one_file_score_alike(read, tmp_path, content):
    model = read(content)
    assert scores(model) == pytest.approx(SCORES)
    assert model.notes == ()
    assert is_arpa(tmp_path / "model.arpa")


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("\\data\\", "Made by hand.\n\\1-grams:\n\\data\\", "before \\data\\"),
        ("2=3", "2=9", "3 2-grams are listed, but 9"),
        ("\\end\\", "", "may be cut short"),
        ("<unk>", "<UNK>", "<UNK> is read as <unk>"),
        ("-0.2\t", "-5\tcafé 12\n-0.2\t", "the last wins"),
        ("-0.2\t", "-5\t</s> <s>\n-0.2\t", "Left out 1 n-gram"),
        ("12 </s>", "12 </s>\t-3", "top order"),
        ("-99", "-1", "<s> is never predicted"),
        ("-0.2\t", "-5\t12 new\n-0.2\t", "No unigram line for 1 word"),
    ],
)
def test_repairs_are_noted_and_change_no_score(read, old, new, note):
    model = read(MODEL.replace(old, new))
    assert scores(model) == pytest.approx(SCORES)
    assert note in " ".join(model.notes)


def test_a_positive_logarithm_is_clamped_and_minus_99_is_zero(read):
    model = read(MODEL.replace("-0.2\t", "0.2\t").replace("-0.3", "-99"))
    assert scores(model)[:2] == [0, -math.inf]
    assert "above 0" in model.notes[0]


def test_a_legacy_encoding_is_read(read):
    model = read(MODEL.encode("cp1252"))
    assert len(model.vocabulary) == 5
    assert "not in UTF-8" in model.notes[0]


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (MODEL.replace("-0.3", "nan"), 14),
        (MODEL.replace("-0.3", "-0,3"), 14),
        (MODEL.replace("-0.3", "-1e"), 14),
        (MODEL.replace("café 12", "café"), 14),
        (MODEL.replace("café 12", "café 12 more"), 14),
        (MODEL.replace("-0.125", "inf"), 9),
        (MODEL.replace("\\2-grams", "\\two-grams"), 12),
        (MODEL.replace("\\2-grams", "\\99-grams"), 12),
        (MODEL.replace("2=3", "2=many"), 3),
        (MODEL[: MODEL.index("-0.4")], 14),
        (MODEL[: MODEL.index("\\1-")], 4),
        ("# ngramstudio tokens=phrases\n" + MODEL, 1),
        ("just\ntext\n", 2),
        (gzip.compress(MODEL.encode())[:40], 1),
    ],
    ids=range(14),
)
def test_damage_is_refused_with_its_line(read, content, line):
    with pytest.raises(InputError, match=rf"line {line}\b"):
        read(content)


def test_an_empty_file_is_refused(read):
    with pytest.raises(InputError, match="is empty"):
        read("")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path in tmp_path, tmp_path / "none":
        assert not is_arpa(path)
        with pytest.raises(InputError, match="Cannot read"):
            read_arpa(path)


def test_without_unk_the_vocabulary_is_closed(read):
    model = read(MODEL.replace("-1\t<unk>\n", ""))
    assert scores(model, "café x 12") == pytest.approx([-0.2, -0.7, -0.4])


@pytest.mark.parametrize(("word", "case"), [("café", "lower"), ("CAFÉ", "upper"), ("Café", "keep")])
def test_input_is_folded_to_a_vocabulary_of_one_case(read, word, case):
    model = read(MODEL.replace("café", word))
    assert model.options.case == case
    assert scores(model, "Café 12") == pytest.approx(SCORES[:3])


def test_the_path_shows_listed_values_and_weights(read):
    explanation = read(MODEL).forecast(["café"]).explain("</s>")
    top, bottom = explanation.steps
    assert (top.own, top.passed) == (0, pytest.approx(10**-0.125))
    assert "10^(−0.125)" in top.arithmetic[0][1]
    assert bottom.contribution == pytest.approx(explanation.probability) == 10**-0.625


@pytest.mark.parametrize("seed", range(8))
def test_shuffled_files_with_gaps_follow_the_plain_rule(read, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(lines, "BLOCK", 500)
    draw, text, path = random.Random(seed), random_text(seed), tmp_path / "whole.arpa"
    write_arpa(ngs.train(corpus(text), order=5), path)
    whole, out = entries(path), ["\\data\\"]
    for order in range(1, 6):
        kept = [w for w in whole if len(w) == order and (order == 1 or draw.random() < 0.4)]
        out.append(f"\\{order}-grams:")
        draw.shuffle(kept)
        out += [f"{whole[w][0]} {' '.join(w)} {draw.uniform(-1, 0.2) * (order < 5)}" for w in kept]
    model, table = read("\n".join([*out, "\\end\\"])), entries(tmp_path / "model.arpa")
    assert model.filled
    for line in text.splitlines():
        words = ("<s>", *line.split(), "</s>")
        ngrams = [words[max(k - 4, 0) : k + 1] for k in range(1, len(words))]
        expected = [look_up(table, ngram) for ngram in ngrams]
        found = ngs.score(model, ngs.text(line))
        assert found.log10[1:] == pytest.approx(expected, abs=1e-6)
        longest = [max(n for n in range(1, len(g) + 1) if g[-n:] in table) for g in ngrams]
        assert found.matched[1:].tolist() == longest
        assert model.forecast(words[:-1]).explain("</s>").probability == pytest.approx(
            10 ** expected[-1]
        )


def test_fields_and_numbers_are_those_that_python_finds():
    draw = random.Random(0)
    for size in [*range(1, 140), 5000]:
        text = bytes(draw.choices(b"0123456789..e- \t\r\n\n\x00\xff", k=size))
        data = np.frombuffer(text, np.uint8)
        edges, firsts, _ = fields.split(data)
        found = [text[a:b] for a, b in edges[: 2 * firsts[-1]].reshape(-1, 2)]
        assert found == text.split()
        assert np.diff(firsts).tolist() == [
            len(line.split()) for line in text.removesuffix(b"\n").split(b"\n")
        ]
        values = fields.numbers(data, edges, np.arange(len(found), dtype=np.int32))
        for field, value in zip(found, values, strict=True):
            if not re.fullmatch(rb"-?(\d+\.?\d*|\.\d+)(e-?\d+)?", field):
                assert math.isnan(value)
            elif 1e-200 < abs(float(field)) < 1e200:
                assert value == pytest.approx(float(field), rel=1e-14)


def test_the_lexicon_numbers_words_as_a_dictionary_does():
    draw, lexicon, expected = random.Random(0), Lexicon(), {}
    for count in 1, 10, 3000, 3000:
        endings = (bytes(draw.choices(b"a\x00\xff", k=draw.randint(1, 4))) for _ in range(count))
        words = [b"a" * draw.randrange(20) + ending for ending in endings]
        sizes = np.array([len(word) for word in words], np.uint32)
        spans = np.frombuffer(b"".join(words), np.uint8), sizes.cumsum(dtype="u4") - sizes, sizes
        assert lexicon.find(*spans).tolist() == [expected.get(word, -1) for word in words]
        assert lexicon.add(*spans).tolist() == [
            expected.setdefault(w, len(expected)) for w in words
        ]
    assert b" ".join(lexicon.batches()).split() == list(expected)


def test_reading_can_be_cancelled(read, tmp_path):
    read(MODEL)
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        read_arpa(tmp_path / "model.arpa", progress)


def test_every_toolkits_file_gives_its_listed_values(shared, tmp_path):
    paths = sorted((shared / "formats/arpa").iterdir())
    assert len(paths) == 11
    for path in paths:
        write_arpa(read_arpa(path), tmp_path / "again.arpa")
        table = entries(path)
        usable = [w for w in table if "<s>" not in (*w[1:], w[-1]) and "</s>" not in w[:-1]]
        for model in read_arpa(path), read_arpa(tmp_path / "again.arpa"):
            for order in range(1, model.order + 1):
                ngrams = [words for words in usable if len(words) == order]
                rows = np.array([model.vocabulary.encode(words) for words in ngrams])
                expected = [10 ** table[words][0] for words in ngrams]
                assert model.score_ngrams(rows) == pytest.approx(expected, rel=1e-5), path.name


def test_kenlms_file_gives_kenlms_perplexity(shared):
    model = read_arpa(shared / "reference/earnest_kenlm_3.arpa")
    found = ngs.score(model, shared / "corpora/earnest/test.txt")
    assert (found.perplexity, found.perplexity_known) == pytest.approx(
        (121.0653, 90.6853), abs=1e-3
    )


def test_an_endless_line_and_a_file_too_large_for_memory_are_refused(read, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK", 100)
    with pytest.raises(InputError, match=r"line 10 .*too long"):
        read(MODEL.replace("-0.7\t12", "-0.7\t" + "x" * 300))
    monkeypatch.setattr(lines, "text_limit", lambda: 1000)
    with pytest.raises(InputError, match="too large for the free memory"):
        read(gzip.compress(b"\n" * 2000 + MODEL.encode()))
