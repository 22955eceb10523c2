"""The whole method for one sentence."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from aficionados.benchmark.loading import load_model
from aficionados.corpora.wordnet import load_wordnet
from aficionados.metonymy.candidates import add_candidates, collect
from aficionados.metonymy.index import open_index
from aficionados.metonymy.parsing import parse_all
from aficionados.metonymy.ranking import rank_targets
from aficionados.metonymy.records import FOLDER, INDEX, Target
from aficionados.metonymy.settings import Ranking
from aficionados.metonymy.targets import REASONS, new_target, uses
from aficionados.plumbing.errors import AficionadosError

LIMIT = 1000  # characters


class Paraphrased(NamedTuple):
    corpus: str
    targets: list[Target]  # with candidates from the best on, and without the rejected
    notes: list[str]  # why there is nothing to show, or what to keep in mind


def paraphrase(
    sentence: str,
    mined: str | Path = FOLDER,
    model: object = "skipgram",
    options: Mapping[str, Any] | None = None,
) -> Paraphrased:
    """`mined` is the folder that `aficionados mine` wrote. `model` is any that `evaluate` takes."""
    sentence = " ".join(sentence.encode(errors="replace").decode().split())
    if not 0 < len(sentence) <= LIMIT:
        raise AficionadosError(f"Give one sentence, of at most {LIMIT:,} characters.")
    with open_index(Path(mined) / INDEX) as index:
        wordnet, settings = load_wordnet(), index.settings
        parse = parse_all([sentence], settings.parser)[sentence]
        found = list(dict.fromkeys(use for _, use in uses(parse, settings.verbs, wordnet)))
        targets = [new_target(use, wordnet) for use in found if not use.reason]
        if not targets:
            why = [f"'{use.verb}' is there, but {REASONS[use.reason]}" for use in found]
            why = why or [f"the sentence has none of the verbs {', '.join(settings.verbs)}"]
            return Paraphrased(index.corpus, [], [f"No metonymy: {'; '.join(why)}."])
        verbs = collect((target.noun for target in targets), index, wordnet).verbs
        targets = [add_candidates(t, verbs[t.noun], index, wordnet) for t in targets]
    loaded, ranking = load_model(model, options), Ranking()
    shown, notes = [], []
    for target in rank_targets(targets, loaded, ranking):
        kept = [candidate for candidate in target.candidates if candidate.verdict != "rejected"]
        shown.append(target.model_copy(update={"candidates": kept}))
        if not target.candidates:
            notes.append(f"No candidate: the corpus has no other verb for '{target.noun}'.")
        elif not kept:
            notes.append(
                f"No candidate: every verb for '{target.noun}' scores below {ranking.reject_below}."
            )
        if target.event_noun:
            notes.append(f"'{target.noun}' names an event itself, so none may be hidden.")
    return Paraphrased(index.corpus, shown, notes)
