"""Against the published figures, and against arithmetic done by hand."""

import csv
from fractions import Fraction

import pytest

import ngramstudio as ngs

LINES = ngs.TextOptions("whitespace")
RAIN = "rain falls today\ntoday rain stops\nrain falls and falls"
PART = "a b\na 1 6\nb 2 0\ntotal 20 10"


def reference(shared, name):
    with (shared / "reference" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def corpus(text):
    return ngs.load(ngs.text(text), LINES)


def test_the_berkeley_restaurant_tables(shared):
    rows = reference(shared, "jm_berkeley.tsv")
    totals = {row["history"]: row["history_count"] for row in rows}
    body = [[h, *(row["count"] for row in rows if row["history"] == h)] for h in totals]
    table = "\n".join(map(" ".join, [totals, *body, totals, totals.values()]))
    views = {"counts": "count", "probabilities": "mle"}
    for view, key in (views | {"smoothed": "laplace", "reconstituted": "laplace_count"}).items():
        matrix = ngs.bigram_matrix(table=table, show=view, v=1446)
        for row in rows:
            assert matrix[row["history"], row["word"]] == pytest.approx(float(row[key]))


@pytest.mark.parametrize("estimator", ["mle", "laplace", "witten-bell", "absolute", "kneser-ney"])
def test_sam_from_the_text_and_from_its_own_matrix(shared, estimator):
    rows = reference(shared, "jm_sam.tsv")
    text = corpus("I am Sam\nSam I am\nI do not like green eggs and ham")
    counts = ngs.bigram_matrix(text)
    body = ([h, *map(str, row)] for h, row in zip(counts.rows, counts.values, strict=True))
    table = "\n".join(map("\t".join, [counts.columns, *body]))
    settings = {"discount": 0.75} if estimator in ("absolute", "kneser-ney") else {}
    for source in {"corpus": text}, {"table": table}:
        matrix = ngs.bigram_matrix(**source, show="smoothed", estimator=estimator, **settings)
        for row in rows:
            expected = Fraction(row[estimator.replace("-", "_")])
            assert matrix[row["history"], row["word"]] == pytest.approx(float(expected))


def test_church_and_gales_table(shared):
    rows = reference(shared, "church_gale_ap.tsv")
    table = (shared / "reference/church_gale_ap.tsv").read_text("utf-8") + "N = 22,000,000"
    for method, key in ("held-out", "heldout"), ("turing", "good_turing"), ("lidstone", "laplace"):
        found = ngs.expected_counts(table=table, order=2, method=method, v=400_653)
        for ours, row in zip(found[:9], rows, strict=False):
            last_digit = 10 ** -len(row[key].partition(".")[2])
            assert ours.r_star == pytest.approx(float(row[key]), abs=last_digit)
    assert ngs.expected_counts(table=table, order=2)[-1].r_star is None


def test_austens_held_out_table(shared, austen):
    held, deleted = (ngs.expected_counts(austen, 2, method) for method in ("held-out", "deleted"))
    for one, both, row in zip(held, deleted, reference(shared, "austen_heldout.tsv"), strict=False):
        assert (one.r, one.n_r, one.t_r) == (int(row["r"]), int(row["Nr_A"]), int(row["Tr_AB"]))
        assert both.r_star == pytest.approx(float(row["deleted_rstar"]))
    assert sum(row.mass for row in held) == pytest.approx(1)


def test_turing_gives_3_in_18_to_a_new_species_and_1_in_27_to_one_seen_once():
    counts = {"a": 10, "b": 3, "c": 2, "d": 1, "e": 1, "f": 1}
    text = ngs.text(" ".join(word for word, n in counts.items() for _ in range(n)))
    for source in (
        {"corpus": ngs.load(text, ngs.TextOptions(boundaries="none"))},
        {"table": "\n".join(f"{word} {n}" for word, n in counts.items())},
        {"table": "r Nr\n1 3\n2 1\n3 1\n10 1"},
    ):
        table = ngs.expected_counts(**source, order=1)
        assert (table[0].mass, table[1].probability) == pytest.approx((3 / 18, 1 / 27))
        assert "3/18" in table.caption and "1/27" in list(table.cells())[1]
    assert ngs.expected_counts(**source, order=1, v=8)[0].probability == pytest.approx(3 / 18 / 2)


def test_lidstones_joint_form_sums_to_one_over_any_number_of_bins():
    for v in None, 10**9:
        table = ngs.expected_counts(corpus(RAIN), 2, "lidstone", lambda_=0.5, v=v)
        assert table[1].probability == pytest.approx(1.5 / (13 + (v or 6) ** 2 / 2))
        assert sum(row.mass for row in table) == pytest.approx(1)
    _, two, three, _ = ngs.expected_counts(method="bins", v=20_000)
    assert (two.bins, three.parameters) == (20_000**2, 20_000**2 * 19_999)


def test_the_start_mark_or_a_given_v_enlarges_the_denominator():
    text = corpus(RAIN)
    for options, size in ({}, 6), ({"count_start": True}, 7), ({"v": 50}, 50):
        matrix = ngs.bigram_matrix(text, "rain falls", "smoothed", **options)
        model = ngs.train(text, "laplace", 2, vocabulary="closed", **options)
        assert matrix["rain", "falls"] == pytest.approx(3 / (3 + size))
        assert ngs.explain(model, "rain falls").probability == pytest.approx(3 / (3 + size))
    matrix = ngs.bigram_matrix(text, "rain snow", "smoothed", v=50)
    assert (matrix["rain", "snow"], matrix["snow", "rain"]) == pytest.approx((1 / 53, 1 / 50))


def test_a_sentence_is_multiplied_out(command, tmp_path):
    product = ngs.sentence_probability(ngs.train(corpus(RAIN), "mle", 2), "rain stops </s>")
    assert product.working == "P(rain stops </s>) = 2/3 × 1/3 × 1/1 = 2/9 = 0.2222"
    (path := tmp_path / "rain.txt").write_text(RAIN)
    options = "--boundaries", "lines", "--estimator", "mle", "--order", 2
    printed = command("explain", "rain stops </s>", "--train", path, *options)["sentence"]
    assert printed["perplexity"] == pytest.approx(4.5 ** (1 / 3))
    path.write_text(PART)
    plain, added = command("matrix", "--table", path, "--v", 30, "--explain", "a b a")["models"]
    assert plain["product"].startswith("P(b a | a) = 6/20 × 2/10")
    assert added["product"].startswith("P(b a | a) = 7/50 × 3/40")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ngs.bigram_matrix(), "Paste a table"),
        (lambda: ngs.bigram_matrix(table=PART, estimator="katz"), "needs every bigram"),
        (lambda: ngs.bigram_matrix(table=PART, words="a c"), "no column for “c”"),
        (lambda: ngs.bigram_matrix(table=PART, show="smoothed", v=1), "there are 2 words"),
        (lambda: ngs.bigram_matrix(table=PART, show="logs"), "show must be one of"),
        (lambda: ngs.bigram_matrix(table="a 1\nb 2"), "no bigrams"),
        (lambda: ngs.expected_counts(table=PART), "needs every bigram"),
        (lambda: ngs.expected_counts(table="1 5\n2 1", method="lidstone"), "Give V"),
        (lambda: ngs.expected_counts(table="1 5\n2 1", method="held-out"), "r, Nr and Tr"),
        (lambda: ngs.expected_counts(corpus(RAIN), lambda_=0), "lambda must be"),
        (lambda: ngs.expected_counts(corpus(RAIN), v=-4), "v must be"),
    ],
)
def test_what_cannot_be_worked_out_says_why(call, cause):
    with pytest.raises(ngs.InputError, match=cause):
        call()


def test_cross_entropy_by_order_for_each_size():
    text = ngs.load(ngs.text("\n".join(f"w{k % 7} w{k % 5} w{k % 3}" for k in range(900))), LINES)
    comparison = ngs.compare(text, estimators=["witten-bell", "mle"], orders=[2])
    curves = comparison.curves()
    grid, sizes = curves.plot("grid"), {point.words for point in curves.by_size}
    assert len(sizes) > 3 and len(grid.series) == 2 * len(sizes)
    assert all(line.x == [1, 2] for line in grid.series)
    whole = {(p.model, p.order): p.test_bits for p in curves.by_order}
    assert [y for line in grid.series[-2:] for y in line.y] == list(whole.values())
    assert [line.dashed for line in curves.plot("order").series] == [False, True]
