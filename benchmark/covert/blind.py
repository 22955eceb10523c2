"""The blind reading of `covert_event_2`, by a reader who has seen neither labels nor answers.

python benchmark/covert/blind.py sheet > sheet.txt
python benchmark/covert/blind.py score answers.tsv
"""

import argparse
from pathlib import Path

from aficionados.cli import run
from aficionados.dataset.covert_event_2 import blind
from aficionados.dataset.covert_event_2.items import read_items
from aficionados.dataset.covert_event_2.sources import with_sentences
from aficionados.dataset.metonymy.covert_items import to_row

INSTRUCTIONS = """\
In each sentence, the phrase in [[brackets]] leaves an event unsaid: "finished the letter" may mean
"finished reading the letter", and "waited for the news" may mean "waited to hear the news". Of the
ten verbs, choose the one that the writer most likely used to spell the event out. Answer every
item, in a file with the header "item_id<TAB>verb" and one such line for each item.
"""


def print_sheet() -> None:
    sample = blind.sample(read_items())
    sentences = dict(with_sentences(sample))
    print(INSTRUCTIONS)
    for item in sample:
        row = to_row(item, sentences[item])
        text, start, end = row["text"], row["start"], row["end"]
        order = sorted((blind.shuffle_key(item.item_id, verb), verb) for verb, _ in item.candidates)
        print(f"{item.item_id}\n{text[:start]}[[{text[start:end]}]]{text[end:]}")
        print(", ".join(verb for _, verb in order), end="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("sheet", help="print the sheet")
    score = commands.add_parser("score", help="score a reader's answers")
    score.add_argument("answers", type=Path, nargs="?")
    arguments = parser.parse_args()
    if arguments.command == "sheet":
        print_sheet()
    else:
        print(blind.report(read_items(), arguments.answers))


if __name__ == "__main__":
    run(main)
