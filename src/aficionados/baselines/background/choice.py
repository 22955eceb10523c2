"""Finding the background vectors that a model's options ask for, and describing them."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from aficionados import AficionadosError, ModelInfo
from aficionados.baselines.background import store
from aficionados.baselines.background.settings import PRESETS, Training
from aficionados.baselines.background.training import trained
from aficionados.plumbing.errors import invalid


def choose_background(
    preset: str, background: str | None, training: dict[str, Any] | None, vectors: Path | None
) -> store.Background:
    """Load trained vectors from a folder, or else train them, or find them in the cache.

    Args:
        preset: The name of the settings to start from, among `PRESETS`.
        background: The corpus to train on, in place of the preset's.
        training: Other changes to the preset's settings.
        vectors: A folder that `train_word_vectors` wrote. It goes with neither of the last two.
    """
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


def describe_model(name: str, background: store.Background, **settings: Any) -> ModelInfo:
    """Describe a model that rests on background vectors, with its own `settings`."""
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
