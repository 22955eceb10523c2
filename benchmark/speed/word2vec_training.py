"""Does skip-gram train faster than CBOW? Times both, with hierarchical softmax and without."""

from pathlib import Path
from typing import Annotated

import typer

from aficionados.cli import run
from aficionados.replication.experiments import stored
from aficionados.replication.experiments.settings import Timing
from aficionados.replication.experiments.training_time import time_training
from aficionados.replication.paraphrases import training_times

DEFAULT = Timing()


def main(
    background: str = DEFAULT.background,
    words: Annotated[int, typer.Option(min=1)] = DEFAULT.words,
    repeats: Annotated[int, typer.Option(min=2)] = DEFAULT.repeats,
    tables: Annotated[Path | None, typer.Option(help="Save them for `analyze --tables`.")] = None,
) -> None:
    timings = time_training(Timing(background=background, words=words, repeats=repeats))
    if tables:
        stored.save_table(timings, tables)
    print(f"One epoch over the first {words:,} words of {background}, {timings['hardware'][0]}")
    for row in training_times(timings).itertuples():
        print(
            f"{row.objective}: CBOW {row.cbow:.2f} and skip-gram {row.skipgram:.2f} CPU seconds, "
            f"a ratio of {row.value:.2f} ({row.low:.2f} to {row.high:.2f} over {repeats} repeats)"
        )


if __name__ == "__main__":
    run(lambda: typer.run(main))
