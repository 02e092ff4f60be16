import math
import textwrap

import numpy as np
import pytest

from ngramstudio import attribute, text
from ngramstudio.analysis.authorship.evidence import Evidence
from ngramstudio.analysis.authorship.rolling import RollingScores
from ngramstudio.analysis.authorship.views import VIEWS, WORDS
from ngramstudio.analysis.stylometry.document_map import DocumentMap
from tests.authorship.writers import words, work, works

MIXED = 7


@pytest.mark.parametrize("view", VIEWS[:-1], ids=lambda view: view.name)
def test_the_colours_add_up_to_the_views_lead(six, view):
    evidence, place = Evidence.of(six, 0, (0, 1), view), six.views.index(view)
    fair = six.means[0, place] - six.adjustment.bias[place]
    tokens = evidence.parts[view].stream.word_count
    assert np.nansum(evidence.values) / tokens == pytest.approx(fair[0] - fair[1], abs=1e-5)


def test_a_tokens_colour_is_the_ratio_of_its_two_paths(six):
    evidence = Evidence.of(six, 0, (0, 1), WORDS)
    *context, word = evidence.ngram(3)
    models = evidence.models().values()
    first, second = (model.forecast(context).explain(word).probability for model in models)
    assert [*context, word] == six.material.questioned[0].text.split()[1:4]
    expected = math.log(first / second) - evidence.parts[WORDS].bias
    assert evidence.coloured.values[3] == pytest.approx(expected, abs=1e-5)


def test_markers_are_counted_in_the_real_texts(six):
    def uses(ngram, document):
        tokens = document.text.split()
        return sum(tuple(tokens[at : at + len(ngram)]) == ngram for at in range(len(tokens)))

    evidence = Evidence.of(six, MIXED, (1, 4))
    markers, shown = evidence.markers, evidence.coloured
    assert {marker.log_ratio > 0 for marker in markers} == {True, False}
    for marker in [m for m in markers if not {*".…"} & {*m.ngram}][
        :6
    ]:  # three stops are an ellipsis
        assert marker.uses == uses(marker.ngram, six.material.questioned[MIXED])
        known = [sum(uses(marker.ngram, work(a, 2500, seed)) for seed in range(3)) for a in (1, 4)]
        assert list(marker.counts.values()) == known
        token = shown.text[shown.starts[marker.token] : shown.stops[marker.token]]
        assert token == marker.ngram[-1]


def test_the_rolling_plot_finds_the_change_of_hand(six):
    rolling = RollingScores.of(six, MIXED, 250)
    leaders, half = rolling.scores.argmax(1), six.verdicts[MIXED].words / 2
    assert set(leaders[rolling.middles < half - 200]) == {1}
    assert set(leaders[rolling.middles > half + 200]) == {4}
    assert rolling.summary.startswith("The hand may change: a1") and "then a4" in rolling.summary
    assert rolling.word_at(rolling.token_at(700)) == 700
    assert RollingScores.of(six, 2, 200).summary.startswith("The text is too short to look")


def test_the_map_puts_an_authors_works_side_by_side(six):
    similarity = DocumentMap.of(six.measurements.vocabulary)
    groups = [group for group in similarity.groups if group]
    assert all(len(set(groups[at : at + 3])) == 1 for at in range(0, 18, 3))
    row = similarity.names.index("a3-99")
    assert similarity.groups[np.nanargmin(similarity.perplexity[row])] == "a3"
    assert [line.split()[-1] for line in similarity.tree()][::2] == similarity.names


def test_verse_keeps_its_lines_and_wrapped_prose_does_not():
    tokens = words(0, 400).replace(" .", "").replace(" ,", "").split()
    verse = "\n".join(" ".join(tokens[at : at + 7]).capitalize() for at in range(0, 280, 7))
    prose = textwrap.fill(" ".join(tokens), 60)
    quoting = f"{prose}\n\nbaba dada\nbaba gaga"
    result = attribute([text(t, str(n)) for n, t in enumerate([verse, quoting])], works(2))
    assert result.evidence(0).coloured.text.strip() == verse
    assert result.evidence(1).coloured.text.strip() == f"{' '.join(tokens)}\n\nbaba dada\nbaba gaga"
