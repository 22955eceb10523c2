from aficionados.analysis.analyze import analyze
from aficionados.stages import DATASETS, RESULTS, SLOW_RESULTS, TABLES
from aficionados.stages.params import Params


def run(_params: Params) -> None:
    results = [path for folder in (RESULTS, SLOW_RESULTS) for path in sorted(folder.glob("*.json"))]
    analyze(results, "benchmark/replication", data=DATASETS, tables=TABLES)
