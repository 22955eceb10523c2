"""`cross-encoder`: a reranker or an entailment model that reads two texts together."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from pydantic import StrictBool

from aficionados.benchmark.model_kinds import Reply
from aficionados.core.context import MASK, Context, Question
from aficionados.models.options import Natural, checked
from aficionados.models.pairs.reading import Reading
from aficionados.models.pairs.rerankers import Texts, open_reranker
from aficionados.models.transformer.hardware import DeviceMap, Placement
from aficionados.models.transformer.headed import describe_model, find_checkpoint
from aficionados.models.window import fit_question
from aficionados.plumbing.errors import AficionadosError, unknown


class CrossEncoder:
    """Scores a target against a candidate, or a clue against each candidate, in one pass each.

    The score is a reranker's single output, or else the log-probability of `label`.

    Args:
        name: A Hub repository or a folder, with a model for sequence classification or a
            `CrossEncoder` of sentence-transformers.
        revision: A branch, tag or commit of the repository.
        window: How many words are read on each side of a phrase.
        label: The label whose probability is the score. The default is the one for entailment.
        dtype: The precision.
        device: Where the model runs.
        device_map: How to spread the weights over devices, as `transformers` takes it.
        trust_remote_code: Whether the checkpoint's own code may run.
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
        device_map: DeviceMap | None = None,
        trust_remote_code: StrictBool = False,
    ) -> None:
        checkpoint = find_checkpoint(name, revision, trust_remote_code)
        self._reranker = open_reranker(checkpoint, dtype, Placement(device, device_map))
        labels = self._reranker.labels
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
        self.shortened: set[Context] = set()
        self.info = describe_model(
            "cross-encoder", checkpoint, self._reranker.model, dtype, window=window, label=label
        )

    def score_pairs(self, targets: Sequence[Context], candidates: Sequence[Context]) -> np.ndarray:
        """Score each target phrase against its candidate."""
        pairs = []
        for target, candidate in zip(targets, candidates, strict=True):
            question = Question((target,), ((candidate,),))
            texts, shortened = self._fitted(question, self._phrase)
            pairs += texts
            if shortened:
                self.shortened.add(candidate)
        return self._score(pairs)

    def score_choices(self, questions: Sequence[Question]) -> list[Reply]:
        """Score each question's clue against each of its candidates."""
        replies = []
        for question in questions:
            write = self._sentences if question.clue[0].masked else self._phrase
            pairs, shortened = self._fitted(question, write)
            replies.append(Reply(self._score(pairs).tolist(), shortened=shortened))
        return replies

    def _fitted(
        self, question: Question, write: Callable[[Sequence[Context]], str]
    ) -> tuple[list[Texts], bool]:
        """Give the clue's text with each candidate's, and whether they had to be shortened."""

        def texts(each: Question) -> list[Texts]:
            return [(write(each.clue), write(group)) for group in each.candidates]

        shown = fit_question(question, lambda each: self._reranker.fits(texts(each)))
        return texts(shown), shown is not question

    @torch.inference_mode()
    def _score(self, pairs: list[Texts]) -> np.ndarray:
        if not pairs:
            return np.zeros(0)
        logits = self._reranker.logits(pairs)
        logits = logits.log_softmax(-1) if logits.shape[1] > 1 else logits
        return logits[:, self._column].double().numpy()

    def _sentences(self, group: Sequence[Context]) -> str:
        text = " ".join(context.text for context in group)
        return text.replace(MASK, self._reranker.tokenizer.mask_token or MASK)

    def _phrase(self, group: Sequence[Context]) -> str:
        text, start, end = group[0].text, group[0].start, group[0].end
        if not self._window:
            return text[start:end]
        around = Reading(text[:start], "", text[start:end], "", text[end:])
        return "".join(around.within(self._window))
