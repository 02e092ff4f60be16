import shutil
from pathlib import Path

import pytest

import ngramstudio as ngs

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"


@pytest.fixture
def bulletins(tmp_path):
    """Eight dated texts, with their sheet among them."""
    return shutil.copytree(EXAMPLES / "bulletins", tmp_path / "bulletins")


@pytest.fixture
def folder(tmp_path):
    """Writes files, given by name, into a new folder."""

    def write(files, name="texts"):
        for file, content in files.items():
            path = tmp_path / name / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, "utf-8")
        return tmp_path / name

    return write


def with_values(**columns):
    """Documents named a, b, c …, whose fields hold these values."""
    rows = zip(*columns.values(), strict=True)
    return [
        ngs.Document.from_text(
            chr(97 + k), "some words", metadata=dict(zip(columns, row, strict=True))
        )
        for k, row in enumerate(rows)
    ]
