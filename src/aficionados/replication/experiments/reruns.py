"""Runs the Doppelgänger test under every condition and many random splits, in one pass."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.running.loading import load_model
from aficionados.benchmark.tasks.matching import ranked
from aficionados.benchmark.vectors import cosines
from aficionados.core.protocols import Protocol
from aficionados.core.records import Work
from aficionados.core.selection import Selector
from aficionados.plumbing.errors import AficionadosError
from aficionados.replication.experiments import stored
from aficionados.replication.experiments.settings import (
    CONDITIONS,
    CURVES,
    PAPER,
    STANDARD,
    Rerunning,
    random_split,
)
from aficionados.replication.runs import model_name, outcome
from aficionados.replication.sources import works_for


def run_conditions(
    settings: Rerunning,
    data: Path | None = None,
    options: Mapping[str, Mapping[str, Any]] | None = None,
) -> pd.DataFrame:
    """Score models on the Doppelgänger test under every condition and random split.

    Args:
        settings: The models, the number of random splits, and the works.
        data: A dataset, or a folder of them. The default is `./dataset`.
        options: The options of each model that has any, by its entry in `settings.models`.

    Returns:
        A row for each model, protocol, work and category, with the scores that `evaluate` would
        give. `save_table` stores it for `analyze`.

    Raises:
        AficionadosError: A model cannot take the test, or the data holds none of the works.
    """
    models = [load_model(spec, (options or {}).get(spec)) for spec in settings.models]
    for model in models:
        if "doppelganger" not in model.tasks:
            raise AficionadosError(f"{model.info.name} does not take the task doppelganger.")
    encoders = {model_name(model.info): Encoder(model) for model in models}
    if len(encoders) < len(models):
        raise AficionadosError("Two models have one name. A submission file can rename one.")
    splits = map(random_split, range(settings.splits))
    protocols = list(dict.fromkeys([*CONDITIONS.values(), *CURVES, *splits]))
    rows = [
        row
        for base in (PAPER, STANDARD)
        for work in works_for(base, data, settings.works, "Conditions")
        for row in _rows(work, [p for p in protocols if p.dataset == base.dataset], encoders)
    ]
    if not rows:
        raise AficionadosError("The data holds none of the works for the experiments.")
    return stored.with_settings(pd.DataFrame(rows), stored.RUNS, settings)


def _rows(
    work: Work, protocols: Sequence[Protocol], encoders: Mapping[str, Encoder]
) -> Iterator[dict[str, Any]]:
    selector = Selector(work)
    tests = [(p, test) for p in protocols for test in selector.matchings(p, ["doppelganger"])]
    for name, encoder in encoders.items() if tests else ():
        vectors = encoder.encode([part for _, test in tests for part in (test.a, test.b)])
        for (protocol, test), a, b in zip(tests, vectors[::2], vectors[1::2], strict=True):
            ranks = ranked(cosines(a, b), test.work_id, test.category, test.labels, test.sizes)
            yield {"model": name, "protocol": protocol.model_dump_json(), **outcome(ranks)}
