from ngramstudio.analysis.prediction import next_words
from tests.ui.monkey import Monkey


def run(folder, steps, rounds=1):
    monkey = Monkey(0, folder)
    try:
        for _ in range(rounds):
            monkey.run(steps, patient=True)
        return monkey.faults
    finally:
        monkey.finish()


def test_random_use_meets_no_fault_and_is_saved_whole(studio, tmp_path):
    assert run(tmp_path, 150, rounds=2) == []


def test_the_monkey_notices_a_fault(studio, tmp_path, monkeypatch):
    monkeypatch.setattr(next_words, "_summary", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in run(tmp_path, 0)[0]
