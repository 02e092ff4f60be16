import pytest

import ngramstudio as ngs
from tests.stylometry.plain import DOCUMENTS


@pytest.fixture(scope="session")
def project():
    return ngs.Project.of(DOCUMENTS)
