"""Invented outcomes for the real frozen items: rows of full size that need no data and no model."""

import datetime
import zlib
from collections import defaultdict
from functools import cache

import numpy as np

from aficionados import ModelInfo, Protocol, Result
from aficionados.benchmark.results.environment import environment
from aficionados.benchmark.results.frozen_items import frozen_items
from aficionados.benchmark.running.questions import sample_units
from aficionados.benchmark.tasks import get_task
from aficionados.benchmark.tasks.scores import score
from aficionados.leaderboard.folder import row_path

SCRIPT = "</script><script>document.title='ran'</script>"
LINEUP, LANGUAGES, COVERT = "lineup", "lineup-multilingual", "covert-event-2"
OLD, ELTEC = "doppelganger", "doppelganger-eltec"
BY_LANGUAGE = {"fr": 0.5, "de": 0.375, "es": 0.75, "pt": 0.625}
_ENVIRONMENT = environment()


def invent(name, skills, track="one-context", sample=None, protocol="standard", **facts):
    """Make a result that is right on the share `skills[task]` of each task's items.

    A skill may be a dictionary by language. A reader abstains where it is not right on every
    second item, and knows the novels with an even id.
    """
    random = np.random.default_rng(zlib.crc32(name.encode()))
    tasks = {}
    for task, skill in skills.items():
        frozen, subsets = frozen_items(task, protocol), defaultdict(list)
        golds = list(frozen.items.values())
        if sample:
            unit = get_task(task).sample_unit
            chosen = sample_units(map(unit, golds), sample)
            golds = [gold for gold in golds if unit(gold) in chosen]
        for gold in golds:
            subsets[gold.get("language", "en"), gold.get("sentences")].append(gold)
        items = []
        for (language, _), some in subsets.items():
            share = skill[language] if isinstance(skill, dict) else skill
            for gold, turn in zip(some, random.permutation(len(some)), strict=True):
                is_right = turn < round(share * len(some))
                items.append(gold | _outcome(gold, share, is_right, random))
                if "answer" in gold and facts.get("spec") == "chat:x":
                    items[-1]["named"] = gold["work_id"] % 2 == 0
                    if not is_right and turn % 2:
                        items[-1] |= {"abstained": True, "predicted": None, "better": 0, "tied": 3}
        data = frozen.model_dump(include={"dataset", "version", "fingerprint"})
        tasks[task] = get_task(task).result(**data, items=items)
    scores, intervals = score(tasks, 0)
    return Result(
        date=datetime.date.today(),
        model=ModelInfo(name=name, **{"licence": "MIT", "trained_on_works": "no"} | facts),
        protocol=Protocol.named(protocol),
        seed=0,
        command=f"aficionados evaluate MODEL --task {' --task '.join(tasks)}",
        environment=_ENVIRONMENT,
        scores=scores,
        intervals=intervals,
        tasks=tasks,
        track=track,
        sample=sample,
    )


def _outcome(gold, skill, is_right, random):
    if "valid" in gold:
        return {"score": float(np.tanh(random.normal(skill * gold["valid"], 0.6)))}
    if "answer" in gold and "lineup_id" in gold:
        predicted = (gold["answer"] + (not is_right)) % 4
        return {"predicted": predicted, "better": int(not is_right), "tied": 0}
    if "candidates" in gold:
        rivals = {"rivals_better": 0 if is_right else max(gold.get("rivals", 0) - 1, 0)}
        among = rivals | {"rivals_tied": 0} if "rivals" in gold else {}
        return {"better": 0 if is_right else gold["candidates"] - 1, "tied": 0, **among}
    count = len(gold["labels"])
    better = (random.random((2, count)) > skill) * (count - 1)
    raw = {"better": better.tolist(), "tied": (0 * better).tolist()}
    return raw | {f"centred_{name}": ranks for name, ranks in raw.items()}


@cache
def results():
    """One result of every kind that the leaderboard shows, by its name."""
    trained = {"trained_by": "aficionados train base --revision abc --seed 0", "layer": 2}
    found = [
        invent(
            "steady",
            {LINEUP: 0.5, COVERT: 0.5, OLD: 0.6, ELTEC: 0.6, "covert-event": 0.5},
            parameters=10**8,
            revision="abc",
            about="Built on GPT-2",
        ),
        invent(
            SCRIPT,
            {LINEUP: 0.498, OLD: 0.7},
            parameters=11 * 10**7,
            licence="<img src=x>",
            trained_on_works="yes",
        ),
        invent("=1+1", {LINEUP: 0.35, LANGUAGES: 0.25, COVERT: 0.3, OLD: 0.4}, parameters=10**6),
        invent(
            "RoBERTa-cast",
            {LINEUP: 0.7, LANGUAGES: BY_LANGUAGE, OLD: 0.9},
            "whole-cast",
            parameters=3 * 10**8,
        ),
        invent("tuned", {LINEUP: 0.6}, parameters=10**8 + 1, settings=trained),
        invent("chatty", {LINEUP: 0.6, COVERT: 0.7}, "reader", parameters=7 * 10**9, spec="chat:x"),
        invent("slow", {LINEUP: 0.75}, "reader", sample=100),
        invent("blind", {LINEUP: 0.95, COVERT: 0.9}, "reader", sample=150, ceiling=True),
        invent("pairs", {COVERT: 0.8, "metonymy": 0.9}),
        invent(
            "noise",
            {LINEUP: 0.24, COVERT: 0.1, OLD: 0.1},
            control=True,
            about="Hiss",
            settings={"a_b": {"c": [1, True]}},
        ),
    ]
    return {result.model.name: result for result in found}


def write_board(board, rows=None):
    """Save results, by default all of `results()`, as the rows of a leaderboard's folder."""
    for result in results().values() if rows is None else rows:
        result.save(row_path(result, board))
    return board
