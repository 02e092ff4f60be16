import math
import random
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import ngramstudio as ngs
from ngramstudio.corpus import Stream, TextOptions
from tests.arpa.plain import corpus, entries, look_up, random_text

WORDS = [f"w{n}" for n in range(40)]
TRAIN = random_text(1, WORDS, 600, 12)
ODD = ["new", "W1", "<unk>", "<s>", "</s>", "İ", "\t", "\n", "\r", "\xa0", "\ufeff", "\u2028", "."]


def slowly(model, line):
    """As `perplexity` scores a file that holds just this line."""
    scores = model.score(Stream.from_text(line, model.options))
    if not scores.stream.word_count and model.options.marked:
        return math.log10(model.forecast(["<s>"]).explain("</s>").probability), 1, 0
    return scores.log10[scores.scored].sum(), scores.tokens, scores.unknown_count


@pytest.mark.parametrize(
    ("options", "estimator", "order"),
    [
        (TextOptions("whitespace"), "modified-kneser-ney", 5),
        (TextOptions("whitespace", ascii_spaces=True), "katz", 3),
        (TextOptions("whitespace", case="lower"), "witten-bell", 1),
        (TextOptions("whitespace", case="upper"), "witten-bell", 2),
        (TextOptions("whitespace", "none"), "kneser-ney", 3),
        (TextOptions("whitespace"), "laplace", 3),
        (TextOptions("whitespace"), "cache", 2),
        (TextOptions("words"), "kneser-ney", 3),
        (TextOptions("words", "none"), "kneser-ney", 3),
        (TextOptions("characters", "lines"), "kneser-ney", 6),
    ],
)
def test_a_line_scores_as_a_file_of_it_would(options, estimator, order):
    model, draw = ngs.train(ngs.load(ngs.text(TRAIN), options), estimator, order), random.Random(0)
    plain = [*TRAIN.splitlines()[:30], "", " ", "new new", " ".join(draw.choices(WORDS, k=700))]
    odd = [" ".join(draw.choices(WORDS[:9] + ODD, k=draw.randrange(6))) for _ in range(60)]
    for lines in plain, [*odd, "<s> w1 w2 </s>"], [line for line in odd if "s>" not in line]:
        found, wanted = ngs.score_lines(model, lines), [slowly(model, line) for line in lines]
        ours = np.c_[found.log10, found.tokens, found.unknown]
        np.testing.assert_allclose(ours, wanted, atol=1e-4)
        np.testing.assert_allclose(list(map(model.log10, lines)), found.log10, atol=1e-9)


@pytest.mark.parametrize(
    "options",
    [
        TextOptions(),
        TextOptions(case="keep", punctuation=True, hyphens=True),
        TextOptions("words", "lines", "turkish", elision=False),
        TextOptions("characters"),
        TextOptions("characters", "none", punctuation=True, separator="|"),
        TextOptions("characters", separator=""),
    ],
)
def test_a_single_line_skips_the_tokeniser_and_scores_the_same(options):
    draw = random.Random(0)
    words = ["The", "ferry", "I", "l", "all", "don't", "l’s", "d'ye", "Mr", "www", "e", "3", "Mai"]
    words += ["etc", "L'Été", "ΟΔΟΣ", "Её", "Iğ", "a@b.org", "猫が", "😀", "e\u0301"]
    words += ["s", "x²", "␣"]
    gaps = [" "] * 20 + [". "] * 5 + [", ", "--", ": ", '" ', ' ("', "' ", "! ", "?” ", " — ", ".»"]
    gaps += [*"-:.,;_'’‘–\xa0\t\x01\xad…。", "._ ", " _", "", " [1] ", "-\n"]

    def sentence():
        start = "".join(draw.choice(words) + draw.choice(gaps) for _ in range(draw.randrange(6)))
        return start + draw.choice(words) + draw.choice(["", ".", '?!")', ".\n", "-", "'", ". ?"])

    lines = ["...", *(sentence() for _ in range(300))]
    model = ngs.train(ngs.load(ngs.text("\n\n".join(lines[:200])), options))
    wanted = ngs.score_lines(model, lines).log10
    for _ in range(2):  # the second time, every chunk is remembered
        np.testing.assert_allclose(list(map(model.log10, lines)), wanted)


def test_lines_follow_the_arpa_formula(tmp_path):
    ngs.write_arpa(ngs.pruned(ngs.train(corpus(TRAIN), order=4), (1, 1, 2)), tmp_path / "m.arpa")
    table, lines = entries(tmp_path / "m.arpa"), random_text(2, [*WORDS, "new"], 200).splitlines()

    def by_formula(line):
        words = ("<s>", *line.replace("new", "<unk>").split(), "</s>")
        return sum(look_up(table, words[max(k - 3, 0) : k + 1]) for k in range(1, len(words)))

    found = ngs.score_lines(ngs.open_model(tmp_path / "m.arpa"), lines * 15)  # several batches
    np.testing.assert_allclose(found.log10, list(map(by_formula, lines)) * 15, atol=1e-5)


@pytest.mark.skipif(not shutil.which("query"), reason="KenLM's query is not installed")
@pytest.mark.parametrize("tokens", ["whitespace", "characters"])
def test_lines_score_as_in_kenlm(tmp_path, tokens):
    model = ngs.train(ngs.load(ngs.text(TRAIN), TextOptions(tokens, "lines")), order=4)
    ngs.write_arpa(model, tmp_path / "m.arpa")
    lines = ["", "zz", *random_text(2, [*WORDS, "new"]).splitlines()]
    cut = [" ".join(line.replace(" ", "␣")) for line in lines] if tokens == "characters" else lines
    printed = subprocess.check_output(
        ["query", "-v", "sentence", tmp_path / "m.arpa"], input="\n".join([*cut, ""]).encode()
    )
    theirs = [line.split() for line in printed.splitlines() if line.startswith(b"Total:")]
    found = ngs.score_lines(model, lines)
    np.testing.assert_allclose(found.log10, [float(row[1]) for row in theirs], atol=1e-4)
    assert found.unknown.tolist() == [int(row[3]) for row in theirs]


def test_a_closed_vocabulary_skips_unknown_words_and_zeros_are_infinite():
    closed = ngs.train(corpus("a b\na c"), "mle", 2, vocabulary="closed")
    found = ngs.score_lines(closed, ["a b", "b a", "zz"])
    assert found.log10[:2].tolist() == [pytest.approx(math.log10(1 / 2)), -math.inf]
    assert (found.perplexity[1], found.unknown[2], found.tokens[2]) == (math.inf, 1, 1)


def test_the_difference_is_in_bits_a_token_of_the_first_model():
    first = ngs.train(corpus(TRAIN))
    second = ngs.train(ngs.load(ngs.text(TRAIN), TextOptions("characters", "lines")))
    (row,) = ngs.score_lines(first, ["w1 w2"], against=second).table()
    assert row.log10_against == pytest.approx(second.log10("w1 w2"))
    assert row.difference == pytest.approx(math.log2(10 ** (row.log10_against - row.log10)) / 3)


def test_what_may_stand_for_a_list_of_lines():
    model = ngs.train(corpus(TRAIN))
    wanted = [model.log10("w1 w2"), model.log10("")]
    for lines in [["w1", "w2"], []], pd.Series(["w1 w2", None]), iter([b"w1 w2\n", "\n"]):
        assert ngs.score_lines(model, lines).to_pandas()["log10"].tolist() == pytest.approx(wanted)
    assert len(ngs.score_lines(model, [])) == 0
    with pytest.raises(ngs.InputError, match="log10"):
        ngs.score_lines(model, "w1 w2")
    with pytest.raises(ngs.InputError, match="log10"):
        model.score("w1 w2")
    with pytest.raises(ngs.InputError, match="not probabilities"):
        ngs.score_lines(replace(model, normalised=False), ["w1"])
