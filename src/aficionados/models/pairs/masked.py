"""A masked model's likelihood of the event, in the candidate's sentence.

For "began to read the letter": log P(read | the sentence with the event masked), less `discount`
times the same in "They began to … it." An event's tokens are masked together.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from aficionados.core.context import Context
from aficionados.models.options import Natural, checked
from aficionados.models.pairs.network import (
    HeadedNetwork,
    Ids,
    Share,
    SharedPasses,
    States,
)
from aficionados.models.pairs.reading import Reading, read_pair
from aficionados.plumbing.errors import AficionadosError

Gap = tuple[Ids, int, Ids]  # the tokens before, the number of masks, and the tokens after


class MaskedLikelihood:
    """log P(event | sentence), less `discount` times its log P in "They began to … it."

    All the event's tokens are masked at once, so one pass serves every candidate of that length.
    `window` is the number of words that are read on each side of the span.
    """

    @checked
    def __init__(
        self,
        name: str | Path = "google-bert/bert-base-uncased",
        revision: str | None = None,
        window: Natural = 8,
        discount: Share = 0.25,
        dtype: str = "float32",
        device: str = "auto",
    ) -> None:
        self._network = HeadedNetwork(name, revision, "MaskedLM", dtype, device)
        tokenizer = self._network.tokenizer
        if tokenizer.mask_token_id is None:
            raise AficionadosError(f"{name} has no mask token, so it is no masked model.")
        framed = tuple(tokenizer(tokenizer.mask_token)["input_ids"])
        at = framed.index(tokenizer.mask_token_id)
        self._opening, self._mask, self._closing = framed[:at], framed[at], framed[at + 1 :]
        self._window, self._discount = window, discount
        self._passes = SharedPasses(self._fill, lambda gap: len(self._ids(gap)))
        self.info = self._network.describe("masked-lm", window=window, discount=discount)

    @torch.inference_mode()
    def score_pairs(self, targets: Sequence[Context], candidates: Sequence[Context]) -> np.ndarray:
        readings = [read_pair(*pair) for pair in zip(targets, candidates, strict=True)]
        scores = self._likelihoods([reading.within(self._window) for reading in readings])
        if self._discount:
            bare = [Reading("They ", r.lead, r.event, " it", ".") for r in readings]
            scores -= self._discount * self._likelihoods(bare)
        return scores

    def _likelihoods(self, readings: Sequence[Reading]) -> np.ndarray:
        room = self._network.limit - len(self._opening + self._closing)
        asked: dict[Gap, list[tuple[int, Ids]]] = defaultdict(list)
        for row, reading in enumerate(readings):
            before, event, after = self._network.pieces(reading, room)
            if event:
                asked[before, len(event), after].append((row, event))
        scores = np.zeros(len(readings))
        for found in self._passes(asked):
            for gap, (table,) in found.items():
                for row, event in asked[gap]:
                    scores[row] = sum(table[at, token].item() for at, token in enumerate(event))
        return scores

    def _ids(self, gap: Gap) -> Ids:
        before, masks, after = gap
        return self._opening + before + (self._mask,) * masks + after + self._closing

    def _fill(self, gaps: list[Gap]) -> list[States]:
        """For each gap, the log-probability of every token at each of its masks."""
        rows = [row for row, (_, masks, _) in enumerate(gaps) for _ in range(masks)]
        columns = [len(self._opening + gap[0]) + at for gap in gaps for at in range(gap[1])]

        def only_masks(_module: Any, _inputs: Any, output: Any) -> None:
            # The head costs a quarter of the whole if it runs on every token.
            output.last_hidden_state = output.last_hidden_state[rows, columns][None]

        model = self._network.model
        with model.base_model.register_forward_hook(only_masks):
            logits = model(input_ids=self._network.tensor(list(map(self._ids, gaps)))).logits
        tables = logits[0].float().log_softmax(-1).cpu().split([masks for _, masks, _ in gaps])
        return [(table,) for table in tables]
