import random
import re
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chi2

import ngramstudio as ngs
from benchmarks.accuracy.trends import CLUSTERINGS, simulated_coverage
from ngramstudio.analysis.trends.intervals import rate_intervals
from ngramstudio.api.trends import read_searches


def dated(texts):
    return [
        ngs.Document.from_text(f"t{k}", text, metadata={"Year": str(year)})
        for k, (year, text) in enumerate(texts)
    ]


def test_the_command_gives_what_a_plain_scan_does(bulletins, command):
    words, hits = Counter(), Counter()
    for path in bulletins.glob("*.txt"):
        found = re.findall(r"\w+", path.read_text().lower())
        words[int(path.name[:3]) * 10] += len(found)
        hits[int(path.name[:3]) * 10] += found.count("herring")
    for field in "Year", "Printed":
        rows = command("trend", "herring", bulletins, "--by", field, "--bin", 10)["rows"]
        assert [(r["value"], r["words"], r["hits"]) for r in rows] == [
            (decade, words[decade], hits[decade]) for decade in (1900, 1910, 1950, 1960)
        ]
        for row in rows:
            assert row["per_million"] == pytest.approx(1e6 * row["hits"] / row["words"])
            assert row["interval"][0] < row["per_million"] < row["interval"][1]


def test_the_caption_counts_the_documents_that_have_a_hit(folder):
    texts = folder({"1901.txt": "Rain, rain.", "1902.txt": "Rain and snow.", "1903.txt": "Sun."})
    assert ngs.trend(texts, ["rain", "snow"], "Year").caption.endswith("in 2 of 3 documents.")


def test_each_point_leads_to_its_lines(bulletins):
    corpus = ngs.load(bulletins)
    table = ngs.trend(corpus, ["the ferry", "steam*"], "decade", split="Editor")
    assert len(table) == 16
    assert [len(ngs.concordance(corpus, row.lines)) for row in table] == [r.hits for r in table]
    assert sum(row.hits for row in table if row.search == "steam*") == 8


def test_documents_with_no_value_are_counted_in_the_caption():
    table = ngs.trend(dated([(1900, "a b"), (1901, "a"), ("", "a a a"), (1902, "b")]), "a", "Year")
    assert [row.hits for row in table] == [1, 1, 0]
    assert "Left out: 1 document with no Year" in table.caption


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--by", "Yaer"), "no field 'Yaer'"),
        (("--by", "Editor", "--bin", 10), "has no bins"),
        (("--by", "Year", "--bin", 0), "above 0"),
        (("--by", "Year", "--bin", "month"), "above 0"),
        (("--by", "Year", "--split", "Part"), "no field 'Part'"),
        (("--by", "Year", "--split", "year"), "by itself"),
    ],
)
def test_bad_options_are_refused(bulletins, refusal, options, message):
    assert message in refusal("trend", "the", bulletins, *options)


def test_a_semicolon_parts_searches_but_not_a_slot():
    found = read_searches('a; not *{0,2} b ;; [word=";"] c')
    assert [search.pattern for search in found] == ["a", "not *{0,2} b", '[word=";"] c']


def test_evenly_spread_hits_get_the_exact_poisson_interval():
    low, high, effect = rate_intervals(np.full(6, 2), np.full(6, 1000), np.zeros(6, int))
    assert effect == [1]
    assert 6000 * np.r_[low, high] == pytest.approx(
        [chi2.ppf(0.025, 24) / 2, chi2.ppf(0.975, 26) / 2]
    )


def test_the_same_hits_in_one_document_tell_little():
    low, high, effect = rate_intervals(np.r_[12, [0] * 5], np.full(6, 1000), np.zeros(6, int))
    assert effect > 11 and 6000 * low < 0.5 and 6000 * high > 60


@pytest.mark.parametrize("clustering", CLUSTERINGS)
@pytest.mark.parametrize(("bins", "documents"), [(30, 1), (20, 3), (5, 40)])
def test_the_intervals_cover_the_true_rate(clustering, bins, documents):
    ours, poisson = simulated_coverage(clustering, bins, documents, runs=600 // bins)
    assert ours >= 0.935  # 600 intervals: a true 95% is this low once in twenty times
    assert clustering == "none" or poisson < 0.85


def test_z_is_the_plain_formula_and_a_burst_does_not_win():
    draw = random.Random(0)
    texts = [
        (
            1900 + k,
            " ".join(
                draw.choices(["up", "down", "flat"], [k + 1, 30 - k, 40], k=draw.randint(60, 200))
            ),
        )
        for k in range(30)
    ]
    texts[-1] = 1929, texts[-1][1] + " burst" * 150
    rising, falling = (ngs.changes(dated(texts), "Year", falling=f) for f in (False, True))
    assert [row.ngram for row in rising] == [("up",), ("burst",)] and rising[1].z < 1.5
    assert falling[0].ngram == ("down",)
    lengths = np.array([len(text.split()) for _, text in texts])
    hits = np.array([text.split().count("up") for _, text in texts])
    x = np.arange(30) - np.average(np.arange(30), weights=lengths)
    terms = (hits - lengths * hits.sum() / lengths.sum()) * x
    assert rising[0].z == pytest.approx(terms.sum() / np.sqrt((terms**2).sum()))
    late = np.arange(30) >= int(rising.facts["late_from"]) - 1900
    assert rising[0].late == pytest.approx(1e6 * hits[late].sum() / lengths[late].sum())


def language(draw, weights, words):
    sentences = (" ".join(draw.choices("abcd", weights, k=50)) for _ in range(words // 50))
    return "\n\n".join(sentences)


def test_cross_entropy_finds_the_change_and_its_size():
    draw, old, new = (
        random.Random(0),
        np.array([0.4, 0.4, 0.1, 0.1]),
        np.array([0.1, 0.4, 0.4, 0.1]),
    )
    sizes = 2000, 6000, 2000, 2000, 4000  # which must make no difference
    texts = [
        (1900 + 10 * k + part, language(draw, old if k < 3 else new, size))
        for k, size in enumerate(sizes)
        for part in (0, 1)
    ]
    found = ngs.cross_entropy(dated(texts), "Year", bin=10, order=1)
    divergence = (new * np.log2(new / old)).sum() * 50 / 51  # each sentence also has its end
    assert found.extra[:3, 3:] == pytest.approx(divergence, abs=0.08)
    assert found.extra[:3, :3] == pytest.approx(0, abs=0.01)
    assert found.table().facts["turning_point"] == 1930
    words = found.costly_words("1900", "1930")
    assert words[0].word == "c" and words.facts["extra"] == pytest.approx(found.extra[0, 3])


def test_no_break_is_found_in_a_language_that_stays_the_same():
    draw = random.Random(0)
    texts = [(1900 + 5 * k, language(draw, [4, 3, 2, 1], 500)) for k in range(16)]
    found = ngs.cross_entropy(dated(texts), "Year", bin=10)
    assert found.turning_point is None and not any(found.flattered)


def test_the_commands_match_python(bulletins, command, refusal):
    rows = command("changes", bulletins, "--by", "Year", "--falling", "--order", 2, "--least", 2)
    table = ngs.changes(bulletins, "Year", falling=True, order=2, least=2)
    assert [tuple(row["ngram"]) for row in rows["rows"]] == [row.ngram for row in table.top(20)]
    rows = command("cross-entropy", bulletins, "--by", "Editor", "--order", 2)["rows"]
    assert rows == ngs.cross_entropy(bulletins, "Editor", order=2).table().records()
    assert "nothing rises" in refusal("changes", bulletins, "--by", "Editor")
    assert "no probability" in refusal(
        "cross-entropy", bulletins, "--by", "Editor", "--estimator", "mle"
    )


def test_a_files_serial_number_is_not_the_default_axis(tmp_path):
    for name in "ca01", "ca02", "cb01", "cb02":
        (tmp_path / name).write_text("The ferry left.")
    assert [row.value for row in ngs.trend(tmp_path, "ferry")] == ["ca", "cb"]
