"""Fits the weights of `event-cues`, and prints what they score on items that they were not fit on.

    python benchmark/pairs/fit_cues.py FOLDER_OF_COVERT_EVENT_2

It is one conditional logit over two development sets: the task's, where the choice is among the
item's candidates, and the everyday sentences, where it is among all verbs and the priors count.
The task's training items would mislead, since their own sentences are among the counts.
"""

import sys
import zlib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from everyday import read_set
from scipy import sparse
from scipy.optimize import minimize

from aficionados import Context
from aficionados.baselines.pairs.cues.model import WEIGHTS, CueWeights, load_cues
from aficionados.baselines.pairs.cues.sentence import ANYTHING
from aficionados.benchmark import metrics
from aficionados.corpora.wordnet import load_wordnet
from aficionados.dataset.tables import read_table
from aficionados.models.pairs.reading import read_pair
from aficionados.paraphrasing.spelling_out import can_be_hidden
from aficionados.plumbing.files import write_text
from aficionados.plumbing.progress import progress

KINDS = ("aspect", "liking", "other")
FOLDS = 5
SHORTLIST = 200  # of the events likeliest with the noun; the rest would hardly move the fit
SMALLEST_WEIGHT = 0.05  # of a class, to be written
# Each weight is a part shared by all kinds plus a part of its own. These penalise their squares.
SHARED_PENALTY, OWN_PENALTY, CLASS_PENALTY = 0.2, 1.0, 0.3

CUES = load_cues()
EVENTS = CUES.evidence.events


class Question(NamedTuple):
    """One choice among events, with each event's cues and whether it is right."""

    everyday: bool
    kind: str
    fold: int  # by the noun, so that no fold learns another's answers
    events: list[str]
    right: np.ndarray
    cues: dict[tuple[str, str], np.ndarray]  # by table and name
    classes: dict[str, float]


def question(reading, places, right, everyday):
    """Gather the cues of the events at `places`, for one sentence."""
    tables = {"cues": CUES.of(reading), "priors": CUES.priors if everyday else {}}
    return Question(
        everyday,
        CUES.kind(reading),
        zlib.crc32(" ".join(CUES.objects(reading)).encode()) % FOLDS,
        [EVENTS[at] for at in places],
        np.array(right),
        {(table, name): cue[places] for table in tables for name, cue in tables[table].items()},
        CUES.classes(reading) if everyday else {},
    )


def task_questions(folder):
    """Yield a question for each of the task's development items."""
    evidence = CUES.evidence
    for row in read_table(folder, "covert_events", "development").to_pylist():
        target, *others = (
            Context(s["text"], s["start"], s["end"]) for s in (row, *row["candidates"])
        )
        readings = [read_pair(target, other) for other in others]
        places = [evidence.place.get(evidence.counts.event(r.event), -1) for r in readings]
        yield question(readings[0], places, np.arange(len(places)) == row["answer"], False)


def everyday_questions(rows):
    """Yield a question for each everyday sentence, over a shortlist of likely events."""
    wordnet, priors = load_wordnet(), CUES.priors
    answers = {CUES.evidence.place.get(event) for *_, accepted in rows for event in accepted}
    for _, hidden, accepted in rows:
        if hidden:
            likely = CUES.of(hidden.reading)["object"] + priors["frequency"] + priors["progressive"]
            places = sorted({*np.argsort(-likely[:-1])[:SHORTLIST].tolist(), *answers} - {None})
            places = [at for at in places if can_be_hidden(EVENTS[at], hidden.use.verb, wordnet)]
            yield question(hidden.reading, places, [EVENTS[at] in accepted for at in places], True)


def design(questions):
    """Build the design matrix: a row for each question's event, and a column for each weight."""
    # A class has a weight only for the events that are ever right for it.
    answers = defaultdict(set)
    for q in questions:
        for name in q.classes:
            answers[name].update(np.array(q.events)[q.right].tolist())
    columns, entries, first = {}, [], 0
    for q in questions:
        rows = {event: first + at for at, event in enumerate(q.events)}
        for kind in (None, q.kind):
            for key, cue in q.cues.items():
                column = columns.setdefault((kind, *key), len(columns))
                entries += [(value, first + at, column) for at, value in enumerate(cue.tolist())]
            for name, share in q.classes.items():
                for event in q.events if name == ANYTHING else sorted(answers[name] & rows.keys()):
                    column = columns.setdefault((kind, "classes", name, event), len(columns))
                    entries.append((share, rows[event], column))
        first += len(q.events)
    values, *places = zip(*entries, strict=True)
    return sparse.csr_array((values, places), shape=(first, len(columns))), list(columns)


def fit(matrix, columns, questions, used):
    """Fit the weights on the questions that `used` marks."""
    sizes = [len(q.events) for q in questions]
    item, starts = np.repeat(np.arange(len(sizes)), sizes), np.cumsum([0, *sizes[:-1]])
    right = np.concatenate([q.right for q in questions])
    used = np.array(used) & (np.bincount(item, right) > 0)
    penalty = np.array(
        [
            CLASS_PENALTY if table == "classes" else OWN_PENALTY if kind else SHARED_PENALTY
            for kind, table, *_ in columns
        ]
    )

    def loss(weights):
        scores = matrix @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[item])
        total, good = np.bincount(item, odds), np.bincount(item, odds * right) + 1e-300
        slope = used[item] * (odds / total[item] - odds * right / good[item])
        value = used @ np.log(total / good) + penalty @ weights**2 / 2
        return value, slope @ matrix + penalty * weights

    return minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B", tol=1e-5).x


def reciprocal_rank(scores, right):
    """Give the reciprocal rank of the best right event, or 0 if none is right."""
    answer = np.where(right, scores, -np.inf).argmax()
    ahead = metrics.count_ahead(scores[None], [answer])
    return metrics.expected_reciprocal_rank(*ahead)[0] * right.any()


def write_weights(weights, columns):
    """Add each kind's own part to the shared part, and write the package's file of weights."""
    tables = {table: {kind: {} for kind in KINDS} for table in ("cues", "priors", "classes")}
    fitted = dict(zip(columns, weights.tolist(), strict=True))
    for table, *key in sorted(column[1:] for column in columns if column[0] is None):
        for kind in KINDS:
            weight = round(fitted[None, table, *key] + fitted.get((kind, table, *key), 0), 2)
            if table != "classes":
                tables[table][kind][key[0]] = weight
            elif abs(weight) >= SMALLEST_WEIGHT:
                tables[table][kind].setdefault(key[0], {})[key[1]] = weight
    write_text(WEIGHTS, CueWeights(**tables).model_dump_json() + "\n")


def main(folder):
    """Print the cross-validated scores, and then fit and write the weights."""
    rows = read_set("development")
    questions = [*task_questions(Path(folder)), *everyday_questions(rows)]
    matrix, columns = design(questions)
    cuts, ranks = np.cumsum([len(q.events) for q in questions])[:-1], {False: [], True: []}
    for fold in progress(range(FOLDS), "Fitting", unit="fold"):
        weights = fit(matrix, columns, questions, [q.fold != fold for q in questions])
        for q, scores in zip(questions, np.split(matrix @ weights, cuts), strict=True):
            if q.fold == fold:
                ranks[q.everyday].append(reciprocal_rank(scores, q.right))
    task, everyday = np.array(ranks[False]), np.array(ranks[True])
    print(f"Cross-validated on the task's {len(task)} items: MRR {task.mean():.3f}")
    print(f"On the {len(rows)} everyday sentences: {(everyday == 1).sum()} right first")
    write_weights(fit(matrix, columns, questions, [True] * len(questions)), columns)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
