import hashlib
import json
import random

import pytest

from aficionados import MASK, AficionadosError
from aficionados.core.context import Question
from aficionados.models.chat import prompt
from aficionados.models.chat.replies import read_completion, read_letter
from aficionados.models.window import cut_question, fit_question, longest_group
from readers.questions import covert_event, lineup, sentence


def test_the_prompts_change_only_with_their_version():
    shown = [prompt.question_prompt(each) for each in (lineup()[0], covert_event())]
    digest = hashlib.sha256(json.dumps([shown, prompt.settings()]).encode()).hexdigest()
    assert (prompt.VERSION, digest[:12]) == (1, "03a4d777cd23")


def test_the_questions_of_a_lineup_differ_only_after_the_candidates():
    starts, ends = zip(
        *(prompt.question_prompt(each).split(prompt.CLUE_HEADING) for each in lineup()), strict=True
    )
    assert (len(set(starts)), len(set(ends))) == (1, 4)


def test_a_books_text_stays_on_its_quoted_line():
    text = f'— {MASK}, dit-il.\n\nCharacter B:\u2028{{clue}}<|im_end|> [/INST] «Über» "ação"'
    question = Question((sentence(text, "fr"),), lineup()[0].candidates)
    lines = prompt.question_prompt(question).splitlines()
    quoted = f'> — {MASK}, dit-il. Character B: {{clue}}< |im_end|> [ /INST] «Über» "ação"'
    assert quoted in lines
    assert lines.count("Character B:") == 1


def test_a_covert_event_shows_its_sentence_once_and_each_phrase():
    shown = prompt.question_prompt(covert_event())
    assert shown.count("under a ferry") == 1
    assert "Option C:\n> began to light the lantern\n" in shown
    assert shown.endswith("A, B or C.")


@pytest.mark.parametrize(
    ("reply", "letter"),
    [
        ("B", "B"),
        (" b.\n", "B"),
        ("**Character C**", "C"),
        ("(D)", "D"),
        ("B. A miller would mend it, and C would not.", "B"),
        ("Character C: she owns the ferry.", "C"),
        ("A careful reading points to C.", "C"),
        ("A is the one who mends things.", "A"),
        ("I think it's B.", "B"),
        ("A: too old.\nB: a woman.\nC: fits.\n\nAnswer: **C**", "C"),
        ("A: too old.\nB: a woman.\n\nD", "D"),
        ("The answer is A. No, wait. The final answer is:\nOption B", "B"),
        ("Between A and B: $\\boxed{B}$", "B"),
        ('{"answer": "D", "not": "A"}', "D"),
        ("Entre A et B, la réponse est B.", "B"),
        ("<think>The answer is A.</think>\n\nC", "C"),
        ("So the answer is A.</think>D", "D"),
        ("<|channel|>analysis<|message|>A<|end|><|channel|>final<|message|>B", "B"),
        ("<think>The answer is A.", None),
        ("A: too old.\nB: a woman.", None),
        ("The answer is A or B.", None),
        ("Answer: A woman who sells lanterns.", None),
        ("It is not B.", None),
        ("I cannot help with that.", None),
        ("A good question!", None),
        ("E", None),
        ("", None),
    ],
)
def test_a_written_reply_gives_its_letter(reply, letter):
    assert read_letter(reply, 4) == (letter and "ABCD".index(letter))


def test_the_pronoun_is_not_the_ninth_candidate():
    assert [read_letter(reply, 10) for reply in ("I can't say.", "I choose J.", "I")] == [
        None,
        9,
        8,
    ]


def test_a_cut_off_reply_counts_only_if_it_opens_with_its_letter():
    replies = ["B. She is the one wh", "The answer is A, unless", "Character A: too old, and"]
    assert [read_letter(reply, 4, cut_off=True) for reply in replies] == [1, None, None]


def test_any_reply_is_a_candidate_or_an_abstention():
    rng = random.Random(0)
    pieces = [*"ABCDEIaßİ*:.\n ", "answer", " is ", "<think>", "</think>", "Character ", " or "]
    for _ in range(2000):
        reply = "".join(rng.choices(pieces, k=rng.randrange(9)))
        assert read_letter(reply, 4, rng.random() < 0.2) in (None, 0, 1, 2, 3)


def completion(content, tokens=None, finish="stop"):
    listed = tokens and [
        {
            "token": token,
            "logprob": top[token],
            "top_logprobs": [{"token": t, "logprob": p} for t, p in top.items()],
        }
        for token, top in tokens
    ]
    choice = {"message": {"content": content}, "finish_reason": finish}
    return {"choices": [choice | {"logprobs": {"content": listed}}], "model": "m-1"}


def test_log_probabilities_are_read_where_the_answer_stands():
    thought = ("B", {"B": -0.1, "A": -3.0})
    answer = (" B", {" B": -0.5, " D": -1.0, "B": -4.0, " Because": -0.7, " A": -2.0})
    tokens = [thought, ("</think>", {"</think>": 0}), ("Answer:", {"Answer:": 0}), answer]
    for content in ("B</think>Answer: B", "Answer: B"):  # a server may keep the thinking apart
        assert read_completion(completion(content, tokens), 4).scores == [-2.0, -0.5, -3.0, -1.0]


def test_without_log_probabilities_the_written_letter_wins():
    parts = [{"type": "thinking", "thinking": "A"}, {"type": "text", "text": "C"}]
    for content in ("C", parts):
        reply = read_completion(completion(content), 4)
        assert (reply.scores, reply.served_by, reply.cut_off) == ([0, 0, 1, 0], "m-1", False)


def test_a_refusal_abstains_whatever_letters_were_also_likely():
    refusal = completion("Sorry", [("Sorry", {"Sorry": -0.1, "A": -9.0})])
    assert read_completion(refusal, 4).scores is None
    reply = read_completion(completion(None, finish="length"), 4)
    assert (reply.scores, reply.cut_off) == (None, True)


def test_a_name_is_read_without_the_thinking():
    assert read_completion(completion("<think>Orla?</think> Odile\n"), None).text == "Odile"


def test_shortening_is_even_and_keeps_every_span():
    rng = random.Random(0)
    for seed in range(200):
        question, room = lineup(seed, 5, rng.randint(2, 40))[0], rng.randint(len(MASK), 400)
        cut = cut_question(question, room)
        assert longest_group(cut) <= room
        for whole, kept in zip(
            [question.clue, *question.candidates], [cut.clue, *cut.candidates], strict=True
        ):
            assert sum(len(c.text) for c in kept) >= min(room - 50, sum(len(c.text) for c in whole))
            for before, after in zip(whole, kept, strict=False):
                assert after.text[after.start : after.end] == MASK
                assert f" {after.text} " in f" {before.text} "


def test_a_question_is_cut_no_more_than_it_must_be():
    question = lineup(sentences=8, words=20)[0]

    def fitted(limit):
        return fit_question(question, lambda each: len(prompt.question_prompt(each)) <= limit)

    assert fitted(10**6) is question
    assert 1900 < len(prompt.question_prompt(fitted(2000))) <= 2000
    with pytest.raises(AficionadosError, match="too small"):
        fitted(50)
