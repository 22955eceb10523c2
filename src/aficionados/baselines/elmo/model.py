"""`elmo`: contexts embedded with ELMo."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from pydantic import StrictInt

from aficionados.baselines.elmo.network import BACKWARD, END, FORWARD, START, Network
from aficionados.baselines.elmo.release import load_release
from aficionados.benchmark.model_info import ModelInfo
from aficionados.core.context import MASK, Context
from aficionados.models.options import checked
from aficionados.models.transformer.hardware import choose_device
from aficionados.plumbing.errors import AficionadosError

BATCH_SIZE = 256
# The paper's word for a hidden mention, as long as the mask so that no offset moves.
PLACEHOLDER = "CHAR".center(len(MASK))
# Like ELMo's training text, where "Ms. Piper didn't" is "Ms. Piper didn 't".
TOKEN = re.compile(
    r"(?:[A-Z]\.){2,}|(?:Mrs?|Ms|Dr|St)\.|\d+(?:[.,]\d+)+|'(?:[stdm]|ll|re|ve)\b"
    r"|[^\W_]+(?:-[^\W_]+)*|--|\S"
)
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Elmo:
    """Embeds a context as the mean, over its span's words, of ELMo's forward and backward states.

    Every context starts from a zero state, so that its vector does not depend on earlier ones.

    Args:
        weights: The name of an official release, or a folder with the same two files.
        layer: The layer to read, from 0 for the word vectors, or back from -1 for the last.
        device: Where the model runs.
    """

    @checked
    def __init__(
        self, weights: str | Path = "original", layer: StrictInt = -1, device: str = "auto"
    ) -> None:
        place = choose_device(device)
        release = load_release(str(weights))
        count = release.options.lstm.n_layers
        if not -count - 1 <= layer <= count:
            raise AficionadosError(f"ELMo's layers run from {-count - 1} to {count}, not {layer}.")
        self._depth = layer % (count + 1)
        self._network = Network(release, place)
        try:
            self.embed([Context("probe", 0, 5)])
        except (IndexError, RuntimeError, ValueError) as error:
            raise AficionadosError(
                f"{release.file} holds arrays of the wrong shapes: {error}"
            ) from error
        self.info = ModelInfo(
            name=release.name,
            revision=release.checksum,
            dtype="float32",
            parameters=sum(array.size for array in release.arrays.values()),
            settings={
                "layer": self._depth,
                "device": place.type,
                **release.options.model_dump(mode="json"),
            },
        )

    @torch.inference_mode()
    def embed(self, contexts: Sequence[Context]) -> np.ndarray:
        """Give one vector for each context."""
        if not contexts:
            return np.empty((0, 0), np.float32)
        sentences = [tokenise(context) for context in contexts]
        vocabulary = sorted({word for words, _ in sentences for word in words})
        row = {word: index for index, word in enumerate(vocabulary)}
        table = self._network.word_vectors(vocabulary)
        # Neither direction needs the words beyond the span, which halves the work.
        forward = [[row[w] for w in words[: span.stop]] for words, span in sentences]
        backward = [[row[w] for w in reversed(words[span.start :])] for words, span in sentences]
        sizes = [len(span) for _, span in sentences]
        halves = [
            self._mean_of_last(table, forward, sizes, FORWARD),
            self._mean_of_last(table, backward, sizes, BACKWARD),
        ]
        return torch.cat(halves, 1).cpu().numpy()

    def _mean_of_last(
        self, table: torch.Tensor, rows: list[list[int]], sizes: list[int], direction: int
    ) -> torch.Tensor:
        """Read each list of the table's rows, and average its last `size` states."""
        order = sorted(range(len(rows)), key=lambda index: (len(rows[index]), rows[index]))
        means = table.new_empty(len(rows), table.shape[1])
        for start in range(0, len(order), BATCH_SIZE):
            batch = order[start : start + BATCH_SIZE]
            read = self._network.read([table[rows[i]] for i in batch], direction, self._depth)
            for index, states in zip(batch, read, strict=True):
                means[index] = states[-sizes[index] :].mean(0)
        return means


def tokenise(context: Context) -> tuple[list[str], range]:
    """Give a context's words between ELMo's boundary tokens, and the positions of its span."""
    text = context.text.replace(MASK, PLACEHOLDER) if context.masked else context.text
    found = list(TOKEN.finditer(text.translate(STRAIGHT_QUOTES)))
    inside = [
        position
        for position, token in enumerate(found, 1)
        if token.start() < context.end and token.end() > context.start
    ]
    if not inside:
        raise AficionadosError(f"The span of {context.text[:80]!r} holds no word.")
    words = [token[0].replace("—", "--") for token in found]
    return [START, *words, END], range(inside[0], inside[-1] + 1)
