"""Paraphrases the metonymies of one sentence."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from aficionados.baselines.pairs.cues.model import load_cues
from aficionados.benchmark.running.loading import Model, load_model
from aficionados.corpora.parsing import parse_all
from aficionados.corpora.wordnet import WordNet, load_wordnet
from aficionados.paraphrasing.candidates import add_candidates, collect
from aficionados.paraphrasing.choosing import attest, choose_events
from aficionados.paraphrasing.index import Index, open_index
from aficionados.paraphrasing.ranking import rank_targets
from aficionados.paraphrasing.records import FOLDER, INDEX, Target
from aficionados.paraphrasing.settings import Mining, Ranking
from aficionados.paraphrasing.spelling_out import VERBS, HiddenEvent, hidden_events
from aficionados.paraphrasing.targets import REASONS, new_target
from aficionados.plumbing.errors import AficionadosError

MOST_CHARACTERS = 1000  # of the sentence
DEFAULT = "event-cues"
# The tasks' distractors are balanced, so by default these scorers ignore how usual an event is.
_OPEN_CHOICE: dict[str, dict[str, Any]] = {
    DEFAULT: {"prior": True},
    "masked-lm": {"discount": 0},
    "causal-lm": {"discount": 0},
}


class Paraphrased(NamedTuple):
    """What `paraphrase` found.

    Attributes:
        corpus: The name of the mined corpus that the quotations come from, or None without one.
        targets: The sentence's metonymies. Each has its candidates, best first, without the
            rejected.
        notes: Why there is nothing to show, or what to keep in mind.
    """

    corpus: str | None
    targets: list[Target]
    notes: list[str]


def paraphrase(
    sentence: str,
    mined: str | Path | None = None,
    model: object = None,
    options: Mapping[str, Any] | None = None,
) -> Paraphrased:
    """Say what event a sentence leaves unsaid: "She finished the whisky" hides drinking.

    Args:
        sentence: One English sentence, of at most 1,000 characters.
        mined: The folder that `aficionados mine` wrote, which supplies quotations. The default is
            `dataset/mined`, if it exists.
        model: What ranks the events, as for `load_model`. The default is `event-cues`. A model
            without `score_pairs` ranks the corpus's verbs by cosine, and so needs a mined corpus.
        options: The model's options.

    Returns:
        The sentence's targets with their ranked paraphrases, the corpus's name, and any notes.

    Raises:
        AficionadosError: The sentence is empty or too long, or a corpus that is needed is missing.
    """
    sentence = " ".join(sentence.encode(errors="replace").decode().split())
    if not 0 < len(sentence) <= MOST_CHARACTERS:
        raise AficionadosError(f"Give one sentence, of at most {MOST_CHARACTERS:,} characters.")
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
            targets, notes = _rank_sentences(hidden, loaded, settings.candidates, index, wordnet)
        elif index:
            targets, notes = _rank_phrases(hidden, loaded, index, wordnet)
        else:
            raise AficionadosError(
                f"{loaded.info.name} ranks the verbs that a corpus offers, and there is no mined "
                f"corpus in {FOLDER}. Run `aficionados mine`, or name its folder with --mined."
            )
    events = dict.fromkeys(target.noun for target in targets if target.event_noun)
    notes += [f"'{noun}' names an event itself, so none may be hidden." for noun in events]
    return Paraphrased(corpus, targets, notes)


def load_ranker(model: object = None, options: Mapping[str, Any] | None = None) -> Model:
    """Load the model that ranks events, set to favour the events that are usual."""
    model = DEFAULT if model is None else model
    defaults = _OPEN_CHOICE.get(model, {}) if isinstance(model, str) else {}
    return load_model(model, defaults | dict(options or {}))


def _rank_sentences(
    hidden: Sequence[HiddenEvent], model: Model, most: int, index: Index | None, wordnet: WordNet
) -> tuple[list[Target], list[str]]:
    """Rank events with a pair scorer, which reads the whole sentence with each one put in."""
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


def _rank_phrases(
    hidden: Sequence[HiddenEvent], model: Model, index: Index, wordnet: WordNet
) -> tuple[list[Target], list[str]]:
    """Rank the corpus's verbs by the cosine between phrases, as the dissertation does."""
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
