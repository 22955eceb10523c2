"""`causal-lm`: a causal language model that scores candidates by likelihood."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from pydantic import StrictBool

from aficionados.benchmark.model_kinds import Reply
from aficionados.core.context import Context, Question
from aficionados.models.options import Natural, Share, checked
from aficionados.models.pairs.pieces import Pieces, split_tokens
from aficionados.models.pairs.reading import read_pair
from aficionados.models.transformer.causal import CausalNetwork
from aficionados.models.transformer.checkpoint import refuse_slow_tokenizer
from aficionados.models.transformer.hardware import DeviceMap, Placement
from aficionados.models.transformer.headed import Ids, describe_model, find_checkpoint
from aficionados.models.transformer.tokens import start_tokens
from aficionados.models.window import fit_question
from aficionados.plumbing.errors import AficionadosError

LINEUP_SIZE = 4  # so many candidates are remembered, for the line-up's other questions


class CausalLikelihood:
    """Scores a candidate by how likely a causal model finds the words that depend on it.

    For the phrase "began to read the letter", the score is log P(the letter | … began to read),
    plus (1 − `discount`) × log P(read | … began to). Nothing after the span is read. In a line-up,
    the score is the log-probability of the clue's sentences after the candidate's.

    Args:
        name: A Hub repository or a folder.
        revision: A branch, tag or commit of the repository.
        window: How many words before a phrase are read.
        discount: How much of the event's own likelihood is left out, since it favours common verbs.
        whole_object: If false, an object of over two words is cut to "the" and its head noun.
        dtype: The precision.
        device: Where the model runs.
        device_map: How to spread the weights over devices, as `transformers` takes it.
        trust_remote_code: Whether the checkpoint's own code may run.
    """

    @checked
    def __init__(
        self,
        name: str | Path = "openai-community/gpt2",
        revision: str | None = None,
        window: Natural = 3,
        discount: Share = 0.25,
        whole_object: StrictBool = False,
        dtype: str = "float32",
        device: str = "auto",
        device_map: DeviceMap | None = None,
        trust_remote_code: StrictBool = False,
    ) -> None:
        checkpoint = find_checkpoint(name, revision, trust_remote_code)
        self._network = CausalNetwork(checkpoint, dtype, Placement(device, device_map), LINEUP_SIZE)
        refuse_slow_tokenizer(checkpoint.name, self._network.tokenizer)
        self._start = tuple(start_tokens(self._network.tokenizer))
        if not self._start:
            raise AficionadosError(f"{name} has no start token and no end token to open a text.")
        self._window, self._discount, self._whole_object = window, discount, whole_object
        self.shortened: set[Context] = set()
        self.info = describe_model(
            "causal-lm",
            checkpoint,
            self._network.model,
            dtype,
            window=window,
            discount=discount,
            whole_object=whole_object,
        )

    def score_pairs(self, targets: Sequence[Context], candidates: Sequence[Context]) -> np.ndarray:
        """Score each candidate phrase. One that spells out no event scores 0."""
        pieces = [self._pieces(*pair) for pair in zip(targets, candidates, strict=True)]
        pairs = {
            row: (self._start + each.before, each.event + each.after)
            for row, each in enumerate(pieces)
            if each.event
        }
        found, scores = self._network.likelihoods(pairs.values()), np.zeros(len(pieces))
        for row, pair in pairs.items():
            tokens, cut = found[pair], len(pieces[row].event)
            scores[row] = sum(tokens[cut:]) + (1 - self._discount) * sum(tokens[:cut])
        return scores

    def score_choices(self, questions: Sequence[Question]) -> list[Reply]:
        """Score each question's candidates. Phrases are scored as `score_pairs` scores them."""
        return list(map(self._answer, questions))

    def _pieces(self, target: Context, candidate: Context) -> Pieces:
        reading = read_pair(target, candidate).within(self._window)._replace(after="")
        if len(reading.thing.split()) > 2 and not self._whole_object:
            reading = reading._replace(thing=f" the {' of '.join(reading.heads)}")
        pieces = split_tokens(self._network.tokenizer, reading, self._network.limit - 1)
        if pieces.shortened:
            self.shortened.add(candidate)
        return pieces

    def _answer(self, question: Question) -> Reply:
        if not question.clue[0].masked:
            phrases = [group[0] for group in question.candidates]
            return Reply(self.score_pairs(question.clue[:1] * len(phrases), phrases).tolist())

        def fits(each: Question) -> bool:
            longest = max(len(self._lines(group)) for group in each.candidates)
            return 1 + longest + len(self._lines(each.clue)) <= self._network.limit

        shown = fit_question(question, fits)
        clue, scores = self._lines(shown.clue), []
        for group in shown.candidates:
            before = self._start + self._lines(group)
            tables = self._network.after(before[:-1], before[-1:] + clue[:-1], last=len(clue))
            scores.append(tables[range(len(clue)), list(clue)].double().sum().item())
        return Reply(scores, shortened=shown is not question)

    def _lines(self, group: Sequence[Context]) -> Ids:
        return self._network.encode("".join(f"{context.text}\n" for context in group))
