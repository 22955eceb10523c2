"""Reading a chat model's reply: the letter that it wrote, and the letters' log-probabilities."""

import math
import re
from bisect import bisect_right
from itertools import accumulate
from string import ascii_uppercase
from typing import Any

from pydantic import BaseModel, Field

from aficionados.benchmark.model_kinds import Reply

_THOUGHT = r"(?:\w+:)?(?:think|thinking|thought|reasoning)"
_THINKING_STARTS = re.compile(rf"[<\[]{_THOUGHT}[>\]]|<\|channel\|?>(?:analysis|thought)", re.I)
_THINKING_ENDS = re.compile(
    rf"[<\[]/{_THOUGHT}[>\]]|<\|channel\|>final<\|message\|>|<channel\|>", re.I
)

_MARKS = r"""[ \t*_`"'“”«»(\[{#>$]*"""  # Markdown, quotation marks and brackets before a letter
_NOUN = (
    rf"(?:(?i:the )?(?i:character|option|candidate|letter|personnage|figur|personaje|personagem)"
    rf"{_MARKS})?"
)
_LETTER = r"(?P<letter>[A-Z])(?![^\W_]|['’-]\w|\.\w)"
_NO_RIVAL = r"(?![*\s]*(?:or|and|/|,)[*\s]*(?i:character |option )?[A-HJ-Z]\b)"
_BARE = re.compile(rf"[\W_]*{_NOUN}(?P<letter>[A-Za-z])[\W_]*\Z")
_STATED = re.compile(
    r"(?:(?i:answer|choice|r[ée]ponse|antwort|respuesta|resposta)[*\"]*"
    r"(?i:(?: is| would be| est| ist| lautet| es| é)[*\s]*:?|[*\s]*[:=>])|\\boxed\{(?:\\text\w*)?)"
    rf"{_MARKS}\s*{_MARKS}{_NOUN}{_LETTER}{_NO_RIVAL}"
)
_OPENS_LINE = re.compile(rf"^{_MARKS}{_NOUN}{_LETTER}(?=[*_\]]*(?:[.:)]| [-–—(]|\s*$))", re.M)
_NAMED = re.compile(rf"(?<![^\W_])(?<!\w[.'’-]){_LETTER}")
# "A" and "I" are also words: "A guess would be", "I cannot tell".
_AS_A_WORD = re.compile(r"A\s+(?!(?:is|because|since|fits|seems|matches|or|and)\b)\w|I\s+\w")
_DENIED = re.compile(r"(?i)\b(?:not|cannot|neither)\b|n['’]t\b")


def is_thinking(text: str) -> bool:
    """Tell whether a text ends inside thinking that it has opened, as after `<think>`."""
    return bool(_THINKING_STARTS.search(_THINKING_ENDS.split(text)[-1]))


def without_thinking(text: str) -> str:
    """Give the part of a reply that follows its thinking. It is empty if that never ended."""
    return "" if is_thinking(text) else _THINKING_ENDS.split(text)[-1]


def read_letter(text: str, count: int, cut_off: bool = False) -> int | None:
    """Find the candidate that a written reply chooses.

    Args:
        text: The reply, such as "B", "**Character B**" or "It must be the miller. Answer: B".
        count: The number of candidates.
        cut_off: Whether the reply reached its limit of tokens. It then counts only if it opens
            with its letter, since what came later was not its conclusion.

    Returns:
        The candidate's index, or None if the reply chooses no single candidate.
    """
    place = _find_letter(text, count, cut_off)
    return None if place is None else ascii_uppercase.index(text[place].upper())


def _find_letter(text: str, count: int, cut_off: bool) -> int | None:
    """Give the offset in `text` of the chosen letter."""
    answer, allowed = without_thinking(text), ascii_uppercase[:count]
    found = _BARE.match(answer) or (_opening(answer) if cut_off else _concluded(answer, allowed))
    if found is None or found["letter"].upper() not in allowed:
        return None
    return len(text) - len(answer) + found.start("letter")


def _opening(answer: str) -> re.Match[str] | None:
    """Match a letter that opens the reply, unless the reply goes through the candidates in turn."""
    headings = list(_OPENS_LINE.finditer(answer))
    if len({heading["letter"] for heading in headings}) == 1:
        first = headings[0]
        if not answer[: first.start()].strip() and answer[first.end() :][:1] != ":":
            return first
    return None


def _concluded(answer: str, allowed: str) -> re.Match[str] | None:
    """Match a stated answer, a last line, an opening letter, or else the only letter named."""
    if stated := [m for m in _STATED.finditer(answer) if not _AS_A_WORD.match(answer, m.start(1))]:
        return stated[-1]
    if found := _BARE.match(answer, answer.rstrip().rfind("\n") + 1) or _opening(answer):
        return found
    named = [
        match
        for match in _NAMED.finditer(answer)
        if match["letter"] in allowed and not _AS_A_WORD.match(answer, match.start())
    ]
    if len({match["letter"] for match in named}) != 1:
        return None
    sentence = re.split(r"[.!?\n]", answer[: named[-1].start()])[-1]
    return None if _DENIED.search(sentence + answer[named[-1].end() :][:8]) else named[-1]


class _Token(BaseModel):
    token: str
    logprob: float | None = None
    top_logprobs: list["_Token"] | None = None


class _Logprobs(BaseModel):
    content: list[_Token] | None = None


class _Message(BaseModel):
    content: str | list[dict[str, Any]] | None = None

    def text(self) -> str:
        if isinstance(self.content, list):  # parts, of which some may be thinking
            return "".join(str(p.get("text", "")) for p in self.content if p.get("type") == "text")
        return self.content or ""


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    model: str | None = None
    usage: _Usage | None = None


def read_completion(body: object, count: int | None) -> Reply:
    """Read one response of the OpenAI chat protocol.

    Args:
        body: The response's JSON, parsed.
        count: The number of candidates, or None if a name was asked for.

    Returns:
        A reply whose scores are the letters' log-probabilities if the response has them, and
        otherwise 1 for the written letter and 0 for the rest. It has no scores if the model
        refused or chose no candidate. If a name was asked for, it has the text in their place.

    Raises:
        pydantic.ValidationError: The body is no chat completion.
    """
    completion = _Completion.model_validate(body)
    choice, usage = completion.choices[0], completion.usage or _Usage()
    cut_off = choice.finish_reason == "length"
    return Reply(
        scores=_scores(choice, count, cut_off) if count else None,
        text=None if count else without_thinking(choice.message.text()).strip() or None,
        cut_off=cut_off,
        prompt_tokens=usage.prompt_tokens or 0,
        completion_tokens=usage.completion_tokens or 0,
        served_by=completion.model,
    )


def _scores(choice: _Choice, count: int, cut_off: bool) -> list[float] | None:
    text = choice.message.text()
    place = _find_letter(text, count, cut_off)
    if place is None:
        return None
    letters, written = ascii_uppercase[:count], text[place].upper()
    token = _token_at(choice.logprobs, text[place:].rstrip())
    found: dict[str, float] = {}
    for each in [token, *(token.top_logprobs or ())] if token else ():
        letter = each.token.strip(" \t\n*(_.▁Ġ").upper()
        if letter in set(letters) and each.logprob is not None and math.isfinite(each.logprob):
            found[letter] = max(each.logprob, found.get(letter, -math.inf))
    if written not in found:
        return [float(letter == written) for letter in letters]
    # A server lists only the likeliest tokens, so the letters that it left out tie below them.
    return [found.get(letter, min(found.values()) - 1) for letter in letters]


def _token_at(logprobs: _Logprobs | None, ending: str) -> _Token | None:
    """Find the token at which the reply's `ending` starts. Earlier tokens may be thinking."""
    tokens = (logprobs.content if logprobs else None) or []
    place = "".join(token.token for token in tokens).rfind(ending)
    if place < 0:
        return None
    return tokens[bisect_right(list(accumulate(len(token.token) for token in tokens)), place)]
