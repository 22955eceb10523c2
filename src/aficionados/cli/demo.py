"""`aficionados demo`, which is what `make` ends with."""

from pathlib import Path

from aficionados.plumbing.progress import notice

RESULTS = Path("build/first-run")
# By task: the dataset, what it is, and models that need no training.
_RUNS = {
    "doppelganger": ("sample", "five novels", ("count", "random")),
    "metonymy": ("metonymy", "judged paraphrases", ("event-cues", "lapata-lascarides")),
}
_NEXT = """
The page, with these scores and the leaderboard:
  {page}

Next, build the full data and score a model on it:
  source .venv/bin/activate
  aficionados build && aficionados evaluate count"""


def demo() -> None:
    """Score quick baselines on a sample of novels and on metonymy, and write the page."""
    from aficionados import evaluate
    from aficionados.benchmark.task import chance
    from aficionados.benchmark.tasks import get_task
    from aficionados.dataset.build import build_datasets
    from aficionados.leaderboard.build import build_leaderboard
    from aficionados.leaderboard.folder import BOARD

    notice("Building the sample.")
    folders = {f.name: f for f in build_datasets(Path("dataset"), [r[0] for r in _RUNS.values()])}
    lines, saved = [], []
    for name, (dataset, what, models) in _RUNS.items():
        notice(f"Scoring {' and '.join(models)}.")
        task = get_task(name)
        headline = task.columns[0]
        lines += ["", f"{task.title}, on {what}: {headline.title}"]
        for model in models:
            result = evaluate(model, data=folders[dataset], tasks=name)
            saved.append(RESULTS / f"{model}.json")
            result.save(saved[-1])
            low, high = map(headline.show, result.intervals[task.headline])
            score = headline.show(result.scores[task.headline])
            lines.append(f"  {model:19}{score}  (95% interval {low} to {high})")
        lines.append(
            f"  {'chance':19}{headline.show(chance(headline, task.headline, result.scores))}"
        )
    build_leaderboard(page := BOARD / "index.html", saved)
    print(*lines, _NEXT.format(page=page.resolve().as_uri()), sep="\n")
