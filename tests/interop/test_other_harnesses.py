"""MTEB and lm-eval, run for real on tiny models, give this harness's numbers."""

import numpy as np
import pytest
import torch
import transformers
from typer.testing import CliRunner

from aficionados import evaluate, load_model, mteb_tasks
from aficionados.cli import app
from neural import tiny_models

KEYS = ("lineup.accuracy", "lineup.one_sentence.accuracy")
TEMPLATE = "{% for m in messages %}<pad>user\n{{ m.content }}\n{% endfor %}<pad>assistant\n"


@pytest.fixture(autouse=True)
def own_datasets_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "datasets")


def test_mteb_gives_the_score_of_one_text(lineups, tmp_path):
    mteb = pytest.importorskip("mteb")
    # Its limit of 24 tokens cuts the longer texts, which must happen alike on both sides.
    encoder = tiny_models.sentence_encoder(tiny_models.save_model("bert", tmp_path / "bert"))
    encoder.max_seq_length = 24
    folder = tiny_models.save_encoder(encoder, tmp_path / "encoder")
    cache, tasks = mteb.ResultCache(tmp_path / "results"), mteb_tasks(lineups)
    theirs = mteb.evaluate(encoder, tasks, cache=cache, show_progress_bar=False).task_results
    ours = evaluate(load_model("one-text", {"model": f"hf:{folder}"}), data=lineups).scores
    keys = [
        *KEYS,
        *(k.replace("lineup", "lineup-multilingual") for k in KEYS),
        "covert-event-2.accuracy",
    ]
    assert [result.get_score() for result in theirs] == pytest.approx(
        [ours[key] for key in keys], abs=1e-5
    )
    assert sorted(theirs[2].hf_subsets) == ["de", "fr"] and theirs[0].task_type == "Reranking"
    # MTEB's cache would answer for a sample with the whole task's score, if they shared a name.
    assert mteb_tasks(lineups, sample=4)[0].metadata.name != tasks[0].metadata.name


def test_ties_score_chance_in_mteb(lineups):
    pytest.importorskip("mteb")
    task = mteb_tasks(lineups, tasks="lineup")[0]
    task.load_data()
    data = task.dataset["default"]["test"]
    tied = {query: dict.fromkeys(ids, 0.5) for query, ids in data["top_ranked"].items()}
    scores = task.task_specific_scores({}, data["relevant_docs"], tied, "test", "default")
    assert scores == {"accuracy": 0.25}


@pytest.mark.parametrize("template", [None, TEMPLATE], ids=["plain", "chat"])
def test_lm_eval_ranks_the_letters_as_the_local_reader_does(lineups, tmp_path, template):
    lm_eval = pytest.importorskip("lm_eval")
    from lm_eval.tasks import TaskManager

    words, model, tasks = tiny_models.tokenizer("causal"), tmp_path / "model", tmp_path / "t [1]"
    words.chat_template = template
    shape = tiny_models.DECODER | {"max_position_embeddings": 2048, "num_hidden_layers": 1}
    config = transformers.AutoConfig.for_model("llama", vocab_size=len(words), **shape)
    torch.manual_seed(0)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(model)
    words.save_pretrained(model)
    command = ["export", "lineup", "--format", "lm-eval", "--sample", 8, "--data", lineups]
    CliRunner().invoke(app, list(map(str, [*command, "--output", tasks])), catch_exceptions=False)
    ending = "_chat" if template else ""
    names = [f"aficionados_lineup{ending}", f"aficionados_lineup_one_sentence{ending}"]
    theirs = lm_eval.simple_evaluate(
        "hf",
        {"pretrained": str(model), "dtype": "float32"},
        tasks=names,
        device="cpu",
        task_manager=TaskManager(include_path=str(tasks), include_defaults=False),
        apply_chat_template=bool(template),
    )
    ours = evaluate(f"chat:{model}", data=lineups, tasks="lineup", sample=8, cache=False)
    assert [theirs["results"][n]["acc,none"] for n in names] == [ours.scores[key] for key in KEYS]
    ahead = {}
    for sample in (each for name in names for each in theirs["samples"][name]):
        scores = np.array([score for score, _ in sample["filtered_resps"]])
        ahead[sample["doc"]["question_id"]] = (scores > scores[sample["doc"]["answer"]]).sum()
    assert ahead == {item.name: item.better for item in ours.tasks["lineup"].items}
