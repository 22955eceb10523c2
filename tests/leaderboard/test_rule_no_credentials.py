import json
import shlex
import traceback
from pathlib import Path

import pytest

import aficionados
from aficionados import AficionadosError, Result
from aficionados.leaderboard.submit import submit_result
from aficionados.plumbing.credentials import hide

SECRET = "invented0value0123"
MODEL = f"""
import aficionados, toy_models
class Paid:
    def __init__(self, fail=False, **options):
        if fail or {SECRET!r} not in str(options):
            raise ValueError(f"refused {{options}}")
        self.info = aficionados.ModelInfo(name="paid", revision="1", settings={{"said": options}})
    def embed(self, contexts):
        return toy_models.bag(contexts)
"""
FACTS = "--parameters 0 --licence MIT --code-url https://example.org --trained-on-works no".split()


@pytest.mark.parametrize(
    "option",
    [
        f"api_key={SECRET}",
        f"HF-TOKEN={SECRET}",
        f"clientSecret={SECRET}",
        f'headers={{"Authorization": "Bearer {SECRET}"}}',
        f"url=https://me:{SECRET}@example.org/v1",
        f"url=https://example.org/v1?key={SECRET}",
        f"login=sk-{SECRET}",
        "anything=env:TOY_KEY",
    ],
)
def test_a_credential_reaches_the_model_and_nothing_else(world, here, cli, monkeypatch, option):
    monkeypatch.setenv("TOY_KEY", SECRET)
    Path("m.py").write_text(MODEL)
    flags = ["--data", world.data, "--task", "metonymy", "--output", "r.json"]
    said = [
        cli("evaluate", "m.py:Paid", "--option", option, *flags),
        cli("submit", "r.json", *FACTS),
        cli("leaderboard"),
        cli("rerun", "leaderboard/results/paid.standard.json", "--option", option, input="n"),
    ]
    Path("m.py").unlink()
    assert not [done for done in said if SECRET in done.output]
    assert len(files := [path for path in here.rglob("*") if path.is_file()]) >= 4
    assert not [path for path in files if SECRET.encode() in path.read_bytes()]


def test_the_recorded_command_takes_it_from_the_environment(world, here, cli, monkeypatch):
    Path("m.py").write_text(MODEL)
    model = aficionados.load_model("m.py:Paid", {"api_key": SECRET})
    result = aficionados.evaluate(model, data=world.data, tasks="metonymy")
    assert SECRET not in repr(model)
    with pytest.raises(AficionadosError, match="environment variable 'API_KEY'"):
        cli(*shlex.split(result.command)[1:])
    monkeypatch.setenv("API_KEY", SECRET)
    assert json.loads(cli(*shlex.split(result.command)[1:], "--json").stdout) == result.scores


def test_no_error_shows_it(here, cli):
    Path("m.py").write_text(MODEL)
    Path("bad.yaml").write_text("model: m.py\noptions: {password: unseen0value, [}")
    for words in (
        ["m.py:Paid", "--option", f"password={SECRET}", "--option", "fail=true"],
        ["m.py:Paid", "--option", "password:unseen0value"],
        ["bad.yaml"],
    ):
        with pytest.raises(AficionadosError) as caught:
            cli("check", *words)
        shown = "".join(traceback.format_exception(caught.value))
        assert SECRET not in shown
        assert "unseen0value" not in shown


def test_a_result_of_the_first_release_loses_it_on_the_way_to_a_row(raw, save, refusal):
    raw["model"]["options"] = {"api_key": SECRET}
    raw["command"] = raw["command"].replace(" --data", f" --option 'api_key=\"{SECRET}\"' --data")
    assert "holds a credential" in refusal(raw)
    row = submit_result(save(raw))
    assert SECRET not in row.read_text()
    assert "env:API_KEY" in Result.load(row).command


def test_ordinary_options_are_kept():
    options = {"max_tokens": 512, "mask_token": "<mask>", "tokenizer": "words", "token": True}
    options |= {"sort_key": "length", "keyword": "harbour", "key_file": "a.txt", "monkey": "yes"}
    assert hide(options) == options
