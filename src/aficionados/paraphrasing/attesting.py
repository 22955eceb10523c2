"""Looks in the corpus for clauses that bear out the events chosen for a sentence."""

from collections.abc import Iterator

from aficionados.baselines.pairs.cues.senses import load_senses
from aficionados.corpora.wordnet import WordNet
from aficionados.paraphrasing.candidates import EVIDENCE, examples_of
from aficionados.paraphrasing.index import Index
from aficionados.paraphrasing.records import Candidate, Target

HYPERNYMS = 3  # the most that are tried for a noun which the corpus lacks


def attest(target: Target, nouns: list[str], index: Index, wordnet: WordNet) -> Target:
    """The best event may borrow its evidence from a hypernym, which adds nothing to its count."""

    def attested(candidate: Candidate, best: bool) -> Candidate:
        own = [
            found for noun in nouns for found in examples_of(candidate.verb, noun, index, wordnet)
        ]
        kin = (examples_of(candidate.verb, noun, index, wordnet) for noun in _hypernyms(nouns[0]))
        shown = own or (next(filter(None, kin), []) if best else [])
        return candidate.model_copy(update={"count": len(own), "evidence": shown[:EVIDENCE]})

    candidates = [attested(each, not rank) for rank, each in enumerate(target.candidates)]
    return target.model_copy(update={"candidates": candidates})


def _hypernyms(noun: str) -> Iterator[str]:
    senses = load_senses()
    if shares := senses.shares(noun):
        steps = senses.ancestors(max(shares, key=shares.__getitem__))
        for offset in sorted(steps, key=steps.__getitem__)[1 : HYPERNYMS + 1]:
            yield from senses.sense(offset).lemmas[:2]  # whiskey, whisky
