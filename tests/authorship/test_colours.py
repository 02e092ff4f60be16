"""An author has one colour, which is nobody else's."""

import re
from itertools import permutations
from types import SimpleNamespace

import pyqtgraph as pg
import pytest
from PySide6.QtGui import QColor

import ngramstudio as ngs
from ngramstudio.analysis.authorship.colours import between
from ngramstudio.analysis.report.colours import series_colour
from ngramstudio.ui.panels.stylometry.document_map import MapPanel
from ngramstudio.ui.workspaces import authorship as panels
from tests.authorship.writers import unseen, work


def texts(authors):
    """The later authors wrote more, and the text is by the last."""
    known = [work(a, 300 + 20 * a, seed) for a in range(authors) for seed in range(2)]
    return known, ngs.text(unseen(authors - 1, 400).text, "letter", "questioned")


def keyed(scale):
    return {label.split()[-1]: scale.colours[level][0] for label, level in scale.key}


def drawn(studio, name, kind):
    items = studio.find(name).plotItem.items
    return [item.opts for item in items if isinstance(item, kind)]


@pytest.mark.parametrize("count", [3, 11])
def test_in_every_panel_and_in_the_report(studio, count):
    known, letter = texts(count)
    studio.open_documents([*known, letter])
    studio.workspace("Authorship")
    studio.reveal(panels.TextsPanel)
    colours = keyed(studio.find("Texts by authors").map.scale)
    assert len(set(colours.values())) == count

    studio.reveal(panels.TrustPanel)
    studio.choose("Trust view", "Confusions")
    assert keyed(studio.find("Confusion matrix").map.scale) == colours
    studio.choose("Trust view", "Accuracy")
    studio.reveal(panels.EvidencePanel)
    ends = keyed(studio.find("Coloured evidence").coloured.scale)
    pair = studio.column("Ranking", "Author")[:2]
    assert [ends[author] for author in pair] == [colours[author] for author in pair]
    _, plot = studio.reveal(panels.RollingPanel).result
    lines = [
        each["pen"].color().name() for each in drawn(studio, "Rolling scores", pg.PlotCurveItem)
    ]
    assert lines[:-1] == [colours[series.name] for series in plot.series[:-1]]
    assert lines[-1] not in lines[:-1]  # somebody else's
    studio.reveal(panels.TrustPanel)
    methods = drawn(studio, "Accuracy plot", pg.PlotCurveItem)
    assert not {each["pen"].color().name() for each in methods} & set(colours.values())
    studio.workspace("Stylometry")
    panel = studio.reveal(MapPanel)
    points = [dot for dot in studio.find("Document map").drawing.dots if dot.key.startswith("a")]
    assert {dot.key.partition("-")[0]: dot.colour for dot in points} == colours
    studio.choose("Map view", "Cross-perplexity")
    _, heat = panel.result
    _, *dots = drawn(studio, "Cross-perplexity map", pg.ScatterPlotItem)
    assert [each["brush"].color().name() for each in dots] == [colours[a] for a in sorted(colours)]
    assert keyed(heat.scale).items() >= colours.items()

    page = ngs.attribute(letter, known).report().html()
    keys = re.findall(r'background:(#\w{6})\w\w">(?:\S+ )?(a\d+)</span>', page)
    legend = re.findall(r'stroke="(#\w{6})" stroke-width="2"/></svg> <bdi>(a\d+)', page)
    assert legend and {(author, colour) for colour, author in keys + legend} == colours.items()


def test_whatever_is_marked_or_chosen():
    known, letter = texts(3)
    everybody = keyed(ngs.attribute(letter, known).document_map().heat_map.scale)
    fewer = ngs.attribute(known[2], known, groups=["a0", "a1"]).document_map()
    assert keyed(fewer.heat_map.scale).items() < everybody.items()


def test_among_many_authors_the_two_sides_of_the_evidence_differ_in_hue():
    roles = SimpleNamespace(places={f"author{place}": place for place in range(25)})
    for first, second in permutations(roles.places, 2):
        ends = keyed(between(roles, first, second, 10))
        assert ends[first] == series_colour(roles.places[first])
        assert 59 <= abs(QColor(ends[first]).hue() - QColor(ends[second]).hue()) <= 301
