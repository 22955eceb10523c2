"""Weighting the parts of a blend, by a loss on line-ups that are scored as the test scores them."""

from collections.abc import Iterable, Sequence
from math import prod

import numpy as np
import torch

from aficionados.benchmark.vectors import Matrix, dense
from aficionados.dataset.lineup.sampling import CANDIDATES
from aficionados.dataset.lineup.suspects import SENTENCES
from aficionados.plumbing.progress import progress
from aficionados.training.lineups import LINEUP_SHAPE

STEPS, RATE = 150, 0.05  # of Adam, over all the line-ups at once
FIRST_SHARPNESS = 10.0  # what cosines are multiplied by in the loss, until that is learnt too
_CONTEXTS = prod(LINEUP_SHAPE)  # in a line-up

# A novel's parts, each with a row per context; its contexts' relative lengths; and its line-ups.
NovelParts = tuple[Sequence[Matrix], np.ndarray, np.ndarray]


def fit_weighting(novels: Iterable[NovelParts]) -> tuple[np.ndarray, np.ndarray]:
    """Learn the scale and the power of each part, as `BlendWeights` applies them."""
    each_products, each_lengths = [], []
    for parts, lengths, lineups in novels:
        for places in lineups.reshape(-1, _CONTEXTS):
            each_products.append([dense(part[places] @ part[places].T) for part in parts])
            each_lengths.append(lengths[places])
    products = torch.from_numpy(np.array(each_products, np.float32))
    log_lengths = torch.from_numpy(np.log(np.array(each_lengths, np.float32)))[:, None]
    log_scales, powers = (torch.zeros(products.shape[1], 1, requires_grad=True) for _ in range(2))
    log_sharpness = torch.tensor(FIRST_SHARPNESS).log().requires_grad_()
    optimiser = torch.optim.Adam([log_scales, powers, log_sharpness], RATE)
    for _ in progress(range(STEPS), "Weighting", unit="step"):
        weights = (log_scales + powers * log_lengths).exp()
        optimiser.zero_grad()
        lineup_loss(products, weights, log_sharpness.exp()).backward()
        optimiser.step()
    return log_scales.detach().exp().numpy().ravel(), powers.detach().numpy().ravel()


def lineup_loss(
    products: torch.Tensor, weights: torch.Tensor, sharpness: torch.Tensor
) -> torch.Tensor:
    """Compute the cross-entropy of finding each character's other half, by cosines of means.

    A cosine of two means follows from the products of their contexts, so no vector is needed.

    Args:
        products: For each line-up and part, the dot product of each context with each other.
        weights: For each line-up and part, the weight of each context.
        sharpness: What the cosines are multiplied by.
    """
    membership = torch.eye(2 * CANDIDATES).repeat_interleave(SENTENCES, dim=1)
    shares = membership * weights[:, :, None]
    of_groups = (shares @ products @ shares.mT).sum(dim=1)
    sizes = of_groups.diagonal(dim1=1, dim2=2).clamp(min=1e-12).sqrt()
    cosines = of_groups / sizes[:, :, None] / sizes[:, None]
    logits = sharpness * cosines[:, :CANDIDATES, CANDIDATES:]
    both_ways = logits.log_softmax(1) + logits.log_softmax(2)
    return -both_ways.diagonal(dim1=1, dim2=2).mean() / 2
