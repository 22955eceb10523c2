"""The stages of the DVC pipelines: thin calls of library functions."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aficionados.plumbing.files import read_text, write_text

DATASETS = Path("dataset")
NOVELS = DATASETS / "novel_aficionados"
RAW = DATASETS / "raw"
SOURCES = DATASETS / "sources"
ADDED = DATASETS / "added"
ANNOTATION = DATASETS / "annotation"
CORPORA = DATASETS / "corpora"
MINED = DATASETS / "mined"
STATISTICS = DATASETS / "statistics"
BASELINES = Path("baselines")
VECTORS = BASELINES / "vectors"
SLOW_RESULTS = BASELINES / "results"
RESULTS = Path("benchmark/results")
TABLES = Path("benchmark/tables")
SCORES = Path("benchmark/scores")
# The tasks on the two papers' data, which are all that a stage scores unless it names others.
PAPERS_TASKS = ("doppelganger", "quality", "metonymy", "covert-event")


def write_metrics(path: Path, metrics: Mapping[str, Any]) -> None:
    """Write a JSON file that DVC shows as metrics."""
    write_text(path, json.dumps(metrics, indent=2) + "\n")


def nested(scores: Mapping[str, float]) -> dict[str, Any]:
    """Turn dotted keys into nested maps, which is how DVC addresses a metric."""
    tree: dict[str, Any] = {}
    for key, value in scores.items():
        *path, leaf = key.split(".")
        branch = tree
        for name in path:
            branch = branch.setdefault(name, {})
        branch[leaf] = round(value, 5)
    return tree


def write_statistics(dataset: Path) -> None:
    """Copy a built dataset's counts into `dataset/statistics/`."""
    manifest = json.loads(read_text(dataset / "dataset.json"))
    write_metrics(STATISTICS / f"{dataset.name}.json", manifest["statistics"])


def with_vectors(model: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Add to a model's options the vectors that the `train` stage made for it, if any."""
    name = "word2vec" if model == "nonce2vec" else model
    trained = name in ("word2vec", "skipgram", "cbow")
    return {"vectors": (VECTORS / name).as_posix(), **options} if trained else dict(options)
