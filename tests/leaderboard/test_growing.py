"""A new task is one declaration, and a row grows without ever expiring."""

import datetime
import json
import shlex
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

import pyarrow as pa
import pytest

import aficionados
import invented
from aficionados import AficionadosError, ModelInfo, Result, merge
from aficionados.benchmark.freezing import write_table
from aficionados.benchmark.results import frozen_items
from aficionados.benchmark.tasks import TASKS, matching
from aficionados.dataset.novels import write_novels
from aficionados.dataset.tables import Column, Config, Manifest, write_dataset
from aficionados.leaderboard.validation import validate_result
from toy_models import bag

FLAGS = "--name bag --revision 1 --parameters 0 --licence MIT --trained-on-works no".split()
FLAGS += ["--code-url", "https://example.org"]
TOY = "metonymy-synonyms"  # begins as another task's name does


@pytest.fixture
def run(world, here):
    def evaluate(model="toy_models:bag", revision="1", **arguments):
        loaded = aficionados.load_model(model, arguments.pop("options", {}))
        arguments = {"data": world.data, "cache": False} | arguments
        return aficionados.evaluate(loaded.described(revision=revision), **arguments)

    return evaluate


def test_a_toy_task_is_scored_submitted_validated_and_shown(world, here, cli, monkeypatch):
    monkeypatch.setitem(TASKS, TOY, "toy_task:SYNONYMS")
    shutil.copytree(world.data, "dataset")
    words = Config(
        "words", "", tuple(Column(n, pa.string(), "") for n in ("word", "same", "other"))
    )
    rows = [{"word": f"big {n}", "same": f"large {n}", "other": "a fish"} for n in invented.NOUNS]
    manifest = Manifest(name="synonyms", kind="synonyms", version="1")
    write_dataset(
        here / "dataset/synonyms", manifest, {words: {"test": words.table(rows)}}, "sample"
    )
    monkeypatch.setattr(frozen_items, "TABLE", Path(shutil.copy(world.table, here)))
    write_table(Path("dataset"), [TOY])

    assert f"{TOY}.accuracy" in cli("evaluate", "toy_models:bag", "--output", "r.json").stdout
    assert Result.load("r.json").scores[f"{TOY}.accuracy"] == 1
    cli("submit", "r.json", *FLAGS)
    assert "is valid" in cli("validate").stdout
    assert "Synonyms" in cli("leaderboard").stdout
    page = Path("leaderboard/index.html").read_text()
    data = json.loads(page.split('type="application/json">')[1].split("</script>")[0])
    [view] = [view for view in data["views"] if view["task"] == TOY]
    assert (view["rows"][0]["rank"], view["rows"][0]["scores"], view["chance"]) == (1, [1], [0.5])
    assert data["tasks"][TOY]["about"].startswith("Is a word nearer")


def test_a_new_score_outdates_no_row(add_row, cli, monkeypatch):
    row = add_row("bag")
    task = matching.DOPPELGANGER
    column = task.columns[0]._replace(key="proper.new", brief="New")
    grown = replace(
        task,
        metrics=lambda items: task.metrics(items) | {"proper.new": 0.125},
        columns=(*task.columns, column),
    )
    monkeypatch.setattr(matching, "DOPPELGANGER", grown)
    assert "doppelganger.proper.new" not in validate_result(row).scores
    assert "0.125" in cli("leaderboard").stdout


def test_characters_alone_are_a_row_that_reruns_and_nouns_alone_are_none(run, cli, world):
    run(category="proper").save("proper.json")
    row = cli("submit", "proper.json", *FLAGS).stdout.strip()
    assert not any(".common." in key for key in Result.load(row).scores)
    assert "agrees" in cli("rerun", row, "--yes", "--data", world.data).stdout
    run(category="common").save("common.json")
    with pytest.raises(AficionadosError, match=r"lacks work 1 \(proper\)"):
        cli("submit", "common.json", *FLAGS)


@pytest.mark.parametrize(
    "parts",
    [
        [{"tasks": "quality"}, {"tasks": ["covert-event", "metonymy"]}, {"tasks": "doppelganger"}],
        [{"works": [2, 5]}, {"works": [1, 3, 4, 6]}, {"tasks": ["covert-event", "metonymy"]}],
        [{"category": "common"}, {"category": "proper"}],
        [{}, {"category": "proper", "tasks": "quality"}],
    ],
)
def test_merged_runs_are_the_whole_run(run, cli, parts):
    names = [f"{number}.json" for number in range(len(parts))]
    for name, arguments in zip(names, parts, strict=True):
        run(**arguments).save(name)
    cli("merge", *names, "--output", "merged.json")
    merged, whole = Result.load("merged.json"), run()
    assert merged.model_dump(exclude={"runs"}) == whole.model_dump()
    assert [each.command for each in merged.runs] == [Result.load(name).command for name in names]
    assert merged.matrices().keys() == whole.matrices().keys()
    cli("submit", "merged.json", *FLAGS)


def test_the_command_of_a_partial_merge_repeats_it(run, cli):
    merged = merge([run(works=[n], category="proper") for n in (3, 1)])
    assert json.loads(cli(*shlex.split(merged.command)[1:], "--json").stdout) == merged.scores


def test_a_row_gains_a_task_from_another_machine_with_no_data_at_hand(run, cli):
    run(tasks="quality").save("first.json")
    row = cli("submit", "first.json", *FLAGS).stdout.strip()
    later = run(tasks="metonymy")
    model = later.model.described(dtype="bfloat16", options={"dtype": "bfloat16"})
    merged = merge([later.model_copy(update={"model": model}), row], data="nowhere")
    assert (merged.model.name, list(merged.tasks)) == ("bag", ["quality", "metonymy"])
    assert {each.dtype for each in merged.runs} == {None, "bfloat16"}


@pytest.mark.parametrize(
    ("other", "fact"),
    [
        ({"model": "random"}, "the model"),
        ({"revision": "2"}, "the revision"),
        ({"options": {"window": 2}}, "the settings"),
        ({"protocol": "names-visible"}, "the protocol"),
        ({"seed": 1}, "the seed"),
    ],
)
def test_another_model_or_setting_is_refused(run, other, fact):
    with pytest.raises(AficionadosError, match=fact):
        merge([run("count", works=[1]), run(**{"model": "count", "works": [2]} | other)])


@pytest.mark.parametrize("version", [None, "1"])
@pytest.mark.parametrize("other", [{"works": [2]}, {"tasks": "quality"}])
def test_other_data_is_refused(run, here, version, other):
    works = [invented.work(n, count=60) for n in (1, 2)]
    write_novels(here / "other", works, "novel_aficionados", version)
    with pytest.raises(AficionadosError, match="not all on the"):
        merge([run(data="other", **other), run(tasks="doppelganger", works=[1])])


@pytest.mark.parametrize("moved", [1, 4])
def test_a_later_run_replaces_a_category_only_if_it_agrees(run, moved):
    row, later = run(tasks="doppelganger"), run(tasks="doppelganger", category="proper")
    raw = later.model_dump() | {"date": later.date + datetime.timedelta(1)}
    raw["tasks"]["doppelganger"]["items"][0]["tied"][0][:moved] = [1] * moved
    raw["tasks"]["doppelganger"]["items"][0] |= {"predicted": None, "centred_predicted": None}
    later = Result.model_validate(raw)
    if moved > 1:
        with pytest.raises(AficionadosError, match=r"only within 0\.01"):
            merge([later, row])
    else:
        items = merge([later, row]).tasks["doppelganger"].items
        assert items[:2] == [
            later.tasks["doppelganger"].items[0],
            row.tasks["doppelganger"].items[1],
        ]


class Overlap:
    """Log-probabilities, say: far outside a cosine's range."""

    info = ModelInfo(name="overlap")

    def score_pairs(self, targets, candidates):
        a, b = bag(targets).astype(float), bag(candidates).astype(float)
        return 100 * (a * b).sum(1) / ((a * a).sum(1) * (b * b).sum(1)) ** 0.5 - 500


def test_a_model_may_score_pairs_for_the_tasks_on_phrases(world, cli):
    evaluate = partial(aficionados.evaluate, data=world.data)
    scores, cosine = evaluate(Overlap()).scores, evaluate(bag).scores
    for key in ("metonymy.average_precision", "metonymy.phi_cross_validated", "covert-event.mrr"):
        assert scores[key] == pytest.approx(cosine[key])
    with pytest.raises(AficionadosError, match="does not take the task quality"):
        evaluate(Overlap(), tasks="quality")
