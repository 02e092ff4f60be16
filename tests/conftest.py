import json
import os
from pathlib import Path
from tempfile import mkdtemp

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if "PYTEST_XDIST_WORKER" in os.environ:  # idle BLAS threads spin, on cores that other workers need
    os.environ.setdefault("OMP_NUM_THREADS", "1")
if os.name == "nt":  # offscreen, Qt finds no fonts there, and all text has no size
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))


@pytest.fixture(scope="session")
def shared():
    """The folder of third-party corpora and reference values."""
    beside = Path(__file__).resolve().parents[2] / "shared"
    folder = Path(os.environ.get("NGRAMSTUDIO_SHARED", beside))
    if not (folder / "reference").is_dir():
        pytest.skip("the shared folder of third-party data is absent (see docs/development.md)")
    return folder


@pytest.fixture(scope="session")
def austen(shared):
    import ngramstudio as ngs

    return ngs.load(shared / "corpora/austen/austen.txt", ngs.TextOptions("whitespace", "none"))


@pytest.fixture
def studio(qtbot, tmp_path, monkeypatch):
    """The real main window, with helpers that drive it as a user would."""
    from ngramstudio.ui.widgets import dialogs
    from tests.driver import Driver

    monkeypatch.setattr(dialogs, "ask_button", lambda *_: dialogs.Button.Discard)
    driver = Driver(qtbot, tmp_path)
    yield driver
    driver.close()


@pytest.fixture
def command(capsys):
    """Runs `ngramstudio ARGUMENTS --json` and returns the object that it prints."""
    from ngramstudio.cli import main

    def run(*arguments):
        status = main([*map(str, arguments), "--json"])
        printed = capsys.readouterr()
        assert status == 0, printed.err
        return json.loads(printed.out)

    return run


@pytest.fixture
def refusal(capsys):
    """Runs a command that must be refused, and returns its one line of error."""
    from ngramstudio.cli import main

    def run(*arguments):
        status = main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert (status, printed.out) == (2, "")
        (error,) = (line for line in printed.err.splitlines() if "error:" in line)
        return error

    return run


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keeps settings, caches and recovery files out of the real home folder."""
    home = Path(mkdtemp(dir=tmp_path_factory.getbasetemp()))  # mktemp would list all earlier ones
    monkeypatch.setenv("NGRAMSTUDIO_HOME", str(home))
    return home
