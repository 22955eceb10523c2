"""An invented benchmark with its own table of frozen items, and results on it."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

import aficionados
import invented
from aficionados import AficionadosError, Result
from aficionados.benchmark.freezing import write_table
from aficionados.benchmark.results import frozen_items as items
from aficionados.benchmark.tasks.scores import score
from aficionados.cli import app
from aficionados.dataset.metonymy import dissertation
from aficionados.dataset.metonymy import write as dataset
from aficionados.dataset.novels import write_novels
from aficionados.dataset.tables import Manifest, write_dataset
from aficionados.leaderboard import folder
from aficionados.leaderboard.submit import submit_result
from aficionados.leaderboard.validation import validate_result

FACTS = {
    "name": "Bag",
    "revision": "1",
    "parameters": 64,
    "licence": "MIT",
    "code_url": "https://example.org/bag",
    "trained_on_works": "no",
}


def covert_event(work_id, number):
    def sentence(words):
        return {"verb": words, "text": f"She finished {words}.", "start": 4, "end": 13 + len(words)}

    noun = invented.NOUNS[number]
    return {
        **sentence(f"the {noun}"),
        "item_id": f"{work_id}-{number}",
        "work_id": work_id,
        "noun": noun,
        "candidates": [sentence(f"{verb} the {noun}") for verb, _ in invented.CAST.values()],
        "answer": number,
    }


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    data = tmp_path_factory.mktemp("world") / "dataset"
    works = [invented.work(work_id, count=48) for work_id in range(1, 7)]
    for name, version in (("novel_aficionados", "1"), ("novel_aficionados_2020", "2020")):
        write_novels(data / name, works, name, version, card="novel_aficionados_2020")
    events = [covert_event(work_id, number) for work_id in (1, 2, 3) for number in range(4)]
    rows = {
        dataset.TARGETS: dissertation.targets(),
        dataset.CANDIDATES: dissertation.candidates(),
        dataset.COVERT_EVENTS: events,
    }
    tables = {config: {"test": config.table(some)} for config, some in rows.items()}
    manifest = Manifest(name="metonymy", kind="metonymy", version="1")
    write_dataset(data / "metonymy", manifest, tables, "metonymy")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(items, "TABLE", data.parent / "items.jsonl")
        write_table(data, ["doppelganger", "quality", "metonymy", "covert-event"])
    bare = aficionados.evaluate("toy_models:bag", data=data)
    return SimpleNamespace(data=data, table=data.parent / "items.jsonl", bare=bare)


@pytest.fixture
def here(world, tmp_path, monkeypatch, empty_cache):
    """An empty working folder, in which the invented items are the frozen ones."""
    monkeypatch.setattr(items, "TABLE", world.table)
    monkeypatch.setattr(folder, "REFERENCE", tmp_path / "reference")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def raw(world, here):
    """A valid result as plain JSON, to edit."""
    result = world.bare.model_dump(mode="json")
    result["model"] |= FACTS
    return result


@pytest.fixture
def save(here):
    """Write an edited result. With `rescore` its arithmetic is made right again."""

    def write(raw, name="result.json", rescore=False):
        if rescore:
            scores, intervals = score(Result.model_validate(raw).tasks, raw["seed"])
            raw = raw | {"scores": scores, "intervals": intervals}
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_text(json.dumps(raw))
        return Path(name)

    return write


@pytest.fixture
def refusal(save):
    def reason(raw, rescore=False):
        with pytest.raises(AficionadosError) as caught:
            validate_result(save(raw, rescore=rescore))
        return str(caught.value)

    return reason


@pytest.fixture
def add_row(raw, save):
    """Submit a model whose characters all come at `ranks[n]` in the nth work."""

    def add(name, ranks=(1,) * 6, **model):
        edited = json.loads(json.dumps(raw))
        edited["model"] |= {"name": name, **model}
        works = [w for w in edited["tasks"]["doppelganger"]["items"] if w["category"] == "proper"]
        for work, rank in zip(works, ranks, strict=True):
            work |= {"better": [[rank - 1] * 4] * 2, "tied": [[0] * 4] * 2}
            work |= {"centred_better": work["better"], "centred_tied": work["tied"]}
            work |= {"predicted": None, "centred_predicted": None}
        return submit_result(save(edited, rescore=True))

    return add


@pytest.fixture
def cli():
    def invoke(*words, input=None):
        return CliRunner().invoke(app, list(map(str, words)), input, catch_exceptions=False)

    return invoke
