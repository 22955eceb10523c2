"""`merge` and `submit` never put one model's items under another's name."""

from pathlib import Path

import pytest

import aficionados
from aficionados import AficionadosError, Result, merge
from aficionados.benchmark.running import submissions
from aficionados.leaderboard.rerun import model_to_run
from aficionados.leaderboard.submit import submit_result
from toy_models import bag

FACTS = "name: bag\nrevision: 1\nparameters: 0\nlicence: MIT\ncode_url: https://example.org\n"
FACTS += "trained_on_works: no\n"


def write_model(path, scale=1):
    Path(path).parent.mkdir(exist_ok=True)
    source = f"from toy_models import bag\ndef embed(cs): return bag(cs) * {scale}\n"
    Path(path).write_text(source)
    return path


def write_submission(model, more=""):
    Path("bag.yaml").write_text(f"model: {model}\n{FACTS}{more}")
    return Path("bag.yaml")


def as_release(result):
    """As format 2 recorded it, with no hash of the source."""
    raw = result.model_dump()
    raw["model"].pop("source_sha256")
    return Result.model_validate(raw | {"format": 2})


@pytest.fixture
def run(world, here):
    def evaluate(model, tasks="covert-event", options=None, **arguments):
        loaded = aficionados.load_model(model, options)
        result = aficionados.evaluate(loaded, data=world.data, tasks=tasks, **arguments)
        result.save("result.json")
        return result

    return evaluate


@pytest.mark.parametrize("second", ["one/model.py", "two/model.py"])
def test_other_source_does_not_merge(run, second):
    first = run(write_model("one/model.py"))
    with pytest.raises(AficionadosError, match="the source code's hash is"):
        merge([first, run(write_model(second, scale=2), "metonymy")])


def test_the_same_source_merges_from_anywhere_and_with_any_line_ends(run):
    first = run(write_model("one/model.py"))
    Path("copy.py").write_bytes(Path("one/model.py").read_bytes().replace(b"\n", b"\r\n"))
    assert len(merge([first, run("copy.py:embed", "metonymy")]).tasks) == 2


def test_a_result_of_the_release_merges_only_with_its_own_model(run):
    old = as_release(run(write_model("one/model.py")))
    same, other = run("one/model.py", "metonymy"), run(write_model("two/model.py", 2), "metonymy")
    assert merge([old, same]).model.source_sha256 == same.model.source_sha256
    for wrong in ([old, other], [old, as_release(other)], [same, old, other]):
        with pytest.raises(AficionadosError, match="not of one model"):
            merge(wrong)


def test_two_functions_of_one_name_and_revision_do_not_merge(run):
    def embed(contexts):
        return bag(contexts)

    first = run(aficionados.load_model(embed).described(revision="1"))

    def embed(contexts):
        return bag(contexts) + 1

    with pytest.raises(AficionadosError, match="source code's hash"):
        merge([first, run(aficionados.load_model(embed).described(revision="1"), "metonymy")])


@pytest.mark.parametrize(
    ("scored", "named", "more", "fact"),
    [
        ("two/model.py", "one/model.py", "", "source code's hash"),
        ("one/model.py", "bert-large", "", "model"),
        ("random", "one/model.py", "", "model"),
        ("random", "context-count", "", "model"),
        (bag, "one/model.py:embed", "", "model"),
        (bag, "bert-large", "", "model"),
        ("one/model.py", "one/model.py", "whiten: true", "whitening"),
        ("random", "random", "options: {seed: 3}", "option seed"),
    ],
)
def test_a_submission_file_must_name_the_model(run, scored, named, more, fact):
    write_model("one/model.py"), write_model("two/model.py", 2)
    run(scored)
    with pytest.raises(AficionadosError, match=f"bag.yaml names: the {fact} is"):
        submit_result(Path("result.json"), submission=write_submission(named, more))


@pytest.mark.parametrize(("seed", "same"), [(0, True), (3, False)])
def test_an_option_that_the_file_lacks_must_be_the_default(run, seed, same):
    run("random", options={"seed": seed})
    if same:
        assert submit_result(Path("result.json"), submission=write_submission("random")).exists()
    else:
        with pytest.raises(AficionadosError, match="the option seed is 3"):
            submit_result(Path("result.json"), submission=write_submission("random"))


def test_a_name_is_of_one_model_under_every_protocol(run):
    run(write_submission(write_model("one/model.py")))
    submit_result(Path("result.json"))
    run(write_submission(write_model("two/model.py", 2)), protocol="paper")
    with pytest.raises(AficionadosError, match=r"bag\.standard\.json is of another model"):
        submit_result(Path("result.json"))


PRECISE = """
from aficionados import ModelInfo
from toy_models import bag

class Model:
    def __init__(self, dtype="float32"):
        self.info, self.rough = ModelInfo(name="bag", dtype=dtype), dtype != "float32"

    def embed(self, contexts):
        return bag(contexts)[:, :2] + 0.5 if self.rough else bag(contexts)
"""


def test_each_run_keeps_its_precision_and_is_repeated_in_it(run, cli, world):
    Path("model.py").write_text(PRECISE)
    file = write_submission("model.py:Model")
    tasks, rough = ["doppelganger", "covert-event"], {"dtype": "bfloat16"}
    nouns = run(file, tasks, rough, category="common")
    people = run(file, "doppelganger", category="proper")
    merged = merge([nouns, people])
    assert [(each.dtype, each.command) for each in merged.runs] == [
        ("bfloat16", nouns.command),
        ("float32", people.command),
    ]
    assert (merged.model.dtype, merged.model.options) == ("bfloat16 and float32", {})
    assert merged.commands() == merged.command.split(" && ") == [people.command, nouns.command]
    assert "bfloat16" in merged.commands("covert-event")[0]
    merged.save("merged.json")
    row = submit_result(Path("merged.json"))
    assert "difference is 0.0000" in cli("rerun", row, "--yes", "--data", world.data).stdout
    with pytest.raises(AficionadosError, match="does not agree"):
        cli("rerun", row, "--yes", "--data", world.data, "--option", "dtype=float32")


def test_a_half_precision_row_of_the_release_gains_a_task_in_float32(world, here):
    def neural(task, dtype, name):
        raw = aficionados.evaluate("toy_models:bag", data=world.data, tasks=task).model_dump()
        raw["model"] = {"name": "bert", "spec": name, "revision": "abc", "dtype": dtype}
        raw["command"] = f"aficionados evaluate {name} --task {task} --protocol standard"
        return Result.model_validate(raw | {"format": 2})

    old = neural("metonymy", "bfloat16", "bert-base")
    assert """--option 'dtype="bfloat16"'""" in old.commands()[0]
    merged = merge([old, neural("covert-event", "float32", "hf:google-bert/bert-base-uncased")])
    for task, dtype, each in zip(merged.tasks, ("bfloat16", "float32"), merged.runs, strict=True):
        assert merged.commands(task) == [each.command]
        assert f'dtype="{dtype}"' in each.command


@pytest.mark.parametrize(
    "options",
    ["{allow_pickle: true}", "{trust_remote_code: 'env:HOME'}", "{options: {allow_pickle: 1}}"],
)
def test_no_submission_file_gives_an_option_that_runs_code(here, options):
    Path("model.py").write_text("open('ran', 'w').close()\n")
    with pytest.raises(AficionadosError, match="Only you can allow that"):
        aficionados.load_model(write_submission("model.py", f"options: {options}"))
    assert not Path("ran").exists()


def test_a_rows_option_that_runs_code_counts_only_once_it_is_typed(raw):
    raw["model"]["options"] = typed = {"allow_pickle": True}
    row = Result.model_validate(raw)
    with pytest.raises(AficionadosError, match="--option 'allow_pickle=true'"):
        model_to_run(row, None, {})
    assert model_to_run(row, None, typed)[1] == typed


def test_a_rows_name_loads_its_model_but_never_a_submitters_code(run, add_row, monkeypatch):
    monkeypatch.setattr(submissions, "REFERENCE_BOARD", Path("packaged"))
    run("random", options={"seed": 3})
    submit_result(
        Path("result.json"), Path("packaged"), name="Dice", licence="MIT", trained_on_works="no"
    )
    info = aficionados.load_model("dice").info
    assert (info.name, info.spec, info.options) == ("Dice", "random", {"seed": 3})
    with pytest.raises(AficionadosError, match="Did you mean 'dice'"):
        aficionados.load_model("dicee")
    add_row("own")
    add_row("served", spec="http://127.0.0.1:9/v1")
    add_row("within", spec="joined", options={"encoder": "model.py"})
    for name in ("own", "served", "within"):
        with pytest.raises(AficionadosError, match="submitter's own code, files or server"):
            aficionados.load_model(name)
