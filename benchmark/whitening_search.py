"""Choose the whitening's shrinkage on ELTeC's development split.

python benchmark/whitening_search.py [MODEL]

Prints the names' MRR for each value. The model embeds once, if it states its revision.
"""

import sys

import numpy as np

from aficionados import Protocol, load_model
from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.running.planning import Scope, plan
from aficionados.benchmark.running.scorers import Cosines
from aficionados.benchmark.running.whitening import whitened
from aficionados.benchmark.vectors import average
from aficionados.plumbing.progress import progress

TASK = "doppelganger-eltec"
SHRINKAGES = (0.1, 0.3, 1, 3, 10, 30)


def main(model="baselines/minilm.yaml"):
    """Print the raw and the centred MRR for each shrinkage."""
    encoder = Encoder(load_model(model))
    trials = plan([TASK], Scope(None, Protocol(), "development", category="proper"))[TASK].trials
    found = {shrinkage: [] for shrinkage in (None, *SHRINKAGES)}
    for trial in progress(trials, "Embedding", unit="work"):
        parts = []
        for groups in trial.shown:
            rows = encoder.embed([context for group in groups for context in group])
            ends = np.cumsum(list(map(len, groups)))
            parts.append((rows, np.split(np.arange(ends[-1]), ends[:-1])))
        for shrinkage, items in found.items():
            pooled = [whitened(*part, shrinkage) if shrinkage else average(*part) for part in parts]
            items += trial.judge(Cosines(trial.shown, pooled)).items
    print(f"{'Shrinkage':>10}{'Raw':>8}{'Centred':>9}")
    for shrinkage, items in found.items():
        raw, centred = np.mean([(item.mrr, item.centred_mrr) for item in items], axis=0)
        print(f"{shrinkage or 'none':>10}{raw:8.3f}{centred:9.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
