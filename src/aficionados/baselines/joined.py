"""`joined`: an encoder's whitened vectors, joined to those of `centred-profile`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack

from aficionados import AficionadosError, Context, ModelInfo, load_model
from aficionados.baselines.profile import CentredProfile, unit_rows
from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.tasks import task_names
from aficionados.benchmark.vectors import lengths
from aficionados.models.options import checked


class Joined:
    """Joins two models' vectors, so that the similarity is the mean of their two cosines.

    The encoder's vectors are cached under its own name, so scoring it both alone and joined costs
    one pass.

    Args:
        encoder: Any model with `embed`, named as on the command line.
        options: The encoder's options.
        profile: The options of `centred-profile`.
        dtype: The encoder's precision, if it has that option.
    """

    tasks = task_names(masked=True)

    @checked
    def __init__(
        self,
        encoder: str = "bert-base",
        options: dict[str, Any] | None = None,
        profile: dict[str, Any] | None = None,
        dtype: str | None = None,
    ) -> None:
        options = (options or {}) | ({"dtype": dtype} if dtype else {})
        model = load_model(encoder, options).described(whiten=True)
        self._encoder = Encoder(model)
        self.shortened = self._encoder.shortened
        self._profile = load_model(CentredProfile, profile)
        first, second = model.info, self._profile.info
        self.info = ModelInfo(
            name=f"{first.name[:190]}-joined",
            dtype=first.dtype,
            parameters=first.parameters and first.parameters + (second.parameters or 0),
            background=second.background,
            settings=first.settings | second.settings | {"encoder_revision": first.revision},
        )

    def embed_groups(self, groups: Sequence[Sequence[Context]]) -> csr_array:
        """Give each group the encoder's centred vector, followed by its profile."""
        [vectors] = self._encoder.encode([groups])
        if not isinstance(vectors, np.ndarray):
            raise AficionadosError("Only an encoder with dense vectors can be joined.")
        centred = unit_rows(unit_rows(vectors) - unit_rows(vectors).mean(axis=0))
        profile = self._profile.function(groups)
        return hstack(
            [csr_array(centred), profile / lengths(profile).clip(1e-9)[:, None]], format="csr"
        )
