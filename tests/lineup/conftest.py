import re
import shutil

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


@pytest.fixture
def card_examples(tmp_path, monkeypatch):
    """Give the Python blocks of a dataset's card, and go where they can be run."""
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "datasets")
    monkeypatch.chdir(tmp_path)

    def read(folder):
        shutil.copytree(folder, tmp_path / "dataset" / folder.name)
        card = (folder / "README.md").read_text(encoding="utf-8")
        return re.findall(r"```python\n(.*?)```", card, re.DOTALL)

    return read
