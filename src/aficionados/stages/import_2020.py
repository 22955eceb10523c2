from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.release2020 import write_release
from aficionados.stages import DATASETS, RAW, write_statistics
from aficionados.stages.params import Params


def run(params: Params) -> None:
    folder = DATASETS / "novel_aficionados_2020"
    write_release(folder, read_catalog(params.catalog), RAW)
    write_statistics(folder)
