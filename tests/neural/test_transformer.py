import json
import os
import random
import shutil
import sys

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

import aficionados
from aficionados import MASK, AficionadosError, Context
from aficionados.models.transformer import Transformer, packed
from aficionados.models.transformer.bert import Bert
from aficionados.models.transformer.checkpoint import locate
from aficionados.models.transformer.remote_code import replacement
from aficionados.models.window import window
from neural.pickles import MakesFolder
from neural.tiny_models import LIMIT, WIDTH, invent_contexts, masked, save_model

MASKED = ["bert", "roberta", "modernbert", "electra"]
KINDS = [*MASKED, "gpt2", "t5"]
CONTEXTS = invent_contexts(24)
OWN_CODE = """
from transformers import BertModel

class Own(BertModel):
    def forward(self, *given, **named):
        output = super().forward(*given, **named)
        output.last_hidden_state = -output.last_hidden_state
        return output
"""


@pytest.fixture
def bert(saved, tmp_path):
    """A copy that a test may change."""
    return shutil.copytree(saved("bert"), tmp_path / "bert")


def load(folder, **options):
    return Transformer(folder, **{"dtype": "float32", "device": "cpu"} | options)


def plain_states(folder, contexts, layer=-1):
    """For each context, its states from the library's own forward pass, and its span's rows."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModel.from_pretrained(folder)
    kind = model.config.model_type
    mask = {"gpt2": MASK, "t5": "<extra_id_0>"}.get(kind, tokenizer.mask_token)
    opening = tokenizer.bos_token if kind == "gpt2" else ""
    for context in contexts:
        before = opening + context.text[: context.start].replace(MASK, mask)
        span = mask if context.masked else context.text[context.start : context.end]
        encoded = tokenizer(before + span + context.text[context.end :].replace(MASK, mask))
        rows = {encoded.char_to_token(len(before) + i) for i in range(len(span))} - {None}
        with torch.no_grad():
            output = (model.encoder if kind == "t5" else model)(
                torch.tensor([encoded.input_ids]), output_hidden_states=True
            )
        yield output.hidden_states[layer][0].numpy(), sorted(rows)


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=1e-4)


@pytest.mark.parametrize("layer", [-1, -2, 1, 0])
@pytest.mark.parametrize("kind", KINDS)
def test_equals_the_plain_forward_pass(saved, kind, layer):
    contexts = [*CONTEXTS, masked("the ", f" sold {MASK} a lantern")]
    expected = [states[rows].mean(0) for states, rows in plain_states(saved(kind), contexts, layer)]
    assert_close(load(saved(kind), layer=layer, pooling="span").embed(contexts), expected)


@pytest.mark.parametrize("capability", ["AVX2", "AVX512"])
@pytest.mark.parametrize("kind", ["bert", "modernbert"])
def test_equals_the_plain_forward_pass_with_either_product(saved, kind, capability, monkeypatch):
    monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda: capability)
    laid_out = packed.Linear(torch.eye(4), None, torch.float32).weight.is_mkldnn
    assert laid_out == (capability == "AVX512" and torch.backends.mkldnn.is_available())
    expected = [states[rows].mean(0) for states, rows in plain_states(saved(kind), CONTEXTS)]
    assert_close(load(saved(kind)).embed(CONTEXTS), expected)


@pytest.mark.parametrize("kind", KINDS)
def test_bfloat16_is_close_to_float32(saved, kind):
    exact, rounded = (load(saved(kind), dtype=d).embed(CONTEXTS) for d in ("float32", "bfloat16"))
    assert rounded.dtype == np.float32
    cosines = torch.cosine_similarity(torch.tensor(exact), torch.tensor(rounded))
    assert cosines.min() > 0.99
    assert not np.array_equal(exact, rounded)


@pytest.mark.parametrize("kind", KINDS)
def test_batch_size_and_order_change_nothing(saved, kind):
    model = load(saved(kind), batch_tokens=60)
    vectors = model.embed(CONTEXTS)
    np.testing.assert_array_equal(model.embed(CONTEXTS[::-1])[::-1], vectors)
    for size in (1, 10_000):
        assert_close(load(saved(kind), batch_tokens=size).embed(CONTEXTS), vectors)


def test_a_repeated_word_is_read_where_its_span_is(saved):
    text = "the café and the orchard and the orchard"
    contexts = [Context(text, at, at + 7) for at in (text.index("orch"), text.rindex("orch"))]
    states, _ = next(plain_states(saved("bert"), contexts))
    assert_close(load(saved("bert")).embed(contexts), [states[5:7].mean(0), states[9:11].mean(0)])


def test_a_literal_mask_in_an_unmasked_context_is_text(saved):
    literal, spaced, real = load(saved("bert")).embed(
        [
            Context("the [MASK] miller", 0, 3),
            Context("the [ mask ] miller", 0, 3),
            Context("the [MASK] miller", 4, 10, True),
        ]
    )
    assert_close(literal, spaced)
    assert not np.allclose(literal, real, atol=1e-2)


@pytest.mark.parametrize("kind", [*MASKED, "gpt2", "gemma3"])
def test_a_long_context_is_cut_around_its_span(saved, kind):
    model = load(saved(kind))
    assert model.info.settings["max_tokens"] == LIMIT
    left, right = " the" * 30 + " ", " and" * 30
    far, other_far, near = model.embed(
        [
            masked(" miller" * 900 + left, right + " sold" * 900),
            masked(" ferry" * 5 + left, right),
            masked(" ferry" * 5 + left + "lantern ", right),
        ]
    )
    assert_close(far, other_far)
    assert not np.allclose(far, near, atol=1e-3)
    model.embed(CONTEXTS[:1])
    assert len(model.shortened) == 3
    whole = "the miller " * 200
    edges = [masked("", right * 9), masked(left * 9, ""), Context(whole, 0, len(whole))]
    assert np.isfinite(model.embed(edges)).all()


def test_the_window_is_full_and_holds_the_span():
    rng = random.Random(0)
    for _ in range(2000):
        text = range(1, rng.randint(2, 40))
        start, room = rng.choice(text), rng.randint(1, 30)
        span = range(start, rng.randint(start + 1, text.stop))
        kept = window(text, span, room)
        assert len(kept) == min(room, len(text))
        assert set(span[:room]) <= set(kept) <= set(text)


def test_a_causal_model_is_read_from_the_span_onward(saved):
    model = load(saved("gpt2"))
    expected = [states[rows[0] :].mean(0) for states, rows in plain_states(saved("gpt2"), CONTEXTS)]
    assert model.info.settings["pooling"] == "onward"
    assert_close(model.embed(CONTEXTS), expected)


@pytest.mark.parametrize(
    ("kind", "config"),
    [("gemma3_text", {"use_bidirectional_attention": True}), ("llama", {"is_causal": False})],
)
def test_a_decoder_that_attends_both_ways_is_read_at_its_span(tmp_path, kind, config):
    pair = [Context(f"the miller {verb}", 4, 10) for verb in ("sold", "mended")]
    both_ways = load(save_model(kind, tmp_path / "both", **config))
    assert both_ways.info.settings["pooling"] == "span"
    assert not np.allclose(*both_ways.embed(pair), atol=1e-2)
    assert load(save_model(kind, tmp_path / "causal")).info.settings["pooling"] == "onward"


@pytest.mark.parametrize("prompt", ["the ferry , ", "sold <s> under "])
@pytest.mark.parametrize("kind", ["bert", "roberta", "gpt2"])
def test_a_prompt_moves_the_span_with_it(saved, kind, prompt):
    prompt = prompt.replace("<s>", {"bert": "[SEP]", "gpt2": "<|endoftext|>"}.get(kind, "<s>"))
    shift = len(prompt)
    joined = [Context(prompt + c.text, c.start + shift, c.end + shift, c.masked) for c in CONTEXTS]
    expected = [states[rows].mean(0) for states, rows in plain_states(saved(kind), joined)]
    model = load(saved(kind), prompt=prompt, pooling="span")
    assert_close(model.embed(CONTEXTS), expected)
    assert model.info.settings["prompt"] == prompt


def test_a_cut_context_keeps_its_prompt_and_its_span(saved):
    side = (LIMIT - 6) // 2  # beside [CLS], [SEP], the mask and the prompt's three tokens
    cut = masked("ferry sold , " + "the " * side, " and" * side)
    model = load(saved("bert"), prompt="ferry sold , ")
    assert_close(model.embed([masked("the " * 99, " and" * 99)]), load(saved("bert")).embed([cut]))


def test_the_default_settings_are_those_of_stored_rows(saved):
    settings = {"layer": 3, "pooling": "span", "head": [], "max_tokens": LIMIT, "device": "cpu"}
    assert load(saved("bert")).info.settings == settings


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize("kind", ["bert", "roberta", "modernbert"])
def test_the_packed_pass_runs_unless_the_stock_one_is_chosen(saved, kind, dtype, monkeypatch):
    ours, stock = (load(saved(kind), forward=f, dtype=dtype) for f in ("auto", "stock"))
    assert stock.info.settings == ours.info.settings | {"forward": "stock"}
    expected = ours.embed(CONTEXTS)
    monkeypatch.setattr(packed.Linear, "__call__", None)
    pair = torch.tensor(stock.embed(CONTEXTS)), torch.tensor(expected)
    assert torch.cosine_similarity(*pair).min() > 0.99
    with pytest.raises(TypeError):
        ours.embed(CONTEXTS)


def test_a_packed_pass_that_differs_is_not_used(saved, monkeypatch, capsys):
    expected, right = load(saved("bert")).embed(CONTEXTS), Bert.__call__
    monkeypatch.setattr(Bert, "__call__", lambda *given: (s + 0.1 for s in right(*given)))
    assert_close(load(saved("bert")).embed(CONTEXTS), expected)
    assert "packed forward pass differs" in capsys.readouterr().err


def test_the_revision_of_a_folder_follows_its_weights(saved, bert):
    before = load(saved("bert")).info.revision
    assert load(bert, revision=before).info.revision == before
    weights = load_file(bert / "model.safetensors")
    weights["embeddings.LayerNorm.bias"] = weights["embeddings.LayerNorm.bias"] + 1
    save_file(weights, bert / "model.safetensors")
    with pytest.raises(AficionadosError, match=f"not {before}"):
        load(bert, revision=before)


def test_the_harness_loads_it_with_options(saved):
    model = aficionados.load_model(f"hf:{saved('bert')}", {"layer": -2, "pooling": "cls"})
    assert (model.info.settings["layer"], model.info.settings["pooling"]) == (2, "cls")
    assert model.function(CONTEXTS).shape == (len(CONTEXTS), WIDTH)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"layer": 4}, "from -4 to 3"),
        ({"layer": True}, "layer"),
        ({"pooling": "meen"}, "Did you mean 'mean'"),
        ({"dtype": "int8"}, "Unknown dtype"),
        ({"device": "cuda:99"}, "no device"),
        ({"device_map": "auto"}, "not both"),
        ({"task": "retrieval"}, "need a sentence encoder"),
        ({"batch_tokens": 0}, "batch_tokens"),
        ({"forward": "fast"}, "forward"),
        ({"prompt_name": "query"}, "Unknown prompt_name"),
        ({"prompt": "a", "prompt_name": "query"}, "not both"),
        ({"prompt": "the " * LIMIT}, "no room"),
    ],
)
def test_bad_options_are_named(saved, options, message):
    with pytest.raises(AficionadosError, match=message):
        load(saved("bert"), **options)


@pytest.mark.parametrize(
    ("lost", "message"),
    [("config.json", "no config.json"), ("model.*", "Cannot load"), ("token*", "tokenizer")],
)
def test_an_incomplete_folder_is_refused(bert, lost, message):
    for file in bert.glob(lost):
        file.unlink()
    with pytest.raises(AficionadosError, match=message):
        load(bert)


def test_missing_weights_are_not_made_up(bert):
    weights = load_file(bert / "model.safetensors")
    del weights["encoder.layer.1.output.dense.bias"]
    save_file(weights, bert / "model.safetensors")
    with pytest.raises(AficionadosError, match="lacks 1 of its weights"):
        load(bert)


def test_a_models_own_code_is_never_run(bert):
    config = {"model_type": "custom", "auto_map": {"AutoConfig": "custom.Config"}}
    (bert / "config.json").write_text(json.dumps(config))
    (bert / "custom.py").write_text(f"open({str(bert / 'ran')!r}, 'w').close()")
    with pytest.raises(AficionadosError, match="code"):
        load(bert)
    assert not (bert / "ran").exists()


@pytest.mark.parametrize("auto_class", ["AutoModel", "AutoModelForMaskedLM"])
def test_a_network_is_not_silently_replaced_by_a_built_in_one(bert, auto_class, monkeypatch):
    monkeypatch.setattr(
        "transformers.dynamic_module_utils.HF_MODULES_CACHE", str(code := bert / auto_class)
    )
    monkeypatch.setattr(sys, "path", list(sys.path))
    built_in = load(bert).embed(CONTEXTS)
    config = json.loads((bert / "config.json").read_text())
    (bert / "config.json").write_text(json.dumps(config | {"auto_map": {auto_class: "own.Own"}}))
    (bert / "own.py").write_text(OWN_CODE)
    with pytest.raises(AficionadosError, match="trust_remote_code=true"):
        load(bert)
    assert_close(load(bert, ignore_remote_code=True).embed(CONTEXTS), built_in)
    assert not code.exists()
    trusted = load(bert, trust_remote_code=True)
    assert_close(trusted.embed(CONTEXTS), -built_in)
    assert trusted.info.settings["trust_remote_code"] is True
    (bert / "own.py").write_text(OWN_CODE + "# Edited.")
    assert locate(str(bert), None, trusted=True).revision != trusted.info.revision


def test_weights_in_a_pickle_are_read_but_nothing_in_it_runs(saved, bert):
    weights = load_file(bert / "model.safetensors")
    (bert / "model.safetensors").unlink()
    torch.save(weights, bert / "pytorch_model.bin")
    assert_close(load(bert).embed(CONTEXTS), load(saved("bert")).embed(CONTEXTS))
    torch.save(weights | {"extra": MakesFolder(bert / "ran")}, bert / "pytorch_model.bin")
    with pytest.raises(AficionadosError, match="Cannot load"):
        load(bert)
    assert not (bert / "ran").exists()


def test_a_model_spread_by_a_device_map_gives_the_same_vectors(saved):
    spread = Transformer(saved("bert"), device_map={"": "cpu"})
    assert_close(spread.embed(CONTEXTS), load(saved("bert")).embed(CONTEXTS))


def test_a_slow_tokenizer_is_refused_where_the_span_must_be_found(bert):
    for file in bert.glob("tokenizer*"):
        file.unlink()
    transformers.ByT5Tokenizer().save_pretrained(bert)
    with pytest.raises(AficionadosError, match="only a slow tokenizer"):
        load(bert)


def test_a_ported_network_needs_no_code():
    config = {"auto_map": {"AutoModel": "own.Own"}}
    assert replacement("a", config | {"model_type": "nomic_bert"}) is None
    assert "qwen2" in replacement("a", config | {"model_type": "qwen2"})


def test_a_span_with_no_token_is_refused(saved):
    with pytest.raises(AficionadosError, match="holds no token"):
        load(saved("bert")).embed([Context("the   miller", 4, 5)])


@pytest.mark.parametrize("kind", ["bert", "llama"])
def test_the_default_is_float32_whatever_the_processor_or_the_checkpoint(
    saved, tmp_path, kind, monkeypatch
):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: True)
    folder = shutil.copytree(saved(kind), tmp_path / kind)
    transformers.AutoModel.from_pretrained(folder, dtype=torch.bfloat16).save_pretrained(folder)
    model = Transformer(folder)
    assert model.info.dtype == "float32"
    np.testing.assert_array_equal(model.embed(CONTEXTS), load(folder).embed(CONTEXTS))


def test_a_causal_model_with_no_start_token_starts_with_its_end_token(saved, tmp_path):
    folder = shutil.copytree(saved("llama"), tmp_path / "llama")
    words = transformers.AutoTokenizer.from_pretrained(folder)
    words.eos_token, words.bos_token = words.bos_token, None
    words.save_pretrained(folder)
    assert transformers.AutoTokenizer.from_pretrained(folder).bos_token_id is None
    assert_close(load(folder).embed(CONTEXTS), load(saved("llama")).embed(CONTEXTS))


def test_the_kernel_caches_are_bounded_unless_the_user_has_chosen(bert, monkeypatch):
    monkeypatch.delenv("LRU_CACHE_CAPACITY", raising=False)
    monkeypatch.setenv("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "7")
    Transformer(bert)
    assert os.environ["LRU_CACHE_CAPACITY"] == "256"
    assert os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] == "7"
