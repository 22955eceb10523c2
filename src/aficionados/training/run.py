"""What both ways of training share: the first checks, the score to choose by, and saving."""

import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.running.loading import load_model
from aficionados.benchmark.tasks.matching import DOPPELGANGER_ELTEC as TASK
from aficionados.benchmark.vectors import Matrix
from aficionados.core.context import Context
from aficionados.dataset.tables import MANIFEST, read_manifest
from aficionados.models.transformer.checkpoint import Checkpoint, loading, locate
from aficionados.models.transformer.hardware import Placement
from aficionados.models.transformer.model import TRAINING_KEY
from aficionados.models.transformer.opening import Opened, open_checkpoint
from aficionados.models.transformer.pooling import POOLINGS
from aficionados.models.transformer.projection import Projection
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.files import OutputFolder, claim_folder
from aficionados.training import ELTEC

_NO_ENCODER = "{} is no plain encoder, such as BERT, to train."


def check_folders(output: Path, development: Path) -> OutputFolder:
    """Claim the output folder, and refuse a development dataset that is not ELTeC."""
    claimed = claim_folder(output, "a trained model")
    if not (development / MANIFEST).is_file() or read_manifest(development).name != ELTEC.name:
        raise AficionadosError(
            f"The checkpoint is chosen on ELTeC's development split, which {development} lacks. "
            "Run `aficionados build eltec`."
        )
    return claimed


def find_encoder(name: str, revision: str | None, pooling: str) -> Checkpoint:
    """Find the model to start from, and check it and the pooling before any weights are loaded."""
    choices = [each for each in POOLINGS if each != "auto"]
    if pooling not in choices:
        raise unknown("pooling", pooling, choices)
    with loading(name):
        checkpoint = locate(name, revision)
        config = checkpoint.json("config.json") or {}
    if config.get("is_encoder_decoder"):
        raise AficionadosError(_NO_ENCODER.format(name))
    return checkpoint


def open_encoder(checkpoint: Checkpoint, device: str) -> Opened:
    """Load the model to start from, in float32."""
    with loading(checkpoint.name):
        opened = open_checkpoint(checkpoint, "float32", Placement(device))
    if opened.network is None:
        raise AficionadosError(_NO_ENCODER.format(checkpoint.name))
    return opened


def save_encoder(
    opened: Opened,
    output: OutputFolder,
    record: dict[str, Any],
    projection: Projection | None = None,
) -> None:
    """Write the folder that `hf:` loads, with `record` in its config."""
    setattr(opened.network.config, TRAINING_KEY, record)
    with output.replace() as scratch, writing(output.path):
        opened.network.save_pretrained(scratch)
        opened.tokenizer.save_pretrained(scratch)
        if projection:
            projection.save(scratch)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report a failed write in one line. For a full disk, each library raises its own error."""
    try:
        yield
    except Exception as error:
        cause = " ".join(str(error).split())[:200]
        raise AficionadosError(
            f"Cannot write {path}: {cause}. If the disk is full, make room and run it again."
        ) from error


def development_score(embed: Callable[[Sequence[Context]], Matrix], development: Path) -> float:
    """Compute a model's centred MRR for characters, on ELTeC's development split."""
    model = load_model(embed).described(name="Development split")
    result = evaluate(
        model, data=development, tasks=TASK.name, split="development", category="proper"
    )
    return result.scores[TASK.headline]


def command_line(name: str, flags: Mapping[str, object]) -> str:
    """Write a `train` command with every setting, so that it repeats the run if defaults change."""
    given = ((f"--{k.replace('_', '-')}", str(v)) for k, v in flags.items() if v is not None)
    return shlex.join(["aficionados", "train", name, *(word for pair in given for word in pair)])
