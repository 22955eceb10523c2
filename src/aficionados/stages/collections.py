"""The stages that fetch, write and audit the datasets from other repositories."""

import os

from aficionados.dataset.audit import audit
from aficionados.dataset.collections import collection
from aficionados.dataset.novels import read_works
from aficionados.dataset.sources import fetch as fetch_file
from aficionados.dataset.sources import lay_out
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import atomic_folder
from aficionados.plumbing.progress import notice, progress
from aficionados.stages import DATASETS, SOURCES, STATISTICS, write_metrics, write_statistics
from aficionados.stages.params import Params


def fetch(_params: Params, name: str) -> None:
    """A mirror of the authors' repository alone still serves the rest of the pipeline."""
    files = collection(name).files()
    try:
        for file in {file.repository: file for file in files}.values():
            fetch_file(file)
    except AficionadosError as error:
        if not os.environ.get("AFICIONADOS_MIRROR"):
            raise
        notice(
            f"{name} is left empty. {error} Then run `dvc repro --force fetch_collection@{name}`."
        )
        files = []
    lay_out(files, SOURCES / name)


def write(_params: Params, name: str) -> None:
    if any((SOURCES / name).iterdir()):
        collection(name).write(DATASETS / name, SOURCES / name)
        write_statistics(DATASETS / name)
    else:
        with atomic_folder(DATASETS / name):
            write_metrics(STATISTICS / f"{name}.json", {})


def check(_params: Params, name: str) -> None:
    """Audit the dataset as it was written."""
    counts = {}
    if any((SOURCES / name).iterdir()):
        texts = {book.info.work_id: book.novel for book in collection(name).books(SOURCES / name)}
        works = progress(read_works(DATASETS / name), "Audit", len(texts), "work")
        counts = audit((work, texts[work.info.work_id], "") for work in works)
    write_metrics(STATISTICS / f"{name}_audit.json", counts)
