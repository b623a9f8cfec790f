import shutil

import pytest

from analysis.population.files import SHIPPED
from tests.analysis.attribution.texts import LANGUAGE, invented_population


@pytest.fixture(scope="session")
def populations(tmp_path_factory):
    folder = shutil.copytree(SHIPPED, tmp_path_factory.mktemp("models") / "populations")
    (folder / f"{LANGUAGE}.npz").write_bytes(invented_population().to_bytes())
    return folder


@pytest.fixture(autouse=True)
def invented_writers_at_large(populations, monkeypatch):
    """The shipped models, and beside them one that is really trained on invented authors."""
    monkeypatch.setenv("SMALT_POPULATIONS", str(populations))
