"""`3ac4f22/` was written by that release, from invented text. Never write it again.

It holds the formats that were new in the release. The others are in `0ae1e5c/`.
"""

import json
from inspect import signature
from pathlib import Path

import numpy as np
import pytest
import yaml
from typer.main import get_command

import aficionados
from aficionados import Context, Result
from aficionados.cli import app
from aficionados.stages.params import read_params

HERE = Path(__file__).parent
INTERFACE = json.loads((HERE / "3ac4f22/interface.json").read_text())


def test_a_merged_result_opens_whole_and_merges_with_a_new_run():
    stored = Result.load("merged.json")
    stored.save("again.json")
    assert Path("again.json").read_bytes() == Path("merged.json").read_bytes()
    assert stored.matrices()["quality/2/proper/ab"].shape == (4, 4)
    fresh = aficionados.evaluate("letters.py", data="tales", tasks="quality")
    assert stored.scores.items() <= aficionados.merge([stored, fresh]).scores.items()


@pytest.mark.parametrize("folder", ["tuned", "projected"])
def test_a_trained_encoder_gives_its_stored_similarities(folder):
    stored = Result.load(f"{folder}.json")
    fresh = aficionados.evaluate(f"hf:{folder}", data="tales", tasks="doppelganger", cache=False)
    assert fresh.model.revision == stored.model.revision
    assert fresh.model.settings["trained_by"] == stored.model.settings["trained_by"]
    for key, matrix in stored.matrices().items():
        assert np.allclose(fresh.matrices()[key], matrix, atol=1e-4)
    assert aficionados.merge([stored, fresh]).tasks.keys() == {"doppelganger"}


def test_unfinished_training_resumes(capsys):
    settings = aficionados.Tuning(steps=6, check_every=3, contexts=2, rate=1e-3)
    folders = {"data": "tales", "development": "development"}
    scores = aficionados.train_encoder("start", "stopped", settings, **folders)
    assert "Resuming after step 3" in capsys.readouterr().err
    unbroken = json.loads(Path("tuned/config.json").read_text())["aficionados_training"]
    assert list(scores.values()) == pytest.approx(list(unbroken["development"].values()), abs=0.1)


def test_event_counts_open():
    model = aficionados.load_model("lapata-lascarides", {"counts": "counts.json.xz"})
    target, *candidates = (
        Context(text, 0, len(text))
        for text in ("finish the pear", "finish to eat the pear", "finish to read the pear")
    )
    eat, read = model.score_pairs([target, target], candidates)
    assert eat > read


def test_an_edited_cast_table_is_applied():
    aficionados.annotate_books("book.txt", "shelf")
    labels = [entry["label"] for entry in json.loads(Path("shelf/characters.json").read_text())]
    assert "skipper" in labels
    assert "captain_vessey" not in labels


def test_fetched_works_open():
    (book,) = aficionados.fetched_books(Path("fetched"))
    assert (book.info.title, book.info.wikipedia_revision) == ("Harbour Tales", 7)
    assert book.page == "Mr. Quillon polished the lantern."


def test_the_parameters_open():
    params = read_params()
    assert (params.metonymy.covert.parser, params.analysis.reruns.splits) == ("spacy", 100)
    assert (HERE.parents[1] / params.catalog / "checksums.tsv").is_file()


@pytest.mark.parametrize(("name", "arguments"), INTERFACE["names"].items())
def test_every_exported_name_takes_its_arguments(name, arguments):
    assert name in aficionados.__all__
    if arguments and name != "Model":  # which only `load_model` makes
        assert set(arguments) <= set(signature(getattr(aficionados, name)).parameters)


@pytest.mark.parametrize(("command", "flags"), INTERFACE["commands"].items())
def test_every_command_keeps_its_flags(command, flags):
    options = get_command(app).commands[command].params
    assert set(flags) <= {flag for each in options for flag in each.opts + each.secondary_opts}


def test_the_main_pipeline_keeps_its_stages():
    stages = yaml.safe_load((HERE.parents[1] / "dvc.lock").read_text())["stages"]
    assert set(INTERFACE["stages"]) <= stages.keys()
