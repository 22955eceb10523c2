"""Sentence encoders, each held to its own `encode`."""

import json
import pickle

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file
from sentence_transformers import CrossEncoder, SentenceTransformer, SparseEncoder
from sentence_transformers.sentence_transformer import modules
from sentence_transformers.sparse_encoder.modules import SpladePooling

import aficionados
from aficionados import MASK, AficionadosError
from aficionados.models.transformer import Transformer, packed
from neural.pickles import MakesFolder
from neural.tiny_models import (
    LIMIT,
    WIDTH,
    invent_contexts,
    masked,
    save_encoder,
    save_model,
    sentence_encoder,
    tokenizer,
)

CONTEXTS = invent_contexts(12, longest=10)
TEXTS = [context.text for context in CONTEXTS]
PROMPTS = {"prompts": {"query": "the ferry , ", "other": "sold "}, "default_prompt_name": "query"}


def load(model, **options):
    named = model if isinstance(model, torch.nn.Module) else f"hf:{model}"
    return aficionados.load_model(named, {"dtype": "float32", "device": "cpu"} | options)


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=1e-4)


def static():
    return modules.StaticEmbedding(tokenizer("wordpiece"), embedding_dim=WIDTH)


def with_chat_template(folder):
    model = sentence_encoder(folder, pooling="lasttoken")
    model.tokenizer.chat_template = "{% for m in messages %}sold {{ m.content }} .{% endfor %}"
    model[0].modality_config["message"] = model[0].modality_config["text"] | {"format": "flat"}
    model[0].input_formatter.message_format = "flat"
    return model


def with_router(folder):
    routes = {"query": [static()], "document": list(sentence_encoder(folder))}
    return SentenceTransformer(modules=[modules.Router(routes, "document")], device="cpu")


def with_word_table(_):
    return SentenceTransformer(modules=[modules.BoW(["the", "miller", "ferry"])], device="cpu")


# Each builds a model on a saved BERT. The first lot can use the packed pass.
PACKABLE = {
    "cls": lambda f: sentence_encoder(f, pooling="cls"),
    "last": lambda f: sentence_encoder(f, pooling="lasttoken"),
    "joined": lambda f: sentence_encoder(f, pooling=("max", "weightedmean")),
    "residual": lambda f: sentence_encoder(f, modules.Dense(WIDTH, 5, use_residual=True)),
    "truncated": lambda f: sentence_encoder(f, modules.LayerNorm(WIDTH), truncate_dim=8),
    "default prompt": lambda f: sentence_encoder(f, modules.Normalize(), **PROMPTS),
    "prompt left out": lambda f: sentence_encoder(
        f, pooling=("cls", "mean"), include_prompt=False, **PROMPTS
    ),
}
OTHERS = {
    "static": lambda _: SentenceTransformer(modules=[static()], device="cpu", **PROMPTS),
    "chat template": with_chat_template,
    "router": with_router,
    "bag of words": with_word_table,
}


@pytest.mark.parametrize("kind", PACKABLE | OTHERS)
def test_vectors_equal_its_own_encode(saved, tmp_path, kind, monkeypatch):
    model = (PACKABLE | OTHERS)[kind](saved("bert"))
    expected = model.encode(TEXTS)
    ways = [load(model), load(save_encoder(model, tmp_path))]
    assert ways[0].info.settings == ways[1].info.settings
    with monkeypatch.context() as patch:
        patch.setattr(
            *((SentenceTransformer, "encode") if kind in PACKABLE else (packed, "Packed")), None
        )
        for way in ways:
            assert_close(way.function(CONTEXTS), expected)
    monkeypatch.setattr(packed, "Packed", None)
    assert_close(load(tmp_path, forward="stock").function(CONTEXTS), expected)


@pytest.mark.parametrize(
    ("kind", "mask"), [("roberta", "<mask>"), ("llama", MASK), ("t5", "<extra_id_0>")]
)
@pytest.mark.parametrize("forward", ["auto", "stock"])
def test_other_networks_equal_it_too(saved, tmp_path, kind, mask, forward):
    model = sentence_encoder(saved(kind), include_prompt=False, **PROMPTS)
    expected = model.encode([text.replace(MASK, mask) for text in TEXTS])
    assert_close(load(save_encoder(model, tmp_path), forward=forward).function(CONTEXTS), expected)


def test_the_settings_are_those_of_stored_rows(saved, tmp_path):
    model = sentence_encoder(saved("bert"), modules.Dense(WIDTH, 5), modules.Normalize())
    model.max_seq_length = 40
    assert load(save_encoder(model, tmp_path)).info.settings == {
        "layer": 3,
        "pooling": "mean",
        "head": ["Linear", "Tanh", "Normalize"],
        "max_tokens": 40,
        "device": "cpu",
    }


@pytest.mark.parametrize("options", [{"prompt_name": "other"}, {"prompt": "a "}, {"prompt": ""}])
def test_another_prompt_replaces_the_default(saved, options):
    model = sentence_encoder(saved("bert"), **PROMPTS)
    assert_close(load(model, **options).function(CONTEXTS), model.encode(TEXTS, **options))


def test_a_layer_and_a_pooling_can_be_chosen(saved):
    model = sentence_encoder(saved("bert"))
    for options, plain in [({"layer": 1}, "mean"), ({"pooling": "span"}, "span")]:
        expected = load(saved("bert"), **options | {"pooling": plain}).function(CONTEXTS)
        assert_close(load(model, **options).function(CONTEXTS), expected)


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("static", {"layer": 1}, "neither a layer nor a pooling"),
        ("static", {"pooling": "span"}, "neither a layer nor a pooling"),
        ("static", {"prompt_name": "querry"}, "Did you mean 'query'"),
        ("static", {"task": "retrieval"}, "takes no task"),
        ("static", {"truncate_dim": WIDTH + 1}, f"only {WIDTH} dimensions"),
        ("chat template", {"layer": 1}, "set the pooling too"),
    ],
)
def test_what_a_model_cannot_do_is_refused(saved, kind, options, message):
    with pytest.raises(AficionadosError, match=message):
        load(OTHERS[kind](saved("bert")), **options)


@pytest.mark.parametrize("forward", ["auto", "stock"])
def test_a_long_context_keeps_its_prompt_and_its_span(saved, forward):
    model, side = sentence_encoder(saved("bert"), **PROMPTS), (LIMIT - 6) // 2
    expected = model.encode([masked("the " * side, " and" * side).text])
    long = masked("the " * 99, " and" * 99)
    assert_close(load(model, forward=forward).function([long]), expected)


def with_slow_tokenizer(folder):
    save_model("bert", folder, vocab_size=400)
    for file in folder.glob("tokenizer*"):
        file.unlink()
    transformers.ByT5Tokenizer().save_pretrained(folder)
    return sentence_encoder(folder)


def with_truncating_table(_):
    model = SentenceTransformer(modules=[static()], device="cpu")
    model.tokenizer.enable_truncation(LIMIT)
    return model


@pytest.mark.parametrize("build", [with_slow_tokenizer, with_truncating_table])
def test_a_model_that_gives_no_offsets_keeps_the_span_too(tmp_path, build):
    model = Transformer(build(tmp_path), device="cpu")
    left, right = "the " * 60, " and" * 60
    contexts = [
        masked(far + left + near, right) for far, near in [("", ""), ("a ", ""), ("", "a ")]
    ]
    plain, changed_far, changed_near, _ = model.embed([*contexts, masked("a ", "")])
    assert_close(plain, changed_far)
    assert not np.allclose(plain, changed_near, atol=1e-4)
    assert model.shortened == set(contexts)


def test_a_task_and_a_width_reach_encode(saved, tmp_path):
    router = with_router(saved("bert"))
    model = load(save_encoder(router, tmp_path), task="query", truncate_dim=5)
    assert_close(model.function(CONTEXTS), router.encode(TEXTS, task="query")[:, :5])
    assert (model.info.settings["task"], model.info.settings["dimensions"]) == ("query", 5)
    plain = sentence_encoder(saved("bert"))
    assert_close(load(plain, truncate_dim=5).function(CONTEXTS), plain.encode(TEXTS)[:, :5])
    assert plain.truncate_dim is None


def test_a_device_map_reaches_the_network(saved, tmp_path):
    model = sentence_encoder(saved("bert"))
    spread = Transformer(save_encoder(model, tmp_path), device_map="auto")
    assert_close(spread.embed(CONTEXTS), model.encode(TEXTS))


def test_its_own_settings_cannot_ask_for_a_pickle_to_run(saved, tmp_path):
    save_encoder(sentence_encoder(saved("bert")), tmp_path)
    (tmp_path / "model.safetensors").unlink()
    torch.save({"weight": MakesFolder(tmp_path / "ran")}, tmp_path / "pytorch_model.bin")
    file = tmp_path / "sentence_bert_config.json"
    asking = json.loads(file.read_text()) | {"model_args": {"weights_only": False}}
    file.write_text(json.dumps(asking))
    with pytest.raises(AficionadosError, match="Cannot load"):
        load(tmp_path)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("has_modules", [True, False])
def test_a_model2vec_folder_loads(tmp_path, has_modules):
    words = tokenizer("wordpiece").backend_tokenizer
    words.save(str(tmp_path / "tokenizer.json"))
    table = torch.randn(words.get_vocab_size(), 6).half()
    save_file({"embeddings": table}, tmp_path / "model.safetensors")
    (tmp_path / "config.json").write_text('{"model_type": "model2vec", "normalize": true}')
    if has_modules:
        listed = [
            {"idx": n, "name": str(n), "path": path, "type": f"sentence_transformers.models.{kind}"}
            for n, (path, kind) in enumerate(
                [(".", "StaticEmbedding"), ("1_Normalize", "Normalize")]
            )
        ]
        (tmp_path / "modules.json").write_text(json.dumps(listed))
    ids = [words.encode(text, add_special_tokens=False).ids for text in TEXTS]
    means = torch.stack([table[some].float().mean(0) for some in ids])
    vectors = aficionados.load_model(f"hf:{tmp_path}").function(CONTEXTS)
    assert_close(vectors, torch.nn.functional.normalize(means))


def test_a_sparse_encoder_gives_sparse_vectors(saved, tmp_path):
    first = modules.Transformer(str(saved("bert")), transformer_task="fill-mask")
    model = SparseEncoder(modules=[first, SpladePooling()], device="cpu")
    for way in (model, save_encoder(model, tmp_path)):
        assert_close(load(way).function(CONTEXTS).toarray(), model.encode(TEXTS).to_dense())


def test_a_cross_encoder_is_refused(saved):
    with pytest.raises(AficionadosError, match="CrossEncoder does not give one vector"):
        load(CrossEncoder(str(saved("bert")), device="cpu"))


@pytest.mark.parametrize("forward", ["auto", "stock"])
def test_the_users_object_is_scored_and_left_as_it_was(saved, invented_data, forward):
    model = sentence_encoder(saved("bert"), modules.Dense(WIDTH, 5)).train()
    model.tokenizer(TEXTS, padding=True)
    weights = {name: each.clone() for name, each in model.state_dict().items()}
    words = model.tokenizer.backend_tokenizer.to_str()
    options = {"data": invented_data, "tasks": "doppelganger", "works": [1]}
    result = aficionados.evaluate(model, **options)
    load(model, dtype="bfloat16", forward=forward, prompt="[SEP] a ").function(CONTEXTS)
    assert all(part.training for part in model.modules())
    assert all(each.requires_grad for each in model.parameters())
    torch.testing.assert_close(model.state_dict(), weights, rtol=0, atol=0)
    assert model.tokenizer.backend_tokenizer.to_str() == words
    assert (result.model.revision, result.model.dtype) == (None, "float32")


def test_an_adapter_in_memory_is_not_skipped(saved):
    class Adapted(torch.nn.Linear):
        def forward(self, states):  # acts on no probe, so only its class gives it away
            return super().forward(states) * (1 + (states.shape[1] > 30))

    model = sentence_encoder(saved("bert"))
    model[0].model.encoder.layer[1].output.dense.__class__ = Adapted
    long = masked("the ferry " * 16, "")
    assert_close(load(model).function([long]), model.encode([long.text]))


def test_an_object_can_be_sent_to_a_worker(saved):
    loaded = load(sentence_encoder(saved("bert")), prompt="a ")
    assert_close(pickle.loads(pickle.dumps(loaded)).function(CONTEXTS), loaded.function(CONTEXTS))


def test_missing_weights_are_not_made_up(saved, tmp_path):
    file = save_encoder(sentence_encoder(saved("bert")), tmp_path) / "model.safetensors"
    weights = load_file(file)
    del weights["encoder.layer.1.output.dense.bias"], weights["pooler.dense.bias"]
    save_file(weights, file)
    with pytest.raises(AficionadosError, match="lacks 1 of its weights"):
        load(tmp_path)


@pytest.mark.parametrize("build", [sentence_encoder, with_router])
def test_a_replaced_network_is_refused_wherever_it_is(saved, tmp_path, build, capsys):
    model = build(saved("bert"))
    before = load(save_encoder(model, tmp_path)).info.revision
    model.transformers_model.config.auto_map = {"AutoModel": "own.Own"}
    with pytest.raises(AficionadosError, match="auto_map"):
        load(save_encoder(model, tmp_path))
    assert load(tmp_path, ignore_remote_code=True).info.revision != before
    load(model)
    assert "scored as you loaded it" in capsys.readouterr().err


def test_a_module_of_its_own_is_not_run(saved, tmp_path):
    file = save_encoder(sentence_encoder(saved("bert")), tmp_path) / "modules.json"
    first, second = json.loads(file.read_text())
    file.write_text(json.dumps([first, second | {"type": "own.Own"}]))
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    with pytest.raises(AficionadosError, match="trust_remote_code"):
        load(tmp_path)
    assert not (tmp_path / "ran").exists()
