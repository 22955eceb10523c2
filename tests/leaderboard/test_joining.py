from pathlib import Path

import pytest

import aficionados
from aficionados import AficionadosError, Result
from aficionados.leaderboard.submit import submit_result
from toy_models import bag

MODEL = """\
from sklearn.feature_extraction.text import HashingVectorizer

def embed(contexts):
    return HashingVectorizer().transform(c.text for c in contexts)
"""
FILE = """\
model: model.py
name: hashed words
revision: 1
parameters: 0
licence: MIT
code_url: https://example.org/model.py
trained_on_works: no
"""


def test_from_a_function_to_a_row(world, here, cli):
    Path("model.py").write_text(MODEL)
    assert "embed is ready" in cli("check", "model.py").stdout
    cli("evaluate", "model.py", "--data", world.data, "--output", "result.json")
    with pytest.raises(AficionadosError, match=r"(?s)--name .*--trained-on-works"):
        cli("submit", "result.json")
    assert not Path("leaderboard").exists()
    Path("model.yaml").write_text(FILE)
    cli("submit", "result.json", "--submission", "model.yaml", "--licence", "ISC")
    [row] = Path("leaderboard/results").iterdir()
    model = Result.load(row).model
    assert (model.revision, model.licence, model.trained_on_works) == ("1", "ISC", "no")
    table = cli("leaderboard", "result.json").stdout
    assert "hashed words" in table
    assert "local" not in table
    assert "hashed words" in Path("leaderboard/index.html").read_text()


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"revision": "2"}, "of revision 1, not 2"),
        ({"trained_on_works": "maybe"}, "'yes', 'no' or 'unknown'"),
        ({"parameters": -1}, "parameters"),
    ],
)
def test_a_wrong_fact_is_named(raw, save, facts, reason):
    with pytest.raises(AficionadosError, match=reason):
        submit_result(save(raw), **facts)


def test_a_function_passed_in_python_needs_a_name_that_loads_it(world, here):
    aficionados.evaluate(bag, data=world.data, tasks="metonymy").save("result.json")
    Path("model.yaml").write_text(FILE.replace("model: model.py", "model: toy_models:bag"))
    with pytest.raises(AficionadosError, match="no command repeats the run"):
        submit_result(Path("result.json"))
    row = submit_result(Path("result.json"), submission=Path("model.yaml"))
    assert Result.load(row).command.startswith("aficionados evaluate toy_models:bag --data ")
