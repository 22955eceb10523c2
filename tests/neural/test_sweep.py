import json

import numpy as np
import pytest
from typer.testing import CliRunner

import aficionados
from aficionados import AficionadosError
from aficionados.cli import app
from aficionados.models.transformer import Transformer, bert
from neural.tiny_models import invent_contexts, sentence_encoder

TASK = "doppelganger-eltec"
EXACT = {"dtype": "float32", "device": "cpu"}
FEW = aficionados.Protocol.named("standard", 3)


@pytest.mark.parametrize("kind", ["bert", "modernbert", "gpt2", "t5"])
def test_every_layer_has_the_vectors_of_that_layer_alone(saved, kind):
    contexts, poolings = invent_contexts(9), ["auto", "cls", "last"]
    options = EXACT | {"batch_tokens": 60, "prompt": "a "}
    batches = list(Transformer(saved(kind), **options).embed_layers(contexts, poolings))
    order = np.argsort([place for places, _ in batches for place in places])
    assert len(batches) > 1
    for layer, pooling in zip(range(4), [*poolings, "auto"], strict=True):
        swept = np.concatenate([vectors[layer, pooling] for _, vectors in batches])[order]
        alone = Transformer(saved(kind), layer=layer, pooling=pooling, **options).embed(contexts)
        np.testing.assert_allclose(swept, alone, atol=1e-4)


def test_the_scores_are_those_of_evaluate(saved, development_data):
    encoder = sentence_encoder(saved("bert"), pooling="weightedmean")
    scope = {"data": development_data, "protocol": FEW, "split": "development", "category": None}
    sweep = aficionados.sweep_layers(encoder, poolings=["auto", "onward"], max_works=2, **scope)
    assert len(sweep.table) == 8
    for row in sweep.table.to_dict("records"):
        options = {name: row.pop(name) for name in ("layer", "pooling")}
        model = aficionados.load_model(encoder, options)
        result = aficionados.evaluate(model, tasks=TASK, works=[21, 22], **scope)
        assert (row.pop("low"), row.pop("high")) == result.intervals[f"{TASK}.{sweep.key}"]
        assert row == {key: result.scores[f"{TASK}.{key}"] for key in row}
    best = sweep.table.set_index(["layer", "pooling"]).loc[tuple(sweep.best.values())]
    assert best[sweep.key] == sweep.table["proper.centred_mrr"].max()


def test_the_network_runs_no_more_than_for_one_layer(saved, development_data, monkeypatch):
    model, tokens, run = aficionados.load_model(f"hf:{saved('bert')}"), [], bert._Layer.__call__
    monkeypatch.setattr(bert._Layer, "__call__", lambda *a: tokens.append(len(a[1])) or run(*a))
    scope = {"data": development_data, "split": "development", "category": "proper"}
    aficionados.evaluate(model, tasks=TASK, cache=False, **scope)
    once = sum(tokens)
    aficionados.sweep_layers(model, poolings=["span", "mean"], **scope)
    assert 0 < sum(tokens) - once <= once


def test_the_command_names_the_best(saved, development_data):
    command = ["sweep", f"hf:{saved('bert')}", "--data", str(development_data), "--work", "22"]
    command += ["--option", "layer=2", "--contexts", "3"]
    found = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)
    assert [row["layer"] for row in found["table"]] == [0, 1, 2]
    best = max(found["table"], key=lambda row: row[found["key"]])
    shown = CliRunner().invoke(app, command).stdout
    assert shown.endswith(f"--option layer={best['layer']} --option pooling=auto\n")
    assert "common" not in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"split": "test"}, "chosen on the development split"),
        ({"task": "doppelganger"}, "no development split"),
        ({"model": "random"}, "no layers to sweep"),
        ({"poolings": "meen"}, "Did you mean 'mean'"),
        ({"max_works": 0}, "At least one work"),
        ({"works": [1]}, "Unknown development work"),
        ({"category": "names"}, "Unknown category"),
    ],
)
def test_bad_arguments_are_named(saved, development_data, arguments, message):
    with pytest.raises(AficionadosError, match=message):
        aficionados.sweep_layers(
            **{"model": f"hf:{saved('bert')}", "data": development_data} | arguments
        )


def test_a_whitened_model_is_not_silently_swept_plain(saved, development_data):
    model = aficionados.load_model(f"hf:{saved('bert')}").described(whiten=True)
    with pytest.raises(AficionadosError, match="does not whiten"):
        aficionados.sweep_layers(model, data=development_data)


def test_missing_data_is_named_before_the_model_loads(invented_data):
    with pytest.raises(AficionadosError, match="aficionados build eltec"):
        aficionados.sweep_layers("hf:absent", data=invented_data)
