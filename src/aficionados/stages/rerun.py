from aficionados.analysis.further import stored
from aficionados.analysis.further.runs import further_runs
from aficionados.stages import DATASETS, TABLES, with_vectors
from aficionados.stages.params import Params


def run(params: Params) -> None:
    options: dict[str, dict] = {
        name: with_vectors(name, chosen) for name, chosen in params.models.items()
    }
    stored.save(further_runs(params.analysis.reruns, DATASETS, options), TABLES)
