"""A filter gives what its documents give alone, in every analysis."""

import pytest

import ngramstudio as ngs

LATE = "--where", "Year>=1910", "--where", "Printed<1960"


def unordered(value):
    """Ties stand in the order of the whole corpus's vocabulary."""
    if isinstance(value, dict):
        return {k: unordered(v) for k, v in value.items() if k not in ("seconds", "zipf")}
    if isinstance(value, list):
        return sorted(map(unordered, value), key=str)
    return round(value, 9) if isinstance(value, float) else value


@pytest.mark.parametrize(
    "words",
    [
        ("tokens",),
        ("count", "--top", 0),
        ("overview",),
        ("good-turing", "--order", 1),
        ("concordance", "the"),
        ("collocates", "the", "--top", 0),
        ("dispersion", "the"),
        ("predict", "the", "--top", 0, "--train"),
        ("compare", "--estimator", "laplace", "--train"),
    ],
    ids=lambda words: words[0],
)
def test_commands_use_only_the_documents_that_meet_it(bulletins, command, words):
    alone = sorted(bulletins.glob("19[15]*.txt"))
    assert len(alone) == 4
    assert unordered(command(*words, bulletins, *LATE)) == unordered(command(*words, *alone))


def test_python_has_the_same_filter(bulletins):
    corpus, where = ngs.load(bulletins), ["Year>=1910", "Printed<1960"]
    names = [path.name for path in sorted(bulletins.glob("19[15]*.txt"))]
    for part in (
        corpus.where(where),
        ngs.load(bulletins, where=where),
        corpus.where(where[0]).where(where[1]),
    ):
        assert [document.name for document in part.documents] == names
    lines = ngs.concordance(corpus, ngs.Search(pattern="steamer", where=where)).lines()
    assert [line.document for line in lines] == [names[0], names[0], names[1], names[2]]


def test_values_are_counted_within_the_filter(bulletins, command):
    found = command("fields", bulletins, "--values", "editor", "--where", "Year<1910")["values"]
    sizes = [
        len((bulletins / n).read_text().split()) for n in ("1902-spring.txt", "1907-autumn.txt")
    ]
    assert [(row["value"], row["documents"], row["words"]) for row in found] == [
        ("clerk", 1, sizes[0]),
        ("harbourmaster", 1, sizes[1]),
    ]


def test_keyness_takes_conditions_for_its_sides(bulletins, command):
    def against(target, reference):
        files = [sorted(bulletins.glob(pattern)) for pattern in (target, reference)]
        return command("keyness", *files[0], "--reference", *files[1], "--top", 0)

    def keywords(*options):
        return command("keyness", bulletins, *options, "--top", 0)

    def same(ours, theirs):
        return sorted(map(str, ours["keywords"])) == sorted(map(str, theirs["keywords"]))

    late = against("19[56]*", "19[01]*")
    assert same(keywords("--target", "Year>=1950"), late)
    assert same(keywords("--where", "Year>=1950"), late)
    assert same(keywords("--group-by", "Year:50", "--group", "1950"), late)
    assert same(
        keywords("--target", "Year>=1960", "--against", "Year<1910"), against("196*", "190*")
    )
    narrowed = keywords("--target", "Year>=1950", "--where", "Name=spring")
    assert same(narrowed, against("19[56]*spring*", "19[01]*spring*"))
    with pytest.raises(ngs.InputError, match="both sides"):
        ngs.keywords(bulletins, "Year>=1950", against="Editor=clerk")


def test_classes_come_from_any_field(bulletins, command):
    options = "--folds", 2, "--order", 1
    for grouping in ("--group-by", "Editor"), ("--group-column", "editor"):
        found = command("classify", "--train", bulletins, *grouping, *options)
        assert found["classes"] == ["clerk", "harbourmaster"]
    found = command("classify", "--train", bulletins, "--group-by", "Year:50", *options, *LATE)
    assert (found["classes"], len(found["documents"])) == (["1900", "1950"], 4)


def test_authors_come_from_a_field_and_the_filter_narrows_the_known_texts(bulletins, command):
    sheet = bulletins / "metadata.csv"
    sheet.write_text(sheet.read_text().replace("1968,clerk", "1968,"))
    options = "--group-by", "Editor", "--where", "Year<1960", "--roles"
    roles = command("attribute", "--known", bulletins, *options)["roles"]
    by = {row["name"][:4]: row["by"] for row in roles}
    assert (by["1968"], by["1962"], by["1951"]) == ("questioned", "left out", "clerk")


def test_a_screenful_of_ranges_equals_the_whole_table(bulletins):
    corpus = ngs.load(bulletins, group_by="Editor", where="Year>1905")
    for order in 1, 2:
        table = ngs.ngrams(corpus, order, dispersion=True, markers=True)
        first = list(table[:50])
        assert first == list(table)[:50] and len(table) > 100
