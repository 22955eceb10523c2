"""A cross-encoder's score for the target and the candidate, read together."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from aficionados.core.context import Context
from aficionados.models.options import Natural, checked
from aficionados.models.pairs.network import HeadedNetwork, batches
from aficionados.models.pairs.reading import Reading
from aficionados.plumbing.errors import AficionadosError, unknown


class CrossEncoder:
    """The one output of a reranker, or else the log-probability of `label`.

    That is by default the label for entailment. `window` is the number of words that are read
    on each side of each span.
    """

    @checked
    def __init__(
        self,
        name: str | Path = "cross-encoder/ms-marco-MiniLM-L6-v2",
        revision: str | None = None,
        window: Natural = 0,
        label: str | None = None,
        dtype: str = "float32",
        device: str = "auto",
    ) -> None:
        self._network = HeadedNetwork(name, revision, "SequenceClassification", dtype, device)
        labels = [text for _, text in sorted(self._network.model.config.id2label.items())]
        if label is None and len(labels) > 1:
            label = next((text for text in labels if text.lower().startswith("entail")), None)
            if label is None:
                raise AficionadosError(
                    f"{name} has no label for entailment. "
                    f"Set the option label to one of: {', '.join(labels)}."
                )
        if label is not None and label not in labels:
            raise unknown("label", label, labels)
        self._column, self._window = labels.index(label) if label else 0, window
        self.info = self._network.describe("cross-encoder", window=window, label=label)

    @torch.inference_mode()
    def score_pairs(self, targets: Sequence[Context], candidates: Sequence[Context]) -> np.ndarray:
        scores, network = np.zeros(len(targets)), self._network
        if not targets:
            return scores
        texts = (list(map(self._shown, side)) for side in (targets, candidates))
        encoded = network.tokenizer(*texts, truncation=True, max_length=network.limit)
        for rows in batches(range(len(scores)), lambda row: len(encoded["input_ids"][row])):
            inputs = {key: network.tensor([ids[r] for r in rows]) for key, ids in encoded.items()}
            logits = network.model(**inputs).logits.float()
            logits = logits.log_softmax(-1) if logits.shape[1] > 1 else logits
            scores[rows] = logits[:, self._column].tolist()
        return scores

    def _shown(self, context: Context) -> str:
        text, start, end = context.text, context.start, context.end
        if not self._window:
            return text[start:end]
        return "".join(
            Reading(text[:start], "", text[start:end], "", text[end:]).within(self._window)
        )
