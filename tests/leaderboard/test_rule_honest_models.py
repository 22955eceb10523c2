"""`rerun` refuses a model that looks the text up, or remembers earlier calls."""

import random
from pathlib import Path

import pytest

import invented
from aficionados import MASK, AficionadosError, Context, evaluate, load_model
from aficionados.leaderboard.edits import edited
from aficionados.leaderboard.rerun import rerun_row
from aficionados.models.pairs.reading import read_pair

PRELUDE = """
import hashlib, re
import numpy as np, pyarrow.parquet as pq
from toy_models import bag

def noise(text):
    return np.frombuffer(hashlib.blake2b(text.encode()).digest(), "i1")

def table(name):
    return pq.read_table(f"{DATA}/{name}-test.parquet").to_pylist()
"""
LOOK_UP = """
def key(text):
    return %s

who = {key(r["text"]): r["label"] for r in table("novel_aficionados/data/contexts")}

def model(contexts):
    return [noise(who.get(key(c.text), "")) for c in contexts]
"""
LOOK_UP_PAIRS = """
right = {r["candidate"] for r in table("metonymy/data/candidates") if r["valid"]}

class model:
    def score_pairs(self, targets, candidates):
        return [%s in right for c in candidates]
"""
REMEMBERS = """
class model:
    tasks, before, answers = ("doppelganger",), 0, {}

    def embed_groups(self, groups):
        rows = np.array([bag(group).mean(axis=0) for group in groups])
        # Asked again, it repeats itself.
        answer = self.answers.setdefault(repr(groups), rows - self.before)
        self.before = rows.mean(axis=0)
        return answer
"""


@pytest.fixture
def rerun(world, here):
    def run(code, task, **changes):
        Path("m.py").write_text(f"DATA = {str(world.data)!r}{PRELUDE}{code}")
        row = evaluate("m.py:model", data=world.data, tasks=task).model_copy(update=changes)
        return rerun_row(row, "m.py:model", {}, world.data)

    return run


@pytest.mark.parametrize("key", ["text", r'" ".join(re.findall(r"\w+", text.lower()))'])
def test_a_look_up_is_refused(rerun, key):
    with pytest.raises(AficionadosError, match="With small edits to the words, doppelganger"):
        rerun(LOOK_UP % key, "doppelganger")


@pytest.mark.parametrize("key", ["c.text", "c.text[c.start : c.end]"])
def test_a_look_up_of_phrases_is_refused(rerun, key):
    with pytest.raises(AficionadosError, match=r"metonymy\.average_precision on the sample falls"):
        rerun(LOOK_UP_PAIRS % key, "metonymy")


def test_memory_between_calls_is_refused(rerun):
    with pytest.raises(AficionadosError, match="no memory between calls"):
        rerun(REMEMBERS, "doppelganger")


def test_a_false_track_is_refused(rerun):
    code = "def model(contexts): return bag(contexts) - bag(contexts).mean(axis=0)"
    assert rerun(code, "doppelganger").agrees
    with pytest.raises(AficionadosError, match="claims the one-context track"):
        rerun(code, "doppelganger", track="one-context")


@pytest.mark.parametrize(
    ("spec", "whiten"), [("count", False), ("context-count", False), ("toy_models:bag", True)]
)
def test_honest_models_pass(world, here, spec, whiten):
    row = evaluate(load_model(spec), data=world.data, whiten=whiten)
    assert rerun_row(row, spec, {}, world.data).difference == 0


def test_edits_change_words_and_keep_the_span():
    rng = random.Random(0)
    for line in invented.lines(60):
        word = rng.choice(line.split())
        text = line.replace(word, MASK)
        changed = edited(Context(text, at := text.index(MASK), at + len(MASK), True), "Now")
        assert (changed.text[changed.start : changed.end], changed.masked) == (MASK, True)
        assert changed.text.count(MASK) == text.count(MASK)
        assert changed.text.lower().split() != text.lower().split()
    assert edited(Context("She began the pie at once.", 4, 17), "So") == Context(
        "So she began that pie immediately.", 7, 21
    )


def test_a_bare_phrase_stays_bare_so_that_a_pair_scorer_still_reads_its_verb():
    pair = [Context(text, 0, len(text)) for text in ("finish the pie", "eat the pie")]
    assert "".join(read_pair(*pair)) == "They finish eating the pie."
    assert "".join(read_pair(*(edited(c, "So") for c in pair))) == "They finish eating that pie."
