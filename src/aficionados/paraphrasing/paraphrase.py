"""The whole method for one sentence."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from aficionados.baselines.pairs.cues.model import load_cues
from aficionados.benchmark.running.loading import Model, load_model
from aficionados.corpora.parsing import parse_all
from aficionados.corpora.wordnet import WordNet, load_wordnet
from aficionados.paraphrasing.attesting import attest
from aficionados.paraphrasing.candidates import add_candidates, collect
from aficionados.paraphrasing.choosing import choose_events
from aficionados.paraphrasing.index import Index, open_index
from aficionados.paraphrasing.ranking import rank_targets
from aficionados.paraphrasing.records import FOLDER, INDEX, Target
from aficionados.paraphrasing.settings import Mining, Ranking
from aficionados.paraphrasing.spelling_out import VERBS, HiddenEvent, hidden_events
from aficionados.paraphrasing.targets import REASONS, new_target
from aficionados.plumbing.errors import AficionadosError

LIMIT = 1000  # characters
DEFAULT = "event-cues"
# The tasks' distractors are balanced, so by default these scorers ignore how usual an event is.
_OPEN_CHOICE: dict[str, dict[str, Any]] = {
    DEFAULT: {"prior": True},
    "masked-lm": {"discount": 0},
    "causal-lm": {"discount": 0},
}


class Paraphrased(NamedTuple):
    corpus: str | None
    targets: list[Target]  # with candidates from the best on, and without the rejected
    notes: list[str]  # why there is nothing to show, or what to keep in mind


def paraphrase(
    sentence: str,
    mined: str | Path | None = None,
    model: object = None,
    options: Mapping[str, Any] | None = None,
) -> Paraphrased:
    """`mined` is the folder that `aficionados mine` wrote. `model` is any that `evaluate` takes.

    The default is `event-cues`. With `options` and no model, it is `skipgram`.
    """
    sentence = " ".join(sentence.encode(errors="replace").decode().split())
    if not 0 < len(sentence) <= LIMIT:
        raise AficionadosError(f"Give one sentence, of at most {LIMIT:,} characters.")
    path = Path(mined or FOLDER) / INDEX
    with open_index(path) if mined or path.exists() else nullcontext() as index:
        corpus, settings = (index.corpus, index.settings) if index else (None, Mining())
        wordnet = load_wordnet()
        parse = parse_all([sentence], settings.parser)[sentence]
        verbs = VERBS | set(settings.verbs)
        found = list(hidden_events(sentence, parse, verbs, wordnet))
        hidden = [each for each in found if not each.use.reason]
        if not hidden:
            why = [f"'{use.verb}' is there, but {REASONS[use.reason]}" for use, _ in found]
            why = why or [f"the sentence has none of the verbs {', '.join(sorted(verbs))}"]
            return Paraphrased(corpus, [], [f"No metonymy: {'; '.join(dict.fromkeys(why))}."])
        loaded = load_ranker(model, options)
        if loaded.score_pairs:
            targets, notes = _by_sentence(hidden, loaded, settings.candidates, index, wordnet)
        elif index:
            targets, notes = _by_phrase(hidden, loaded, index, wordnet)
        else:
            raise AficionadosError(
                f"{loaded.info.name} ranks the verbs that a corpus offers, and there is no mined "
                f"corpus in {FOLDER}. Run `aficionados mine`, or name its folder with --mined."
            )
    events = dict.fromkeys(target.noun for target in targets if target.event_noun)
    notes += [f"'{noun}' names an event itself, so none may be hidden." for noun in events]
    return Paraphrased(corpus, targets, notes)


def load_ranker(model: object = None, options: Mapping[str, Any] | None = None) -> Model:
    model = DEFAULT if model is None else model
    defaults = _OPEN_CHOICE.get(model, {}) if isinstance(model, str) else {}
    return load_model(model, defaults | dict(options or {}))


def _by_sentence(
    hidden: Sequence[HiddenEvent], model: Model, most: int, index: Index | None, wordnet: WordNet
) -> tuple[list[Target], list[str]]:
    targets, notes = [], []
    for each in hidden:
        nouns = load_cues().objects(each.reading)
        target = choose_events(each, model, most, wordnet)
        if index:
            target = attest(target, nouns[::-1] or [target.noun], index, wordnet)
        targets.append(target)
        if not nouns:
            notes.append(f"Nothing is known of '{target.noun}', so these are guesses.")
    if index is None:
        notes.append("For quotations from a corpus beside these, run `aficionados mine`.")
    return targets, notes


def _by_phrase(
    hidden: Sequence[HiddenEvent], model: Model, index: Index, wordnet: WordNet
) -> tuple[list[Target], list[str]]:
    """The dissertation's method: the corpus's verbs, ranked by the cosine between phrases."""
    targets = [new_target(use, wordnet) for use in dict.fromkeys(use for use, _ in hidden)]
    verbs = collect((target.noun for target in targets), index, wordnet).verbs
    targets = [add_candidates(t, verbs[t.noun], index, wordnet) for t in targets]
    shown, notes, ranking = [], [], Ranking()
    for target in rank_targets(targets, model, ranking):
        kept = [candidate for candidate in target.candidates if candidate.verdict != "rejected"]
        shown.append(target.model_copy(update={"candidates": kept}))
        if not target.candidates:
            notes.append(f"No candidate: the corpus has no other verb for '{target.noun}'.")
        elif not kept:
            notes.append(
                f"No candidate: every verb for '{target.noun}' scores below {ranking.reject_below}."
            )
    return shown, notes
