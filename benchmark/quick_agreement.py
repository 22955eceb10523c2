"""How much work `evaluate --quick` saves, and how well it keeps the order of the rows.

python benchmark/quick_agreement.py

Needs the built datasets. It runs no model: each row's records hold its score on every work.
"""

from dataclasses import replace

import numpy as np
from scipy.stats import kendalltau

from aficionados import Protocol, Result
from aficionados.benchmark.running.planning import Scope, plan, quick_works, task_folder
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.leaderboard.folder import known_rows


def text_shown(task, scope):
    """The letters of the distinct contexts, which is what embedding them costs."""
    trials = plan([task], scope)[task].trials
    contexts = {c for trial in trials for groups in trial.shown for g in groups for c in g}
    return sum(len(context.text) for context in contexts)


def main():
    scope = Scope(None, Protocol())
    rows = [Result.load(path) for path in known_rows() if path.name.endswith(".standard.json")]
    for task in (name for name in TASKS if get_task(name).item.kind == "matching"):
        works = quick_works(task_folder(task, scope.protocol, scope.data), scope)
        quick = replace(scope, quick=True)
        print(f"{task}: {text_shown(task, quick) / text_shown(task, scope):.1%} of the text")
        for measure in ("mrr", "centred_mrr"):
            pairs = []
            for row in (row for row in rows if task in row.tasks and not row.model.control):
                items = [item for item in row.tasks[task].items if item.category == "proper"]
                scores = {item.work_id: getattr(item, measure) for item in items}
                if None not in scores.values():
                    some = [scores[work] for work in works if work in scores]
                    pairs.append((np.mean(list(scores.values())), np.mean(some)))
            if len(pairs) > 2:
                tau = kendalltau(*zip(*pairs, strict=True)).statistic
                print(f"  proper.{measure}: Kendall's tau {tau:.2f} over {len(pairs)} models")


if __name__ == "__main__":
    main()
