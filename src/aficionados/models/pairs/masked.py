"""`masked-lm`: a masked language model that scores a candidate by its event's likelihood."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from pydantic import StrictBool

from aficionados.core.context import Context
from aficionados.models.options import Natural, Share, checked
from aficionados.models.pairs.pieces import Pieces, split_tokens
from aficionados.models.pairs.reading import Reading, read_pair
from aficionados.models.transformer.checkpoint import refuse_slow_tokenizer
from aficionados.models.transformer.hardware import DeviceMap, Placement
from aficionados.models.transformer.headed import (
    HeadedNetwork,
    Ids,
    describe_model,
    find_checkpoint,
    unpadded_batches,
)
from aficionados.plumbing.errors import AficionadosError


class _Gap(NamedTuple):
    """A sentence whose event is masked. One pass serves every candidate that fills the gap."""

    before: Ids
    masks: int
    after: Ids


class MaskedLikelihood:
    """Scores a candidate by how likely a masked model finds its event.

    For "began to read the letter", the score is log P(read | the sentence with the event masked),
    less `discount` times the same in "They began to … it." An event's tokens are masked together.

    Args:
        name: A Hub repository or a folder.
        revision: A branch, tag or commit of the repository.
        window: How many words are read on each side of a phrase.
        discount: How much of the event's likelihood in a bare sentence is subtracted.
        dtype: The precision.
        device: Where the model runs.
        device_map: How to spread the weights over devices, as `transformers` takes it.
        trust_remote_code: Whether the checkpoint's own code may run.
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
        device_map: DeviceMap | None = None,
        trust_remote_code: StrictBool = False,
    ) -> None:
        checkpoint = find_checkpoint(name, revision, trust_remote_code)
        self._network = HeadedNetwork(checkpoint, "MaskedLM", dtype, Placement(device, device_map))
        tokenizer = self._network.tokenizer
        refuse_slow_tokenizer(checkpoint.name, tokenizer)
        if tokenizer.mask_token_id is None:
            raise AficionadosError(f"{name} has no mask token, so it is no masked model.")
        framed = self._network.encode(tokenizer.mask_token, special_tokens=True)
        at = framed.index(tokenizer.mask_token_id)
        self._opening, self._mask, self._closing = framed[:at], framed[at], framed[at + 1 :]
        self._window, self._discount = window, discount
        self.shortened: set[Context] = set()
        self.info = describe_model(
            "masked-lm", checkpoint, self._network.model, dtype, window=window, discount=discount
        )

    @torch.inference_mode()
    def score_pairs(self, targets: Sequence[Context], candidates: Sequence[Context]) -> np.ndarray:
        """Score each candidate phrase. One that spells out no event scores 0."""
        readings = [read_pair(*pair) for pair in zip(targets, candidates, strict=True)]
        pieces = [self._pieces(reading.within(self._window)) for reading in readings]
        self.shortened.update(c for c, its in zip(candidates, pieces, strict=True) if its.shortened)
        scores = self._likelihoods(pieces)
        if self._discount:
            bare = [self._pieces(Reading("They ", r.lead, r.event, " it", ".")) for r in readings]
            scores -= self._discount * self._likelihoods(bare)
        return scores

    def _pieces(self, reading: Reading) -> Pieces:
        room = self._network.limit - len(self._opening + self._closing)
        return split_tokens(self._network.tokenizer, reading, room)

    def _likelihoods(self, pieces: Sequence[Pieces]) -> np.ndarray:
        rows: dict[_Gap, list[int]] = defaultdict(list)
        for row, each in enumerate(pieces):
            if each.event:
                rows[_Gap(each.before, len(each.event), each.after)].append(row)
        scores = np.zeros(len(pieces))
        for gaps in unpadded_batches(rows, lambda gap: len(self._ids(gap))):
            for gap, table in zip(gaps, self._fill(gaps), strict=True):
                for row in rows[gap]:
                    scores[row] = sum(table[place].item() for place in enumerate(pieces[row].event))
        return scores

    def _ids(self, gap: _Gap) -> Ids:
        return self._opening + gap.before + (self._mask,) * gap.masks + gap.after + self._closing

    def _fill(self, gaps: list[_Gap]) -> Sequence[torch.Tensor]:
        """Give, for each gap, the log-probability of every token at each of its masks."""
        rows = [row for row, gap in enumerate(gaps) for _ in range(gap.masks)]
        columns = [len(self._opening + gap.before) + at for gap in gaps for at in range(gap.masks)]

        def only_masks(_module: Any, _inputs: Any, output: Any) -> None:
            # The head costs a quarter of the whole if it runs on every token.
            output.last_hidden_state = output.last_hidden_state[rows, columns][None]

        model = self._network.model
        with model.base_model.register_forward_hook(only_masks):
            logits = model(input_ids=self._network.tensor(list(map(self._ids, gaps)))).logits
        return logits[0].float().log_softmax(-1).cpu().split([gap.masks for gap in gaps])
