"""The kinds of input that users of similar tools report as failing."""

import importlib.util
import subprocess

import pytest

from ngramstudio.cli import main


@pytest.mark.parametrize("folder", ["cases", "more-cases"])
def test_every_reported_kind_of_input(folder, shared, monkeypatch, capsys):
    spec = importlib.util.spec_from_file_location("run_cases", shared / "tools/run_cases.py")
    spec.loader.exec_module(runner := importlib.util.module_from_spec(spec))

    def in_this_process(command, cwd, **_):
        monkeypatch.chdir(cwd)
        return subprocess.CompletedProcess(command, main(command[1:]), *capsys.readouterr())

    monkeypatch.setattr(runner.subprocess, "run", in_this_process)
    found = {
        case.parent.name: list(runner.faults(case.parent))
        for case in shared.glob(f"{folder}/*/case.json")
    }
    assert found
    assert {name: faults for name, faults in found.items() if faults} == {}
