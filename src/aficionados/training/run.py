"""What both ways of training share: the first checks, the score to choose by, and the command."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.running.loading import load_model
from aficionados.benchmark.tasks.matching import DOPPELGANGER_ELTEC as TASK
from aficionados.benchmark.vectors import Matrix
from aficionados.core.context import Context
from aficionados.dataset.tables import MANIFEST, read_manifest
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import check_replaceable
from aficionados.training import ELTEC


def check_folders(output: Path, development: Path) -> None:
    check_replaceable(output, (), "a trained model")
    if not (development / MANIFEST).is_file() or read_manifest(development).name != ELTEC.name:
        raise AficionadosError(
            f"The checkpoint is chosen on ELTeC's development split, which {development} lacks. "
            "Run `aficionados build eltec`."
        )


def development_score(embed: Callable[[Sequence[Context]], Matrix], development: Path) -> float:
    model = load_model(embed).described(name="Development split")
    result = evaluate(
        model, data=development, tasks=TASK.name, split="development", category="proper"
    )
    return result.scores[TASK.headline]


def command_line(name: str, flags: Mapping[str, object]) -> str:
    """Every setting is spelt out, so that it still repeats the run if a default changes."""
    given = ((f"--{k.replace('_', '-')}", str(v)) for k, v in flags.items() if v is not None)
    return shlex.join(["aficionados", "train", name, *(word for pair in given for word in pair)])
