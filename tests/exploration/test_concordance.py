import math
import re

import pytest

import ngramstudio
from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration import excerpt
from ngramstudio.analysis.exploration.excerpt import Excerpt
from ngramstudio.analysis.exploration.patterns import as_pattern, pattern_length
from ngramstudio.analysis.exploration.sorting import arranged, neighbours, surprisals
from ngramstudio.base.errors import Cancelled, InputError
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import TextOptions

# Each piece of a pattern, and the same thing as an expression over "word word … ".
PIECES = {
    **{word: f"{word} " for word in ("a", "ab", "b", "c", "absent", "<s>", "</s>")},
    "*": r"\w+ ",
    "b*": r"b\w* ",
    "*b": r"\w*b ",
    "b?b": r"b\wb ",
    "a|c": "(?:a|c) ",
    "c|ba*": r"(?:c|ba\w*) ",
    "/a?b/": "a?b ",
    "*{0,2}": r"(?:\w+ ){0,2}",
    "a{1,2}": "(?:a ){1,2}",
}


def matches(corpus, text):
    return [line.match for line in Concordance.search(corpus.index(1), text).lines()]


def test_lines_equal_a_plain_scan(random_corpus):
    draw, corpus, documents = random_corpus
    stream, hits = corpus.stream(), 0
    for _ in range(40):
        pieces = draw.choices(list(PIECES), k=draw.randint(1, 4))
        fits, expected = re.compile("".join(map(PIECES.get, pieces))).fullmatch, []
        for tokens in (segment for document in documents for segment in document):
            for start in range(len(tokens)):
                runs = (tokens[start : start + n] for n in range(1, 9))
                expected += [tuple(r) for r in runs if fits(" ".join(r) + " ")][:1]
        found = Concordance.search(corpus.index(draw.randint(1, 3)), " ".join(pieces))
        spans = zip(found.starts, found.lasts, strict=True)
        assert [stream.vocabulary.decode(stream.ids[a : b + 1]) for a, b in spans] == expected
        hits += len(expected)
    assert hits > 100


def test_a_phrase_has_as_many_lines_as_its_count(random_corpus):
    _, corpus, _ = random_corpus
    for ngram, count in ngramstudio.count(corpus, 3, top=25):
        typed = as_pattern(ngram, corpus.stream().options)
        assert len(Concordance.search(corpus.index(3), typed)) == count
        assert len(Concordance.of(corpus.index(3), ngram)) == count


@pytest.mark.parametrize(
    ("text", "options", "pattern", "expected"),
    [
        ("As far as. As. Soon as", {}, "AS * as", ["As far as"]),
        ("Colour, colors, colorful", {}, "/COLOU?RS?/", ["Colour", "colors"]),
        ("Rose rose", {"case": "keep"}, r"/\p{Lu}.*/", ["Rose"]),
        ("a well-known, famous, well-fed cat", {}, "well-known|famous", ["well-known", "famous"]),
        ("a well-known, famous, well-fed cat", {}, "well-f*", ["well-fed"]),
        ("What? Whats that", {"punctuation": True}, "what?", ["What?"]),
        ("don’t, Don't", {}, "don’*", ["don’t", "Don't"]),
        ("of the oft he", {"tokens": "characters"}, "f *h", ["f th"]),
        ("cat cot cut", {"tokens": "characters"}, "c/[ao]/t", ["cat", "cot"]),
        ("and/or | /", {"tokens": "whitespace"}, "and/or | /", ["and/or | /"]),
        ("a[1] a1", {"tokens": "whitespace"}, "a[*", ["a[1]"]),
    ],
)
def test_patterns_are_read_as_the_text_was(corpus_of, text, options, pattern, expected):
    assert matches(corpus_of(text, **options), pattern) == expected


@pytest.mark.parametrize("word", ["*", "a*", "a|b", "a?b", "/a/", "a{2}", "\\", "a\\*b", "\\?"])
def test_any_word_can_be_escaped(corpus_of, word):
    corpus = corpus_of(f"a a b ab axb {word}", tokens="whitespace")
    assert matches(corpus, as_pattern([word], corpus.stream().options)) == [word]


def test_length_counts_tokens_rather_than_typed_pieces():
    assert pattern_length("mother-in-law's *{1,3}", TextOptions()) == 4
    assert pattern_length("of t", TextOptions("characters")) == 4
    assert pattern_length("我们喜欢音乐", TextOptions()) == 3


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("/(a/", "not a regular expression"),
        ("/(a{999}){999}/", "too large"),
        ("/" + "(" * 40 + "a" + ")+" * 40 + "/", "too large"),
        ("a *{3,1}", "fewest, then the most"),
        ("*{0,9} a *{0,9} a *{0,9}", "too many ways"),
        ("…", "no token"),
        ("/(a|aa)+/", "takes too long"),
    ],
)
def test_bad_patterns_are_refused(corpus_of, monkeypatch, pattern, cause):
    monkeypatch.setattr("ngramstudio.analysis.exploration.patterns._PATIENCE", 0.05)
    with pytest.raises(InputError, match=cause):
        matches(corpus_of("a" * 70 + "b"), pattern)


def test_a_search_can_be_cancelled(corpus_of):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        Concordance.search(corpus_of("a b").index(1), "/a/", progress)


def test_sorting_equals_a_sort_of_the_neighbouring_words(random_corpus):
    draw, corpus, documents = random_corpus
    keys, lines = draw.sample(["L1", "L2", "L3", "R1", "R2", "R5"], 3), []
    for document in documents:
        words = dict(enumerate(w for segment in document for w in segment if w.isalpha()))
        offsets = [int(key.replace("L", "-").replace("R", "")) for key in keys]
        lines += [[words.get(k + by, "") for by in offsets] for k in words if words[k] == "b"]

    def by_frequency(line):
        counts = [sum(other[:n] == line[:n] for other in lines) for n in (1, 2, 3)]
        return [(-count, word) for count, word in zip(counts, line, strict=True)]

    found = Concordance.search(corpus.index(1), "b")
    assert [lines[k] for k in arranged(found, keys)[0]] == sorted(lines)
    assert [lines[k] for k in arranged(found, keys, True)[0]] == sorted(lines, key=by_frequency)


def test_matches_of_different_lengths_sort_alphabetically(corpus_of):
    found = Concordance.search(corpus_of("x c y. X b z y. X y. X b y.").index(1), "x *{0,2} y")
    ordered = found[arranged(found, ["match"])[0]]
    assert [line.match.lower() for line in ordered.lines()] == ["x b y", "x b z y", "x c y", "x y"]


@pytest.mark.parametrize("boundaries", ["sentences", "none"])
def test_surprisal_is_the_models_own_figure(corpus_of, boundaries):
    corpus = corpus_of(
        "No hit. The cat sat. The cat sat. The cat ran. The dog sat.", boundaries=boundaries
    )
    model = ngramstudio.train(corpus, "mle", order=2)
    found = Concordance.search(corpus.index(1), "* sat")
    # P(cat | the) = 3/4, P(sat | cat) = 2/3; P(dog | the) = 1/4, P(sat | dog) = 1.
    assert surprisals(found, model) == pytest.approx([-math.log2(1 / 2) / 2] * 2 + [1])
    assert arranged(found, ["surprisal"], model=model)[0].tolist() == [2, 0, 1]


def test_surprisal_takes_a_model_of_another_text(corpus_of):
    model = ngramstudio.train(corpus_of("A b. A b. A b. A c."), "mle", order=2)
    found = Concordance.search(corpus_of("Z. A c. A b.").index(1), "b|c")
    assert surprisals(found, model) == pytest.approx([2, math.log2(4 / 3)])


def test_a_sample_depends_on_its_seed_alone(corpus_of):
    found = Concordance.search(corpus_of("a " * 200).index(1), "a")
    first, again, other = (found.sample(20, seed).tolist() for seed in (1, 1, 2))
    assert first == again == sorted(set(first)) != other
    assert (len(first), len(found.sample(999))) == (20, 200)


def test_marks_point_at_the_neighbours_as_written(corpus_of):
    found = Concordance.search(corpus_of("Été,\n  «sea» — naïve.", "sea").index(1), "sea")
    (left, none), (right, _) = (found.marks(neighbours(found, k)) for k in (-1, 1))
    line = found.lines()[0]
    assert (line.left[-left.far : -left.near], line.right[right.near : right.far]) == (
        "Été",
        "naïve",
    )
    assert none is None


def test_an_excerpt_marks_the_matches_and_leads_on(corpus_of, monkeypatch):
    monkeypatch.setattr(excerpt, "REACH", 20)
    text = "Sea first. " + "é " * 30 + "The sea, the\nSEA again. " + "é " * 30
    found = Concordance.search(corpus_of("sea", text).index(1), "sea")
    _, first, second, third = found.places()
    shown = Excerpt.of(found, second)
    assert shown.pieces[1:4] == (("sea", "chosen"), (", the ", "plain"), ("SEA", "match"))
    assert (shown.number, shown.matches, shown.previous, shown.next) == (2, 3, first, third)
    assert "".join(piece.text for piece in shown.pieces) in text.replace("\n", " ")
    assert 0 < shown.earlier[1] < second[1] < shown.later[1]
    assert Excerpt.of(found, first).earlier is Excerpt.of(found, third).next is None
    with pytest.raises(InputError, match="Click a concordance line"):
        Excerpt.of(found, ("d0", 50, 60))
