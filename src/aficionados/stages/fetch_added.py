from aficionados.dataset.live import fetch_works
from aficionados.stages import ADDED, DATASETS
from aficionados.stages.params import Params


def run(params: Params) -> None:
    fetch_works(DATASETS / "added_works.tsv", ADDED, params.refresh_pages, params.services)
