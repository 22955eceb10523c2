import pytest


@pytest.fixture(scope="session")
def annotation_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("annotation-cache")


@pytest.fixture(autouse=True)
def scratch_cache(annotation_cache, monkeypatch):
    """The tagger's files come from the user's cache; what it works out stays out of it."""
    for module in ("batch", "tagging"):
        monkeypatch.setattr(f"aficionados.annotate.{module}.cache_dir", lambda: annotation_cache)
