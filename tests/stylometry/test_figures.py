from xml.etree import ElementTree

import numpy as np
import pytest

import ngramstudio as ngs
from ngramstudio.analysis.report.drawing import DOT, LINE_HEIGHT, Dot, text_width
from ngramstudio.analysis.stylometry.scatter import Scatter
from tests.stylometry.plain import KNOWN, text, written


def assert_legible(drawing, labels):
    """Every name is whole and inside the figure, and covers no other name and no point."""
    names = [line for line in drawing.texts if line.key]
    assert sorted(line.text for line in names) == sorted(labels)
    half = LINE_HEIGHT / 2
    boxes = np.array([(n.x, n.y - half, n.x + text_width(n.text), n.y + half) for n in names])
    dots = np.array([(d.x - DOT, d.y - DOT, d.x + DOT, d.y + DOT) for d in drawing.dots if d.key])
    assert (boxes >= 0).all() and (boxes[:, 2:] <= (drawing.width, drawing.height)).all()
    others = np.vstack([boxes, dots])
    meet = (boxes[:, None, :2] < others[:, 2:]) & (boxes[:, None, 2:] > others[:, :2])
    assert (meet.all(-1).sum(1) == 1).all()


def test_five_hundred_documents_are_all_named():
    found = ngs.stylometry([written(n % 25, n, 150) for n in range(500)])
    labels = [text.label for text in found.texts.each]
    assert_legible(found.mds().figure(), labels)
    assert_legible(found.consensus(fewest=60, step=30).figure(), labels)
    bare = found.pca().figure(600, 400, named=False)
    assert (bare.width, bare.height, len(bare.dots)) == (600, 400, 500 + 25)  # with a key


def test_points_that_coincide_are_all_named():
    labels = [f"text {n}" for n in range(40)]
    points = np.zeros((40, 2))
    points[0] = 1
    dots = [Dot(0, 0, "#000000", key=label) for label in labels]
    assert_legible(Scatter(points, dots, labels, {}, ("x", "y"), "").figure(300, 200), labels)


def test_a_map_has_one_scale_on_both_axes(project):
    shown = ngs.stylometry(project).mds()
    pixels = np.array([dot[:2] for dot in shown.figure(900, 400).dots if dot.key])
    across, up = np.ptp(pixels, axis=0) / np.ptp(shown.plane.points, axis=0)
    assert across == pytest.approx(up)


def test_names_are_short_and_stay_text(tmp_path):
    names = {"x/novel-1.txt": "x", "x/novel-2.txt": "x", "y/novel-<b>&\x01.txt": "y"}
    documents = [
        ngs.Document.from_text(name, text(0, seed, 99), group=group)
        for seed, (name, group) in enumerate(names.items())
    ]
    path = tmp_path / "map.svg"
    for _ in range(2):
        ngs.stylometry(documents).mds().figure().write(path)
    texts = {e.text for e in ElementTree.parse(path).findall("{*}text")}
    assert {"x 1", "x 2", "y <b>& "} <= texts
    path.write_text("<svg>A drawing of one's own</svg>")
    with pytest.raises(ngs.InputError, match="force=True"):
        ngs.zeta(KNOWN).figure().write(path)
