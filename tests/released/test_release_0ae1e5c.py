"""`0ae1e5c/` was written by that release, from invented text. Never write it again."""

import csv
import json
from pathlib import Path

import datasets
import numpy as np

import aficionados
from aficionados import Result
from aficionados.benchmark.results.frozen_items import frozen_items
from aficionados.paraphrasing import judging
from aficionados.stages.params import read_params

HERE = Path(__file__).parent
FINGERPRINTS = json.loads((HERE / "0ae1e5c/fingerprints.json").read_text())


def test_a_result_opens_whole_with_its_matrices():
    result = Result.load("result.json")
    result.save("again.json")
    assert Path("again.json").read_bytes() == Path("result.json").read_bytes()
    assert result.matrices()["quality/2/proper/ab"].shape == (4, 4)


def test_a_submission_file_vectors_and_a_dataset_give_the_stored_result():
    stored, fresh = (
        Result.load("result.json"),
        aficionados.evaluate("submission.yaml", data="tales"),
    )
    assert (fresh.model, fresh.command) == (stored.model, stored.command)
    assert stored.scores.items() <= fresh.scores.items()
    for task, held in stored.tasks.items():
        assert fresh.tasks[task].fingerprint == held.fingerprint
    for key, matrix in stored.matrices().items():
        assert np.allclose(fresh.matrices()[key], matrix, atol=1e-6)
    assert aficionados.merge([stored, fresh]).scores == fresh.scores
    assert len(datasets.load_dataset("./tales", "works", split="test", cache_dir="cache")) == 2


def test_mined_files_give_the_same_sheet_and_a_judged_sheet_is_imported():
    judging.export_sheet(Path("mined"), Path("again.csv"), None)
    assert Path("again.csv").read_bytes() == Path("sheet.csv").read_bytes()
    rows = list(csv.DictReader(Path("sheet.csv").read_text("utf-8-sig").splitlines()))
    with Path("judged.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | {"valid": "yes", "metonymy": "yes"} for row in rows)
    judging.import_sheets({"judge": Path("judged.csv")}, Path("judged"))
    assert aficionados.evaluate("random", data="judged").scores["metonymy.candidates"] == len(rows)


def test_the_parameters_open():
    params = read_params()
    assert (params.models["count"], params.analysis.reruns.splits) == ({"window": 5}, 100)
    assert (HERE.parents[1] / params.catalog / "checksums.tsv").is_file()


def test_the_frozen_items_keep_their_fingerprints():
    for key, fingerprint in FINGERPRINTS.items():
        task, _, protocol = key.partition("/")
        assert frozen_items(task, protocol).fingerprint == fingerprint
