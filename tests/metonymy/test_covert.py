import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import aficionados
import invented
from aficionados import AficionadosError, Context
from aficionados.baselines.verb_frequency import VerbFrequency
from aficionados.core.protocols import Protocol
from aficionados.core.records import Sentence, Work, WorkInfo
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.metonymy.covert_items import read_items, to_row
from aficionados.dataset.metonymy.mining.distractors import balance
from aficionados.dataset.metonymy.mining.frames import find_frames
from aficionados.dataset.metonymy.mining.mining import SAMPLE, cue_mrr, drift, mine_covert_events
from aficionados.dataset.metonymy.mining.natural import is_natural
from aficionados.dataset.metonymy.mining.usage import count_usage
from aficionados.dataset.metonymy.write import write_metonymy
from aficionados.dataset.tables import read_manifest, read_table
from aficionados.paraphrasing.settings import Covert
from aficionados.plumbing.sheets import read_sheet

CHANCE = sum(1 / rank for rank in range(1, 11)) / 10
PAIRS = (
    "read letter, eat bread, drink tea, smoke cigar, sing song, paint portrait, build tower, "
    "bake cake, recite poem, play piano"
)


def novel(work_id, texts, **info):
    sentences = [Sentence(text, 100 * n, 100 * n + len(text)) for n, text in enumerate(texts)]
    return Work(WorkInfo(work_id, "Invented", **info), [], sentences, [])


@pytest.mark.parametrize(
    ("text", "shortened"),
    [
        ("She finished reading the long letter.", "She [finished the long letter]."),
        ("It was late; he began to write a note: a lie.", "he [began a note]"),
        ("They waited to hear the news.", "They [waited for the news]."),
        ("He went on eating his supper.", "He [went on with his supper]."),
        ("She was eager to hear the story.", "She was [eager for the story]."),
        ("She began to read the letter and to weep.", "She [began the letter]"),
        ("He began to give the boy a lesson.", None),
        ("He began to put the book on the shelf.", None),
        ("She began to rub her hands.", None),
        ("I do not want to lose the letter.", None),
        ("The talks began to take place.", None),
        ("He is going to buy a horse.", None),
    ],
)
def test_only_natural_sentences_are_shortened(text, shortened, wordnet):
    _, items = find_frames({1: novel(1, [text]).novel}, wordnet, "spacy")
    found = None
    for item in (item for item in items if is_natural(item, wordnet)):
        row = to_row(replace(item, candidates=((item.answer, "x"),)), text)
        found, start, end = row["text"], row["start"], row["end"]
        found = f"{found[:start]}[{found[start:end]}]{found[end:]}"
    assert found == shortened


def test_a_verb_used_with_the_noun_in_any_position_is_noticed(wordnet):
    texts = ["She burnt the two long letters.", "The letter was torn.", "He ran; the letter fell."]
    near = count_usage(texts, ["letter"], wordnet).near["letter"]
    assert {"burnt", "torn"} <= near
    assert not {"ran", "fell"} & near


@pytest.mark.parametrize("seed", range(3))
def test_every_verb_is_right_one_time_in_ten(seed):
    rng = random.Random(seed)
    verbs = [f"verb{n}" for n in range(30)]
    answers = ["verb0"] * 20 + rng.choices(verbs, k=70)
    allowed = [[v for v in verbs if v != answer and rng.random() < 0.7] for answer in answers]
    chosen = balance(answers, allowed)
    assert len(chosen) > 60
    assert all(len(set(found) & set(allowed[index])) == 9 for index, found in chosen.items())
    wrong = Counter(verb for found in chosen.values() for verb in found)
    assert wrong == Counter([answers[index] for index in chosen] * 9)


def test_from_novels_to_a_score(tmp_path):
    pairs = [pair.split() for pair in PAIRS.split(", ")]
    texts = [f"Then she began to {verb} the {noun}." for verb, noun in pairs]
    works = [novel(1, texts), novel(2, texts), novel(3, texts, copyrighted=True)]
    counts = mine_covert_events(works, tmp_path / "items.jsonl", Covert(development=0.5))
    assert counts["splits"] == {"development": 10, "test": 10}
    assert counts["drift"] == {"added": 20, "lost": len(read_items()), "changed": 0}
    assert set(counts["test_mrr_from_the_verb_alone"].values()) == {round(CHANCE, 3)}

    folder = tmp_path / "metonymy"
    write_metonymy(folder, works, tmp_path / "items.jsonl")
    assert read_manifest(folder).version is None
    rows = read_table(folder, "covert_events").to_pylist()
    assert len({row["answer"] for row in rows}) > 3
    for row, text, (verb, noun) in zip(rows, texts, pairs, strict=True):
        assert row["text"][row["start"] : row["end"]] == f"began the {noun}"
        right = row["candidates"][row["answer"]]
        assert (right["verb"], right["text"]) == (verb, text)
        for other in row["candidates"]:
            phrase = other["text"][other["start"] : other["end"]]
            assert phrase == f"began to {other['verb']} the {noun}"
    scores = aficionados.evaluate("verb-frequency", data=folder).scores
    assert scores["covert-event.mrr"] == pytest.approx(CHANCE)

    edited = [novel(n, [text.replace("she", "Ann") for text in texts]) for n in (1, 2)]
    with pytest.raises(AficionadosError, match="lacks the sentence of covert event 1-0-9"):
        write_metonymy(folder, edited, tmp_path / "items.jsonl")
    assert read_table(folder, "covert_events").to_pylist() == rows


def test_novels_with_no_covert_event(tmp_path):
    assert mine_covert_events([invented.work()], tmp_path / "items.jsonl", Covert())["items"] == 0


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
    labelled = {row["item_id"] for _, row in read_sheet(SAMPLE, ["item_id"])}
    assert labelled == set(random.Random(0).sample(sorted(item.item_id for item in items), 100))
    changed = [replace(items[0], answer="other"), *items[2:]]
    assert drift(changed, items) == {"added": 0, "lost": 1, "changed": 1}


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
