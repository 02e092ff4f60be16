"""What makes the opening sample worth looking at."""

from collections import Counter

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.project.opening import opening_sample
from ngramstudio.project.project import Project
from ngramstudio.project.records import Snapshot

VOICES = ["columnist", "letter-writer", "surveyor"]


@pytest.fixture(scope="module")
def sample():
    return Project(Snapshot(*opening_sample()))


def test_three_voices_each_write_in_every_decade(sample):
    assert "model-written" in sample.library.title
    assert sample.library.groups == [*VOICES, "background", "questioned"]
    known = [document for document in sample.library.documents if document.group in VOICES]
    assert sum(len(document.text.split()) for document in known) >= 30_000
    for voice in VOICES:
        decades = {d.name.removeprefix(f"{voice}/")[:3] for d in known if d.group == voice}
        assert decades == {"190", "191", "192", "193", "194", "195"}


def test_it_names_no_file_of_the_installation(sample):
    assert not sample.work.sources


def test_no_passage_is_repeated_and_the_model_is_sound(sample):
    ((_, occurrences),) = ngs.count(sample, 12, top=1)
    assert occurrences == 1
    assert ngs.check_model(sample).ok


@pytest.mark.parametrize("order", [1, 2, 3])
def test_counts_of_counts_fall_smoothly(sample, order):
    spectrum = ngs.good_turing(sample, order).spectrum
    r, n_r = spectrum.r[:6], spectrum.n_r[:6]
    assert r.tolist() == [1, 2, 3, 4, 5, 6]
    assert (np.diff(n_r) < 0).all()
    assert np.corrcoef(np.log(r), np.log(n_r))[0, 1] < -0.99


def test_the_top_trigrams_are_phrases_that_many_works_share(sample):
    top = ngs.ngrams(sample, 3)[:10]
    assert ("of", "the", "river") in [row.ngram for row in top]
    assert min(row.range for row in top) >= 5


def test_what_is_typed_has_something_to_show(sample):
    assert len(ngs.concordance(sample, sample.selection.text)) > 30
    searches = sample.selection.trends.searches.split("; ")
    rates = [row.per_million for row in ngs.trend(sample, searches, by="Year", bin=30)]
    barges_early, _, barges_late, cars_early, _, cars_late = rates
    assert barges_early > 3 * barges_late
    assert cars_late > 3 * cars_early


def test_the_confession_is_attributed_to_its_writer(sample):
    result = ngs.attribute(sample)
    (verdict,) = result.verdicts
    assert verdict.author == "surveyor"
    assert verdict.ranking[0].confidence > 0.75
    assert not result.warnings
    assert Counter(row.role for row in result.roles)["known"] == 21
