from aficionados.analysis.further import stored
from aficionados.analysis.further.neighbours import count_neighbours
from aficionados.stages import DATASETS, TABLES
from aficionados.stages.params import Params


def run(params: Params) -> None:
    stored.save(count_neighbours(params.analysis.neighbours, DATASETS), TABLES)
