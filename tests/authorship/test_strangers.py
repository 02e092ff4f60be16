from dataclasses import replace

import numpy as np
import pytest

from ngramstudio import attribute, text
from ngramstudio.analysis.authorship.confidence import SURE_ENOUGH, doubted
from ngramstudio.analysis.authorship.hands import _likeliest_path
from ngramstudio.analysis.authorship.passages import KnownPassages, Runs
from ngramstudio.base import memory
from ngramstudio.base.errors import InputError
from tests.authorship.writers import unseen, words, work, works

VIEWS = ["words", "characters", "function-words"]


@pytest.mark.parametrize(("authors", "each"), [(2, 3), (2, 1), (6, 1)])
def test_strangers_are_told_from_few_authors_and_from_single_works(authors, each):
    texts = [unseen(author, 1000) for author in (0, 1, *range(10, 20))]
    result = attribute(texts, works(authors, each, 3000), views=VIEWS)
    assert [verdict.author for verdict in result.verdicts[:2]] == ["a0", "a1"]
    outcomes = [verdict.outcome for verdict in result.verdicts[2:]]
    assert outcomes.count("author") <= 2 and outcomes.count("none") >= 5


@pytest.mark.parametrize("authors", [2, 6])
def test_an_author_with_little_text_is_still_named(authors):
    known = [work(a, 6000 if a else 500, seed) for a in range(authors) for seed in range(2)]
    result = attribute([work(0, 1000, seed) for seed in range(90, 95)], known, views=VIEWS)
    assert [verdict.author for verdict in result.verdicts] == ["a0"] * 5
    rows = result.arithmetic()
    assert rows[-1].title == "Less text than most"
    assert sum(row.adds for row in rows) == pytest.approx(result.verdicts[0].ranking[0].score)


def test_a_background_takes_its_own_writers_texts_and_is_never_named(command, tmp_path):
    for folder, authors in ("known", range(2)), ("others", range(2, 8)):
        for author in authors:
            (home := tmp_path / folder / f"a{author}").mkdir(parents=True)
            for seed, name in enumerate("xy"):
                (home / f"{name}.txt").write_text(words(author, 2000, seed))
    for author in 1, 5, 30:
        (tmp_path / f"q{author}.txt").write_text(words(author, 1000, 99))
    job = "attribute", *sorted(tmp_path.glob("q*")), "--known", tmp_path / "known"
    found = command(*job, "--background", tmp_path / "others", "--report", tmp_path / "r.html")
    assert [each["verdict"] for each in found["texts"]] == ["a1", None, None]
    assert found["texts"][2]["stranger"] > 0.9 and found["authors"] == ["a0", "a1"]
    assert {len(each["ranking"]) for each in found["texts"]} == {2}
    assert "8 writers, of whom 2" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize("each", [1, 3])
def test_a_stretch_by_somebody_unlisted_is_marked(each):
    texts = [
        text(" ".join(words(author, 1500, 50 + n) for n, author in enumerate(hands)), str(hands))
        for hands in [(1, 20, 1), (1, 1, 1), (2, 3, 4)]
    ]
    result = attribute(texts, works(5, each, 2500), views=VIEWS)
    found, length = result.hands(0), result.verdicts[0].words
    assert [hand.author for hand in found] == ["a1", None, "a1"]
    assert found[1][1:] == pytest.approx((length / 3, 2 * length / 3), abs=260)
    assert "then somebody else (words" in result.caveats(0)[0]
    assert result.rolling(0).plot((1, 0)).bands == [found[1][1:]]
    assert result.caveats(1) == [] and "No long stretch" in result.rolling(1).summary
    assert [hand.author for hand in result.hands(2)] == ["a2", "a3", "a4"]


def test_the_likeliest_path_is_the_best_of_all():
    random = np.random.default_rng(0)
    paths = (np.arange(2**8)[:, None] >> np.arange(8) & 1).astype(bool)
    changes = (paths[:, 1:] != paths[:, :-1]).sum(1) + (paths[:, 0] * 1 + paths[:, -1]) / 2
    for gains in random.normal(0, 2, (50, 8)):
        best = paths[(paths @ gains - 1.5 * changes).argmax()]
        assert _likeliest_path(gains, 1.5).tolist() == best.tolist()


def test_each_dissenting_opinion_lowers_the_confidence():
    chances = doubted(np.tile([0.9, 0.06, 0.04], (4, 1)), np.arange(4))
    assert (np.diff(chances[:, 0]) < 0).all() and chances.sum(1) == pytest.approx(1)
    assert doubted(np.array([[1.0, 0, 0]]), np.array([3]))[0, 0] < SURE_ENOUGH


def test_deltas_that_disagree_lower_a_verdict():
    """The questioned text has a0's words and a1's punctuation."""
    known = works(2, 3, 2000)
    known[3:] = [replace(each, utf8=each.utf8.replace(b",", b";")) for each in known[3:]]
    result = attribute([text(words(0, 1000, 9).replace(",", ";"))], known, views=["punctuation"])
    (verdict,), scores = result.verdicts, result.scores
    undoubted = scores.validation.at(verdict.words).chances(scores.combined(scores.means))[0, 1]
    assert verdict.nearest == "a1" and "Dissent from Burrows's Delta and Cosine" in verdict.grounds
    assert verdict.confidence < undoubted - 0.02


def test_what_cannot_fit_is_refused_before_any_model_is_fitted(monkeypatch):
    monkeypatch.setattr(memory, "_ALWAYS_FITS", 0)
    monkeypatch.setattr(memory, "free_memory", lambda: 1_000_000)
    with pytest.raises(InputError, match=r"among 6 writers needs .* Question fewer texts"):
        attribute([unseen(0, 50)], works(6, 2, 50))


def test_among_many_authors_the_scored_sample_and_the_folds_stop_growing():
    author = np.arange(2000).repeat(8)
    known = KnownPassages(Runs(author, author), 250, np.arange(16_000) // 2, author, 2000)
    assert len(known.sampled) * 250 <= 80_000 and len(known.folds) == 1
