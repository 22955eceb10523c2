from aficionados.dataset.frozen_novels import write_frozen
from aficionados.dataset.sources import sample_sources
from aficionados.stages import DATASETS, write_statistics
from aficionados.stages.params import Params


def run(_params: Params) -> None:
    write_frozen(DATASETS / "sample", sample_sources())
    write_statistics(DATASETS / "sample")
