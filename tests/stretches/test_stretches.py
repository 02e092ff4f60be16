"""Phrases and copied stretches of any length, against a plain search of each document."""

import random
from collections import Counter

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.analysis.stretches.copying import Copying
from ngramstudio.analysis.stretches.following import Ending, PhraseCounts, encoded
from ngramstudio.corpus import Stream
from ngramstudio.counts import copies, phrases
from ngramstudio.counts.phrases import SortedText

MARKERS = "<s>", "</s>"
FERRY = (
    "The ferry left the harbour at dawn. The keeper of the light saw it go. "
    "The ferry left the harbour at dusk. The ferry left the quay at noon."
)
BORROWED = "We know that the ferry left the harbour at dawn. The keeper of the light was asleep."


def scribble(rng, size, alphabet):
    """Lines of letters, which often repeat what came before."""
    tokens = []
    while len(tokens) < size:
        back = rng.randint(1, len(tokens)) if tokens and rng.random() < 0.3 else 0
        for _ in range(rng.randint(1, 15) if back else 1):
            tokens.append(tokens[-back] if back else rng.choice(alphabet + "\n"))
    return ["a", *tokens]


def tokens_of(text, marked):
    lines = [line.split() for line in text.splitlines() if line.split()]
    return tuple(t for line in lines for t in (("<s>", *line, "</s>") if marked else line))


class Case:
    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        alphabet, marked = "abcdefghijklmnop"[: rng.choice([1, 2, 3, 16])], seed % 4 > 0
        written = [scribble(rng, rng.randint(1, 80), alphabet) for _ in range(rng.randint(1, 4))]
        options = ngs.TextOptions("whitespace", "lines" if marked else "none")
        documents = [ngs.text(" ".join(text), str(k)) for k, text in enumerate(written)]
        self.index = ngs.load(documents, options).index(rng.randint(1, 5))
        self.documents = [tokens_of(" ".join(text), marked) for text in written]
        joined = [token for text in written for token in (*text, "\n")]
        pasted = []
        for _ in range(2):
            text = scribble(rng, 5, alphabet + "z")
            for start in rng.choices(range(len(joined)), k=3):
                text += joined[start : start + rng.randint(1, 30)]
            pasted.append(" ".join(text))
        self.pasted = [tokens_of(text, marked) for text in pasted]
        self.stream = Stream.from_documents(map(ngs.text, pasted), options)

    def places(self, phrase):
        return [
            (number, at)
            for number, text in enumerate(self.documents)
            for at in range(len(text))
            if text[at : at + len(phrase)] == phrase
        ]

    def following(self, phrase):
        after = (self.documents[d][at + len(phrase) :][:1] for d, at in self.places(phrase))
        return Counter(token for tokens in after for token in tokens if token != "<s>")


@pytest.mark.parametrize("seed", range(60))
def test_counts_followers_and_endings_are_those_of_a_plain_search(seed):
    case = Case(seed)
    text, rng = case.pasted[0], case.rng
    asked = [text[at : at + rng.randint(1, 12)] for at in rng.choices(range(len(text)), k=20)]
    found, sorted_text = PhraseCounts.of(case.index, asked), SortedText.of(case.index)
    for k, phrase in enumerate(asked):
        assert found.counts[k] == len(case.places(phrase))
        assert {row.token: row.times for row in found.following(k)} == case.following(phrase)
        starts = sorted_text.starts(encoded(case.index, phrase))
        assert len(set(starts)) == found.counts[k]
        for start in starts:
            ids = case.index.stream.ids[start : start + len(phrase)]
            assert case.index.vocabulary.decode(ids) == phrase
    for stop in range(1, len(text) + 1, 2):
        endings = (text[at:stop] for at in range(stop) if text[at] != "</s>" or at == stop - 1)
        longest = next(filter(case.places, endings), ())
        assert Ending.of(case.index, text[:stop], 0).stretch == longest


@pytest.mark.parametrize("seed", range(60))
def test_copied_stretches_are_those_of_a_plain_search(seed, monkeypatch):
    monkeypatch.setattr(copies, "_STEP", 7)
    monkeypatch.setattr(copies, "_WINDOWS", 5)
    case = Case(seed)
    shortest, expected = case.rng.randint(1, 8), []
    for text in case.pasted:
        words, reached = [at for at, token in enumerate(text) if token not in MARKERS], -1
        for first, start in enumerate(words):
            last = first - 1
            while last + 1 < len(words) and case.places(text[start : words[last + 1] + 1]):
                last += 1
            if last > reached and last - first + 1 >= shortest:
                stretch = text[start : words[last] + 1]
                places = case.places(stretch)
                expected.append((stretch, last - first + 1, len(places), str(places[0][0])))
            reached = max(reached, last)
    expected.sort(key=lambda row: -row[1])
    for dearness in 0, 10**6:  # by the sorted positions, and by reading the whole corpus
        monkeypatch.setattr(copies, "_DEARNESS", dearness)
        found = Copying.of(case.index, case.stream, shortest)
        assert [
            (found.search(k).words, *row[:3]) for k, row in enumerate(found.table())
        ] == expected


def test_a_repetitive_text_meets_a_repetitive_corpus():
    """Comparing every candidate in full would take 10¹⁰ steps."""
    corpus = ngs.load(ngs.text("ho " * (phrases._CHUNK + 50_000)), ngs.TextOptions("whitespace"))
    size = corpus.stream().word_count
    ending = ngs.follows(corpus, "hum " + "ho " * 10_000)
    assert (len(ending.stretch), ending.times) == (10_000, size - 9_999)
    assert [row[:2] for row in ending.following] == [("ho", size - 10_000), ("</s>", 1)]
    found = ngs.copied(corpus, ngs.text(" hum ".join("ho " * n for n in range(8, 200))))
    assert [row[:2] for row in found.table()] == [(n, size - n + 1) for n in range(199, 7, -1)]


def test_the_api_leads_to_lines():
    corpus = ngs.load(ngs.text(FERRY, "ferry"))
    ending = ngs.follows(corpus, "Yesterday the ferry left the")
    assert ending.stretch == ("the", "ferry", "left", "the")
    assert ending.following == [("harbour", 2, 2 / 3), ("quay", 1, 1 / 3)]
    (line,) = ngs.concordance(corpus, ending.search("quay")).lines()
    assert line.match == "The ferry left the quay"

    found = ngs.copied(corpus, ngs.text(BORROWED))
    (line,) = ngs.concordance(corpus, found.search(0)).lines()
    assert line.match == "The ferry left the harbour at dawn. The keeper of the light"
    assert found.share == 12 / 17

    counted = ngs.phrase_counts(corpus, ["The ferry left", ["at"], "no such thing"])
    assert np.array_equal(counted.counts, [3, 3, 0])
    assert counted.table()[1] == (("at",), 3, {"dawn": 1, "dusk": 1, "noon": 1})
    assert not ngs.phrase_counts(corpus, []).table()
    for wrong in "the ferry", ["the", "?"], [[1, 2]] * 2000, [None]:
        with pytest.raises(ngs.InputError):
            ngs.phrase_counts(corpus, wrong)


def test_commands(tmp_path, command, refusal):
    (corpus := tmp_path / "ferry.txt").write_text(FERRY)
    (text := tmp_path / "essay.txt").write_text(BORROWED)
    assert command("follows", "the harbour at", corpus, "--top", 1) == {
        "stretch": ["the", "harbour", "at"],
        "times": 2,
        "following": [{"token": "dawn", "times": 1, "share": 0.5}],
    }
    assert command("follows", "the", corpus)["times"] == 4
    assert command("follows", "the", corpus, "--mid-sentence")["times"] == 8
    assert len(command("follows", "left the harbour", corpus, "--lines")["lines"]) == 2
    assert command("follows", "the zebra", corpus)["following"] == []
    assert "does not occur" in refusal("follows", "the zebra", corpus, "--lines")

    (stretch,) = command("copied", text, corpus)["stretches"]
    assert (stretch["tokens"], stretch["times"], stretch["source"]) == (12, 1, "ferry.txt")
    assert command("copied", text, corpus, "--lines", 1)["lines"][0]["right"].startswith(" saw")
    assert command("copied", text, corpus, "--shortest", 10**30)["stretches"] == []
    assert "no stretch 2" in refusal("copied", text, corpus, "--lines", 2)
    assert "1 token or more" in refusal("copied", text, corpus, "--shortest", 0)
