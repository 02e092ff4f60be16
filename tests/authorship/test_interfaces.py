"""The window, the command on the saved project and the API give the same tables."""

import pickle

import pytest

import ngramstudio as ngs
from ngramstudio.ui.workspaces import authorship as panels
from tests.authorship.writers import works
from tests.interfaces import assert_same_table

TABLES = {  # on screen: its panel, where it is in the JSON, and where in the result
    "Ranking": (panels.VerdictPanel, "ranking", lambda r: r.verdicts[0].ranking),
    "Score by view": (panels.ViewsPanel, "arithmetic", lambda r: r.arithmetic()),
    "Telling n-grams table": (panels.MarkersPanel, "evidence", lambda r: r.evidence().markers),
    "Authors": (panels.SetupPanel, "candidates", lambda r: r.candidates),
    "Roles": (panels.SetupPanel, "roles", lambda r: r.roles),
    "Accuracy by length": (panels.TrustPanel, "validation", lambda r: r.accuracy()),
    "Verdicts": (panels.TextsPanel, "texts", lambda r: r.verdicts),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_three_interfaces_agree(studio, command, capsys, name):
    panel, key, table_of = TABLES[name]
    studio.open_documents(works(4, 3, 500))
    studio.workspace("Authorship")
    studio.session.choose_groups(("a0", "a1", "a3"))
    studio.settle()
    studio.click_row("Roles", 4)
    for control in "Questioned or known", "Style or topic?", "Mask names", "Skeleton":
        studio.click(control)
    studio.reveal(panels.TextsPanel)
    studio.choose("Show as", "Verdicts")
    studio.reveal(panel)
    assert_same_table(
        studio,
        command,
        capsys,
        name,
        lambda path: ["attribute", "--known", path, "--evidence", "--validate", "--roles"],
        lambda path: table_of(ngs.attribute(path)),
        lambda printed: printed.get(key) or printed["texts"][0][key],
    )


def test_a_result_shows_itself_and_pickles(result):
    verdict = result.verdicts[0]
    assert repr(verdict).startswith("<Verdict on a0-99: a0 (")
    assert "None of these authors" in repr(result)
    assert "<td" in result._repr_html_() and "a0-99: a0." in verdict._repr_html_()
    assert result.to_pandas()["verdict"].tolist()[:6] == list(result.authors)
    assert verdict.to_pandas()["score"].tolist() == [ranked.score for ranked in verdict.ranking]
    assert pickle.loads(pickle.dumps(verdict)).ranking == verdict.ranking
    copy = pickle.loads(pickle.dumps(result))
    assert repr(copy) == repr(result)
    assert copy.evidence("mixed").markers == result.evidence("mixed").markers


def test_everything_can_be_reached_from_a_result(result):
    evidence = result.evidence("mixed", ["a4", "a1"], "letters")
    assert evidence.authors == ["a4", "a1"] and "rates.a4" in evidence.to_pandas()
    assert all(" " not in cells[0] for cells in evidence.markers.cells())
    rolling = result.rolling("mixed", 250).to_pandas()
    assert (rolling["named"].iloc[0], rolling["named"].iloc[-1]) == ("a1", "a4")
    assert result.caveats(-1)[0].startswith("The hand may change")
    score = next(r.score for r in result.verdicts[0].ranking if r.author == "a2")
    assert result.arithmetic(0, "a2").to_pandas()["adds"].sum() == pytest.approx(score)
    assert result.document_map().to_pandas().loc["a3-99"].idxmin().startswith("a3")
    for wrong in {"text": "nothing"}, {"text": 8}, {"authors": ["nobody"]}, {"view": "mood"}:
        with pytest.raises(ngs.InputError, match="There is no"):
            result.evidence(**wrong)
