import random
import re
from datetime import date, timedelta

import pytest

import ngramstudio as ngs
from ngramstudio.reading.metadata import Field, Fields, binned
from tests.metadata.conftest import with_values


def read(cells):
    field = Field.of("F", cells)
    return field.kind, [field.label(k) for k in range(len(cells))]


def kept(documents, *where, **options):
    return "".join(d.name for d in ngs.load(documents, where=where, **options).documents)


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["1,234.5", "7", "NA", ""], ["1234.5", "7", "", ""]),
        (["1.234,5", "1.000", "−2"], ["1234.5", "1000", "-2"]),
        (["1 234", "1'234", "1\u202f234", "12,34,567"], ["1234", "1234", "1234", "1234567"]),
        (["$5", "12 %", "1789.0", "007", "1790s"], ["5", "12", "1789", "7", "1790"]),
        (["0.125", "2.500"], ["0.125", "2.5"]),
        (["1789", "c. 1800", "1801"], ["1789", "c. 1800", "1801"]),
    ],
)
def test_numbers_however_they_are_spelt(cells, labels):
    assert read(cells) == ("number", labels)


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d",
        "%Y-%m-%dT10:30:00Z",
        "%Y/%m/%d",
        "%Y%m%d",
        "%d.%m.%Y",
        "%m/%d/%Y 9:05 PM",
        "%d/%m/%Y, 10:30",
        "%B %d, %Y",
        "%d-%b-%Y",
        "%a, %d %b %Y 10:30:00 +0100",
        "%Y年%m月%d日",
        "%a %b %d 20:19:24 +0000 %Y",
        "%A, the %dth of %B %Y",
    ],
)
def test_dates_come_back_from_any_spelling(spelling):
    draw = random.Random(0)
    days = [date(1700, 1, 1) + timedelta(draw.randrange(120_000)) for _ in range(40)]
    # One code at a time, since Windows's strftime takes only the locale's characters.
    written = [re.sub("%.", lambda code, day=day: day.strftime(code[0]), spelling) for day in days]
    assert read(written) == ("date", list(map(str, days)))


def test_months_in_other_languages_and_dates_of_any_precision():
    cells = [
        "4. März 1793",
        "4 marca 1793 r.",
        "4 de marzo de 1793",
        "4 марта 1793 г.",
        "1er août 1793",
    ]
    assert read(cells) == ("date", ["1793-03-04"] * 4 + ["1793-08-01"])
    assert read(["Sept. 1901", "1901", "3/1901"]) == ("date", ["1901-09", "1901", "1901-03"])


@pytest.mark.parametrize(
    "cells",
    [
        ["1.2.3", "1.2.4"],
        ["NA", "US"],
        ["1234567890123456789", "1234567890123456780"],
        ["Meeting in March 2020", "Meeting in May 2020"],
        ["April", "May"],
    ],
)
def test_what_only_resembles_a_number_or_a_date_is_text(cells):
    assert read(cells) == ("text", cells)


def test_case_and_spaces_do_not_part_a_value():
    assert read(["Whig", "whig ", "Whig", "Tory"]) == ("text", ["Whig", "Whig", "Whig", "Tory"])


def test_an_ambiguous_date_is_never_guessed():
    documents = with_values(Date=["01/02/2024", "02/01/2024", "03/03/2023"])
    with pytest.raises(ngs.InputError, match=r"1 February 2024 \(--dates dmy\) or 2 January 2024"):
        kept(documents, "Date>=2024-02")
    with pytest.raises(ngs.InputError, match="--dates"):
        ngs.trend(documents, "some", "Date", bin="month")
    assert kept(documents, "Date>=2024") == "ab"  # the year is not in doubt
    assert [row.value for row in ngs.trend(documents, "some", "Date", bin=1)] == [2023, 2024]
    assert kept(documents, "Date>=2024-02", dates="dmy") == "a"
    assert kept(documents, "Date>=2024-02", dates="mdy") == "b"


def test_one_clear_date_settles_the_order_but_two_that_disagree_do_not():
    assert read(["01/02/2024", "13/02/2024"])[1] == ["2024-02-01", "2024-02-13"]
    assert read(["01/02/2024", "02/13/2024"])[1] == ["2024-01-02", "2024-02-13"]
    mixed = with_values(Date=["01/02/2024", "13/02/2024", "02/13/2024"])
    assert Fields(mixed)["Date"].doubt.example == "01/02/2024"
    assert kept(mixed, "Date=2024-02", dates="mdy") == "bc"


def test_a_short_year_has_no_century_until_it_is_given():
    documents = with_values(Date=["4/30/89", "1/20/21"])
    with pytest.raises(ngs.InputError, match="--years-from"):
        kept(documents, "Date<2000")
    assert kept(documents, "Date<2000", years_from=1950) == "a"
    assert kept(documents, "Date=1821", years_from=1750) == "b"


def test_a_spreadsheets_day_numbers_are_not_taken_for_years():
    with pytest.raises(ngs.InputError, match="Format the column as dates"):
        kept(with_values(Date=["43831", "44197"]), "Date>=2021")


def test_an_ambiguous_number_is_never_guessed():
    documents = with_values(Size=["1.234", "12.000"])
    with pytest.raises(ngs.InputError, match="--decimal point"):
        kept(documents, "Size>10")
    assert kept(documents, "Size>10", decimal="point") == "b"
    assert kept(documents, "Size>10", decimal="comma") == "ab"
    assert kept(documents, "Size=1.234", decimal="point") == "a"


def test_conditions_agree_with_a_plain_test():
    draw = random.Random(1)
    years = [draw.choice([None, *range(995, 1005)]) for _ in range(26)]
    parties = [draw.choice(["Whig", "Tory", "Radical", ""]) for _ in years]
    documents = with_values(Year=[str(y or "") for y in years], Party=parties)
    tests = {"<": int.__lt__, "<=": int.__le__, ">": int.__gt__, ">=": int.__ge__, "=": int.__eq__}
    for sign, test in tests.items():
        rows = list(zip(documents, years, parties, strict=True))
        wanted = [d.name for d, y, p in rows if y and test(y, 1000) and p != "Tory"]
        assert kept(documents, f"year {sign} 1000", "Party!=tory") == "".join(wanted)
    either = "".join(d.name for d, _, party in rows if party in ("Whig", ""))
    assert kept(documents, "Party=Whig", "Party=") == kept(documents, "Party=Whig|") == either


def test_a_date_in_a_condition_stands_for_all_its_days():
    documents = with_values(Date=["1899-12-31", "1900", "1900-06-15", "1901-01-01"])
    assert kept(documents, "Date<=1900") == "abc"
    assert kept(documents, "Date>1900") == "d"
    assert kept(documents, "Date=1900") == "bc"
    assert kept(documents, "Date>=June 1900") == "cd"


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("Year", "is no condition"),
        ("Yaer=1", "Choose from: 'Year', 'Party'"),
        ("Party!=Wig", "No document has Party 'Wig'"),
        ("Party>Tory", "has no range"),
        ("Year>soon", "not clearly one"),
        ("Year>2000", "No text meets Year > 2000"),
    ],
)
def test_a_condition_that_cannot_be_meant_is_refused(condition, message):
    with pytest.raises(ngs.InputError, match=message):
        kept(with_values(Year=["1900", "1910"], Party=["Whig", "Tory"]), condition)


@pytest.mark.parametrize(
    ("names", "fields"),
    [
        (
            ["1789-Washington.txt", "1793-Washington.txt", "1797-Adams.txt"],
            {"Year": ["1789", "1793", "1797"], "Name": ["Adams", "Washington"]},
        ),
        (["ca01", "ca02", "cb01"], {"Name": ["ca", "cb"], "Number": ["1", "2"]}),
        (["x/log_20200314.txt", "x/log_2020-04-01.txt"], {"Date": ["2020-03-14", "2020-04-01"]}),
        (["emma.txt", "persuasion.txt"], {}),
    ],
)
def test_file_names_give_fields(names, fields):
    found = Fields([ngs.text("words", name) for name in names])
    assert {field.name: field.labels for field in found} == fields


def test_a_pattern_names_the_parts():
    documents = [ngs.text("words", name, "brown") for name in ("ca01", "ca02", "cb01")]
    corpus = ngs.load(documents, name_fields="Genre+Sample", where="Genre=ca")
    assert [(d.name, d.group) for d in corpus.documents] == [("ca01", "brown"), ("ca02", "brown")]
    assert [row.field for row in ngs.fields(corpus)] == ["Genre", "Sample"]


@pytest.mark.parametrize(
    ("name", "width"),
    [("N", w) for w in (None, 0.1, 1, 7)]
    + [("D", w) for w in (None, "day", "month", "quarter", 1, "decade")],
)
def test_a_bins_conditions_find_its_documents_and_no_others(name, width):
    draw = random.Random(2)
    numbers = [f"{draw.randrange(-30, 30) / 10}" for _ in range(25)] + [""]
    days = [str(date(1988, 1, 1) + timedelta(draw.randrange(1200))) for _ in range(23)]
    fields = Fields(with_values(N=numbers, D=[*days, "1989", "1989-03", ""]))
    bins = binned(fields, name, width)
    assert bins.values == sorted(bins.values)
    for place in range(len(bins.values)):
        mask = ngs.DocumentFilter(where=bins.conditions(place)).mask(fields)
        assert mask.any() and (mask == (bins.codes == place)).all()
