"""The Doppelgänger test under every control and many random splits, in one pass over the works."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from aficionados.analysis.further import stored
from aficionados.analysis.further.controls import CONTROLS, CURVES, PAPER, STANDARD, random_split
from aficionados.analysis.further.plans import Groups, plan
from aficionados.analysis.further.settings import Rerunning
from aficionados.analysis.further.works import works_for
from aficionados.analysis.outcomes import model_name, outcome
from aficionados.baselines.count import Count, weigh
from aficionados.baselines.words import hashed, neighbours
from aficionados.benchmark.encoder import Encoder
from aficionados.benchmark.loading import load_model
from aficionados.benchmark.tasks.matching import ranked
from aficionados.benchmark.vectors import Matrix, average, cosines
from aficionados.dataset.context import Context
from aficionados.dataset.protocols import Protocol
from aficionados.dataset.records import Work
from aficionados.plumbing.errors import AficionadosError


def further_runs(
    settings: Rerunning,
    data: Path | None = None,
    options: Mapping[str, Mapping[str, Any]] | None = None,
) -> pd.DataFrame:
    """A row for each model, protocol, work and category, with the figures of `evaluate`.

    `options` holds the options of each of `settings.models` that has any.
    """
    models = [load_model(spec, (options or {}).get(spec)) for spec in settings.models]
    for model in models:
        if "doppelganger" not in model.tasks:
            raise AficionadosError(f"{model.info.name} does not take the task doppelganger.")
    encoders = {model_name(model.info): Encoder(model) for model in models}
    if len(encoders) < len(models):
        raise AficionadosError("Two models have one name. A submission file can rename one.")
    splits = map(random_split, range(settings.splits))
    protocols = list(dict.fromkeys([*CONTROLS.values(), *CURVES, *splits]))
    rows = [
        row
        for base in (PAPER, STANDARD)
        for work in works_for(base, data, settings.works, "Further runs")
        for row in _rows(work, [p for p in protocols if p.dataset == base.dataset], encoders)
    ]
    if not rows:
        raise AficionadosError("The data holds none of the works for the further runs.")
    return stored.stamped(pd.DataFrame(rows), stored.RUNS, settings)


def _rows(
    work: Work, protocols: Sequence[Protocol], encoders: Mapping[str, Encoder]
) -> Iterator[dict[str, Any]]:
    plans, contexts = plan(work, protocols)
    for name, encoder in encoders.items() if plans else ():
        represent = _representer(encoder, contexts)
        for test in plans:
            across = cosines(*map(represent, test.parts))
            sizes = [list(map(len, part)) for part in test.parts]
            ranks = ranked(across, work.info.work_id, test.category, test.labels, sizes)
            yield {"model": name, "protocol": test.protocol.model_dump_json(), **outcome(ranks)}


def _representer(encoder: Encoder, contexts: list[Context]) -> Callable[[Groups], Matrix]:
    """From one part's groups to their vectors, doing once whatever depends on a context alone."""
    if not encoder.model.grouped:
        vectors = encoder.embed(contexts)
        return lambda groups: average(vectors, groups)  # type: ignore[arg-type]
    model = getattr(encoder.model.function, "__self__", None)
    if type(model) is Count:
        counts = hashed([Counter(neighbours(context, model.window)) for context in contexts])
        # Without the empty columns, since SciPy's products take time for each of them.
        counts = counts[:, np.unique(counts.indices)]
        return lambda groups: weigh(_members(groups, len(contexts)) @ counts)
    return lambda groups: encoder.encode([[[contexts[n] for n in group] for group in groups]])[0]


def _members(groups: Groups, contexts: int) -> csr_array:
    columns, ends = np.concatenate(groups), np.cumsum([0, *map(len, groups)])
    return csr_array((np.ones(len(columns)), columns, ends), shape=(len(groups), contexts))
