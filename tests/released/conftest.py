import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def among_the_files(request, tmp_path, monkeypatch):
    """Work in a copy of the folder that the test module's release wrote."""
    folder = Path(__file__).with_name(request.path.stem.removeprefix("test_release_"))
    monkeypatch.chdir(shutil.copytree(folder, tmp_path / "files"))
