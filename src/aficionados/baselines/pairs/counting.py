"""Makes the table of counts: `python -m aficionados.baselines.pairs.counting [FILE]`.

It reads only ELTeC's training novels and the open background. The other novels hold the answers.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from aficionados.annotate.tagging import Tagged, tag
from aficionados.baselines.background.corpora import find_corpus
from aficionados.baselines.background.settings import Training
from aficionados.baselines.pairs.patterns import clauses
from aficionados.baselines.pairs.table import (
    SHIPPED,
    ByWord,
    EventCounts,
    read_counts,
    write_counts,
)
from aficionados.corpora.wordnet import Pos, WordNet, load_wordnet
from aficionados.dataset.eltec.catalog import read_catalog
from aficionados.dataset.eltec.novels import story
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import claim_file
from aficionados.plumbing.progress import progress
from aficionados.text import split_paragraphs

# The everyday part of the open background. The rest is news, speeches and older literature.
OPEN_TEXTS = ("brown/", "masc_tagged/", "movie_reviews/", "webtext/")
BUG_REPORTS = "webtext/firefox.txt"
RAREST_VERB = 3
RAREST_PHRASE = 15  # a rarer verb with a preposition is mostly chance: "eat in the garden"
RAREST_SELECTOR = 20
NEAR = 10  # words on each side of a verb
RAREST_NEIGHBOUR = 4
NEIGHBOUR_LIFT = 3  # times as often as by chance

_Pairs = Counter[tuple[str, str]]


def texts() -> Iterator[list[str]]:
    """Yield each training novel's sentences, and then the lines of the open background's parts."""
    for novel in read_catalog():
        if novel.split == "train":
            yield [sentence.text for sentence in split_paragraphs(story(novel))]
    parts: dict[str, list[str]] = defaultdict(list)
    for title, pieces in find_corpus(Training(background="open")).documents():
        if title.startswith(OPEN_TEXTS) and title != BUG_REPORTS:
            parts[title.partition("/")[0]] += "".join(pieces).splitlines()
    for lines in parts.values():
        yield [line.strip() for line in lines if line.strip()]


def count_events(sentences: Iterable[Tagged], wordnet: WordNet) -> EventCounts:
    """Count the events in tagged sentences, and the words that go with each."""
    verbs, plurals = _inflections(wordnet, "verb"), _inflections(wordnet, "noun")
    words = 0
    events: Counter[str] = Counter()
    progressive: Counter[str] = Counter()
    selectors, objects, subjects, neighbours = (_Pairs() for _ in range(4))

    def base(sentence: Tagged, at: int) -> str:
        word, part = sentence.word(at), sentence.tags[at]
        if part in ("VBD", "VBG", "VBN", "VBZ"):
            return verbs.get(word, word)
        return plurals.get(word, word) if part == "NNS" else word

    for sentence in sentences:
        words += sum(map(str.isalpha, sentence.words))
        nouns = {
            at: noun
            for at, part in enumerate(sentence.tags)
            if part in ("NN", "NNS") and (noun := base(sentence, at)).isalpha()
        }
        for clause in clauses(sentence):
            verb = base(sentence, clause.verb)
            event = " ".join([verb, *clause.tail])
            for each in {verb, event}:
                events[each] += 1
                progressive[each] += clause.progressive
                if clause.selector is not None:
                    selectors[base(sentence, clause.selector), each] += 1
            for at, noun in nouns.items():
                if at in clause.objects:
                    objects[noun, event] += 1
                elif at == clause.subject:
                    subjects[noun, verb] += 1
                elif abs(at - clause.verb) <= NEAR:
                    neighbours[noun, verb] += 1

    kept = {
        event: count
        for event, count in events.items()
        if count >= (RAREST_PHRASE if " " in event else RAREST_VERB)
        and wordnet.has(event.split()[0], "verb")
    }

    def table(pairs: _Pairs, rarest: int = 1) -> ByWord:
        rows: ByWord = defaultdict(dict)
        for (word, event), count in pairs.items():
            if count >= rarest and event in kept:
                rows[word][event] = count
        return dict(rows)

    by_object = table(objects)
    return EventCounts(
        words=words,
        events=kept,
        progressive={event: progressive[event] for event in kept if progressive[event]},
        selectors={
            word: row
            for word, row in table(selectors).items()
            if sum(row.values()) >= RAREST_SELECTOR
        },
        objects=by_object,
        subjects=table(subjects, 2),
        neighbours=table(_surprising(neighbours), RAREST_NEIGHBOUR),
        verb_forms={form: verb for form, verb in verbs.items() if verb in kept},
        plurals={
            form: noun
            for form, noun in plurals.items()
            if noun in by_object and (form != f"{noun}s" or form in by_object)
        },
    )


def _inflections(wordnet: WordNet, pos: Pos) -> dict[str, str]:
    """Map each form to its lemma. Of two lemmas the commoner wins: "singing" is not of "singe"."""
    lemmas = sorted(filter(str.isalpha, wordnet.lemmas(pos)), key=lambda w: wordnet.uses(w, pos))
    forms = {form: lemma for lemma in lemmas for form in wordnet.forms(lemma, pos) - {lemma}}
    # "Feed" is a verb of its own before it is the past tense of "fee".
    return {
        form: lemma
        for form, lemma in forms.items()
        if pos == "noun" or wordnet.uses(form, pos) <= wordnet.uses(lemma, pos)
    }


def _surprising(pairs: _Pairs) -> _Pairs:
    nouns: Counter[str] = Counter()
    verbs: Counter[str] = Counter()
    for (noun, verb), count in pairs.items():
        nouns[noun] += count
        verbs[verb] += count
    total = pairs.total()
    return Counter(
        {
            (noun, verb): count
            for (noun, verb), count in pairs.items()
            if count * total >= NEIGHBOUR_LIFT * nouns[noun] * verbs[verb]
        }
    )


def main(path: str | Path = SHIPPED) -> None:
    """Count the events, and write the table to `path`."""
    output = claim_file(Path(path), "a table of event counts", read_counts)
    tagged = (each for text in progress(texts(), "Counting", unit=" texts") for each in tag(text))
    counts = count_events(tagged, load_wordnet())
    with output.replace() as scratch:
        write_counts(counts, scratch)
    print(f"{path}: {counts.size():,} counts of {len(counts.events):,} events")
    print(f"from {counts.words:,} words, in {Path(path).stat().st_size:,} bytes")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:2])
    except AficionadosError as error:
        sys.exit(str(error))
