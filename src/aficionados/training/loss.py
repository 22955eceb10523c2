"""What a step of tuning learns from: a small Doppelgänger test, drawn from one novel."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch.nn.functional import cross_entropy, normalize

from aficionados.core.context import Context
from aficionados.training.casts import Cast
from aficionados.training.settings import Tuning


def draw(casts: Sequence[Cast], settings: Tuning, random: np.random.RandomState) -> Cast:
    """Draw some characters of one novel, with some of their contexts from each half.

    A character's rivals come from its own novel, so style and setting tell the model nothing.
    """

    def some(items: list, count: int) -> list:
        return [items[n] for n in random.permutation(len(items))[:count]]

    characters = some(casts[random.randint(len(casts))], settings.characters)
    return [(some(a, settings.contexts), some(b, settings.contexts)) for a, b in characters]


def matching_loss(
    vectors: Callable[[list[Context]], torch.Tensor], cast: Cast, temperature: float
) -> torch.Tensor:
    """Compute the cross-entropy of finding each character in the other half of the novel.

    Characters are compared by centred cosines, as the harness compares them.
    """
    groups = [group for halves in cast for group in halves]
    rows = vectors([context for group in groups for context in group])
    means = torch.stack([own.mean(0) for own in rows.split(list(map(len, groups)))])
    units = normalize(means).view(len(cast), 2, -1)
    first, second = normalize(units - units.mean(0), dim=-1).unbind(1)
    logits, answers = first @ second.T / temperature, torch.arange(len(cast))
    return (cross_entropy(logits, answers) + cross_entropy(logits.T, answers)) / 2
