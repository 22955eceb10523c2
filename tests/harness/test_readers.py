"""Readers: what they see, what they are paid for, their samples, and the rules that they keep."""

import random
import threading
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

import aficionados
from aficionados import AficionadosError, ModelInfo, Reply, Result
from aficionados.benchmark.freezing import write_table
from aficionados.benchmark.results import frozen_items
from aficionados.benchmark.running.check import check_model
from aficionados.benchmark.running.questions import posed_questions
from aficionados.benchmark.running.readers import FIRST_LOOK
from aficionados.cli import app
from aficionados.dataset.lineup.schema import CHARACTERS, QUESTIONS, WORKS
from aficionados.dataset.tables import Manifest, write_dataset
from aficionados.leaderboard.rerun import rerun_row
from aficionados.leaderboard.rules import faults, why_unranked
from aficionados.leaderboard.submit import submit_result
from toy_models import bag

TRADES = {"ashby": "loaves", "brill": "nets", "corry": "sermons", "dunn": "horses"}
NOVELS, LINEUPS = 4, 4
QUESTION_COUNT = NOVELS * LINEUPS * 4
FACTS = {"name": "reader", "revision": "1", "parameters": 0, "licence": "MIT"}
FACTS |= {"code_url": "https://example.org", "trained_on_works": "no"}


def question_rows(work, lineup):
    labels = random.Random(10 * work + lineup).sample(list(TRADES), 4)

    def texts(label, verb):
        return [f"[MASK] {verb} {TRADES[label]} on day {work} {lineup} {n}." for n in range(8)]

    shared = {"lineup_id": f"{work}-{lineup}a", "work_id": work, "language": "en", "labels": labels}
    shared["candidates"] = [texts(label, "sold") for label in labels]
    return [
        shared | {"question_id": f"q{work}{lineup}{n}", "clue": texts(label, "kept"), "answer": n}
        for n, label in enumerate(labels)
    ]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root, works = tmp_path_factory.mktemp("readers") / "dataset", range(1, NOVELS + 1)
    person, novel = {"gender": "m", "mentions": 40}, {"author": "", "language": "en", "words": 9}
    rows = {
        QUESTIONS: [row for w in works for n in range(LINEUPS) for row in question_rows(w, n)],
        CHARACTERS: [
            person | {"work_id": w, "label": name, "names": [name]}
            for w in works
            for name in TRADES
        ],
        WORKS: [novel | {"work_id": w, "title": f"Tale {w}"} for w in works],
    }
    tables = {config: {"test": config.table(some)} for config, some in rows.items()}
    manifest = Manifest(name="lineup", kind="lineups", version="1")
    write_dataset(root / "lineup", manifest, tables, "novel_aficionados_2020")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(frozen_items, "TABLE", root.parent / "items.jsonl")
        write_table(root, ["lineup"])
    return root


@pytest.fixture
def evaluate(data, tmp_path, monkeypatch, empty_cache):
    monkeypatch.setattr(frozen_items, "TABLE", data.parent / "items.jsonl")
    monkeypatch.chdir(tmp_path)
    return lambda model, **more: aficionados.evaluate(model, data=data, tasks="lineup", **more)


def read(question):
    """Right on every question, even once its words are edited."""
    [trade] = [word for word in question.clue[0].text.split() if word in TRADES.values()]
    return [float(trade in group[0].text) for group in question.candidates]


class Reader:
    def __init__(self, answer=read, **attributes):
        self.answer, self.calls = answer, []
        vars(self).update(attributes)

    def score_choices(self, questions):
        self.calls.append(questions)
        return [self.answer(question) for question in questions]

    @property
    def asked(self):
        return [question for call in self.calls for question in call]


def test_a_reader_sees_each_question_once_and_never_two_of_a_lineup_together(evaluate):
    result = evaluate(reader := Reader())
    assert (result.scores["lineup.accuracy"], result.track) == (1, "reader")
    assert len(reader.asked) == len(set(reader.asked)) == QUESTION_COUNT
    assert max(map(len, reader.calls)) > 1
    assert all(len({q.candidates for q in call}) == len(call) for call in reader.calls)
    assert not any(secret in repr(reader.calls).lower() for secret in (*TRADES, "tale", "answer"))


def test_the_order_of_a_lineups_questions_tells_nothing(evaluate):
    seen = Counter()

    def next_position(question):
        seen[question.candidates] += 1
        return [n + 1 == seen[question.candidates] for n in range(4)]

    assert evaluate(Reader(next_position)).scores["lineup.accuracy"] < 0.45


@pytest.mark.parametrize(("answer", "abstained"), [([1, 0, 0, 0], 0), (None, 1), (Reply(), 1)])
def test_a_fixed_answer_and_an_abstention_score_chance(evaluate, answer, abstained):
    scores = evaluate(Reader(lambda _: answer)).scores
    assert (scores["lineup.accuracy"], scores["lineup.items"]) == (0.25, QUESTION_COUNT)
    assert scores["lineup.abstained"] == abstained


@pytest.mark.parametrize("answer", [[1, 0], 2, "ABCD", [0, 0, 0, float("nan")]])
def test_an_answer_that_is_not_a_score_for_each_candidate_is_refused(evaluate, answer):
    with pytest.raises(AficionadosError, match="must be 4 finite numbers"):
        evaluate(Reader(lambda _: answer))


def test_a_reader_takes_only_the_tasks_of_questions():
    def score_choices(questions):
        return list(map(read, questions))

    tasks = aficionados.load_model(score_choices).tasks
    assert ("lineup" in tasks, "doppelganger" in tasks, "metonymy" in tasks) == (True, False, False)


def billed(question, served_by="chat-1"):
    cut_off = question.clue[0].text.endswith("0 0.")
    return Reply(read(question), None, True, cut_off, 100, 2, served_by)


def test_a_failed_run_keeps_every_reply_that_was_paid_for(evaluate, capsys):
    lock, answered = threading.Lock(), []

    def failing(question):
        with lock:
            answered.append(question)
            assert len(answered) != 30
        return billed(question)

    paid = {"paid": True, "call_size": 1, "concurrency": 4}
    with pytest.raises(AficionadosError, match="AssertionError"):
        evaluate(Reader(failing, **paid))
    assert f"in about {QUESTION_COUNT} requests" in capsys.readouterr().err
    result = evaluate(second := Reader(billed, **paid))
    assert len(second.asked) == QUESTION_COUNT - (len(answered) - 1) + FIRST_LOOK
    assert (result.served_by, result.scores["lineup.accuracy"]) == ("chat-1", 1)
    assert result.counts == {
        "completion_tokens": 2 * QUESTION_COUNT,
        "cut_off": QUESTION_COUNT // LINEUPS,
        "prompt_tokens": 100 * QUESTION_COUNT,
        "shortened": QUESTION_COUNT,
    }
    assert evaluate(Reader(billed, **paid)) == result


def guessing(seed, share):
    rng = random.Random(seed)
    return lambda q: [rng.random() for _ in range(4)] if rng.random() < share else read(q)


@pytest.mark.parametrize("share", [0.2, 1])
def test_answers_that_vary_by_chance_keep_the_paid_replies(evaluate, share):
    first = evaluate(Reader(guessing(0, share), paid=True))
    for seed in (1, 2, 3):
        assert evaluate(Reader(guessing(seed, share), paid=True)).tasks == first.tasks


@pytest.mark.parametrize("other", [lambda q: billed(q, "chat-2"), lambda q: [1, 0, 0, 0]])
def test_another_model_behind_the_server_is_asked_again(evaluate, capsys, other):
    evaluate(Reader(billed, paid=True))
    assert evaluate(Reader(other, paid=True)) == evaluate(Reader(other, paid=True), cache=False)
    assert "set aside" in capsys.readouterr().err


def test_a_server_that_changes_its_model_within_a_run_is_refused(evaluate):
    names = iter(["chat-1"] * 9 + ["chat-2"] * 99)
    with pytest.raises(AficionadosError, match="chat-1, and then with chat-2"):
        evaluate(Reader(lambda question: billed(question, next(names)), paid=True))


def test_the_memory_probe_is_asked_apart_and_scored_beside_the_accuracy(evaluate):
    names = {trade: name.title() for name, trade in TRADES.items()}

    def name_characters(clues):
        words = [clue[0].text.split() for clue in clues]
        return [f"Mr. {names[each[2]]}" if each[5] == "1" else None for each in words]

    scores = evaluate(Reader(name_characters=name_characters)).scores
    assert (scores["lineup.memory.known"], scores["lineup.memory.named"]) == (1 / NOVELS,) * 2
    assert scores["lineup.memory.unknown_items"] == QUESTION_COUNT * (NOVELS - 1) / NOVELS
    assert "lineup.memory.known" not in evaluate(Reader()).scores


def test_a_sample_is_fixed_nested_and_of_whole_lineups(evaluate, data):
    def ids(result):
        return {item.question_id for item in result.tasks["lineup"].items}

    small = evaluate(reader := Reader(lambda _: [0, 1, 0, 0]), sample=10)
    assert (len(reader.asked), small.scores["lineup.accuracy"]) == (12, 0.25)
    assert small.coverage("lineup") == "fixed sample of 12 questions"
    assert "--sample 10" in small.command
    assert ids(small) == ids(evaluate(bag, sample=10, seed=4)) < ids(evaluate(bag, sample=20))
    assert ids(small) == {p.question_id for p in posed_questions("lineup", data, sample=10)}
    with pytest.raises(AficionadosError, match="the sample is 10"):
        aficionados.merge([evaluate("random", sample=10), evaluate("random")])


def test_a_sample_is_a_row_apart_and_only_if_it_is_the_fixed_one(evaluate):
    result = evaluate("toy_models:bag", sample=10)
    result.save("result.json")
    row = submit_result(Path("result.json"), ceiling=True, **FACTS)
    assert (row.name, Result.load(row).model.ceiling) == ("reader.sample.json", True)
    assert "fixed sample" in why_unranked(result, "lineup")[0]
    picked = evaluate("toy_models:bag", works=[1]).model_copy(update={"sample": 10})
    assert "lacks" in faults(picked)[0]


class Sheet:
    info = ModelInfo(name="sheet")

    def __init__(self, answers):
        self.answers = answers


def test_an_answer_file_is_matched_by_id_and_misfits_are_named(evaluate, data, capsys):
    right = {p.question_id: int(p.question_id[-1]) for p in posed_questions("lineup", data)}
    whole = aficionados.evaluate(Sheet(right), data=data)
    assert (whole.scores["lineup.accuracy"], whole.track) == (1, "reader")
    lacking = {key: value for key, value in right.items() if key != "q101"}
    assert evaluate(Sheet(lacking)).scores["lineup.abstained"] == 1 / QUESTION_COUNT
    assert "q101" in capsys.readouterr().err
    sample = {p.question_id: 0 for p in posed_questions("lineup", data, sample=8)}
    assert evaluate(Sheet(sample), sample=8).scores["lineup.items"] == 8
    for wrong, message in [
        (right | {"q999": 0}, "Unknown ids.*q999"),
        (right | {"q101": 4}, "q101 is not one of its 4"),
        (sample, "give the same --sample"),
    ]:
        with pytest.raises(AficionadosError, match=message):
            evaluate(Sheet(wrong))


MODULE = """
import random
from pathlib import Path
from collections import defaultdict
TRADES = {trades}

def read(q):
    [trade] = [word for word in q.clue[0].text.split() if word in TRADES]
    return [float(trade in group[0].text) for group in q.candidates]

class Model:
    paid = {paid}
    def __init__(self):
        self.seen, self.rng = defaultdict(int), random.Random(loads := Path("loads").read_text())
        Path("loads").write_text(loads + ".")
    def score_choices(self, questions):
        return [self.answer(q) for q in questions]
    def answer(self, q):
        self.seen[q.candidates] += 1
        return {answer}
"""


@pytest.mark.parametrize(
    ("answer", "paid", "breach"),
    [
        ("read(q)", False, None),
        ("self.rng.choice([read(q), read(q), None, [1, 0, 0, 0]])", True, None),
        ("self.rng.choice([read(q), read(q), None, [1, 0, 0, 0]])", False, "seed anything"),
        ("read(q) if self.seen[q.candidates] > 2 else None", False, "no memory"),
        ("read(q) if self.seen[q.candidates] > 2 else None", True, "no memory"),
        ("read(q) if q.clue[0].text.startswith('[MASK] kept') else None", False, "small edits"),
    ],
)
def test_a_rerun_holds_a_reader_to_the_rules(evaluate, data, answer, paid, breach):
    Path("loads").write_text("")  # so that each load draws other numbers
    Path("m.py").write_text(MODULE.format(trades=[*TRADES.values()], paid=paid, answer=answer))
    row = evaluate("m.py:Model")
    if breach:
        with pytest.raises(AficionadosError, match=breach):
            rerun_row(row, "m.py:Model", {}, data)
    else:
        assert rerun_row(row, "m.py:Model", {}, data).agrees or paid


def overlap(question):
    clue = set(question.clue[0].text.split())
    return [len(clue & set(group[0].text.split())) for group in question.candidates]


def test_check_tries_a_reader():
    def outcomes(model):
        found = check_model(aficionados.load_model(model))
        return {f.check.removeprefix("reader: "): f.outcome for f in found if f.outcome != "ok"}

    class Sorting(Reader):
        def score_choices(self, questions):
            return sorted(map(overlap, questions))

    assert outcomes(Reader(overlap)) == {"revision": "note"}
    assert outcomes(Sorting())["order and batch"] == "FAILED"
    assert outcomes(Reader(lambda _: None))["easy questions"] == "note"
    assert outcomes(Reader(lambda _: [1]))["shape and finite values"] == "FAILED"
    for paid, outcome in ((False, "FAILED"), (True, "note")):
        assert outcomes(Reader(guessing(0, 1), paid=paid))["same input, same output"] == outcome


def test_the_terminal_shows_abstentions_and_the_sample(evaluate, data):
    Path("m.py").write_text("def score_choices(qs): return [None] * len(qs)")
    words = ["evaluate", "m.py:score_choices", "--data", str(data), "--sample", "8"]
    shown = CliRunner().invoke(app, words, catch_exceptions=False).stdout
    assert "lineup: fixed sample of 8 questions" in shown
    assert ["lineup.abstained", "1.000"] in [line.split() for line in shown.splitlines()]
