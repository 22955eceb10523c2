"""From a model's options to its background vectors, and to what a result says of them."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from aficionados import AficionadosError, ModelInfo
from aficionados.baselines.background import store
from aficionados.baselines.background.settings import PRESETS, Training
from aficionados.baselines.background.training import trained
from aficionados.plumbing.errors import invalid


def choose(
    preset: str, background: str | None, training: dict[str, Any] | None, vectors: Path | None
) -> store.Background:
    """Load the folder `vectors`, or else train a preset with the changes asked for."""
    changes = (training or {}) | ({} if background is None else {"background": background})
    if vectors is None:
        try:
            return trained(Training.model_validate(PRESETS[preset].model_dump() | changes))
        except ValidationError as error:
            raise invalid("The option training", error) from error
    if changes:
        raise AficionadosError(
            "The option vectors names vectors that are trained already, "
            "so it cannot go with background or training."
        )
    return store.load(vectors.expanduser())


def describe(name: str, background: store.Background, **settings: Any) -> ModelInfo:
    # No revision: these models embed faster than a cache could be read.
    record = background.record
    return ModelInfo(
        name=name,
        dtype=str(background.inputs.dtype),
        parameters=background.inputs.size,
        background=record.settings.background,
        # In another corpus, a different edition or translation of a work would go unnoticed.
        trained_on_works="no" if record.settings.background == "open" else "unknown",
        settings={
            **settings,
            "training": record.settings.model_dump(exclude={"background", "bnc_baby"}),
            "background_words": record.words,
            "background_sha256": record.text_sha256,
        },
    )
