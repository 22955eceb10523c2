from functools import cache

import pytest
import torch
import transformers

from aficionados.models.chat.local import LocalChat
from aficionados.models.chat.prompt import question_prompt
from neural.tiny_models import save_model
from readers.questions import covert_event, lineup

TEMPLATE = "<|endoftext|>user: {{ messages[0].content }}\nmodel:\n"
QUESTIONS = [*lineup(), covert_event()]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    @cache
    def make(kind, template=TEMPLATE + "\n"):
        head = "Seq2SeqLM" if kind == "t5" else "CausalLM"
        folder = save_model(kind, tmp_path_factory.mktemp(kind), head, max_position_embeddings=2048)
        if template:
            (folder / "chat_template.jinja").write_text(template)
        return folder

    return make


def plain_scores(folder, text, count):
    words = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForCausalLM.from_pretrained(folder).requires_grad_(False)
    table = model(torch.tensor([words(text).input_ids])).logits[0, -1].log_softmax(-1)
    return table[words.convert_tokens_to_ids(list("ABCD"[:count]))].tolist()


@pytest.mark.parametrize("kind", ["llama", "lfm2"])
def test_the_scores_are_those_of_a_whole_pass(tiny, kind):
    replies = LocalChat(tiny(kind)).score_choices(QUESTIONS)
    for question, reply in list(zip(QUESTIONS, replies, strict=True))[2:]:
        text = TEMPLATE.replace("{{ messages[0].content }}", question_prompt(question))
        expected = plain_scores(tiny(kind), text, len(question.candidates))
        assert (reply.scores, reply.shortened) == (pytest.approx(expected, abs=1e-3), False)


def test_a_lineups_candidates_are_read_once(tiny):
    reader, read = LocalChat(tiny("llama")), []
    embeddings = reader._network.model.get_input_embeddings()
    embeddings.register_forward_pre_hook(lambda _, inputs: read.append(inputs[0].numel()))
    replies = [reader.score_choices([question])[0] for question in lineup()]
    assert len(read) == 5
    assert sum(read) < 0.55 * sum(reply.prompt_tokens for reply in replies)


def test_a_model_with_no_template_is_cued_for_its_answer(tiny):
    folder = tiny("gpt2", template="")
    [reply] = LocalChat(folder).score_choices(QUESTIONS[:1])
    expected = plain_scores(folder, f"{question_prompt(QUESTIONS[0])}\nAnswer: ", 4)
    assert reply.scores == pytest.approx(expected, abs=1e-3)


def test_an_encoder_decoder_is_read_at_its_first_token(tiny):
    folder = tiny("t5", template="")
    words = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder)
    ids = torch.tensor([words(question_prompt(QUESTIONS[0])).input_ids])
    labels = (torch.tensor([[words.convert_tokens_to_ids(letter)]]) for letter in "ABCD")
    expected = [-model(ids, labels=label).loss.item() for label in labels]
    reader = LocalChat(folder)
    assert reader.score_choices(QUESTIONS[:1])[0].scores == pytest.approx(expected, abs=1e-3)
    assert reader.name_characters([QUESTIONS[0].clue])[0].completion_tokens > 0


def test_a_question_longer_than_the_window_is_shortened(tiny):
    [reply] = LocalChat(tiny("llama"), max_length=800).score_choices(lineup(0, 8, 20)[:1])
    assert reply.shortened
    assert 700 < reply.prompt_tokens <= 800


def scripted(reader, monkeypatch, text):
    """Make the model write `text`, as far as it may, and then its end token."""
    network = reader._network
    network.tokenizer.eos_token = "<|endoftext|>"
    script = network.encode(f"{text}<|endoftext|>")

    def script_logits(_module, _inputs, logits):
        logits[:, -1, script[len(written)]] = 100
        written.append(1)

    def generate(*given, **named):
        written.clear()
        return own(*given, **named)

    written, own = [], network.model.generate
    monkeypatch.setattr(network.model, "generate", generate)
    network.model.get_output_embeddings().register_forward_hook(script_logits)
    return reader


def test_thinking_that_the_template_opens_is_not_the_answer(tiny, monkeypatch):
    folder = tiny("llama", template=TEMPLATE + "<think>")
    reader = scripted(LocalChat(folder), monkeypatch, "Answer: A</think>C")
    [reply] = reader.score_choices(QUESTIONS[:1])
    assert (reply.scores, reply.cut_off) == ([0, 0, 1, 0], False)
    reader = scripted(LocalChat(folder, max_tokens=10), monkeypatch, "Answer: A</think>C")
    [reply] = reader.score_choices(QUESTIONS[:1])
    assert (reply.scores, reply.cut_off, reply.completion_tokens) == (None, True, 10)


def test_a_model_that_starts_to_think_by_itself_is_heard_out(tiny, monkeypatch):
    reader = scripted(
        LocalChat(tiny("llama")), monkeypatch, "<think>It could be A, or not.</think>D"
    )
    assert reader.score_choices([covert_event("mend sell light row".split())])[0].scores == [
        0,
        0,
        0,
        1,
    ]
    assert reader.name_characters([QUESTIONS[0].clue])[0].text == "D"
