from collections import Counter

import numpy as np
import pytest

from ngramstudio import attribute, text
from ngramstudio.analysis.authorship import discriminant, features
from ngramstudio.analysis.authorship.discriminant import AuthorWeights, KnownChunks
from ngramstudio.analysis.authorship.features import CommonNgrams
from ngramstudio.analysis.authorship.passages import positions
from ngramstudio.analysis.authorship.views import VIEWS
from ngramstudio.analysis.authorship.vocabulary import SharedVocabulary
from ngramstudio.corpus import EOS
from tests.authorship.writers import material, unseen, words, works

(CHARACTERS,) = (view for view in VIEWS if view.name == "characters")


@pytest.fixture
def common(monkeypatch):
    monkeypatch.setattr(features, "MOST_FEATURES", 150)
    shared = SharedVocabulary(material(works(3, 2, 400), [unseen(1, 200)]))
    return shared.material, CommonNgrams(CHARACTERS.build(shared), shared.material.passages, 5)


def test_counts_equal_a_plain_count_with_bursts_cut(common):
    found, ngrams = common

    def counted(runs):
        (start, *_), (*_, stop) = (positions(ngrams.stream, edge) for edge in runs)
        ids = ngrams.stream.ids[start:stop].tolist()
        grams = (tuple(ids[at : at + n]) for n in range(1, 6) for at in range(len(ids) - n + 1))
        return Counter(gram for gram in grams if min(gram) > EOS), len(ids)

    known, size = counted(found.passages.runs)
    least = sorted(known.values())[-150]
    kept = sorted((g for g in known if known[g] > least), key=lambda gram: (len(gram), gram))
    uses, length = counted(found.texts)
    most = [1 + 2 * known[gram] / (size - 12) * length for gram in kept]
    expected = np.minimum([uses[gram] for gram in kept], most)
    assert ngrams.counts(found.texts, np.zeros(1, int))[0, 1:] == pytest.approx(expected, rel=1e-5)
    assert (expected < [uses[gram] for gram in kept]).any()


def test_the_weights_are_those_of_ridge_regression(common):
    from sklearn.linear_model import Ridge

    found, ngrams = common
    chunks = KnownChunks(ngrams, found.passages)
    chunks.tokens[:] = 1
    assert len(set(np.bincount(chunks.author))) == 1
    ours = AuthorWeights.fit(chunks, np.ones(len(chunks.fold), bool)).weights[1:]
    rows = chunks.values[:, 1:]
    ridge = Ridge(alpha=discriminant._SHRINKAGE * np.square(rows).sum(1).mean())
    theirs = ridge.fit(rows, np.eye(3)[chunks.author]).coef_.T / chunks.spread[1:, None]
    scale = np.abs(ours).sum(0) / np.abs(theirs).sum(0)
    assert ours == pytest.approx(theirs * scale, abs=float(1e-3 * np.abs(ours).max()))


def test_its_evidence_names_a_habit_across_words():
    habit = [text(words(0, 1500, n).replace(" , ", " ; xo "), f"t{n}", "a0") for n in range(3)]
    plain = [text(words(0, 1500, n + 5), f"u{n}", "a1") for n in range(3)]
    result = attribute([text(words(0, 600, 9).replace(" , ", " ; xo "))], habit + plain)
    evidence = result.evidence(view="characters")
    assert evidence.authors == ["a0", "a1"] and evidence.models() == {}
    assert any(";" in marker.ngram for marker in evidence.markers[:10] if marker.log_ratio > 0)
    assert evidence.favoured((";",)) == 0 and "a weight of" in evidence.describe(1)


def test_tags_are_a_view_when_every_document_has_them(tmp_path):
    for author, tags in enumerate([["nn", "vb", "jj"], ["nn", "jj", "vb"]]):
        for seed, name in enumerate("xyz"):
            tagged = [
                f"{w}/{tags[n % 3]}" for n, w in enumerate(words(0, 600, 9 * author + seed).split())
            ]
            folder = tmp_path / ("questioned" if name == "z" else f"a{author}")
            folder.mkdir(exist_ok=True)
            lines = (" ".join(tagged[at : at + 12]) for at in range(0, 600, 12))
            (folder / f"{name}{author}.txt").write_text("\n".join(lines))
    assert [v.author for v in attribute(tmp_path, views="tags").verdicts] == ["a0", "a1"]
    assert "tags" not in attribute([unseen(0)], tmp_path).weights
