"""Writes sheets on which people judge candidates, and makes a dataset from the filled sheets."""

import csv
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from aficionados.dataset.metonymy.write import write_judged
from aficionados.paraphrasing.records import TARGETS, Mined
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.escaping import as_cell, as_markdown
from aficionados.plumbing.files import claim_file
from aficionados.plumbing.sheets import read_sheet

FORMAT = "1"
COLUMNS = ("target", "sentence", "metonymy", "candidate", "valid", "corpus", "format")
_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "1"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}


class JudgedSheet(NamedTuple):
    """One judge's answers."""

    valid: dict[tuple[str, str], bool]  # by target and candidate
    metonymy: dict[str, bool]  # by target
    corpora: dict[str, str]  # by target
    unjudged: set[tuple[str, str]]


class Agreement(NamedTuple):
    """How many rows two judges both answered, and on how many of those they agreed."""

    judges: tuple[str, str]
    shared: int
    agreed: int
    kappa: float | None  # Cohen's; None where chance agreement is already complete


class Imported(NamedTuple):
    """A summary of the dataset that was made from judges' sheets."""

    labels: int
    left_out: dict[str, int]  # rows, by the reason
    agreement: list[Agreement]


def export_sheet(mined: Path, output: Path, targets: int | None = None) -> Mined:
    """Write a CSV sheet with a row for each candidate, and no scores.

    Args:
        mined: The folder that `mine` wrote.
        output: The sheet, which must not exist yet.
        targets: The size of a seeded sample of the targets, or None for all.

    Returns:
        The mined record, with only the targets that were written.
    """
    if output.exists():
        raise AficionadosError(f"{output} exists, and may hold judgements. Choose a new name.")
    if output.suffix.lower() != ".csv":
        raise AficionadosError(f"The sheet is a CSV file, so {output} must end in .csv.")
    found = Mined.load(mined / TARGETS)
    chosen = [target for target in found.targets if target.candidates]
    if not chosen:
        raise AficionadosError(f"{mined} holds no target with a candidate.")
    random.Random(0).shuffle(chosen)
    # Excel takes a file for UTF-8 only if it has a BOM.
    with (
        claim_file(output, "a sheet").replace() as scratch,
        scratch.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for target in chosen[:targets]:
            sentence = min((example.text for example in target.sentences), key=len)
            # In alphabetical order, which gives away neither scores nor counts.
            for phrase in sorted(candidate.phrase for candidate in target.candidates):
                row = (target.phrase, sentence, "", phrase, "", found.corpus, FORMAT)
                writer.writerow(as_cell(" ".join(cell.split())) for cell in row)
    return found.model_copy(update={"targets": chosen[:targets]})


def read_judgements(path: Path) -> JudgedSheet:
    """Read one judge's sheet.

    Raises:
        AficionadosError: An answer is unreadable or contradicts another, or there is none.
    """
    sheet = JudgedSheet({}, {}, {}, set())
    for line, row in read_sheet(path, ("target", "candidate", "valid")):
        place = f"{path}, line {line}"
        target, candidate = (_phrase(row[column]) for column in ("target", "candidate"))
        if not candidate and " the " not in target:
            continue  # a note or a total
        valid, metonymy = (_answer(row, column, place) for column in ("valid", "metonymy"))
        if _plain(row.get("format", "")) not in ("", FORMAT):
            raise AficionadosError(f"{place}: this version reads only sheets of format {FORMAT}.")
        if not candidate or " the " not in target:
            raise AficionadosError(
                f"{place} needs a target like 'finish the whisky', and a candidate."
            )
        sheet.corpora.setdefault(target, _phrase(row.get("corpus", "")))
        if metonymy is not None and sheet.metonymy.setdefault(target, metonymy) != metonymy:
            raise AficionadosError(f"{place}: '{target}' has both yes and no under metonymy.")
        if valid is None:
            sheet.unjudged.add((target, candidate))
        elif sheet.valid.setdefault((target, candidate), valid) != valid:
            raise AficionadosError(f"{place}: '{candidate}' has both yes and no under valid.")
    if not sheet.valid:
        raise AficionadosError(f"{path} has no judgement. Write yes or no in the column valid.")
    return sheet


def _phrase(cell: str) -> str:
    """Undo what a spreadsheet may do to a phrase: it capitalises, and it keeps our apostrophe."""
    verb, space, rest = " ".join(cell.removeprefix("'").split()).partition(" the ")
    return verb.lower() + space + rest if space else verb


def _plain(cell: str) -> str:
    """Put a cell in lower case, and turn a spreadsheet's 1.00 or 1,0E+00 back into 1."""
    return re.sub(r"(?<=\d)([.,]0+)?(e\+0+)?$", "", cell.lower())


def _answer(row: Mapping[str, str], column: str, place: str) -> bool | None:
    cell = row.get(column, "")
    if cell and _plain(cell) not in _ANSWERS:
        raise AficionadosError(
            f"{place}: {column} is {cell!r}. Write yes or no (or 1 or 0), or leave it empty."
        )
    return _ANSWERS.get(_plain(cell))


def import_sheets(paths: Mapping[str, Path], output: Path) -> Imported:
    """Write a dataset in which each label is the majority of the judges who answered.

    Args:
        paths: Each judge's sheet, by the judge's name.
        output: The dataset's folder.
    """
    sheets = {judge: read_judgements(path) for judge, path in paths.items()}
    votes: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    for judge, sheet in sheets.items():
        for pair, valid in sheet.valid.items():
            votes[pair][judge] = valid
    unjudged = set().union(*(sheet.unjudged for sheet in sheets.values())) - votes.keys()
    left_out = Counter(unjudged=len(unjudged), tied=0, not_metonymy=0)
    candidates = []
    for (target, candidate), answers in sorted(votes.items()):
        if _majority(s.metonymy[target] for s in sheets.values() if target in s.metonymy) is False:
            left_out["not_metonymy"] += 1
        elif (label := _majority(answers.values())) is None:
            left_out["tied"] += 1
        else:
            row = {"target_id": target, "candidate": candidate, "valid": label}
            candidates.append({**row, "judges": list(answers)})
    if not candidates:
        raise AficionadosError("No label is left: every judged row is tied, or is no metonymy.")
    corpora = {target: name for s in sheets.values() for target, name in s.corpora.items()}
    phrases = sorted({str(row["target_id"]) for row in candidates})
    targets = [_target_row(phrase, corpora[phrase]) for phrase in phrases]
    pairs = [agreement(a, b, votes.values()) for a, b in combinations(sheets, 2)]
    imported = Imported(len(candidates), dict(left_out), pairs)
    lines = [f"{judge} judged {len(sheet.valid)} rows." for judge, sheet in sheets.items()]
    note = "\n".join(f"- {as_markdown(line)}" for line in lines + describe(imported))
    write_judged(output, targets, candidates, note)
    return imported


def _target_row(phrase: str, corpus: str) -> dict[str, str]:
    verb, _, noun = phrase.partition(" the ")
    return {"target_id": phrase, "phrase": phrase, "verb": verb, "noun": noun, "corpus": corpus}


def _majority(answers: Iterable[bool]) -> bool | None:
    lead = sum(1 if answer else -1 for answer in answers)
    return lead > 0 if lead else None


def agreement(a: str, b: str, votes: Iterable[Mapping[str, bool]]) -> Agreement:
    """Measure two judges' agreement. Each of `votes` holds one row's answers, by judge."""
    from sklearn.metrics import cohen_kappa_score

    both = [(vote[a], vote[b]) for vote in votes if a in vote and b in vote]
    varied = len({answer for pair in both for answer in pair}) > 1
    kappa = float(cohen_kappa_score(*zip(*both, strict=True))) if varied else None
    return Agreement((a, b), len(both), sum(first == second for first, second in both), kappa)


def describe(imported: Imported) -> list[str]:
    """Word the summary of an import, a line at a time."""
    left_out = ", ".join(f"{n} {why.replace('_', ' ')}" for why, n in imported.left_out.items())
    return [f"{imported.labels} labels. Rows left out: {left_out}."] + [
        f"{a} and {b} agree on {agreed} of {shared} shared rows. "
        f"Cohen's kappa is {'undefined' if kappa is None else f'{kappa:.2f}'}."
        for (a, b), shared, agreed, kappa in imported.agreement
    ]
