"""List the words of a line-up's sentences that begin or end like a candidate's name.

    python benchmark/lineup/leftover_names.py dataset/lineup_multilingual

It reads the development split, and is looser than the filter that made the line-ups. Read the list
for elisions, genitives and diminutives that the filter missed.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from aficionados.core.language import fold
from aficionados.dataset.lineup.reading import read_lineups

LETTERS = 4

if __name__ == "__main__":
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for novel in read_lineups(Path(sys.argv[1]), "development"):
        names = {name for character in novel.characters for name in character["names"]}
        texts = " ".join({text for row in novel.questions for text in row["clue"]})
        for word in re.findall(r"[^\W\d_]+", texts.replace("[MASK]", " ")):
            for name in names:
                is_near = fold(word)[:LETTERS] == name[:LETTERS] or fold(word).endswith(name)
                if fold(word) == name or (is_near and word[0].isupper()):
                    found[novel.questions[0]["language"]][f"{word} ({name})"] += 1
    for language, words in found.items():
        print(f"{language}:", ", ".join(f"{word} x{n}" for word, n in words.most_common()))
