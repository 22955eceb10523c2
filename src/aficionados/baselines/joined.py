"""An encoder's whitened vectors, joined to the evidence of `centred-profile`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack

from aficionados import AficionadosError, Context, ModelInfo, load_model
from aficionados.baselines.profile import CentredProfile, unit
from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.tasks import task_names
from aficionados.benchmark.vectors import lengths
from aficionados.models.options import checked


class Joined:
    """The similarity is the mean of the two models' cosines.

    `encoder` is any MODEL with `embed`, and `options` are its own; `profile` holds those of
    `centred-profile`. The encoder's vectors are cached under its own name, so scoring it both
    alone and joined costs one pass.
    """

    tasks = task_names(masked=True)

    @checked
    def __init__(
        self,
        encoder: str = "bert-base",
        options: dict[str, Any] | None = None,
        profile: dict[str, Any] | None = None,
    ) -> None:
        model = load_model(encoder, options).described(whiten=True)
        self._encoder = Encoder(model)
        self._profile = load_model(CentredProfile, profile)
        one, other = model.info, self._profile.info
        self.info = ModelInfo(
            name=f"{one.name[:190]}-joined",
            dtype=one.dtype,
            parameters=one.parameters and one.parameters + (other.parameters or 0),
            background=other.background,
            settings=one.settings | other.settings | {"encoder_revision": one.revision},
        )

    def embed_groups(self, groups: Sequence[Sequence[Context]]) -> csr_array:
        [vectors] = self._encoder.encode([groups])
        if not isinstance(vectors, np.ndarray):
            raise AficionadosError("Only an encoder with dense vectors can be joined.")
        centred = unit(unit(vectors) - unit(vectors).mean(axis=0))
        profile = self._profile.function(groups)
        return hstack(
            [csr_array(centred), profile / lengths(profile).clip(1e-9)[:, None]], format="csr"
        )
