"""Parts of speech without a model, for languages that keep capitals for names.

The annotator needs only to tell nouns, finite verbs, prepositions and names apart. Closed lists
give the prepositions. A word is a noun if the book often writes it after a determiner, and a verb
if it is nothing else and ends as verbs do.
"""

from collections import Counter
from collections.abc import Sequence

from aficionados.annotate.tokens import Tagged
from aficionados.core.language import Language

NOUN_SHARE = 0.12  # of a word's uses that follow a determiner, if it can be a noun
ONLY_NOUN_SHARE = 0.3  # above this, it is a noun even where no determiner comes first


def tag_by_rules(sentences: Sequence[Tagged], language: Language) -> None:
    """Fill in the tags of all the sentences of one book."""
    grammar, settings = language.grammar, language.grammar.tagging
    articles = grammar.definite_articles | grammar.indefinite_articles | grammar.plural_articles
    closed = (
        dict.fromkeys(grammar.function_words | grammar.interjections, "RB")
        | dict.fromkeys(grammar.pronouns, "PRP")
        | dict.fromkeys(settings.adjectives, "JJ")
        | dict.fromkeys(settings.determiners | articles, "DT")
        | dict.fromkeys(settings.prepositions, "IN")
        | dict.fromkeys(grammar.speech_verbs | grammar.copulas, "VBD")
    )
    shares = _shares_after_determiners(sentences, language)
    for s in sentences:
        previous = ""
        for token in s.words:
            word = token.lower()
            share = shares.get(word, 0)
            if word in closed:
                found = closed[word]
            elif not token[0].isalpha():
                found = ""
            elif token[0].isupper():
                found = "NNP"
            elif share >= (NOUN_SHARE if previous in ("DT", "JJ", "IN") else ONLY_NOUN_SHARE):
                found = "NN"
            else:
                found = "VBD" if word.endswith(settings.verb_endings) else ""
            s.tags.append(previous := found)


def _shares_after_determiners(sentences: Sequence[Tagged], language: Language) -> dict[str, float]:
    settings = language.grammar.tagging
    uses: Counter[str] = Counter()
    determined: Counter[str] = Counter()
    for s in sentences:
        uses.update(s.words)
        waiting = False
        for token in s.words:
            if waiting and token in settings.adjectives:
                continue
            if waiting:
                determined[token] += 1
            waiting = token.lower() in settings.determiners
    return {word: count / uses[word] for word, count in determined.items()}
