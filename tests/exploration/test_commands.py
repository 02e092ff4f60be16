import pytest

from ngramstudio.cli import main


def test_concordance_sorts_samples_and_narrows(command, letters):
    found = command(
        "concordance", "as * as", letters, "--sort", "match,r1", "--by-frequency", "--top", 3
    )
    assert found["total"] == 9
    assert [line["match"] + line["right"][:4] for line in found["lines"]] == [
        "as soon as the",
        "as soon as the",
        "as soon as you",
    ]
    sample = command("concordance", "the", letters, "--sample", 5, "--seed", 3, "--width", 0)
    assert [line["left"] + line["right"] for line in sample["lines"]] == [""] * 5
    assert command("concordance", "wind", letters, "--group", "sister")["total"] == 2
    assert command("concordance", "wind", letters, "--near", "Was", "--right", 1)["total"] == 2


def test_concordance_sorts_by_a_trained_or_imported_model(command, letters, tmp_path):
    arguments = "concordance", "the *", letters, "--sort", "surprisal"
    command("train", letters, "-o", tmp_path / "m.arpa")
    own, imported = (
        [line["surprisal"] for line in command(*arguments, *more)["lines"]]
        for more in ([], ["--arpa", tmp_path / "m.arpa"])
    )
    assert own == sorted(own, reverse=True) == pytest.approx(imported, abs=1e-4)
    assert own[0] > own[-1] + 1


def test_count_filters_and_measures_dispersion(command, letters, tmp_path):
    (stops := tmp_path / "stop.txt").write_text("Wind\nlamp\n")
    arguments = "count", letters, "--order", 2, "--pattern", "the *", "--dispersion"
    wind = next(row for row in command(*arguments)["top"] if row["ngram"] == ["the", "wind"])
    assert (wind["count"], wind["range"], list(wind["per_million"])) == (6, 4, ["keeper", "sister"])
    kept = command(*arguments, "--stop-list", stops, "--min-range", 3)["top"]
    assert [row["ngram"] for row in kept] == [["the", "ferry"]]
    folded = command("count", letters, "--order", 2, "--pattern", "soon", "--fold")
    assert folded["top"] == []
    bare = command("count", letters, "--order", 1, "--no-markers", "--least", 13)
    assert [row["ngram"] for row in bare["top"]] == [["the"], ["as"]]


def test_a_written_count_file_counts_and_compares_like_its_text(command, letters, tmp_path):
    path = tmp_path / "keeper.counts"
    text = command("count", letters / "keeper", "--write", path, "--top", 0)
    again = command("count", path, "--top", 0)
    assert sorted(again.pop("top"), key=str) == sorted(text.pop("top"), key=str)
    assert again == text
    results = (
        command("keyness", *arguments, "--order", 2, "--top", 0)["keywords"]
        for arguments in (
            (letters, "--group", "sister"),
            (letters / "sister", "--reference", letters / "keeper"),
            (letters, "--group", "sister", "--reference", path),
        )
    )
    first, *others = (sorted((r["ngram"], r["log_likelihood"]) for r in rows) for rows in results)
    assert len(first) > 100 and others == [first, first]


def test_collocates_keyness_dispersion_and_overview(command, letters):
    near = command("collocates", "wind", letters, "--left", 1, "--right", 0)
    assert [(row["word"], row["left"]) for row in near["collocates"]] == [("the", 6)]
    assert (near["matches"], near["window_tokens"]) == (6, 6)
    keys = "keyness", letters, "--group", "sister", "--top", 1
    assert command(*keys)["keywords"][0]["ngram"] == ["you"]
    assert command(*keys, "--negative", "--sort", "log-ratio")["keywords"][0]["ngram"] == ["lamp"]
    spread = command("dispersion", "garden", letters)
    assert [len(row["places"]) for row in spread["documents"]] == [0, 0, 2, 2]
    overview = command("overview", letters)
    assert overview["growth"][-1] == {"tokens": near["words"], "types": overview["types"]}
    assert overview["zipf"][0]["ngram"] == ["the"]


@pytest.mark.parametrize("name", ["concordance", "collocates", "dispersion"])
def test_an_absent_word_is_no_error(name, letters, capsys):
    assert main([name, "zebra", str(letters)]) == 0
    assert capsys.readouterr().out.splitlines()[-1].startswith("0 ")


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        (("concordance", "a", "--sort", "L9"), "Choose from: L5"),
        (("concordance", "a", "--group", "nobody"), "'keeper', 'sister'"),
        (("collocates", "a", "--left", "99"), "from 1 to 25"),
        (("count", "--pattern", "a b c d"), "--order 4"),
        (("keyness",), "--group"),
        (("dispersion",), "Give a PHRASE"),
        (("keyness", "--group", "keeper", "--against", "keeper"), "both sides"),
        (("keyness", "--group", "keeper", "--group", "sister"), "reference corpus"),
        (("keyness", "--group", "keeper", "--p", "0"), "above 0"),
    ],
)
def test_refusals_name_the_mend(refusal, letters, arguments, mend):
    assert mend in refusal(*arguments, letters)
