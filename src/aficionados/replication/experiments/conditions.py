"""The settings under which "names are harder than nouns" is put to the test."""

from aficionados.core.protocols import Protocol

PAPER, STANDARD = Protocol.named("paper"), Protocol.named("standard")
COUNTS = (2, 4, 8, 16, 32)

CONDITIONS = {
    "As published": PAPER,
    **{f"{count} contexts each": Protocol.named("paper", count, balanced=True) for count in COUNTS},
    "Matched nouns": Protocol.named("paper", nouns="matched"),
    "Our annotation": Protocol.named("names-visible"),
    "Hidden names": STANDARD,
    "All controls": Protocol.named("standard", 16, balanced=True, nouns="matched"),
}
CURVES = [
    Protocol.named(name, contexts, balanced=True)
    for name in ("paper", "standard")
    for contexts in COUNTS
]


def random_split(seed: int) -> Protocol:
    return Protocol.named("paper", split_seed=seed)
