"""Background work: the newest request wins, and failures leave the window usable."""

import threading
from contextlib import suppress

import pytest
from numba.core import event

from ngramstudio.analysis.prediction import next_words
from ngramstudio.base.errors import NotReady
from ngramstudio.base.query import ask
from ngramstudio.corpus import TextOptions
from ngramstudio.project import Library
from ngramstudio.reading import Document


def endless(started):
    def fetch(progress):
        started.set()
        while True:
            progress.report("Reading forever")
            threading.Event().wait(0.005)

    return fetch


@pytest.fixture
def busy(studio):
    studio.open_text("old words here")
    studio.session.open(endless(started := threading.Event()))
    assert started.wait(30)
    return studio


def test_typing_goes_on_during_a_build_and_cancel_keeps_the_open_corpus(busy, qtbot):
    qtbot.waitUntil(lambda: bool(busy.find_all("Cancel")))
    assert "Reading forever" in busy.text("Stage")
    qtbot.keyClicks(busy.find("Context"), "old ")
    qtbot.waitUntil(lambda: busy.column("Predictions table", "Next")[0] == "words")
    busy.click("Cancel")
    assert (busy.session.library.title, busy.window.problem.text) == ("Test", "")


def test_the_newest_request_wins(busy):
    busy.session.open(lambda _: Library("New", (Document.from_text("new", "fresh"),)))
    busy.settle()
    assert busy.column("Predictions table", "Next")[0] == "fresh"


def test_closing_in_mid_build_ends_the_threads(busy):
    busy.window.keeper.start_afresh()
    assert busy.window.close()
    assert not [t for t in threading.enumerate() if t.name.startswith(("build", "query"))]


def test_a_failure_is_one_message_and_the_corpus_stays(studio):
    studio.open_text("old words here")
    studio.window.opener.open([str(studio.folder / "<b>absent.txt")])
    studio.settle()
    assert "<b>absent.txt" in studio.window.problem.text
    studio.type("Context", "words ")
    assert studio.column("Predictions table", "Next")[0] == "here"


def test_an_old_result_is_veiled_until_the_new_one_arrives(studio, qtbot, monkeypatch):
    studio.open_text("old words here")
    release, bars = threading.Event(), next_words._bars
    monkeypatch.setattr(next_words, "_bars", lambda *a: release.wait(30) and bars(*a))
    qtbot.keyClicks(studio.find("Context"), "old ")
    qtbot.waitUntil(lambda: bool(studio.find_all("Predictions is updating")))
    release.set()
    studio.settle()
    assert not studio.find_all("Predictions is updating")


def test_an_unexpected_error_is_logged_shown_and_can_be_retried(studio, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(next_words, "_summary", lambda *_: 1 / 0)
        studio.open_text("old words here")
    assert "ZeroDivisionError" in studio.text("Predictions message")
    assert "Traceback" in caplog.text
    studio.click("Try again")
    assert studio.column("Predictions table", "Next")[0] == "old"


def test_edits_made_in_quick_succession_are_all_kept(studio):
    studio.open_text("old words here")
    for name in "xy":
        (studio.folder / name).write_text(f"{name} marks the spot")
        studio.window.opener.add([str(studio.folder / name)])
    studio.session.change_library(options=TextOptions(case="keep"))
    studio.settle()
    library = studio.session.library
    assert ([d.name for d in library.documents], library.options.case) == (
        ["text", "x", "y"],
        "keep",
    )


def test_two_panels_that_share_a_slot_both_get_their_results(studio):
    def echo(value, progress):
        return value

    def ask_both():
        for value in "ab":
            with suppress(NotReady):
                answers.add(studio.session.need(ask(echo, value)))

    answers = set()
    studio.session.changed.connect(ask_both)
    ask_both()
    studio.settle()
    assert answers == {"a", "b"}


def test_going_back_to_a_finished_result_stops_its_successor(studio):
    def work(forever, progress):
        return endless(threading.Event())(progress) if forever else "done"

    for forever in False, True, False:
        with suppress(NotReady):
            studio.session.need(ask(work, forever))
        studio.qtbot.wait(20) if forever else studio.settle()
    assert studio.session.jobs.idle


def test_compiling_is_shown_in_the_status_bar(studio, qtbot):
    with event.trigger_event("numba:compile"):
        qtbot.waitUntil(lambda: bool(studio.find_all("Stage")))
        assert "first use only" in studio.text("Stage")
    qtbot.waitUntil(lambda: not studio.find_all("Stage"))
