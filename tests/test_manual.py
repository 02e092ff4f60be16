"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QTextBrowser

from ngramstudio.cli import command_names, main
from ngramstudio.ui.shell.manual import Manual

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted((ROOT / "docs").glob("*.md"))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "(?:console|python)")], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs/examples", tmp_path / "examples"))
    for line in "".join(blocks(page, "console")).replace("\\\n", "").splitlines():
        if line.startswith("$ "):
            _, program, *arguments = shlex.split(line, comments=True)
            assert (program, main(arguments)) == ("ngramstudio", 0), (line, capsys.readouterr().err)
            assert capsys.readouterr().out, line
    exec("".join(blocks(page, "python")), {})


def test_links_lead_to_files_and_headings():
    for page in ROOT / "README.md", ROOT / "CHANGELOG.md", *PAGES:
        prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.S)
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
                assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_every_command_is_in_the_reference():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [name for name in command_names() if f"`{name}" not in page] == []


def test_the_help_menu_opens_the_manual(studio):
    studio.menu("Help", "Manual")
    pages = studio.window.findChild(Manual).findChild(QTextBrowser)
    pages.setSource(QUrl("window.md"))
    assert "The context field" in pages.toPlainText()
    assert not pages.loadResource(2, QUrl("images/studio.png")).isNull()
