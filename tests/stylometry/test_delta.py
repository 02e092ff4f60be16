import runpy
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform
from sklearn.decomposition import PCA
from sklearn.manifold import ClassicalMDS

import ngramstudio as ngs
from ngramstudio.analysis.stylometry.measures import MEASURES
from tests.stylometry import plain
from tests.stylometry.plain import DOCUMENTS, KNOWN

NAMES = [document.name for document in DOCUMENTS]


def plain_matrix(measure, words):
    scores = plain.z_scores(DOCUMENTS, words)
    return np.array([[plain.distance(measure, a, b) for b in scores] for a in scores])


@pytest.mark.parametrize("measure", MEASURES)
def test_distances_follow_their_definitions_and_their_words_add_up(project, measure):
    found = ngs.stylometry(project, words=40, measure=measure)
    expected = plain_matrix(measure, plain.word_list(DOCUMENTS, 40))
    assert found.matrix == pytest.approx(expected, abs=1e-12)
    assert found.distances()[2].to[NAMES[7]] == pytest.approx(expected[2, 7])
    parts = found.arithmetic(NAMES[2], NAMES[7])
    assert sum(row.part for row in parts) == pytest.approx(expected[2, 7])
    word, words = parts[0], DOCUMENTS[7].text.split()
    assert word.second == words.count(word.word)
    frequency = 100 * word.second / len(words)
    assert word.second_z == pytest.approx((frequency - word.mean) / word.deviation)


@pytest.mark.parametrize("culling", [0, 50, 77, 100])
def test_culling_and_exclusions_come_before_the_cut(project, culling):
    found = ngs.stylometry(
        project, words=90, skip=2, culling=culling, leave_out="BAP, bar", pronouns="en"
    )
    expected = plain.word_list(DOCUMENTS, 90, culling, {"he", "she", "bap", "bar"}, skip=2)
    assert found.words == expected
    rows = [list(row.per_cent.values()) for row in found.frequencies()]
    assert rows == pytest.approx(plain.frequencies(DOCUMENTS, expected))
    assert min(row.range for row in found.word_list()) >= culling / 100 * len(DOCUMENTS)


def test_words_can_be_added_or_be_the_whole_list(project):
    found = ngs.stylometry(project, words=2, add=["Dap", "absent", "he"])
    assert found.words == [*plain.word_list(DOCUMENTS, 2), "dap"]
    assert "plus 1 listed word (not found: absent)" in found.description
    assert ngs.stylometry(project, words=0, add="dap bar").words == ["bar", "dap"]


def test_with_the_known_texts_as_basis_a_questioned_one_moves_nothing(project):
    alone = ngs.stylometry(KNOWN, words=30).matrix
    assert ngs.stylometry(project, words=30, from_known=True).matrix[:-1, :-1] == pytest.approx(
        alone
    )
    assert ngs.stylometry(project, words=30).matrix[:-1, :-1] != pytest.approx(alone)


def test_the_nearest_author_is_never_found_through_the_same_work(project):
    table = ngs.stylometry(project, words=60).table()
    assert (table[0].document, table[0].author) == ("questioned/9.txt", "a2")
    far, right = plain_matrix("cosine", plain.word_list(DOCUMENTS, 60)), 0
    for text, row in enumerate(table[1:]):
        means = [
            np.mean([far[text, n] for n in range(a, a + 3) if n != text]) for a in (0, 3, 6, 9)
        ]
        assert (row.author, row.author_delta) == (f"a{np.argmin(means)}", pytest.approx(min(means)))
        right += np.argmin(means) == text // 3
    assert f"right one for {right} of 12" in table.caption
    chapters = [replace(d, work="book") if d.group == "a0" else d for d in KNOWN]
    table = ngs.stylometry(chapters, words=60).table()
    assert "a0" not in {found for row in table[:3] for found in (row.author, row.neighbour_by)}
    assert " of 9 known" in table.caption


def test_the_maps_equal_scikit_learns(project):
    found = ngs.stylometry(project, words=50, measure="burrows")
    theirs = ClassicalMDS(metric="precomputed").fit_transform(found.matrix)
    assert np.abs(found.mds().plane.points) == pytest.approx(np.abs(theirs))
    pca = PCA(2, svd_solver="full")
    theirs = pca.fit_transform(plain.z_scores(DOCUMENTS, found.words))
    table = found.pca().table()
    signs = np.sign(theirs[0] * table[0][2:])
    assert [row[2:] for row in table] == pytest.approx(theirs * signs)
    assert table.facts["shares"] == pytest.approx(pca.explained_variance_ratio_)
    loadings = [(row.pc1, row.pc2) for row in found.word_list()]
    assert loadings == pytest.approx(pca.components_.T * signs)


def clusters(dendrogram, key):
    return {frozenset(map(NAMES.index, r.members)): getattr(r, key) for r in dendrogram.table()}


def test_cluster_trees(project):
    found = ngs.stylometry(project, words=30)
    expected = plain.ward_clusters(found.matrix)
    expected.popitem()
    assert clusters(found.clusters(), "height") == pytest.approx(expected)
    joined = squareform(cophenet(linkage(squareform(found.matrix), "average")))
    for members, height in clusters(found.clusters("average"), "height").items():
        assert joined[np.ix_([*members], [*members])].max() == pytest.approx(height)


@pytest.mark.parametrize("strength", [50, 75, 100])
def test_the_consensus_keeps_what_most_trees_have(project, strength):
    sizes, votes = range(4, 61, 8), Counter()
    for size in sizes:
        votes.update(
            list(plain.ward_clusters(plain_matrix("eder", plain.word_list(DOCUMENTS, size))))
        )
    shares = {members: count / len(sizes) for members, count in votes.items() if len(members) < 13}
    assert 0.5 in shares.values()
    expected = {m: share for m, share in shares.items() if share > 0.5 and share >= strength / 100}
    found = ngs.stylometry(project, words=60, measure="eder").consensus("ward", 4, 8, strength)
    assert clusters(found, "support") == expected
    assert sorted(found.tree.order) == list(range(13))
    assert found.newick().count("(") == len(expected) + 1


def test_a_tree_as_text():
    texts = {"it's": "a a a b", "b": "a a a a b", "c": "a b b b"}
    documents = [ngs.Document.from_text(name, text, group="g") for name, text in texts.items()]
    found = ngs.stylometry(documents, measure="burrows").clusters("complete")
    # The frequencies of "a" are 75, 80 and 25, whose standard deviation is 30.41.
    assert found.newick() == "('c':1.80839,('it''s':0.164399,'b':0.164399):1.64399);"
    assert [line.split()[-1] for line in found.lines()][:5:2] == ["c", "it's", "b"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda p: ngs.stylometry(KNOWN[:2]), "at least 3 documents"),
        (lambda p: ngs.stylometry(p, words=1), "at least 2"),
        (lambda p: ngs.stylometry(p, words=-1), "from 0 to"),
        (lambda p: ngs.stylometry(p, culling=101), "from 0 to 100"),
        (lambda p: ngs.stylometry(p, measure="x"), "Choose from: cosine"),
        (lambda p: ngs.stylometry(p, pronouns="xx"), "pronouns for 'xx'"),
        (lambda p: ngs.stylometry(p).clusters("x"), "no linkage"),
        (lambda p: ngs.stylometry(p).consensus(fewest=900), "makes 0 trees"),
        (lambda p: ngs.stylometry(p).consensus(strength=20), "from 50 to 100"),
        (lambda p: ngs.stylometry(p).arithmetic("x"), "no document 'x'"),
    ],
)
def test_refusals(project, call, message):
    with pytest.raises(ngs.InputError, match=message):
        call(project)


def test_copies_and_empty_documents_give_finite_results():
    same = [ngs.Document.from_text("same", "a b c d e f", group=f"g{n}") for n in range(3)]
    found = ngs.stylometry([*same, ngs.Document.from_text("empty", "…", group="g0")])
    assert found.texts.names == ["same", "same (2)", "same (3)"]
    assert not found.matrix.any()
    for shown in found.mds(), found.pca(), found.clusters(), found.consensus():
        assert "nan" not in shown.figure().svg()


@pytest.mark.parametrize("measure", ["burrows", "cosine"])
def test_the_peer_script_finds_the_same_nearest_texts(shared, measure):
    peer = runpy.run_path(str(shared / "tools/authorship_peers.py"))
    papers = ngs.documents(shared / "corpora/federalist")
    # The peer would cut longer texts up, and it has a simpler idea of a word.
    cut = [" ".join(peer["re"].findall(peer["WORD"], d.text.lower())[:2000]) for d in papers]
    found = ngs.stylometry(
        [replace(d, utf8=text.encode()) for d, text in zip(papers, cut, strict=True)],
        words=100,
        measure=measure,
        from_known=True,
    )
    texts = {d.name: text for d, text in zip(papers, cut, strict=True)}
    known = [(t.name, texts[t.name]) for t in found.texts.each if t.author]
    asked = [row for row in found.table() if row.by == "questioned"]
    theirs = peer["delta"](known, 100, cosine=measure == "cosine")
    assert len(asked) == 15
    assert [row.neighbour for row in asked] == theirs([texts[row.document] for row in asked])
