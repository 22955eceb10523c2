"""Scores an embedding model as MTEB would, with one text for each clue and each candidate."""

from collections.abc import Sequence
from typing import Any

from aficionados.benchmark.metrics import unscored_last
from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.running.loading import load_model
from aficionados.benchmark.vectors import Matrix, cosines, stack
from aficionados.core.context import MASK, Context, Group, Question
from aficionados.plumbing.errors import AficionadosError


def one_text(group: Group) -> str:
    """Join the sentences of a clue or a candidate into one text, with no span marked."""
    return " ".join(context.text for context in group)


class OneText:
    """A reader that embeds each clue and candidate as one text, and compares them by cosine.

    Ordinarily the harness embeds each sentence alone, tells the model where the span is, and
    averages the vectors. This reading does none of that, so it gives the score that MTEB does.

    Args:
        model: An embedding model, as for `load_model`.
        options: That model's own options.
    """

    def __init__(self, model: Any, **options: Any) -> None:
        loaded = load_model(model, options)
        if loaded.grouped or not loaded.has_vectors or loaded.info.whiten:
            raise AficionadosError(
                f"one-text needs a model with `embed`, unlike {loaded.info.name}."
            )
        self._encoder = Encoder(loaded)
        # Given plain text, a tokenizer finds its mask token only if that is spelt as ours is.
        self._knows_mask = getattr(loaded.instance, "mask_token", None) == MASK
        self._candidates: dict[Context, Matrix] = {}  # the questions of a line-up share them
        self.info = ModelInfo(
            name=f"{loaded.info.name[:190]}-one-text",
            **loaded.info.model_dump(include={"dtype", "parameters", "background"}),
            settings=loaded.info.settings | {"model_revision": loaded.info.revision},
        )

    def score_choices(self, questions: Sequence[Question]) -> list[list[float]]:
        """Give the cosine between each question's clue and each of its candidates."""
        candidates = [list(map(self._whole, question.candidates)) for question in questions]
        new = list(
            {text: None for some in candidates for text in some if text not in self._candidates}
        )
        vectors = self._encoder.embed(
            [*(self._whole(question.clue) for question in questions), *new]
        )
        self._candidates |= {text: vectors[[n]] for n, text in enumerate(new, len(questions))}
        scores = []
        for n, texts in enumerate(candidates):
            row = cosines(vectors[[n]], stack([self._candidates[text] for text in texts]))[0]
            scores.append(unscored_last(row).tolist())
        return scores

    def _whole(self, group: Group) -> Context:
        text = one_text(group)
        return Context(text, 0, len(text), self._knows_mask and MASK in text, group[0].language)
