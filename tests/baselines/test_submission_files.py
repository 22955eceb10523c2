import re
from importlib import import_module
from inspect import signature
from pathlib import Path

import pytest

from aficionados import load_model
from aficionados.benchmark.running.builtin import BASELINES
from aficionados.benchmark.running.submissions import Submission
from aficionados.plumbing.yaml_files import read_yaml

FOLDER = Path(__file__).parents[2] / "baselines"
CONTROLS = {"random", "context-count", "names-only", "absent-name"}
DOWNLOADED = sorted(
    path.name
    for path in FOLDER.glob("*.yaml")
    if re.match("bert-|hf:(?!baselines/trained)", read_yaml(path).get("model", ""))
)


@pytest.mark.parametrize("name", sorted(BASELINES.keys() - {"one-text"}))  # which has no row
def test_every_baseline_has_a_file_whose_options_it_takes(name):
    submission = Submission.model_validate(read_yaml(FOLDER / f"{name}.yaml"))
    target, defaults = BASELINES[name]
    module, kind = target.split(":")
    assert submission.model == name
    signature(getattr(import_module(module), kind)).bind(**defaults | submission.options)


@pytest.mark.parametrize("name", DOWNLOADED)
def test_downloaded_weights_are_pinned_to_a_commit(name):
    submission = Submission.model_validate(read_yaml(FOLDER / name))
    assert len(bytes.fromhex(submission.options["revision"])) == 20


@pytest.mark.parametrize("name", ["count", *sorted(CONTROLS)])
def test_controls_say_that_they_are(name):
    info = load_model(FOLDER / f"{name}.yaml").info
    assert (info.name, info.control) == (name, name in CONTROLS)
