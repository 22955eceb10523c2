"""The stages of the analyses."""

from aficionados.replication.analyze import analyze as write_analyses
from aficionados.replication.experiments import neighbours, stored, training_time
from aficionados.replication.experiments.reruns import run_conditions
from aficionados.stages import DATASETS, RESULTS, SLOW_RESULTS, TABLES, with_vectors
from aficionados.stages.params import Params


def rerun(params: Params) -> None:
    """Score the fast baselines under other settings and random splits."""
    options: dict[str, dict] = {
        name: with_vectors(name, chosen) for name, chosen in params.models.items()
    }
    stored.save_table(run_conditions(params.analysis.reruns, DATASETS, options), TABLES)


def count_neighbours(params: Params) -> None:
    """Count the parts of speech around names and nouns."""
    stored.save_table(neighbours.count_neighbours(params.analysis.neighbours, DATASETS), TABLES)


def time_training(params: Params) -> None:
    """Time the training of CBOW against skip-gram."""
    stored.save_table(training_time.time_training(params.analysis.timing), TABLES)


def analyze(_params: Params) -> None:
    """Write the papers' figures and the replication report."""
    results = [path for folder in (RESULTS, SLOW_RESULTS) for path in sorted(folder.glob("*.json"))]
    write_analyses(results, "benchmark/replication", data=DATASETS, tables=TABLES)
