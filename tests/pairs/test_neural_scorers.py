import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from aficionados import AficionadosError, load_model  # noqa: E402
from aficionados.benchmark.running.check import check_model  # noqa: E402
from aficionados.models.pairs import network  # noqa: E402
from neural import tiny_models  # noqa: E402
from pairs.marked import scores  # noqa: E402

SENTENCE = "Odile {quietly _ the lantern} under a ferry."
EVENTS = ["mended", "sold", "orchard", "sold under"]  # of one token and of several
NLI = {0: "contradiction", 1: "ENTAILMENT", 2: "neutral"}
MODELS = {
    "bert": ("wordpiece", "bert", "MaskedLM", {}),
    "roberta": ("bytes", "roberta", "MaskedLM", {}),
    "gpt2": ("causal", "gpt2", "CausalLM", {}),
    "llama": ("causal", "llama", "CausalLM", {"num_key_value_heads": 2}),
    "reranker": ("wordpiece", "bert", "SequenceClassification", {"num_labels": 1}),
    "nli": ("wordpiece", "bert", "SequenceClassification", {"id2label": NLI}),
    "sentiment": ("wordpiece", "bert", "SequenceClassification", {"num_labels": 2}),
}


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Each model's folder, network and tokenizer."""
    found = {}
    for name, (style, kind, head, extra) in MODELS.items():
        folder, words = tmp_path_factory.mktemp(name), tiny_models.tokenizer(style)
        shape = tiny_models.ENCODER | extra | {"max_position_embeddings": 64}
        config = transformers.AutoConfig.for_model(kind, vocab_size=len(words), **shape)
        torch.manual_seed(0)
        model = getattr(transformers, f"AutoModelFor{head}").from_config(config).eval()
        model.save_pretrained(folder)
        words.save_pretrained(folder)
        found[name] = str(folder), model.requires_grad_(False), words
    return found


def load(scorer, model, **options):
    return load_model(scorer, {"name": model[0], "dtype": "float32", "device": "cpu", **options})


@pytest.mark.parametrize("name", ["bert", "roberta"])
def test_the_masked_score_is_that_of_a_plain_pass(tiny, name):
    _, model, words = tiny[name]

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
    scorer = load("masked-lm", tiny[name], discount=0.25, window=9)
    assert scores(scorer, SENTENCE, EVENTS) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("name", ["gpt2", "llama"])
def test_the_causal_score_is_that_of_a_plain_pass(tiny, name):
    _, model, words = tiny[name]

    def plain(text):
        ids = torch.tensor([words.bos_token_id, *words(text).input_ids])
        return model(ids[None]).logits[0, :-1].log_softmax(-1).gather(1, ids[1:, None]).sum().item()

    expected = [
        plain(f"Odile quietly {event} the lantern")
        - 0.25 * plain(f"Odile quietly {event}")
        - 0.75 * plain("Odile quietly")
        for event in EVENTS
    ]
    scorer = load("causal-lm", tiny[name], discount=0.25, window=9)
    assert scores(scorer, SENTENCE, EVENTS) == pytest.approx(expected, abs=1e-3)


def test_a_long_object_is_cut_to_its_head_unless_asked_for_whole(tiny):
    long = SENTENCE.replace("the lantern", "a ferry lantern")
    cut, whole = (load("causal-lm", tiny["gpt2"], whole_object=each) for each in (False, True))
    assert scores(cut, long, EVENTS) == pytest.approx(scores(cut, SENTENCE, EVENTS), abs=1e-4)
    assert scores(whole, long, EVENTS) != pytest.approx(scores(cut, long, EVENTS), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "options", "column"),
    [("reranker", {}, None), ("nli", {}, 1), ("sentiment", {"label": "LABEL_0"}, 0)],
)
def test_the_cross_encoder_reads_the_right_output(tiny, name, options, column):
    _, model, words = tiny[name]
    pair = ("Odile quietly the lantern under", "Odile quietly sold the lantern under")
    logits = model(**words(*pair, return_tensors="pt")).logits[0]
    expected = logits[0] if column is None else logits.log_softmax(0)[column]
    scorer = load("cross-encoder", tiny[name], window=1, **options)
    assert scores(scorer, SENTENCE, EVENTS)[1] == pytest.approx(expected.item(), abs=1e-4)


@pytest.mark.parametrize(
    ("scorer", "name"), [("masked-lm", "bert"), ("causal-lm", "gpt2"), ("cross-encoder", "nli")]
)
def test_each_passes_the_check_and_says_what_it_is(tiny, scorer, name):
    model = load(scorer, tiny[name], window=500)  # so that the long input must be cut
    assert [finding for finding in check_model(model) if finding.outcome == "FAILED"] == []
    assert {"metonymy", "covert-event"} <= set(model.tasks)
    assert (len(model.info.revision), model.info.parameters) == (64, tiny[name][1].num_parameters())
    assert len(model.score_pairs([], [])) == 0


@pytest.mark.parametrize(("scorer", "name"), [("masked-lm", "bert"), ("causal-lm", "gpt2")])
@pytest.mark.parametrize(("memory", "passes"), [(2**20, 1), (0, 2)])
def test_candidates_share_a_pass_across_calls(tiny, scorer, name, memory, passes, monkeypatch):
    monkeypatch.setattr(network, "MEMORY_BYTES", memory)
    model = load(scorer, tiny[name], discount=0)
    shared, batches = model.score_pairs.__self__._passes, []
    run = shared._run
    monkeypatch.setattr(shared, "_run", lambda keys: batches.append(keys) or run(keys))
    apart = [*scores(model, SENTENCE, ["mended"]), *scores(model, SENTENCE, ["sold"])]
    assert len(batches) == passes
    assert apart == pytest.approx(scores(model, SENTENCE, ["mended", "sold"]), abs=1e-4)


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
        load(scorer, tiny[name], **options)
