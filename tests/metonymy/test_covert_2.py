import hashlib
import json
from collections import Counter
from dataclasses import replace

import pytest

import aficionados
from aficionados import AficionadosError, Context
from aficionados.baselines.covert_controls import NounOnly, TargetBlind
from aficionados.benchmark.tasks.covert_event_2 import RivalledChoice
from aficionados.core.records import Sentence
from aficionados.dataset import eltec
from aficionados.dataset.catalog import RemoteFile, read_catalog
from aficionados.dataset.covert_event_2 import blind, sources, tables
from aficionados.dataset.covert_event_2.items import read_items, write_items
from aficionados.dataset.covert_event_2.mining import mining
from aficionados.dataset.covert_event_2.mining.labels import Label, read_labels
from aficionados.dataset.metonymy.covert_items import to_row
from aficionados.dataset.novels import write_novels
from aficionados.dataset.tables import read_table
from aficionados.stages import collections
from aficionados.stages.params import read_params
from code_dependencies import ROOT
from invented import work
from metonymy.test_covert import cue_mrr

CHANCE = sum(1 / rank for rank in range(1, 11)) / 10
OTHERS = tuple("burn hide lose sell steal paint climb sing drink".split())
STORY = [
    "She tore the envelope open and began to read the letter.",
    "He dipped his pen and began to write the letter.",
    "The clerk waited to hear the news.",
    "After eating his supper he slept.",
    "She wanted to see the baker.",
]


def novel(work_id, split, texts):
    starts = [sum(len(text) + 1 for text in texts[:n]) for n in range(len(texts))]
    sentences = [Sentence(t, at, at + len(t)) for t, at in zip(texts, starts, strict=True)]
    return mining.SplitNovel(work_id, split, sentences)


def labelled(found):
    rival = {"read": ("write",), "write": ("read",)}
    return {
        item.item_id: Label(item.noun != "baker", rival.get(item.answer, ()) + OTHERS)
        for item in found.items
    }


@pytest.mark.parametrize(
    ("text", "shortened"),
    [
        ("After eating his supper he slept.", "[After his supper] he slept."),
        ("He left without saying a word.", "He left [without a word]."),
        ("She had no time to write a note.", "She had no [time for a note]."),
        ("He sat down to eat his dinner.", "He [sat down to his dinner]."),
        ("She was occupied in mending the nets.", "She was [occupied with the nets]."),
        ("He began to write a book on bees.", "He [began a book] on bees."),
        (
            "It was late; she finished reading Ann's note.",
            "It was late; she [finished Ann's note].",
        ),
        ("He began to give the boy a lesson.", None),
        ("I do not want to lose the letter.", None),
        ("The talks began to take place.", None),
        ("He is going to buy a horse.", None),
    ],
)
def test_the_wider_frames(text, shortened):
    shown = None
    for item in mining.find([novel(1, "test", [text])]).items:
        row = to_row(replace(item, candidates=((item.answer, "x"),)), text)
        words, start, end = row["text"], row["start"], row["end"]
        shown = f"{words[:start]}[{words[start:end]}]{words[end:]}"
    assert shown == shortened


def test_a_set_phrase_gives_only_a_few_items():
    texts = [f"{who} left without saying a word." for who in ("He", "She", "We", "They", "You")]
    assert len(mining.find([novel(1, "test", texts)]).items) == mining.MOST_OF_A_PHRASE


def test_the_labels_decide_and_no_sentence_occurs_twice():
    found = mining.find([novel(1, "development", STORY), novel(2, "test", STORY)])
    labels = labelled(found)
    unread = next(item for item in found.items if (item.split, item.noun) == ("test", "news"))
    del labels[unread.item_id]
    items, funnel = mining.choose(found, labels)
    assert [(item.split, item.answer, item.rival_set) for item in items] == [
        ("development", "hear", None),
        ("test", "read", "letter: read/write"),
        ("test", "write", "letter: read/write"),
        ("test", "eat", None),
    ]
    assert [funnel[step]["test"] for step in ("worth_reading", "read", "kept")] == [5, 4, 3]
    assert {form for _, form in items[-1].candidates} >= {"eating", "hiding"}
    assert "\tThe clerk waited for the news.\thear\t" in mining.unread_sheet(found, labels)


def test_a_struck_verb_is_no_rival():
    found = mining.find([novel(1, "test", STORY[:2])])
    labels = labelled(found) | {found.items[0].item_id: Label(True, OTHERS, ("write",))}
    items, _ = mining.choose(found, labels)
    assert [item.rivals for item in items] == [(), ()]
    assert "write" not in dict(items[0].candidates)


@pytest.fixture
def built(tmp_path, monkeypatch, empty_cache):
    """A dataset from two invented files, and its items."""
    texts = {1: STORY, 2: ["The cook began to make the pie."]}
    found = mining.find([novel(1, "test", texts[1]), novel(2, "development", texts[2])])
    items, _ = mining.choose(found, labelled(found))
    files = {}
    for number, lines in texts.items():
        (tmp_path / f"{number}.txt").write_bytes(raw := " ".join(lines).encode())
        files[number] = RemoteFile(f"{number}.txt", hashlib.sha256(raw).hexdigest())
    monkeypatch.setattr(sources, "_plain_files", lambda: files)
    monkeypatch.setattr(tables, "read_items", lambda: items)
    monkeypatch.setattr(blind, "ANSWERS", tmp_path / "none.tsv")
    tables.write(tmp_path / "covert_event_2", tmp_path)
    return tmp_path / "covert_event_2", items


def test_from_files_to_rows(built, tmp_path):
    folder, items = built
    row = read_table(folder, "covert_events").to_pylist()[0]
    assert row["text"][row["start"] : row["end"]] == "began the letter"
    assert row["candidates"][row["answer"]]["text"] == STORY[0]
    assert {row["candidates"][n]["verb"] for n in row["rivals"]} == {"read", "write"}
    assert (row["aspectual"], row["rival_set"]) == (True, "letter: read/write")
    assert "| Test items | 4 |" in (folder / "README.md").read_text()

    items[0] = replace(items[0], checksum=0)
    with pytest.raises(AficionadosError, match="lacks the sentence"):
        tables.write(folder, tmp_path)
    assert read_table(folder, "covert_events").num_rows == 4


def test_only_the_context_tells_rivals_apart(built):
    def scores(liked, split="test"):
        def score_pairs(targets, candidates):
            return [float(liked(candidate.text)) for candidate in candidates]

        found = aficionados.evaluate(score_pairs, data=built[0], split=split).scores
        return {key.removeprefix("covert-event-2."): value for key, value in found.items()}

    knows, guesses = scores(STORY.__contains__), scores(lambda text: " read " in text)
    assert (knows["mrr"], knows["rivals.accuracy"]) == (1, 1)
    assert (knows["items"], knows["aspectual.items"], knows["rivals.items"]) == (4, 2, 2)
    assert guesses["rivals.accuracy"] == guesses["rivals.chance_accuracy"] == 0.5
    constant = scores(lambda text: 0, "development")
    assert (constant["items"], constant["mrr"]) == (1, pytest.approx(CHANCE))


@pytest.mark.parametrize("abstains", [False, True])
def test_a_reader_takes_the_items_as_questions(built, abstains):
    class Reader:
        def score_choices(self, questions):
            picks = [["burn" in c.text for (c,) in q.candidates] for q in questions]
            return [None if abstains else list(map(float, pick)) for pick in picks]

    result = aficionados.evaluate(Reader(), data=built[0], tasks="covert-event-2")
    frame = result.predictions("covert-event-2", built[0])
    assert result.scores["covert-event-2.abstained"] == abstains
    if abstains:
        assert result.scores["covert-event-2.mrr"] == pytest.approx(CHANCE)
        assert set(frame["note"]) == {"abstained"}
    else:
        assert set(frame["predicted"]) == {"burn"}
        assert all("burn" in text for (text,) in frame["predicted_text"])


def test_a_record_cannot_lose_to_a_rival_and_win_overall():
    fields = {"item_id": "1-0-0", "work_id": 1, "split": "test", "aspectual": True, "rivals": 2}
    with pytest.raises(ValueError, match="does not fit"):
        RivalledChoice(**fields, candidates=10, better=0, tied=0, rivals_better=1, rivals_tied=0)


@pytest.mark.parametrize("control", [TargetBlind, NounOnly])
def test_the_controls_see_no_context(control):
    def score(before, phrase):
        context = Context(before + phrase, len(before), len(before + phrase))
        return control().score_pairs([context], [context])[0]

    assert score("She ", "began to read the letter") == score("", "after reading two letters")
    assert score("", "began to read the letter") != score("", "began to steal the letter")
    same = score("", "began to read the letter") == score("", "began to read the supper")
    assert same == (control is TargetBlind)


def test_marking_a_blind_reader(built, tmp_path):
    items, answers = built[1], tmp_path / "answers.tsv"
    lines = [f"{item.item_id}\t{item.answer}" for item in blind.sample(items)]

    def report(rows):
        answers.write_text("\n".join(["item_id\tverb", *rows]))
        return blind.report(items, answers)

    first = lines[0].split()[0]
    assert "3 of 4 (75.0%)" in report([f"{first}\tburn", *lines[1:]])
    for rows, message in (
        (lines[1:], "lacks 1 of"),
        (lines * 2, "twice"),
        ([f"{first}\tfly"], "'fly' is not one"),
    ):
        with pytest.raises(AficionadosError, match=message):
            report(rows)


def test_stored_files_are_checked(built, tmp_path):
    write_items(path := tmp_path / "items.jsonl", built[1])
    assert read_items(path) == built[1]
    path.write_text('{"format": 2}\n')
    with pytest.raises(AficionadosError, match="format 1"):
        read_items(path)
    path.write_text("item_id\tkept\tpassed\tstruck\n1-0-0\tyes\n")
    with pytest.raises(AficionadosError, match="line 2"):
        read_labels(path)


def test_the_stage_reports_the_drift_from_the_frozen_items(tmp_path, monkeypatch):
    monkeypatch.setattr(eltec, "read_catalog", list)
    monkeypatch.chdir(tmp_path)
    write_novels(tmp_path / "dataset/novel_aficionados", [work()], "novel_aficionados")
    (tmp_path / "dataset/sources/eltec").mkdir(parents=True)
    collections.mine_covert_events(read_params(ROOT / "params.yaml"))
    counts = json.loads((tmp_path / "dataset/statistics/covert_event_2_mining.json").read_text())
    assert counts["drift"] == {"added": 0, "lost": len(read_items()), "changed": 0}


def test_the_frozen_items(wordnet):
    items, labels = read_items(), read_labels()
    splits = {e.info.work_id: "test" for e in read_catalog() if aficionados.Protocol().uses(e.info)}
    splits |= {novel.info.work_id: novel.split for novel in eltec.read_catalog()}
    assert all(splits[item.work_id] == item.split for item in items)
    assert len({item.checksum for item in items}) == len(items)
    for item in items:
        label, distractors = labels[item.item_id], dict(item.candidates).keys() - {item.answer}
        assert (label.kept, len(distractors)) == (True, 9)
        assert item.split == "train" or distractors <= set(label.passed)
        assert set(item.rivals) <= distractors | {item.answer}
    answers = Counter((item.split, item.rival_set, item.answer) for item in items)
    for item in items:
        assert len({answers[item.split, item.rival_set, verb] for verb in item.rivals}) <= 1
    test = [item for item in items if item.split == "test"]
    assert cue_mrr(test, lambda verb: wordnet.uses(verb, "verb")) == pytest.approx(CHANCE, abs=0.03)
