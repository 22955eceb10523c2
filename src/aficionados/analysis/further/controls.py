"""The settings under which "names are harder than nouns" is put to the test."""

from aficionados.dataset.protocols import Protocol

PAPER, STANDARD = Protocol.named("paper"), Protocol.named("standard")

CONTROLS = {
    "As published": PAPER,
    "8 contexts each": Protocol.named("paper", 8, balanced=True),
    "16 contexts each": Protocol.named("paper", 16, balanced=True),
    "Matched nouns": Protocol.named("paper", nouns="matched"),
    "Our annotation": Protocol.named("names-visible"),
    "Hidden names": STANDARD,
    "All controls": Protocol.named("standard", 16, balanced=True, nouns="matched"),
}
CURVES = [
    Protocol.named(name, contexts, balanced=True)
    for name in ("paper", "standard")
    for contexts in (2, 4, 8, 16, 32)
]


def random_split(seed: int) -> Protocol:
    return Protocol.named("paper", split_seed=seed)
