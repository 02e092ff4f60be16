import random
from collections import Counter
from dataclasses import replace

import pytest
from scipy.stats import chi2_contingency
from scipy.stats.contingency import association

import ngramstudio as ngs
from ngramstudio.analysis.coding.codes import CodedPlace
from ngramstudio.project import Work
from ngramstudio.project.settings.coding import CodingSettings

TEXTS = (
    "The cold wind, they say. A “Wind” of change!",
    "Wind the clock: the wind's very very very cold.",
)


def project_of(*texts, **options):
    documents = [ngs.Document.from_text(f"d{n}", text) for n, text in enumerate(texts)]
    return retokenised(ngs.Project.of(documents), **options)


def retokenised(project, **options):
    library = replace(project.library, options=ngs.TextOptions(**options))
    return project.with_settings(Work, library=library)


def labels(project, phrase, **options):
    return [(row.match, row.label) for row in ngs.concordance_lines(project, phrase, **options)]


@pytest.fixture
def coded():
    project = project_of(*TEXTS)
    air, change, clock = ngs.concordance_lines(project, "wind")
    project = ngs.code_lines(project, air, "literal")
    project = ngs.code_lines(project, [change], "figurative", note="=a cliché")
    return ngs.code_lines(project, [clock], "literal", struck=True)


def test_labels_follow_the_place_through_sorting_and_other_searches(coded):
    assert labels(coded, "wind", sort="L1") == [
        ("Wind", "literal"),
        ("Wind", "figurative"),
        ("wind", "literal"),
    ]
    assert labels(coded, "cold wind") == [("cold wind", "literal")]
    assert labels(coded, "* of change") == [("Wind” of change", "figurative")]
    assert "label" not in ngs.concordance_lines(coded, "cold").records()[0]


@pytest.mark.parametrize(
    ("options", "phrase", "matches"),
    [
        ({"tokens": "whitespace", "case": "lower"}, "*wind*", ["wind,", "“Wind”"]),
        ({"tokens": "characters"}, "wind", ["wind", "Wind"]),
        ({"punctuation": True, "boundaries": "none"}, "wind", ["wind", "Wind"]),
    ],
)
def test_labels_outlive_other_token_settings(coded, options, phrase, matches):
    other = retokenised(coded, **options)
    expected = list(zip(matches, ["literal", "figurative"], strict=True))
    assert labels(other, phrase, only="labelled") == expected
    assert [(row.match, row.label) for row in ngs.coded_lines(other)][:2] == expected


def test_a_place_counts_once_among_matches_that_overlap():
    project = project_of(*TEXTS)
    project = ngs.code_lines(project, ngs.concordance_lines(project, "very{1,3} cold")[1], "x")
    assert [label for _, label in labels(project, "very{1,3} cold")] == ["", "x", ""]
    assert [label for _, label in labels(project, "very")] == ["", "x", ""]
    assert [label for _, label in labels(project, "very very")] == ["", "x"]


def test_a_label_is_changed_where_it_is_seen(coded):
    changed = ngs.code_lines(coded, ngs.concordance_lines(coded, "cold wind"), "weather")
    assert labels(changed, "wind")[0] == ("wind", "weather")
    cleared = ngs.code_lines(changed, ngs.concordance_lines(changed, "cold wind"), "")
    assert len(cleared[CodingSettings].places) == 2


def test_a_label_never_lands_on_other_text_and_returns_with_its_own(coded):
    other = project_of("The warm wind blew.", TEXTS[1]).library
    edited = coded.with_work(coded.work.with_library(other))
    assert labels(edited, "wind")[0] == ("wind", "")
    assert "No longer in the texts: 2 coded places" in ngs.label_counts(edited, "wind").caption
    restored = edited.with_work(edited.work.with_library(coded.library))
    assert labels(restored, "wind") == labels(coded, "wind")


def test_a_damaged_place_is_only_lost(coded):
    wild = CodedPlace("d0", -5, 2**40, 0, "x"), CodedPlace("d0", 9, 3, 0, "x")
    project = coded.with_settings(CodingSettings, places=wild)
    assert not ngs.coded_lines(project) and "2 coded" in ngs.label_counts(project, "wind").caption


def test_filters_and_counts(coded, tmp_path):
    listed = {
        kind: [row.place[1] for row in ngs.concordance_lines(coded, "wind*", only=kind)]
        for kind in ("labelled", "unlabelled", "struck", "kept")
    }
    assert listed == {"labelled": [9, 30], "unlabelled": [20], "struck": [0], "kept": [9, 30, 20]}
    assert labels(coded, "wind", label="literal") == [("wind", "literal")]
    assert len(ngs.concordance_lines(coded, "wind*", only="labelled", sample=1)) == 2
    assert ngs.label_counts(coded, "wind*") == [("literal", 1, 0.5), ("figurative", 1, 0.5)]
    ngs.coded_lines(coded).write_csv(tmp_path / "lines.csv")
    head, _, noted, struck = (tmp_path / "lines.csv").read_text("utf-8-sig").splitlines()
    assert head == "Label,Document,Before,Match,After,Note,Struck out"
    assert noted.endswith(",'=a cliché,") and struck.endswith(",,yes")
    merged = coded[CodingSettings].renamed("figurative", "literal")
    assert (merged.labels, merged.all_labels) == (("literal",), ["literal"])


def test_the_cross_table_equals_a_plain_count_and_scipys_test():
    draw = random.Random(1)
    years = [draw.choice([1901, 1905, 1912, 1923, None]) for _ in range(40)]
    documents = [
        ngs.Document.from_text(f"d{n}", "so " * 9, metadata={"Year": str(year or "")})
        for n, year in enumerate(years)
    ]
    project = ngs.Project.of(documents)
    rows = list(ngs.concordance_lines(project, "so"))
    given = [draw.choice("aabc") for _ in rows]
    for label in "abc":
        chosen = [row for row, own in zip(rows, given, strict=True) if own == label]
        project = ngs.code_lines(project, chosen, label)
    decades = [str(year // 10 * 10) if year else "(none)" for year in years for _ in range(9)]
    expected = Counter(zip(decades, given, strict=True))
    table = ngs.label_counts(project, "so", by="year", bin=10)
    assert {(r.value, k): n for r in table for k, n in r.labels.items()} == expected
    counts = [list(row.labels.values()) for row in table[:3]]
    test = chi2_contingency(counts, correction=False)
    assert [table.facts[key] for key in ("chi_square", "p", "df", "cramers_v")] == pytest.approx(
        [test.statistic, test.pvalue, 4, association(counts)]
    )
    assert "Too few lines" in ngs.label_counts(project, "so", by="Number").caption


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda p: ngs.concordance_lines(p, "wind", label="x"), "There are: literal, figurative"),
        (lambda p: ngs.concordance_lines(p, "wind", only="x"), "Lines are kept"),
        (lambda p: ngs.concordance_lines(p, "wind", all_searches=True), "not both"),
        (lambda p: ngs.concordance_lines(p, "wind", fields="Party"), "no field 'Party'"),
        (lambda p: ngs.concordance_lines(p, "wind", layers="pos"), "pos"),
        (lambda p: ngs.label_counts(p, "wind", by="Party"), "no field 'Party'"),
        (lambda p: ngs.label_counts(project_of("a"), "a"), "No line has been coded"),
    ],
)
def test_refusals(coded, call, message):
    with pytest.raises(ngs.InputError, match=message):
        call(coded)
