"""From the states of a context's tokens to one vector."""

from dataclasses import dataclass

import torch
from torch.nn.utils.rnn import pad_sequence

POOLINGS = ("auto", "span", "onward", "mean", "max", "cls", "last")


@dataclass(frozen=True)
class Pooling:
    mode: str

    def read(self, span: range, length: int) -> range:
        """The tokens whose states are needed."""
        return {
            "span": span,
            "onward": range(span.start, length),
            "cls": range(1),
            "last": range(length - 1, length),
        }.get(self.mode, range(length))

    def pool(self, states: torch.Tensor, counts: list[int]) -> torch.Tensor:
        """One float32 row for each `counts[i]` consecutive rows of `states`."""
        reduce = torch.amax if self.mode == "max" else torch.mean
        return torch.stack([reduce(rows, 0) for rows in states.cpu().float().split(counts)])


@dataclass(frozen=True)
class ModulePooling(Pooling):
    """The modules that a sentence encoder puts after its network, in float32 on the CPU."""

    modules: torch.nn.Module
    prompt_length: int
    dimensions: int | None

    def pool(self, states: torch.Tensor, counts: list[int]) -> torch.Tensor:
        padded = pad_sequence(list(states.cpu().float().split(counts)), batch_first=True)
        seen = torch.arange(padded.shape[1]) < torch.tensor(counts)[:, None]
        features = {
            "token_embeddings": padded,
            "attention_mask": seen.long(),
            "prompt_length": self.prompt_length,
        }
        return self.modules(features)["sentence_embedding"][:, : self.dimensions]
