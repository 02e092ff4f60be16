from pathlib import Path

import pytest

import ngramstudio

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def prose():
    return (EXAMPLES / "train.txt").read_text()


@pytest.fixture(scope="session")
def fit(prose):
    def fit(text=prose, estimator="modified-kneser-ney", order=3, **options):
        corpus = ngramstudio.load(ngramstudio.text(text), ngramstudio.TextOptions(**options))
        return ngramstudio.train(corpus, estimator, order)

    return fit


@pytest.fixture(scope="session")
def model(fit):
    return fit()


@pytest.fixture
def window(studio, prose):
    studio.open_text(prose)
    studio.workspace("Try")
    return studio
