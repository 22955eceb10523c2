from functools import cache

import pytest
import torch
import transformers

from aficionados import MASK, AficionadosError, load_model
from aficionados.benchmark.running.check import check_model
from aficionados.models.pairs.causal import CausalLikelihood
from aficionados.models.pairs.cross import CrossEncoder
from neural.tiny_models import save_model
from pairs.marked import scores
from readers.questions import covert_event, lineup

SENTENCE = "Odile {quietly _ the lantern} under a ferry."
EVENTS = ["mended", "sold", "orchard", "sold under"]  # of one token and of several
NLI = {0: "contradiction", 1: "ENTAILMENT", 2: "neutral"}
LIMIT = 128
MODELS = {
    "bert": ("bert", "MaskedLM", {}),
    "roberta": ("roberta", "MaskedLM", {}),
    "llama": ("llama", "CausalLM", {"num_key_value_heads": 2}),
    "reranker": ("bert", "SequenceClassification", {"num_labels": 1}),
    "decoder reranker": ("llama", "SequenceClassification", {"num_labels": 1}),
    "nli": ("bert", "SequenceClassification", {"id2label": NLI}),
    "sentiment": ("bert", "SequenceClassification", {"num_labels": 2}),
}


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Gives a model's folder, network and tokenizer."""

    @cache
    def make(name):
        kind, head, extra = MODELS.get(name, (name, "CausalLM", {}))
        folder = tmp_path_factory.mktemp(kind)
        save_model(kind, folder, head, max_position_embeddings=LIMIT, **extra)
        model = getattr(transformers, f"AutoModelFor{head}").from_pretrained(folder)
        words = transformers.AutoTokenizer.from_pretrained(folder)
        return str(folder), model.requires_grad_(False), words

    return make


def load(scorer, model, **options):
    return load_model(scorer, {"name": model[0], "device": "cpu", **options})


@pytest.mark.parametrize("name", ["bert", "roberta"])
def test_the_masked_score_is_that_of_a_plain_pass(tiny, name):
    _, model, words = tiny(name)

    def plain(before, event, after):
        ids = torch.tensor([words(f"{before} {event}{after}").input_ids])
        start, end = (len(words(text).input_ids) - 1 for text in (before, f"{before} {event}"))
        hidden = ids.clone()
        hidden[0, start:end] = words.mask_token_id
        table = model(hidden).logits[0].log_softmax(-1)
        return sum(table[at, ids[0, at]].item() for at in range(start, end))

    expected = [
        plain("Odile quietly", event, " the lantern under a ferry.")
        - 0.25 * plain("They quietly", event, " it.")
        for event in EVENTS
    ]
    scorer = load("masked-lm", tiny(name), discount=0.25, window=9)
    assert scores(scorer, SENTENCE, EVENTS) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("name", ["gpt2", "llama", "lfm2", "qwen3_5_text", "mamba", "gemma3"])
def test_the_causal_score_is_that_of_a_plain_pass(tiny, name):
    _, model, words = tiny(name)

    def plain(text):
        ids = torch.tensor([words.bos_token_id, *words(text).input_ids])
        return model(ids[None]).logits[0, :-1].log_softmax(-1).gather(1, ids[1:, None]).sum().item()

    expected = [
        plain(f"Odile quietly {event} the lantern")
        - 0.25 * plain(f"Odile quietly {event}")
        - 0.75 * plain("Odile quietly")
        for event in EVENTS
    ]
    scorer = load("causal-lm", tiny(name), discount=0.25, window=9)
    assert scores(scorer, SENTENCE, EVENTS) == pytest.approx(expected, abs=1e-3)


def test_a_long_object_is_cut_to_its_head_unless_asked_for_whole(tiny):
    long = SENTENCE.replace("the lantern", "a ferry lantern")
    cut, whole = (load("causal-lm", tiny("gpt2"), whole_object=each) for each in (False, True))
    assert scores(cut, long, EVENTS) == pytest.approx(scores(cut, SENTENCE, EVENTS), abs=1e-4)
    assert scores(whole, long, EVENTS) != pytest.approx(scores(cut, long, EVENTS), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "options", "column"),
    [("reranker", {}, None), ("nli", {}, 1), ("sentiment", {"label": "LABEL_0"}, 0)],
)
def test_the_cross_encoder_reads_the_right_output(tiny, name, options, column):
    _, model, words = tiny(name)
    pair = ("Odile quietly the lantern under", "Odile quietly sold the lantern under")
    logits = model(**words(*pair, return_tensors="pt")).logits[0]
    expected = logits[0] if column is None else logits.log_softmax(0)[column]
    scorer = load("cross-encoder", tiny(name), window=1, **options)
    assert scores(scorer, SENTENCE, EVENTS)[1] == pytest.approx(expected.item(), abs=1e-4)


@pytest.mark.parametrize(
    ("scorer", "name"), [("masked-lm", "bert"), ("causal-lm", "gpt2"), ("cross-encoder", "nli")]
)
def test_each_passes_the_check_and_says_what_it_is(tiny, scorer, name):
    model = load(scorer, tiny(name), window=500)  # so that the long input must be cut
    assert [finding for finding in check_model(model) if finding.outcome == "FAILED"] == []
    assert {"metonymy", "covert-event"} <= set(model.tasks)
    assert (len(model.info.revision), model.info.parameters) == (64, tiny(name)[1].num_parameters())
    assert len(model.score_pairs([], [])) == 0


def test_a_decoder_with_no_padding_token_reranks_in_batches(tiny):
    _, model, words = tiny("decoder reranker")
    assert model.config.pad_token_id is None
    pairs = [("quietly the lantern", f"quietly {event} the lantern") for event in EVENTS]
    expected = [model(**words(*pair, return_tensors="pt")).logits.item() for pair in pairs]
    scorer = load("cross-encoder", tiny("decoder reranker"))
    assert scores(scorer, SENTENCE, EVENTS) == pytest.approx(expected, abs=1e-4)


def test_a_saved_cross_encoder_gives_its_own_scores_and_is_no_embedding_model(tiny, tmp_path):
    from sentence_transformers import CrossEncoder as Saved
    from sentence_transformers.cross_encoder.modules import LogitScore, Transformer

    folder, _, words = tiny("llama")
    yes, no = words.convert_tokens_to_ids(["y", "n"])
    modules = [Transformer(folder, transformer_task="text-generation"), LogitScore(yes, no)]
    saved = Saved(modules=modules, prompts={"ask": "sold , "}, default_prompt_name="ask")
    saved.save(str(tmp_path), create_model_card=False)
    question, long = lineup()[0], lineup(sentences=8, words=30)[0]
    clue, *others = (" ".join(c.text for c in g) for g in (question.clue, *question.candidates))
    expected = saved.predict([(clue, each) for each in others], activation_fn=torch.nn.Identity())
    whole, cut = CrossEncoder(tmp_path).score_choices([question, long])
    assert whole.scores == pytest.approx(expected, abs=1e-4)
    assert (whole.shortened, cut.shortened, len(set(cut.scores))) == (False, True, 4)
    with pytest.raises(AficionadosError, match="is a reranker"):
        load_model(f"hf:{tmp_path}")


def test_a_causal_model_reads_a_lineup_by_the_likelihood_of_the_clue(tiny):
    folder, model, words = tiny("llama")

    def plain(candidate, clue):
        before, after = (
            words("".join(f"{c.text}\n" for c in g)).input_ids for g in (candidate, clue)
        )
        ids = torch.tensor([words.bos_token_id, *before, *after])
        tables = model(ids[None]).logits[0, :-1].log_softmax(-1)
        return tables.gather(1, ids[1:, None])[len(before) :].sum().item()

    questions = lineup()
    for question, reply in zip(
        questions, CausalLikelihood(folder).score_choices(questions), strict=True
    ):
        expected = [plain(candidate, question.clue) for candidate in question.candidates]
        assert (reply.scores, reply.shortened) == (pytest.approx(expected, abs=1e-3), False)


def test_a_cross_encoder_reads_the_clue_with_each_candidate(tiny):
    folder, model, words = tiny("reranker")
    question = lineup()[0]
    clue, *others = (" ".join(c.text for c in g) for g in (question.clue, *question.candidates))
    expected = [model(**words(clue, each, return_tensors="pt")).logits.item() for each in others]
    assert words.mask_token == MASK
    [reply] = CrossEncoder(folder).score_choices([question])
    assert reply.scores == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("kind", "name"), [(CausalLikelihood, "gpt2"), (CrossEncoder, "reranker")])
def test_a_reader_scores_phrases_as_pairs_and_says_when_it_shortens(tiny, kind, name):
    reader, phrases = kind(tiny(name)[0]), covert_event()
    as_question, long = reader.score_choices([phrases, lineup(sentences=8, words=30)[0]])
    as_pairs = reader.score_pairs(phrases.clue * 3, [group[0] for group in phrases.candidates])
    assert as_question.scores == pytest.approx(as_pairs)
    assert (as_question.shortened, long.shortened, len(set(long.scores))) == (False, True, 4)


@pytest.mark.parametrize(
    ("scorer", "name", "options", "message"),
    [
        ("masked-lm", "gpt2", {}, "Cannot load"),
        ("masked-lm", "reranker", {}, "is no MaskedLM model"),
        ("masked-lm", "bert", {"discount": 2}, "The option discount=2"),
        ("causal-lm", "roberta", {}, "is no causal model"),
        ("cross-encoder", "bert", {}, "is no SequenceClassification model"),
        ("cross-encoder", "sentiment", {}, "label to one of: LABEL_0, LABEL_1"),
        ("cross-encoder", "nli", {"label": "neutrel"}, "Did you mean 'neutral'"),
    ],
)
def test_an_unsuitable_model_or_option_is_refused(tiny, scorer, name, options, message):
    with pytest.raises(AficionadosError, match=message):
        load(scorer, tiny(name), **options)
