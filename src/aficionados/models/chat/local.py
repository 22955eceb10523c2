"""An instruction model from Hugging Face, run on this machine: `chat:NAME`."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from itertools import takewhile
from pathlib import Path

from pydantic import StrictBool

from aficionados.benchmark.model_kinds import Reply
from aficionados.core.context import Context, Question
from aficionados.models.chat import prompt
from aficionados.models.chat.replies import is_thinking, read_letter, without_thinking
from aficionados.models.options import Positive, checked
from aficionados.models.transformer.causal import CausalNetwork
from aficionados.models.transformer.checkpoint import loading
from aficionados.models.transformer.hardware import DeviceMap, Placement
from aficionados.models.transformer.headed import (
    HeadedNetwork,
    Ids,
    describe_model,
    find_checkpoint,
)
from aficionados.models.window import fit_question
from aficionados.plumbing.errors import AficionadosError

NAME_TOKENS = 16  # enough for a character's name
PLAIN_CUE = "\nAnswer:"  # follows the prompt for a causal model that has no chat template
TODAY = date(2025, 1, 1)  # for templates that state the date, so that a score repeats
_MESSAGE = "\U0010fffd"  # marks the message's place in the chat template


class LocalChat:
    """Answers questions by the log-probability of each letter as the first token of its reply.

    A model that thinks first writes its whole reply, and the letter is read from what follows the
    thinking. A causal model reads a line-up's candidates once for all of that line-up's questions.

    Args:
        name: A Hub repository or a folder, with a causal model or an encoder-decoder.
        revision: A branch, tag or commit of the repository.
        thinking: Whether the model writes its reply, with thinking switched on in its template.
        max_tokens: The longest written reply, with its thinking.
        max_length: The model's window in tokens, if not the one that its config states.
        dtype: The precision.
        device: Where the model runs.
        device_map: How to spread the weights over devices, as `transformers` takes it.
        trust_remote_code: Whether the checkpoint's own code may run.
    """

    call_size = 1  # so that a line-up's questions come in turn, while its candidates are remembered

    @checked
    def __init__(
        self,
        name: str | Path,
        revision: str | None = None,
        thinking: StrictBool = False,
        max_tokens: Positive = 4096,
        max_length: Positive | None = None,
        dtype: str = "float32",
        device: str = "auto",
        device_map: DeviceMap | None = None,
        trust_remote_code: StrictBool = False,
    ) -> None:
        checkpoint = find_checkpoint(name, revision, trust_remote_code)
        placement = Placement(device, device_map)
        with loading(checkpoint.name):
            config = checkpoint.json("config.json") or {}
        if config.get("is_encoder_decoder"):
            self._network = HeadedNetwork(checkpoint, "Seq2SeqLM", dtype, placement)
        else:
            self._network = CausalNetwork(checkpoint, dtype, placement, remembered=1)
        self._is_causal = isinstance(self._network, CausalNetwork)
        self._limit = max_length or self._network.limit
        self._has_template = bool(self._network.tokenizer.chat_template)
        with loading(checkpoint.name):
            self._opening, self._closing = self._frame(thinking)
        self._thinks, self._max_tokens = thinking or is_thinking(self._closing), max_tokens
        frame = hashlib.sha256(f"{self._opening}{_MESSAGE}{self._closing}".encode()).hexdigest()
        self.info = describe_model(
            "chat",
            checkpoint,
            self._network.model,
            dtype,
            thinking=thinking,
            max_tokens=max_tokens,
            max_length=self._limit,
            chat_template_sha256=frame,
            **prompt.settings(),
        )

    def score_choices(self, questions: Sequence[Question]) -> list[Reply]:
        """Score each question's candidates. A written reply with no letter has no scores."""
        return list(map(self._answer, questions))

    def name_characters(self, clues: Sequence[Sequence[Context]]) -> list[Reply]:
        """Write the name of each masked character."""
        replies = []
        for clue in clues:
            question = Question(tuple(clue), candidates=())
            text, shortened = self._fitted(question, lambda cut: prompt.memory_prompt(cut.clue))
            reply = self._write(text, self._max_tokens if self._thinks else NAME_TOKENS)
            if is_thinking(reply.text or "") and not self._thinks:
                reply = self._write(text, self._max_tokens)
            name = without_thinking(reply.text or "").strip() or None
            replies.append(replace(reply, text=name, shortened=shortened))
        return replies

    def _frame(self, thinking: bool) -> tuple[str, str]:
        """Give the texts that go before a message and after it."""
        if not self._has_template:
            return "", PLAIN_CUE if self._is_causal else ""
        text = self._network.tokenizer.apply_chat_template(
            [{"role": "user", "content": _MESSAGE}],
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=thinking,
            strftime_now=TODAY.strftime,
        )
        opening, closing = text.split(_MESSAGE)
        return opening, closing

    def _encode(self, text: str) -> Ids:
        return self._network.encode(text, special_tokens=not self._has_template)

    def _fitted(self, question: Question, write: Callable[[Question], str]) -> tuple[str, bool]:
        """Give the model's whole input as text, and whether the question had to be shortened."""
        reply_tokens = min(self._max_tokens, self._limit // 2) if self._thinks else NAME_TOKENS
        room = self._limit - reply_tokens if self._is_causal else self._limit

        def framed(each: Question) -> str:
            return self._opening + write(each) + self._closing

        shown = fit_question(question, lambda each: len(self._encode(framed(each))) <= room)
        return framed(shown), shown is not question

    def _answer(self, question: Question) -> Reply:
        text, shortened = self._fitted(question, prompt.question_prompt)
        letters = prompt.letters(question)
        reply = None if self._thinks else self._score_letters(text, letters)
        if reply is None:
            reply = self._write(text, self._max_tokens)
            chosen = read_letter(reply.text or "", len(letters), reply.cut_off)
            scores = None if chosen is None else [float(n == chosen) for n in range(len(letters))]
            reply = replace(reply, scores=scores, text=None)
        return replace(reply, shortened=shortened)

    def _score_letters(self, text: str, letters: str) -> Reply | None:
        """Give each letter's log-probability, or None if the model is about to think."""
        network = self._network
        if isinstance(network, CausalNetwork):
            lead = text if self._has_template else f"{text} "
            ids, tokens = _fork([self._encode_open(lead + letter) for letter in letters])
            shared = self._encode_open(text.rpartition(prompt.CLUE_HEADING)[0])
            split = len(_common([shared, ids[:-1]]))
            table = network.after(ids[:split], ids[split:])[0]
        else:
            ids = self._encode(text)
            written, tokens = _fork([network.encode(letter) for letter in letters])
            start = network.model.generation_config.decoder_start_token_id
            output = network.model(
                network.tensor([ids]), decoder_input_ids=network.tensor([(start, *written)])
            )
            table = output.logits[0, -1].float().log_softmax(-1)
        likeliest = network.tokenizer.decode([table.argmax().item()])
        if table.max().exp() > 0.5 and likeliest.startswith(("<", "[")):  # as <think> does
            return None
        return Reply(table[tokens].tolist(), prompt_tokens=len(ids))

    def _encode_open(self, text: str) -> Ids:
        """Encode a text that the model is to continue, so without any closing token."""
        ids = self._encode(text)
        return ids[:-1] if ids[-1:] == (self._network.tokenizer.eos_token_id,) else ids

    def _write(self, text: str, most_tokens: int) -> Reply:
        """Write a reply greedily. Its text starts with any thinking that the template opened."""
        network = self._network
        ids = self._encode_open(text) if self._is_causal else self._encode(text)
        if self._is_causal:
            most_tokens = min(most_tokens, self._limit - len(ids))
        stated = network.model.generation_config.eos_token_id
        ends = {network.tokenizer.eos_token_id, *(stated if isinstance(stated, list) else [stated])}
        ends.discard(None)
        output = network.model.generate(
            network.tensor([ids]),
            attention_mask=network.tensor([[1] * len(ids)]),
            max_new_tokens=most_tokens,
            do_sample=False,
            num_beams=1,
            eos_token_id=sorted(ends) or None,
            pad_token_id=min(ends, default=0),
        )
        written = output[0, len(ids) if self._is_causal else 1 :].tolist()
        finished = written[-1] in ends
        reply = network.tokenizer.decode(written[:-1] if finished else written)
        return Reply(
            text=self._closing + reply if is_thinking(self._closing) else reply,
            cut_off=not finished,
            prompt_tokens=len(ids),
            completion_tokens=len(written),
        )


def _fork(spellings: list[Ids]) -> tuple[Ids, list[int]]:
    """Split the letters' encodings into the tokens that all share, and each one's next token."""
    shared = _common(spellings)
    tokens = [ids[len(shared)] for ids in spellings if len(ids) > len(shared)]
    if len(set(tokens)) < len(spellings):
        raise AficionadosError("This model's tokenizer does not tell the answers' letters apart.")
    return shared, tokens


def _common(sequences: list[Ids]) -> Ids:
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*sequences, strict=False))
    return tuple(column[0] for column in columns)
