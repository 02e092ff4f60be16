from dataclasses import replace

from ngramstudio.analysis.prediction import next_words
from ngramstudio.project import Selection, file
from ngramstudio.project.records import write_record
from tests.ui.monkey import Monkey


def run(folder, steps, rounds=1, keeping=False):
    monkey = Monkey(0, folder)
    try:
        for _ in range(rounds):
            monkey.run(steps, patient=True, keeping=keeping)
        return monkey.faults
    finally:
        monkey.finish()


def test_random_use_meets_no_fault_and_is_saved_whole(studio, tmp_path):
    assert run(tmp_path, 150, rounds=2, keeping=True) == []


def test_the_monkey_notices_a_fault(studio, tmp_path, monkeypatch):
    monkeypatch.setattr(next_words, "_summary", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in run(tmp_path, 0)[0]


def test_the_monkey_notices_what_a_project_has_lost(studio, tmp_path, monkeypatch):
    def forgetful(snapshot, pack):
        return write_record(replace(snapshot, selection=Selection(order=2)), pack)

    monkeypatch.setattr(file, "write_record", forgetful)
    assert "NgramPanel showed" in run(tmp_path, 0, keeping=True)[0]
