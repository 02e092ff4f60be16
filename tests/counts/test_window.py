import ngramstudio as ngs
from ngramstudio.ui.workspaces import all_workspaces
from tests.oracle import load, random_sentences


def test_no_panel_breaks_on_a_count_file_that_stops_at_order_2(studio, tmp_path):
    ngs.write_counts(load(random_sentences(5)).index(2), tmp_path / "two.counts")
    studio.window.open([str(tmp_path / "two.counts")])
    studio.settle()
    assert studio.column("N-gram table", "N-gram")  # the order is lowered to the file's
    studio.type("Model order", "3")
    said = set()
    for workspace in all_workspaces():
        studio.workspace(workspace.title)
        for kind in workspace.panels:
            title = studio.reveal(kind).title
            assert not studio.find_all("Try again"), title
            said |= {label.text() for label in studio.find_all(f"{title} message")}
    assert "The count file stops at order 2. Lower the order." in said
