"""How often is the first paraphrase right, on invented and model-labelled everyday sentences?

    python benchmark/pairs/everyday.py [--model masked-lm] [--sets development held_out]

The mined corpus gives only evidence and never changes the order, so none is needed.
"""

import argparse
from pathlib import Path

from aficionados.corpora.parsing import parse_all
from aficionados.corpora.wordnet import load_wordnet
from aficionados.paraphrasing.choosing import choose_events
from aficionados.paraphrasing.paraphrase import load_ranker
from aficionados.paraphrasing.settings import Mining
from aficionados.paraphrasing.spelling_out import VERBS, HiddenEvent, hidden_events
from aficionados.plumbing.progress import progress
from aficionados.plumbing.sheets import read_sheet

SETS = ("development", "held_out")


def read_set(name: str) -> list[tuple[str, HiddenEvent | None, list[str]]]:
    """List each sentence, its hidden event if one is found, and the verbs that count as right."""
    path = Path(__file__).with_name(f"everyday_{name}.tsv")
    rows = [row for _, row in read_sheet(path, ["sentence", "accepted"])]
    parses, found = parse_all(row["sentence"] for row in rows), []
    for row in rows:
        text = row["sentence"]
        events = hidden_events(text, parses[text], VERBS, load_wordnet())
        hidden = next((each for each in events if not each.use.reason), None)
        found.append((text, hidden, row["accepted"].split(", ")))
    return found


def main() -> None:
    """Print each set's mistakes, and how many of its sentences were paraphrased rightly."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="Any model with score_pairs.")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    arguments = parser.parse_args()
    model = load_ranker(arguments.model)
    for name in arguments.sets:
        rows, first, listed = read_set(name), 0, 0
        for text, hidden, accepted in progress(rows, "Paraphrasing", unit="sentence"):
            target = hidden and choose_events(hidden, model, Mining().candidates, load_wordnet())
            verbs = [candidate.verb for candidate in target.candidates] if target else []
            right = [verb in accepted for verb in verbs]
            first, listed = first + any(right[:1]), listed + any(right)
            if not any(right[:1]):
                print(f"  {text}  {', '.join(verbs) or 'no metonymy found'}")
        print(f"{name}: of {len(rows)}, {first} right first and {listed} right among those shown")


if __name__ == "__main__":
    main()
