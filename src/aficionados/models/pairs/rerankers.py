"""The two ways in which a model that reads a pair of texts is saved, behind one interface."""

from typing import Any

import torch

from aficionados.models.transformer.checkpoint import Checkpoint, loading
from aficionados.models.transformer.configs import text_config
from aficionados.models.transformer.hardware import Placement, choose_dtype
from aficionados.models.transformer.headed import HeadedNetwork, unpadded_batches
from aficionados.models.transformer.opening import refuse_replaced_networks, sentence_module

SAVED_BATCH_SIZE = 8

Texts = tuple[str, str]


class Classifier:
    """A `transformers` model for sequence classification.

    Attributes:
        model: The loaded model.
        tokenizer: Its tokenizer.
        labels: The name of each of its outputs.
    """

    def __init__(self, checkpoint: Checkpoint, dtype: str, placement: Placement) -> None:
        self._network = HeadedNetwork(checkpoint, "SequenceClassification", dtype, placement)
        self.model, self.tokenizer = self._network.model, self._network.tokenizer
        self.labels = _labels(self.model.config)
        for config in (self.model.config, text_config(self.model.config)):
            # A decoder is read at its last token that is not padding, and our batches have none.
            if getattr(config, "pad_token_id", None) is None:
                config.pad_token_id = -1

    def fits(self, pairs: list[Texts]) -> bool:
        """Tell whether the model can read each of the pairs whole."""
        return max(map(len, self.tokenizer(pairs, verbose=False).input_ids)) <= self._network.limit

    def logits(self, pairs: list[Texts]) -> torch.Tensor:
        """Give a row of outputs for each pair."""
        encoded, found = self.tokenizer(pairs), torch.zeros(len(pairs), len(self.labels))
        for rows in unpadded_batches(range(len(pairs)), lambda row: len(encoded.input_ids[row])):
            inputs = {k: self._network.tensor([ids[r] for r in rows]) for k, ids in encoded.items()}
            found[rows] = self.model(**inputs).logits.float().cpu()
        return found


class SavedCrossEncoder:
    """A `CrossEncoder` of sentence-transformers, with its own prompt, template and later modules.

    Rerankers that are language models, and score by their odds of "yes", are saved in this way.
    Its attributes are those of `Classifier`.
    """

    def __init__(self, checkpoint: Checkpoint, dtype: str, placement: Placement) -> None:
        sentence = sentence_module()
        with loading(checkpoint.name):
            model = sentence.load(checkpoint, choose_dtype(dtype), placement)
        refuse_replaced_networks(checkpoint.name, sentence.networks(model), can_ignore=False)
        self.model, self.tokenizer = placement.move(model), model.tokenizer
        self.labels = _labels(model.config) if model.num_labels > 1 else ["score"]
        self._prompt = model.prompts.get(model.default_prompt_name)

    def fits(self, pairs: list[Texts]) -> bool:
        """Tell whether the model can read each of the pairs whole."""
        # The library cuts a long pair to the limit, so only a shorter one is known to be whole.
        encoded = (self.model.preprocess([pair], prompt=self._prompt) for pair in pairs)
        return all(each["input_ids"].shape[-1] < self.model.max_seq_length for each in encoded)

    def logits(self, pairs: list[Texts]) -> torch.Tensor:
        """Give a row of outputs for each pair."""
        scores = self.model.predict(
            pairs, batch_size=SAVED_BATCH_SIZE, show_progress_bar=False, convert_to_tensor=True
        )
        return scores.float().cpu().view(len(pairs), -1)


def open_reranker(
    checkpoint: Checkpoint, dtype: str, placement: Placement
) -> Classifier | SavedCrossEncoder:
    """Load a model in the way that it was saved."""
    with loading(checkpoint.name):
        is_saved = checkpoint.sentence_model_type() == "CrossEncoder"
    kind = SavedCrossEncoder if is_saved else Classifier
    return kind(checkpoint, dtype, placement)


def _labels(config: Any) -> list[str]:
    return [text for _, text in sorted(config.id2label.items())]
