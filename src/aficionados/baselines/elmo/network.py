"""ELMo's computation: a word's vector from its bytes, then a stack of LSTMs in each direction."""

from collections.abc import Sequence

import torch
from torch.nn import functional
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from aficionados.baselines.elmo.release import Release, lstm_arrays

START, END = "<S>", "</S>"
FORWARD, BACKWARD = 0, 1
_BOUNDARIES = {START: [256], END: [257]}
_WORD_START, _WORD_END, _FILLER = 258, 259, 260
_WORDS_AT_ONCE = 256


class Network:
    """ELMo's layers, with their weights on one device."""

    def __init__(self, release: Release, device: torch.device) -> None:
        self.device = device
        self.cnn, self.lstm = release.options.char_cnn, release.options.lstm
        self.weights = {
            name: torch.from_numpy(array).to(device) for name, array in release.arrays.items()
        }

    def word_vectors(self, words: Sequence[str]) -> torch.Tensor:
        """Compute layer 0: the vector that each word has before any context."""
        characters = torch.tensor([self._spell(word) for word in words], device=self.device)
        return torch.cat([self._convolve(chunk) for chunk in characters.split(_WORDS_AT_ONCE)])

    def read(
        self, sequences: Sequence[torch.Tensor], direction: int, depth: int
    ) -> list[torch.Tensor]:
        """Compute the states after `depth` LSTMs, for word vectors in the order of reading."""
        packed = pack_sequence(sequences, enforce_sorted=False)
        states = packed.data
        for layer in range(depth):
            steps = states.split(packed.batch_sizes.tolist())
            outputs = self._recur(lstm_arrays(direction, layer), steps)
            states = outputs + states if layer and self.lstm.use_skip_connections else outputs
        return unpack_sequence(packed._replace(data=states))

    def _spell(self, word: str) -> list[int]:
        room = self.cnn.max_characters_per_token - 2
        codes = _BOUNDARIES.get(word) or list(word.encode(errors="ignore")[:room])
        return [_WORD_START, *codes, _WORD_END] + [_FILLER] * (room - len(codes))

    def _affine(self, x: torch.Tensor, group: str, name: str) -> torch.Tensor:
        return torch.addmm(self.weights[f"{group}/b_{name}"], x, self.weights[f"{group}/W_{name}"])

    def _convolve(self, characters: torch.Tensor) -> torch.Tensor:
        embedded = self.weights["char_embed"][characters].transpose(1, 2)
        peaks = [
            functional.conv1d(
                embedded,
                self.weights[f"CNN/W_cnn_{index}"][0].permute(2, 1, 0),
                self.weights[f"CNN/b_cnn_{index}"],
            ).amax(2)
            for index in range(len(self.cnn.filters))
        ]
        x = getattr(torch, self.cnn.activation)(torch.cat(peaks, 1))
        for index in range(self.cnn.n_highway):
            # Despite its name, "carry" gates the transformed branch.
            gate = self._affine(x, f"CNN_high_{index}", "carry").sigmoid()
            x = x.lerp(self._affine(x, f"CNN_high_{index}", "transform").relu(), gate)
        return self._affine(x, "CNN_proj", "proj")

    def _recur(self, arrays: list[str], steps: Sequence[torch.Tensor]) -> torch.Tensor:
        """Run one LSTM from a zero state. `torch.nn.LSTM` cannot clip as ELMo does."""
        gates, bias, projection = (self.weights[name] for name in arrays)
        memory, hidden = (gates.new_zeros(len(steps[0]), width) for width in projection.shape)
        outputs = []
        for x in steps:
            both = torch.cat([x, hidden[: len(x)]], 1)
            enter, candidate, forget, leave = torch.addmm(bias, both, gates).chunk(4, 1)
            # TensorFlow adds this 1 to the forget gate and does not store it with the bias.
            memory = (forget + 1).sigmoid() * memory[: len(x)] + enter.sigmoid() * candidate.tanh()
            memory.clamp_(-self.lstm.cell_clip, self.lstm.cell_clip)
            hidden = (leave.sigmoid() * memory.tanh()) @ projection
            outputs.append(hidden.clamp_(-self.lstm.proj_clip, self.lstm.proj_clip))
        return torch.cat(outputs)
