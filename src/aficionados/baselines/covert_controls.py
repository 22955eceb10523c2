"""Controls for `covert-event-2`: how far the verbs alone go, and the verbs with the noun."""

from collections import Counter
from collections.abc import Sequence

from aficionados import Context, ModelInfo
from aficionados.baselines.verb_frequency import event_verb
from aficionados.corpora.wordnet import load_wordnet
from aficionados.dataset.covert_event_2.items import read_items
from aficionados.dataset.covert_event_2.training_objects import read_objects


class TargetBlind:
    """Prefers a verb that was often the answer when offered in training, whatever the target."""

    tasks = ("covert-event-2",)
    info = ModelInfo(name="target-blind", dtype="float64", parameters=0, control=True)

    def __init__(self) -> None:
        training = [item for item in read_items() if item.split == "train"]
        self._answers = Counter(item.answer for item in training)
        self._offers = Counter(verb for item in training for verb, _ in item.candidates)

    def score_pairs(self, targets: Sequence[Context], candidates: Sequence[Context]) -> list[float]:
        """Give the share of its offers in which each candidate's verb was the answer."""
        # Smoothed by one more item, so that an unseen verb has the one chance in ten of any verb.
        verbs = (event_verb(_phrase(candidate)) for candidate in candidates)
        return [(self._answers[verb] + 1) / (self._offers[verb] + 10) for verb in verbs]


class NounOnly:
    """Prefers the verb that ELTeC's training novels most often use with the phrase's noun."""

    tasks = ("covert-event-2",)
    info = ModelInfo(name="noun-only", dtype="float64", parameters=0, control=True)

    def __init__(self) -> None:
        objects, wordnet = read_objects(), load_wordnet()
        self._verbs = {
            form: verbs for noun, verbs in objects.items() for form in wordnet.forms(noun, "noun")
        } | objects

    def score_pairs(self, targets: Sequence[Context], candidates: Sequence[Context]) -> list[float]:
        """Count how often each candidate's verb takes its noun as the object."""
        return [self._uses(_phrase(candidate)) for candidate in candidates]

    def _uses(self, phrase: str) -> float:
        noun = phrase.replace("-", " ").rpartition(" ")[2].lower()  # a phrase ends at its noun
        return self._verbs.get(noun, Counter())[event_verb(phrase)]


def _phrase(context: Context) -> str:
    return context.text[context.start : context.end]
