from aficionados.analysis.further import stored
from aficionados.analysis.further.training_time import time_training
from aficionados.stages import TABLES
from aficionados.stages.params import Params


def run(params: Params) -> None:
    stored.save(time_training(params.analysis.timing), TABLES)
