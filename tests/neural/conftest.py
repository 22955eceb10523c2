import os
import runpy
from functools import cache
from pathlib import Path

import pytest

import invented
from neural.loopback import FakeService


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """The folder of a tiny model of any kind, to read only."""
    from neural.tiny_models import save_model

    return cache(lambda kind: save_model(kind, tmp_path_factory.mktemp(kind)))


@pytest.fixture(scope="session")
def development_data(tmp_path_factory):
    """Invented datasets, with an `eltec` whose development split is the works 21 to 23."""
    script = runpy.run_path(str(Path(__file__).parents[2] / "benchmark/speed/layer_sweep.py"))
    root = invented.write_datasets(tmp_path_factory.mktemp("tuning") / "dataset", works=1)
    script["write_development"](root / "eltec", [invented.work(n, 48) for n in (21, 22, 23)])
    return root


@pytest.fixture
def service(serve, empty_cache, monkeypatch):
    """A loopback endpoint. The client's default address is moved there too, out of harm's way."""
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        monkeypatch.delenv(name)
    found = FakeService(serve)
    monkeypatch.setenv("OPENAI_BASE_URL", found.url)
    return found
