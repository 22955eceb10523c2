"""The speed benchmark's arithmetic. Nothing here is timed."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from torch.utils.flop_counter import FlopCounterMode

from aficionados.models.transformer import packed
from neural.tiny_models import invent_contexts, save_model

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "benchmark/speed/embedding.py"))
CONTEXTS = [context for context in invent_contexts(12) if context.masked]


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return str(save_model("bert", tmp_path_factory.mktemp("bert")))


def test_the_loop_computes_the_same_vectors(bert):
    plain, fast = (SCRIPT[make](bert, "float32") for make in ("loop", "ours"))
    with torch.inference_mode():
        np.testing.assert_allclose(plain(CONTEXTS), fast(CONTEXTS), atol=1e-4)


def test_only_the_products_that_run_are_credited(bert, monkeypatch):
    monkeypatch.setattr(packed, "has_onednn", lambda *_: False)
    embed = SCRIPT["ours"](bert, "bfloat16")
    with FlopCounterMode(display=False) as counter:
        embed(CONTEXTS)
    tokenizer = transformers.AutoTokenizer.from_pretrained(bert)
    lengths = [len(tokenizer(context.text).input_ids) for context in CONTEXTS]
    credited = SCRIPT["needed_gflop"](transformers.AutoConfig.from_pretrained(bert), lengths)
    assert credited * 1e9 == pytest.approx(counter.get_total_flops())
