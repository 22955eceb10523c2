import shutil

from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.sources import fetch
from aficionados.plumbing.files import atomic_folder
from aficionados.plumbing.progress import progress
from aficionados.stages import RAW
from aficionados.stages.params import Params


def run(params: Params) -> None:
    """Lay the raw files out as a mirror, for the later stages to read."""
    files = [file for entry in read_catalog(params.catalog) for file in entry.files.values()]
    with atomic_folder(RAW) as scratch:
        for file in progress(files, "Fetching", unit="file"):
            (scratch / file.path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(fetch(file), scratch / file.path)
