"""`files/` was written by release 0ae1e5c from invented text. Never write it again."""

import csv
import json
import shutil
from importlib import import_module
from inspect import signature
from pathlib import Path

import datasets
import numpy as np
import pytest
import yaml
from typer.main import get_command

import aficionados
from aficionados import Result
from aficionados.benchmark.results.frozen_items import frozen_items
from aficionados.cli import app
from aficionados.paraphrasing import judging
from aficionados.stages.params import read_params

HERE = Path(__file__).parent
INTERFACE = json.loads((HERE / "interface.json").read_text())


@pytest.fixture(autouse=True)
def among_the_files(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "files", tmp_path / "files"))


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


@pytest.mark.parametrize(("path", "arguments"), INTERFACE["imports"].items())
def test_every_import_that_the_manual_showed_takes_its_arguments(path, arguments):
    module, name = path.split(":")
    assert set(arguments) <= set(signature(getattr(import_module(module), name)).parameters)


def test_the_analyses_import_as_the_manual_showed():
    from aficionados.replication.further import stored
    from aficionados.replication.further.runs import further_runs
    from aficionados.replication.further.settings import Rerunning

    table = further_runs(Rerunning(models=["count"], splits=0), Path("tales"))
    assert stored.save(table, Path("further")) == Path("further/runs.parquet")


@pytest.mark.parametrize(("command", "flags"), INTERFACE["commands"].items())
def test_every_command_keeps_its_flags(command, flags):
    options = get_command(app).commands[command].params
    assert set(flags) <= {
        flag for option in options for flag in option.opts + option.secondary_opts
    }


def test_the_main_pipeline_keeps_its_stages():
    stages = yaml.safe_load((HERE.parents[1] / "dvc.lock").read_text())["stages"]
    assert set(INTERFACE["stages"]) <= stages.keys()


def test_the_frozen_items_keep_their_fingerprints():
    for key, fingerprint in INTERFACE["fingerprints"].items():
        task, _, protocol = key.partition("/")
        assert frozen_items(task, protocol).fingerprint == fingerprint
