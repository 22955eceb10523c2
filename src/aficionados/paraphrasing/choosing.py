"""Chooses the events that one sentence may hide, and finds quotations for them in a corpus."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from aficionados.baselines.pairs.cues.model import EventCues, load_cues
from aficionados.benchmark.running.loading import Model
from aficionados.benchmark.running.scorers import PairScores
from aficionados.corpora.senses import load_senses
from aficionados.corpora.wordnet import WordNet
from aficionados.paraphrasing.candidates import MOST_QUOTATIONS, examples_of, is_synonym
from aficionados.paraphrasing.index import Index
from aficionados.paraphrasing.records import Candidate, Target
from aficionados.paraphrasing.spelling_out import HiddenEvent, can_be_hidden
from aficionados.paraphrasing.targets import new_target

VIABLE_SHARE, POSSIBLE_SHARE = 0.2, 0.001  # the least shares of the shortlist's probability
MOST_HYPERNYMS = 3  # that are tried for a noun which the corpus lacks


def choose_events(hidden: HiddenEvent, model: Model, length: int, wordnet: WordNet) -> Target:
    """Rank the likeliest events for one metonymy.

    `event-cues` draws up a shortlist of `length` events from every verb that it knows. The model,
    which must have `score_pairs`, then ranks the shortlist. A score is a share of its probability.
    """
    verb, ranked = hidden.use.verb, EventCues(prior=True).likeliest(hidden.reading)
    events = list(islice((e for e in ranked if can_be_hidden(e, verb, wordnet)), length))
    pairs = [(hidden.target(), hidden.candidate(event, wordnet)) for event in events]
    scores = PairScores(model, seed=0).pairs(pairs)
    shares = np.exp(scores - np.logaddexp.reduce(scores))
    thing = " of ".join(load_cues().objects(hidden.reading))
    thing = thing if hidden.use.noun in thing else hidden.use.noun
    candidates = [
        Candidate(
            verb=events[at],
            phrase=f"{events[at]} the {thing}",
            count=0,
            evidence=[],
            score=float(shares[at]),
            verdict="viable" if shares[at] >= VIABLE_SHARE else "possible",
        )
        for at in np.argsort(-scores, kind="stable")
        if shares[at] >= POSSIBLE_SHARE or scores[at] == scores.max()
    ]
    passed = ranked[: ranked.index(events[-1])]
    synonyms = sorted(e for e in passed if e != verb and is_synonym(e, verb, wordnet))
    found = {"phrase": f"{verb} the {thing}", "candidates": candidates, "synonyms": synonyms}
    return new_target(hidden.use, wordnet).model_copy(update=found)


def attest(target: Target, nouns: list[str], index: Index, wordnet: WordNet) -> Target:
    """Add to each candidate its count in the corpus, and quotations, with any of the nouns.

    If the best candidate has none, it borrows quotations from a more general noun. Those do not add
    to its count.
    """

    def attested(candidate: Candidate, best: bool) -> Candidate:
        own = [
            found for noun in nouns for found in examples_of(candidate.verb, noun, index, wordnet)
        ]
        related = (
            examples_of(candidate.verb, noun, index, wordnet) for noun in _hypernyms(nouns[0])
        )
        shown = own or (next(filter(None, related), []) if best else [])
        return candidate.model_copy(update={"count": len(own), "evidence": shown[:MOST_QUOTATIONS]})

    candidates = [attested(each, not rank) for rank, each in enumerate(target.candidates)]
    return target.model_copy(update={"candidates": candidates})


def _hypernyms(noun: str) -> Iterator[str]:
    senses = load_senses()
    if shares := senses.shares(noun):
        steps = senses.ancestors(max(shares, key=shares.__getitem__))
        for offset in sorted(steps, key=steps.__getitem__)[1 : MOST_HYPERNYMS + 1]:
            yield from senses.sense(offset).lemmas[:2]  # whiskey, whisky
