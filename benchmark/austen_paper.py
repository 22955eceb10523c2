"""The top-ten figures of Yang and Anderson's systems, from their own results file.

    python benchmark/austen_paper.py

The file does not define its measure, so this also prints what its rows show of the definition.
"""

from collections import defaultdict
from statistics import fmean

from aficionados.dataset.austen_alike import critics, repository
from aficionados.dataset.austen_alike.links import names_in_test, read_links, spellings
from aficionados.dataset.austen_alike.paper import TOP_TEN, read_paper_scores


def main() -> None:
    links = read_links()
    names, tested_as = spellings(links), names_in_test(links)
    novel = {link.character: link.work_id for link in links}
    counts: dict[str, dict[str, int]] = defaultdict(dict)  # with the other novels' characters
    for pair in critics.read_pair_counts(repository.fetched(repository.PAIR_COUNTS), names):
        if novel[pair["character"]] != novel[pair["partner"]]:
            counts[pair["character"]][pair["partner"]] = pair["count"]
    ours = {tested_as[n] for n in tested_as if any(counts[n].get(other) for other in tested_as)}
    scores = read_paper_scores(repository.fetched(repository.PAPER_RESULTS), names)
    anywhere, across = (
        {(s.system, s.character): s for s in scores if (s.measure, s.across_novels) == (TOP_TEN, x)}
        for x in (False, True)
    )

    print(f"The paper's figures. The task scores {len(ours)} characters.\n")
    print("| The paper's system | Characters | Any novel | Other novels | Shared | On those |")
    print("|---|--:|--:|--:|--:|--:|")
    for system in sorted({system for system, _ in across}):
        own = [key for key in across if key[0] == system]
        shared = [key for key in own if key[1] in ours]
        print(
            f"| `{system}` | {len(own)} | {fmean(anywhere[key].value for key in own):.3f} "
            f"| {fmean(across[key].value for key in own):.3f} | {len(shared)} "
            f"| {fmean(across[key].value for key in shared):.3f} |"
        )

    best = {
        name: sorted(other for other, count in own.items() if count == max(own.values()))
        for name, own in counts.items()
    }
    rows = across.values()
    tied = [s for s in rows if len(best[s.character]) > 1]
    print(
        f"\nOf {len(rows)} rows across novels, "
        f"{sum(s.partner in best[s.character] for s in rows)} seek a most-paired partner. "
        f"In {len(tied)} several tie, and {sum(s.partner == best[s.character][0] for s in tied)} "
        "of those seek the first in the alphabet. "
        f"In {sum(not any(counts[s.character].values()) for s in rows)} every count is 0."
    )
    # If the ten were drawn from all novels, one partner would fare the same in both settings.
    changes = [
        s.value - anywhere[key].value
        for key, s in across.items()
        if s.partner == anywhere[key].partner
    ]
    print(
        f"Of {len(changes)} rows that seek the same partner in both settings, leaving out the own "
        f"novel turns {changes.count(1)} to hits and {changes.count(-1)} to misses."
    )


if __name__ == "__main__":
    main()
