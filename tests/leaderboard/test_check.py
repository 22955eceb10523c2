import zlib

import numpy as np
import pytest

from aficionados import AficionadosError, ModelInfo, load_model
from aficionados.benchmark.running.check import check_model
from toy_models import bag


def word(text):
    return np.random.default_rng(zlib.crc32(text.encode())).normal(size=64)


def around(text, start, end):
    return word(text[start:end]) + word(text[max(start - 12, 0) : start]) + word(text[end:][:12])


def sound(contexts):
    return np.array([around(c.text, c.start, c.end) for c in contexts])


def half_precision(contexts):
    """Rounding that depends on the batch and the place in it, and once goes far."""
    noise = np.array([word(f"{n} of {len(contexts)}") for n in range(len(contexts))]) * 0.035
    noise[0] *= 1 + 8 * (len(contexts) > 1)
    return sound(contexts) + noise


def static(contexts):
    return [word(c.text[c.start : c.end]) for c in contexts]


def bag_less_span(contexts):
    return [sum(map(word, (c.text[: c.start] + c.text[c.end :]).split())) for c in contexts]


def searches(contexts):
    spans = [(c.text, c.text[c.start : c.end]) for c in contexts]
    return [around(text, text.find(span), text.find(span) + len(span)) for text, span in spans]


def each_mask(contexts):
    return [word(c.text) for c in contexts for _ in range(c.text.count("[MASK]") or 1)]


def pads(contexts):
    longest = max(len(c.text) for c in contexts)
    return [
        row + word("padding") * (longest - len(c.text)) / longest
        for row, c in zip(sound(contexts), contexts, strict=True)
    ]


def overflows(contexts):
    if any(len(c.text) > 2000 for c in contexts):
        raise IndexError("index out of range")
    return sound(contexts)


def embed_groups(groups):
    """Columns in order of first appearance."""
    seen = list(dict.fromkeys(w for group in groups for w in group[0].text.split()))[:5]
    return [[w in group[0].text for w in seen] for group in groups]


def failures(model):
    return {f.check: f.advice for f in check_model(load_model(model)) if f.outcome == "FAILED"}


@pytest.mark.parametrize("model", [sound, half_precision, bag, static, bag_less_span, "count"])
def test_a_sound_model_passes(model):
    assert failures(model) == {}


@pytest.mark.parametrize(
    ("model", "check", "advice"),
    [
        (lambda cs: sound(cs)[1:], "shape and finite values", "one row of numbers per context"),
        (lambda cs: sound(cs).squeeze(), "shape and finite values", "shape (1, d)"),
        (lambda cs: sound(cs) * np.nan, "shape and finite values", "return zeros"),
        (lambda cs: np.eye(len(cs)), "shape and finite values", "width"),
        (lambda cs: np.random.rand(len(cs), 9), "same input, same output", "model.eval()"),
        (lambda cs: sound(sorted(cs, key=lambda c: len(c.text))), "order", "undo it"),
        (embed_groups, "order", "fixed meaning"),
        (pads, "batch", "padding"),
        (searches, "repeated words", "`start` and `end`"),
        (each_mask, "repeated words", "two masks"),
        (overflows, "long input", "IndexError"),
    ],
)
def test_each_fault_gets_its_advice(model, check, advice):
    assert advice in failures(model)[check]


def test_a_span_lost_to_truncation_is_only_noted():
    findings = check_model(load_model(lambda cs: [word(c.text[:2000]) for c in cs]))
    [finding] = (f for f in findings if f.check == "long input")
    assert finding.outcome == "note"
    assert "around its span" in finding.advice


@pytest.mark.parametrize(("task", "masked"), [("quality", True), ("metonymy", False)])
def test_only_what_the_models_tasks_show_is_tried(task, masked):
    class Model:
        tasks = (task,)
        info = ModelInfo(name="narrow", revision="1")

        def embed(self, contexts):
            for c in contexts:
                assert c.masked == masked == (c.text[c.start : c.end] == "[MASK]")
            return sound(contexts)

    assert {finding.outcome for finding in check_model(load_model(Model))} == {"ok"}


def test_the_command_advises_a_revision_and_fails_with_the_model(cli, tmp_path):
    assert "turns the cache on" in cli("check", "toy_models:bag").stdout
    (tmp_path / "bad.py").write_text("def embed(contexts):\n    return None\n")
    with pytest.raises(AficionadosError, match="failed on: shape"):
        cli("check", tmp_path / "bad.py")
