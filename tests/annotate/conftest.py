import pytest

from aficionados.corpora import resources


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory):
    """Keep the installed tagger and word lists, but write tags and works to a scratch folder."""
    resources.spacy_model()
    installed = resources.install(resources.NLTK_DATA).parent
    cache = tmp_path_factory.mktemp("cache")
    (cache / "resources").symlink_to(installed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AFICIONADOS_CACHE", str(cache))
        yield cache
