"""A Hugging Face model with its head, and what the three scorers need to run it thriftily."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

import torch
import transformers
from pydantic import Field, JsonValue

from aficionados.benchmark.model_info import ModelInfo
from aficionados.models.pairs.reading import Reading
from aficionados.models.transformer.checkpoint import loading, locate
from aficionados.models.transformer.hardware import choose_device, choose_dtype
from aficionados.plumbing.errors import AficionadosError

BATCH_TOKENS = 1024
MEMORY_BYTES = 2**30

Share = Annotated[float, Field(strict=True, ge=0, le=1)]
Ids = tuple[int, ...]
Key = TypeVar("Key", bound=Hashable)
States = Sequence[torch.Tensor]


class HeadedNetwork:
    def __init__(
        self, name: str | Path, revision: str | None, head: str, dtype: str, device: str
    ) -> None:
        """`head` ends the name of an auto class of `transformers`, as MaskedLM does."""
        self.device = choose_device(device)
        self._dtype = choose_dtype(dtype)
        with loading(str(name)):
            self._checkpoint = locate(str(name), revision)
            kind = getattr(transformers, f"AutoModelFor{head}")
            model, report = self._checkpoint.load(kind, dtype=self._dtype, output_loading_info=True)
            self.tokenizer = self._checkpoint.load(transformers.AutoTokenizer)
        # The library would fill a missing head with random numbers.
        if missing := sorted(report["missing_keys"]):
            raise AficionadosError(f"{name} is no {head} model: it lacks the weights {missing[0]}.")
        # Without its files, a tokenizer loads with its special tokens and nothing else.
        if len(self.tokenizer) <= len(self.tokenizer.all_special_ids) + 1:
            raise AficionadosError(f"{name} has no tokenizer. Save one beside the weights.")
        self.model = model.eval().requires_grad_(False).to(self.device)
        # Mapped from their file, weights may be unaligned, which slows every product.
        for weights in self.model.parameters():
            weights.data = weights.data.clone()
        # RoBERTa keeps two positions for itself.
        positions = getattr(model.config, "max_position_embeddings", 514) - 2
        self.limit = min(positions, self.tokenizer.model_max_length)

    def describe(self, scorer: str, **settings: JsonValue) -> ModelInfo:
        return ModelInfo(
            name=f"{scorer}:{self._checkpoint.name}",
            revision=self._checkpoint.revision,
            dtype=str(self._dtype).removeprefix("torch."),
            parameters=self.model.num_parameters(),
            settings={**settings, "device": self.device.type},
        )

    def tensor(self, rows: Any) -> torch.Tensor:
        return torch.tensor(rows, device=self.device)

    def pieces(self, reading: Reading, room: int) -> tuple[Ids, Ids, Ids]:
        """The tokens before, of and after the event, cut around it to at most `room`."""
        start = len(reading.before + reading.lead)
        encoded = self.tokenizer(
            "".join(reading), add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )
        ids, offsets = tuple(encoded["input_ids"]), encoded["offset_mapping"]
        first = sum(end <= start for _, end in offsets)
        last = max(first, sum(begin < start + len(reading.event) for begin, _ in offsets))
        event = ids[first:last][:room]
        spare = room - len(event)
        after = ids[last:][: max(spare // 2, spare - first)]
        return ids[max(0, first - spare + len(after)) : first], event, after


def batches(
    keys: Iterable[Key], length: Callable[[Key], int], budget: int = BATCH_TOKENS
) -> Iterator[list[Key]]:
    """Distinct keys in batches of one length, so that nothing is padded."""
    by_length = defaultdict(list)
    for key in dict.fromkeys(keys):
        by_length[length(key)].append(key)
    for tokens, same in by_length.items():
        size = max(1, budget // max(1, tokens))
        for start in range(0, len(same), size):
            yield same[start : start + size]


class SharedPasses(Generic[Key]):
    """Keeps the passes that an item's candidates share, since they arrive in different calls."""

    def __init__(
        self,
        run: Callable[[list[Key]], Sequence[States]],
        length: Callable[[Key], int],
        budget: int = BATCH_TOKENS,
    ) -> None:
        self._run, self._length, self._budget = run, length, budget
        self._kept: dict[Key, States] = {}
        self._bytes = 0

    def __call__(self, keys: Iterable[Key]) -> Iterator[dict[Key, States]]:
        for batch in batches(keys, self._length, self._budget):
            found = {key: self._kept[key] for key in batch if key in self._kept}
            if fresh := [key for key in batch if key not in found]:
                states = dict(zip(fresh, self._run(fresh), strict=True))
                found |= states
                # Once it is full, dropping old passes would only lose those needed soonest.
                if self._bytes < MEMORY_BYTES:
                    self._kept |= states
                    self._bytes += sum(part.nbytes for each in states.values() for part in each)
            yield found
