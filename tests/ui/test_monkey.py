from ngramstudio.ui.panels.prediction import predictions
from tests.ui.monkey import Monkey


def run(folder, steps):
    monkey = Monkey(0, folder)
    try:
        return monkey.run(steps, patient=True)
    finally:
        monkey.finish()


def test_random_use_meets_no_fault(studio, tmp_path):
    assert run(tmp_path, 300) == []


def test_the_monkey_notices_a_fault(studio, tmp_path, monkeypatch):
    monkeypatch.setattr(predictions, "_summary", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in run(tmp_path, 0)[0]
