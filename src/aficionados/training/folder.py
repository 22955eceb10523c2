"""Opening the encoder to start from, and saving the folder that `hf:` loads."""

from pathlib import Path
from typing import Any

from aficionados.models.transformer.checkpoint import loading, locate
from aficionados.models.transformer.model import TRAINING_KEY
from aficionados.models.transformer.opening import Opened, open_checkpoint
from aficionados.models.transformer.pooling import POOLINGS
from aficionados.models.transformer.projection import Projection
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.files import atomic_folder


def open_encoder(name: str, revision: str | None, device: str, pooling: str) -> Opened:
    if pooling not in POOLINGS[1:]:
        raise unknown("pooling", pooling, POOLINGS[1:])
    with loading(name):
        checkpoint = locate(name, revision)
        config = checkpoint.json("config.json") or {}
        opened = open_checkpoint(checkpoint, "float32", device, ignore_remote_code=False)
    if opened.network is None or config.get("is_encoder_decoder"):
        raise AficionadosError(f"{name} is no plain encoder, such as BERT, to train.")
    return opened


def save_encoder(
    opened: Opened, folder: Path, record: dict[str, Any], projection: Projection | None = None
) -> None:
    setattr(opened.network.config, TRAINING_KEY, record)
    with atomic_folder(folder) as scratch:
        opened.network.save_pretrained(scratch)
        opened.tokenizer.save_pretrained(scratch)
        if projection:
            projection.save(scratch)
