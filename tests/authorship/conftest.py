from pathlib import Path

import pytest

from ngramstudio import attribute
from ngramstudio.reading import Document
from tests.authorship.writers import unseen, words, works


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "docs/examples"


@pytest.fixture(scope="session")
def result():
    """Six authors. The texts are one by each, a stranger's, and one that changes hands."""
    mixed = Document.from_text("mixed", f"{words(1, 1500, 7)} {words(4, 1500, 7)}")
    return attribute([*map(unseen, range(7)), mixed], works(6, 3, 2500))


@pytest.fixture(scope="session")
def six(result):
    return result.scores
