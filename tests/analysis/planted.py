"""Results with a known answer, and books that are hard enough for scores to differ."""

import datetime
import random
from collections import Counter

import numpy as np

from aficionados import ModelInfo, Protocol, Result
from aficionados.benchmark.results.environment import environment
from aficionados.benchmark.running.scorers import Cosines
from aficionados.benchmark.tasks.matching import DOPPELGANGER, trial
from aficionados.benchmark.tasks.metonymy import METONYMY, Judged
from aficionados.benchmark.tasks.scores import score
from aficionados.core.records import Entity, Mention, Sentence, Work, WorkInfo
from aficionados.core.selection import Matching
from aficionados.dataset.metonymy import dissertation

ENVIRONMENT = environment()
SOURCE = {"dataset": "planted", "version": None, "fingerprint": ""}


def result(name, tasks, protocol="paper", matrices=None):
    scores, intervals = score(tasks, 0)
    made = Result(
        date=datetime.date(2020, 1, 1),
        model=ModelInfo(name=name),
        protocol=Protocol.named(protocol),
        seed=0,
        command="",
        environment=ENVIRONMENT,
        scores=scores,
        intervals=intervals,
        tasks=tasks,
    )
    made._matrices = matrices or {}
    return made


def from_vectors(name, tests, protocol="paper"):
    """`tests` holds (work_id, category, part A's vectors, part B's)."""
    items, matrices = [], {}
    for work_id, category, a, b in tests:
        labels, shown = [f"e{n}" for n in range(len(a))], [[None]] * len(a)
        test = Matching("doppelganger", work_id, category, labels, shown, shown)
        outcome = trial(test).judge(
            Cosines([], [np.array(a, dtype=float), np.array(b, dtype=float)])
        )
        items += outcome.items
        matrices |= {f"doppelganger/{key}": matrix for key, matrix in outcome.matrices.items()}
    return result(
        name, {"doppelganger": DOPPELGANGER.result(**SOURCE, items=items)}, protocol, matrices
    )


def noisy(name, nouns, names, works=24, protocol="paper"):
    """Part B is part A plus this much noise. The cast grows with the work's id."""
    rng = np.random.RandomState(0)
    tests = []
    for work_id in range(1, works + 1):
        for category, noise in (("proper", names), ("common", nouns)):
            a = rng.normal(size=(4 + work_id, 16))
            tests.append((work_id, category, a, a + noise * rng.normal(size=a.shape)))
    return from_vectors(name, tests, protocol)


def paraphraser(name, valid, invalid):
    """Gives the dissertation's valid candidates one score, and the rest another."""
    items = [
        Judged(
            target_id=row["target_id"],
            candidate=row["candidate"],
            valid=row["valid"],
            score=valid if row["valid"] else invalid,
        )
        for row in dissertation.candidates()
    ]
    return result(name, {"metonymy": METONYMY.result(**SOURCE, items=items)}, "standard")


def muddled_work(work_id, length=260):
    """Random words and unevenly frequent entities, one of them in the first sentences alone."""
    rng = random.Random(work_id)
    filler = [a + b for a in "bdfgklmnprst" for b in ("ax", "ow", "een")]
    keys = [(c, f"{c[0]}{letter}") for c in ("proper", "common") for letter in "abcde"]
    weights = [20, 10, 6, 3, 2, 30, 15, 10, 5, 3]
    novel = []
    for number in range(length):
        marked = [*rng.choices(keys, weights, k=3), ("person", "")]
        marked += [("proper", "early")] * (number < 12)
        text, mentions = "", []
        for category, label in rng.sample(marked, len(marked)):
            text += " ".join(rng.choices(filler, k=2)) + " "
            word = label or "zed"
            mentions.append(Mention(len(text), len(text) + len(word), category, label))
            text += word + " "
        novel.append(Sentence(text.strip(), 0, 0, tuple(mentions)))
    counts = Counter((m.category, m.label) for s in novel for m in s.mentions if m.label)
    entities = [Entity(label, c, {label: n}, n) for (c, label), n in counts.most_common()]
    return Work(WorkInfo(work_id, f"Muddle {work_id}"), entities, novel, [])
