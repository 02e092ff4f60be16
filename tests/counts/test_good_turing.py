import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.counts import Spectrum
from ngramstudio.counts.good_turing import simple_good_turing
from ngramstudio.counts.held_out import HeldOut, held_out_counts
from tests.oracle import ODD, load, random_sentences
from tests.reference import floats, rows


def spectrum_of(table):
    return Spectrum(*(np.array(floats(table, key), np.int64) for key in ("r", "Nr")))


def test_austen_counts_and_fits(shared, austen):
    tables = rows(shared, "austen_nr_sgt.tsv")
    for row in rows(shared, "austen_orders.tsv"):
        fit = ngs.good_turing(austen, int(row["order"]))
        spectrum, table = fit.spectrum, [r for r in tables if r["order"] == row["order"]]
        found = [spectrum.tokens, spectrum.types, *map(spectrum.n, (1, 2, 3)), fit.slope]
        found += [
            fit.intercept,
            fit.switch,
            simple_good_turing(spectrum, 1.65).switch,
            fit.unseen_mass,
        ]
        assert found == pytest.approx([float(value) for value in list(row.values())[1:]], rel=1e-7)
        columns = *spectrum, fit.z_r, fit.r_star, fit.probability
        for values, key in zip(columns, ("r", "Nr", "Zr", "rstar", "p"), strict=True):
            assert values == pytest.approx(floats(table, key))


def test_gale_and_sampsons_prosody_table(shared):
    table = rows(shared, "prosody_sgt.tsv")
    fit = simple_good_turing(spectrum_of(table))
    assert (fit.slope, fit.intercept) == pytest.approx((-1.389374, 4.468558))
    assert fit.r_star == pytest.approx(floats(table, "rstar"))
    assert 30_902 * fit.probability == pytest.approx(floats(table, "peer_N_times_p"))


def test_church_and_gales_table(shared):
    table = rows(shared, "church_gale_ap.tsv")[1:]
    spectrum = spectrum_of(table)
    held = HeldOut(*spectrum, np.array(floats(table, "Tr")), np.zeros(len(table)))
    assert held.r_star == pytest.approx(floats(table, "heldout"), abs=0.01)
    turing = simple_good_turing(spectrum).turing
    assert turing[:8] == pytest.approx(floats(table, "good_turing")[:8], abs=0.01)


def test_held_out_and_deleted_estimates_on_austen(shared, austen):
    table, halves = rows(shared, "austen_heldout.tsv"), austen.halves
    there, back = (
        held_out_counts(a.index(2), b.stream(), 2, 14_585**2) for a, b in (halves, halves[::-1])
    )
    assert there.n_r[:10].tolist() == floats(table, "Nr_A")
    assert back.total[:10].tolist() == floats(table, "Tr_BA")
    assert there.r_star[:10] == pytest.approx(floats(table, "heldout_rstar"))
    assert there.pooled(back).r_star[:10] == pytest.approx(floats(table, "deleted_rstar"))


def test_the_slope_equals_nltks():
    nltk = pytest.importorskip("nltk")
    sentences = random_sentences(1, 900, 700)
    counts = nltk.FreqDist(word for words in sentences for word in (*words, "</s>"))
    peer, fit = nltk.SimpleGoodTuringProbDist(counts), ngs.good_turing(load(sentences), 1)
    assert fit.slope == pytest.approx(peer._slope)
    assert fit.unseen_mass == counts.r_Nr()[1] / counts.N()


@pytest.mark.parametrize("sentences", ODD.values(), ids=ODD)
def test_odd_corpora_give_a_proper_distribution_and_say_how(sentences):
    fit = ngs.good_turing(load(sentences), 2)
    assert fit.unseen_mass + (fit.spectrum.n_r * fit.probability).sum() == pytest.approx(1)
    assert 0 < fit.unseen_mass < 1
    assert fit.notes
