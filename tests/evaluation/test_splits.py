import itertools
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import ngramstudio
from ngramstudio import InputError, VocabularyLimit
from ngramstudio.analysis.evaluation import Experiment, Split, recipes
from ngramstudio.corpus import UNK, Stream
from tests.evaluation.texts import corpus, labelled, prose
from tests.plain_estimators import FOR_PLAIN_TEXT


def tokens(stream):
    return stream.origin[stream.ids >= UNK].tolist()


@pytest.mark.parametrize("boundaries", ["sentences", "none"])
@pytest.mark.parametrize("unit", ["blocks", "documents", "works"])
def test_every_token_is_in_one_part_and_is_tested_once(unit, boundaries):
    documents = [ngramstudio.text(prose(6, seed), str(seed)) for seed in range(20)]
    whole = ngramstudio.load(documents, ngramstudio.TextOptions(boundaries=boundaries))
    folds = Experiment.of(whole, Split(unit, valid_share=0.1, folds=4)).folds
    for fold in folds:
        parts = fold.training.stream(), fold.training.valid, fold.test
        assert all(part.word_count for part in parts)
        assert sorted(itertools.chain(*map(tokens, parts))) == tokens(whole.stream())
        if (unit, boundaries) != ("blocks", "none"):
            assert set(fold.test.segments()) <= set(whole.stream().segments())
    assert sorted(itertools.chain(*(tokens(fold.test) for fold in folds))) == tokens(whole.stream())


def test_the_seed_fixes_the_split_and_the_share_is_met():
    whole = corpus(prose(600))
    first, again, other = (
        Experiment.of(whole, Split(test_share=0.2, seed=seed)).folds[0].test for seed in (1, 1, 2)
    )
    assert tokens(first) == tokens(again) != tokens(other)
    assert first.word_count / whole.stream().word_count == pytest.approx(0.2, abs=0.02)


def test_folds_of_documents_keep_the_mix_of_groups():
    documents = labelled(8)  # 8, 10 and 12
    for fold in Experiment.of(ngramstudio.load(documents), Split("documents", folds=2)).folds:
        groups = Counter(documents[n].group for n in set(fold.test.segment_documents))
        assert groups == {"a": 4, "b": 5, "c": 6}


@pytest.mark.parametrize("valid_share", [0, 0.2])
def test_changing_the_test_text_changes_no_fitted_parameter(valid_share):
    split, limit = Split(test_share=0.4, valid_share=valid_share), VocabularyLimit(min_count=2)
    text = prose(60, words=30)
    before = Experiment.of(corpus(text), split, limit=limit).folds[0]
    # Replace every test word in place: with new words, and with training words in another order.
    forms = before.test.tokens.forms
    words = [forms[k] for k in before.test.tokens.ids]
    for n, token in enumerate(tokens(before.test)):
        words[token] = words[token][0] + str(45 - n % 45)
    after = Experiment.of(corpus(" ".join(words)), split, limit=limit).folds[0]
    assert tokens(after.test) == tokens(before.test)
    assert list(after.test.segments()) != list(before.test.segments())
    probe = Stream.from_text(prose(20, seed=9, words=45), before.test.options)
    for recipe in recipes(FOR_PLAIN_TEXT, [2]):
        old, new = (recipe.fit(fold.training) for fold in (before, after))
        assert (old.vocabulary.words, old.notes) == (new.vocabulary.words, new.notes)
        np.testing.assert_array_equal(old.score(probe).probability, new.score(probe).probability)
        if hasattr(old, "levels"):
            assert [k.rule.settings for k in old.levels] == [k.rule.settings for k in new.levels]


def test_a_test_word_is_not_in_the_vocabulary_or_the_counts():
    (fold,) = Experiment.of(corpus("A b. C d. E f. G h.")).folds
    ((first, second),) = fold.test.segments()
    assert first not in fold.training.stream().vocabulary
    assert fold.training.index(2).count([first, second]) == 0


@pytest.mark.parametrize(
    ("text", "split", "message"),
    [
        ("one", Split(), "needs 2 blocks"),
        ("One. Two. Three.", Split("documents"), "Split by blocks"),
        ("One. Two. Three.", Split(folds=4), "needs 4 blocks"),
    ],
)
def test_too_little_text_is_refused(text, split, message):
    with pytest.raises(InputError, match=message):
        Experiment.of(corpus(text), split)


@pytest.mark.parametrize(
    "settings",
    [{"test_share": 0}, {"test_share": np.nan}, {"folds": 0}, {"unit": "x"}, {"seed": -1}],
)
def test_bad_splits_are_refused(settings):
    with pytest.raises(InputError):
        Split(**settings)


def works(*sizes, parts=1):
    """Works of so many sentences, whose parts are documents that lie far apart."""
    documents = [
        replace(ngramstudio.text(prose(size // parts, 7 * n + part), f"{n}.{part}"), work=str(n))
        for part in range(parts)
        for n, size in enumerate(sizes)
    ]
    return ngramstudio.load(documents)


def titles(stream):
    return {stream.tokens.documents[n].work for n in stream.segment_documents}


@pytest.mark.parametrize("split", [Split(), Split(folds=4), Split(valid_share=0.1)])
def test_by_default_whole_works_are_held_out_with_all_their_parts(split):
    whole = works(*[12] * 20, parts=3)
    experiment = Experiment.of(whole, split)
    for fold in experiment.folds:
        parts = filter(None, [fold.training.stream(), fold.training.valid, fold.test])
        assert sorted(int(title) for part in parts for title in titles(part)) == list(range(20))
    assert experiment.unit == "works"
    assert "20 whole works" in experiment.description
    (blocks,) = Experiment.of(whole, Split("blocks")).folds
    assert titles(blocks.test) & titles(blocks.training.stream())


@pytest.mark.parametrize(
    ("sizes", "split", "unit"),
    [
        ([40] * 6, Split(), "works"),
        ([40] * 4, Split(), "blocks"),  # one of them is a quarter of the text
        ([40] * 4, Split(test_share=0.25), "works"),
        ([40] * 4, Split(folds=4), "works"),
        ([40] * 4, Split(folds=5), "blocks"),
        ([300] + [5] * 20, Split(), "blocks"),  # only scraps could be tested
        ([300] + [5] * 20, Split(folds=3), "blocks"),
        ([40] * 6, Split(valid_share=0.02), "blocks"),
    ],
)
def test_what_counts_as_enough_works(sizes, split, unit):
    experiment = Experiment.of(works(*sizes), split)
    assert experiment.unit == unit
    assert ("too few works" in experiment.description) == (unit == "blocks")


def test_works_of_unequal_length_give_parts_of_sensible_sizes():
    whole = works(150, 60, 60, 50, 40, 30, 20, 10, 5, 5, 2, 2, 1, 1)
    words = whole.stream().word_count
    for seed in range(20):
        (fold,) = Experiment.of(whole, Split(seed=seed)).folds
        assert 0.04 < fold.test.word_count / words < 0.25
        halves = Experiment.of(whole, Split(folds=2, seed=seed)).folds
        assert 0.3 < halves[0].test.word_count / words < 0.7
