"""A reference model scored in parts, then joined."""

import shutil

import pytest

import invented
from aficionados import AficionadosError, Result, evaluate
from aficionados.dataset.novels import read_infos, write_novels
from aficionados.dataset.phrases.covert_items import Item, checksum, write_items
from aficionados.dataset.phrases.write import write_metonymy
from aficionados.dataset.records import Sentence, Work, WorkInfo
from aficionados.stages import NOVELS, join_parts, score_part

MODEL = "baselines/toy.yaml"
FIRST = score_part.PARTS / "toy/1.json"


def add_covert_event(root):
    text = "She began to read the letter."
    offsets = {"left": 0, "start": 4, "cut": 10, "event": 13, "rest": 18, "end": 28, "right": 29}
    words = {"verb": "begin", "link": "", "noun": "letter", "answer": "read"}
    verbs = (("read", "read"), ("eat", "eat"))
    item = Item(1, 0, 29, checksum(text), **offsets, **words, split="test", candidates=verbs)
    write_items(root / "items.jsonl", [item])
    work = Work(WorkInfo(1, "Invented"), [], [Sentence(text, 0, 29)], [])
    write_metonymy(root / "dataset/metonymy", [work], root / "items.jsonl")


@pytest.fixture
def join(invented_data, tmp_path, monkeypatch):
    """Score two parts, and give a function that returns the row that their join would add."""
    shutil.copytree(invented_data, tmp_path / "dataset")
    monkeypatch.chdir(tmp_path)
    add_covert_event(tmp_path)
    (tmp_path / "baselines").mkdir()
    (tmp_path / MODEL).write_text("model: random\n")
    for part in "12":
        score_part.run(None, "toy", part, "2")
    rows = []
    monkeypatch.setattr(join_parts, "add", lambda _, result: rows.append(result))
    return lambda: join_parts.run(None, "toy") or rows.pop()


def test_the_joined_parts_are_the_result_of_one_run(join):
    joined, whole = join(), evaluate(MODEL)
    assert Result.load(FIRST).scores["quality.proper.works"] < whole.scores["quality.proper.works"]
    assert joined.model_dump_json(exclude={"date"}) == whole.model_dump_json(exclude={"date"})


@pytest.mark.parametrize(
    "spoil", [FIRST.unlink, lambda: shutil.copy(FIRST, FIRST.with_stem("3"))], ids=["no", "twice"]
)
def test_each_work_must_be_there_once(join, spoil):
    spoil()
    with pytest.raises(AficionadosError, match="exactly once"):
        join()


def test_a_part_of_another_model_is_named(join, tmp_path):
    (tmp_path / MODEL).write_text("model: random\noptions: {seed: 5}\n")
    score_part.run(None, "toy", "1", "2")
    with pytest.raises(AficionadosError, match=r"2\.json is of another model"):
        join()


def test_a_part_of_other_data_is_named(join):
    works = [invented.work(info.work_id, count=7) for info in read_infos(NOVELS)]
    write_novels(NOVELS, works, NOVELS.name, card=NOVELS.name)
    with pytest.raises(AficionadosError, match=r"1\.json is of other data"):
        join()
