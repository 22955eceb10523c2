import random
from collections import Counter

import numpy as np
import pytest

from aficionados import AficionadosError, Context
from aficionados.baselines.verb_frequency import VerbFrequency
from aficionados.core.protocols import Protocol
from aficionados.core.records import Sentence, Work, WorkInfo
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.metonymy.covert_items import DATA, CovertEvent, checksum, read_items
from aficionados.dataset.metonymy.write import write_metonymy
from aficionados.dataset.tables import read_manifest, read_table
from aficionados.plumbing.sheets import read_sheet

CHANCE = sum(1 / rank for rank in range(1, 11)) / 10


def cue_mrr(items, cue):
    """The MRR of ranking each item's verbs by `cue`, with ties in random order."""
    reciprocals = []
    for item in items:
        values, answer = [cue(verb) for verb, _ in item.candidates], cue(item.answer)
        first = 1 + sum(value > answer for value in values)
        reciprocals.append(np.mean([1 / (first + tie) for tie in range(values.count(answer))]))
    return np.mean(reciprocals)


def novel(text):
    return Work(WorkInfo(1, "Invented"), [], [Sentence(text, 0, len(text))], [])


def test_frozen_items_are_joined_to_their_sentences_and_to_no_others(tmp_path, monkeypatch):
    text = "Then she began to read the letter."
    offsets = {"left": 0, "start": 9, "cut": 15, "event": 18, "rest": 23, "end": 33, "right": 34}
    words = {"verb": "begin", "link": "", "noun": "letter", "answer": "read", "split": "test"}
    verbs = (("eat", "eat"), ("read", "read"))
    item = CovertEvent(1, 0, len(text), checksum(text), **offsets, **words, candidates=verbs)
    monkeypatch.setattr("aficionados.dataset.metonymy.write.read_items", lambda: [item])
    write_metonymy(tmp_path / "metonymy", [novel(text)])
    (row,) = read_table(tmp_path / "metonymy", "covert_events").to_pylist()
    assert row["text"][row["start"] : row["end"]] == "began the letter"
    assert row["candidates"][row["answer"]]["text"] == text
    assert row["candidates"][0]["text"] == "Then she began to eat the letter."
    with pytest.raises(AficionadosError, match="lacks the sentence of covert event 1-0-9"):
        write_metonymy(tmp_path / "metonymy", [novel(text.replace("she", "Ann"))])
    assert read_table(tmp_path / "metonymy", "covert_events").to_pylist() == [row]


def test_the_control_prefers_the_commoner_verb():
    events = ["", "to see ", "reading ", "to peruse "]
    phrases = [f"began {event}the letter" for event in events]
    vectors = VerbFrequency().embed([Context(phrase, 0, len(phrase)) for phrase in phrases])
    assert (np.diff(vectors @ vectors[0]) < 0).all()


def test_the_frozen_items(wordnet):
    items = read_items()
    assert len({item.item_id for item in items}) == len(items) >= 400
    splits = {(item.work_id, item.split) for item in items}
    assert len(splits) == len(dict(splits))
    assert dict(splits).keys() <= {
        e.info.work_id for e in read_catalog() if Protocol().uses(e.info)
    }
    assert all(len(dict(item.candidates)) == 10 for item in items)
    shown = Counter(verb for item in items for verb, _ in item.candidates)
    assert shown == Counter([item.answer for item in items] * 10)
    test = [item for item in items if item.split == "test"]
    assert cue_mrr(test, lambda verb: wordnet.uses(verb, "verb")) == pytest.approx(CHANCE, abs=0.02)
    labelled = {
        row["item_id"] for _, row in read_sheet(DATA / "covert_events_sample.tsv", ["item_id"])
    }
    assert labelled == set(random.Random(0).sample(sorted(item.item_id for item in items), 100))


def test_the_dissertations_judgements(tmp_path):
    write_metonymy(tmp_path / "metonymy")
    manifest = read_manifest(tmp_path / "metonymy")
    assert (manifest.version, list(manifest.splits)) == ("1", ["candidates", "targets"])
    targets = read_table(tmp_path / "metonymy", "targets").to_pylist()
    phrases = {row["target_id"]: row["phrase"] for row in targets}
    assert (len(phrases), phrases["finish-9"]) == (41, "finish the whisky")
    rows = read_table(tmp_path / "metonymy", "candidates").to_pylist()
    assert {row["target_id"] for row in rows} == phrases.keys()
    cells = Counter(((row["published_score"] or 0) > 0.5, row["valid"]) for row in rows)
    assert cells == {(True, True): 53, (True, False): 14, (False, False): 94, (False, True): 18}
