import pytest

from aficionados.corpora import parsing
from aficionados.corpora.wordnet import load_wordnet
from aficionados.paraphrasing import pipeline
from aficionados.paraphrasing.settings import Mining
from metonymy.invented_bnc import STORY, plain_text, write_folder


@pytest.fixture(scope="package", autouse=True)
def own_parse_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("parses")
        patch.setattr(parsing, "cache_dir", lambda: folder)
        yield folder


@pytest.fixture(scope="session")
def wordnet():
    return load_wordnet()


@pytest.fixture(scope="package")
def mined(tmp_path_factory):
    """An invented BNC Baby, mined: the folder, to read only, and the counts."""
    root = tmp_path_factory.mktemp("mined")
    bnc = write_folder(root / "2553", {"download/Texts/fic/K8V.xml": plain_text(STORY)})
    return root / "mined", pipeline.mine(root / "mined", Mining(bnc=bnc))
