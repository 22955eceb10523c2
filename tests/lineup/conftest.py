import pytest

import aficionados
from lineup import village


@pytest.fixture(scope="session")
def lineups(tmp_path_factory):
    """A folder of datasets that holds a tiny `lineup`, to read only."""
    root = tmp_path_factory.mktemp("lineups") / "dataset"
    root.mkdir()
    splits = {"train": [1], "development": [2], "test": [3, 4, 5]}
    village.write(root, "lineup", {s: list(map(village.novel, ids)) for s, ids in splits.items()})
    return root


@pytest.fixture(scope="session")
def scored(lineups):
    return aficionados.evaluate(village.embed, data=lineups, tasks="lineup")
