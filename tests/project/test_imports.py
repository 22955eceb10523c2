import subprocess
import sys

import pytest

EXTRAS = "dask distributed dvc gensim lxml matplotlib nltk rattler spacy torch".split()


@pytest.mark.parametrize(
    ("code", "banned"),
    [
        ("import aficionados, aficionados.cli", {*EXTRAS, "numpy", "pyarrow", "pydantic"}),
        ("import aficionados.dataset.build; aficionados.evaluate", {*EXTRAS, "datasets"}),
    ],
)
def test_nothing_heavy_is_imported_early(code, banned):
    listing = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    )
    assert not banned & set(listing.decode().split())
