from dataclasses import replace

import pytest

import invented
from aficionados import AficionadosError, Context, Protocol
from aficionados.core.records import Entity, Mention, Sentence, Work, WorkInfo
from aficionados.core.selection import halves, mask, matchings

SENTENCE = Sentence(
    "[MASK] aside, Mr. Quillon's dog bit Pell, then Quillon and Mrs. Tarrow.",
    0,
    0,
    (
        Mention(14, 25, "proper", "mr_quillon"),
        Mention(28, 31, "common", "dog"),
        Mention(36, 40, "person"),
        Mention(47, 54, "proper", "mr_quillon"),
        Mention(59, 70, "proper", "mrs_tarrow"),
    ),
)


def test_every_mention_is_masked_and_the_span_is_on_the_first():
    assert mask(SENTENCE, ("proper", "mr_quillon"), hide_names=True) == Context(
        "[MASK] aside, [MASK]'s dog bit someone, then [MASK] and someone.", 14, 20, True
    )
    assert mask(SENTENCE, ("common", "dog"), hide_names=False) == Context(
        "[MASK] aside, Mr. Quillon's [MASK] bit Pell, then Quillon and Mrs. Tarrow.", 28, 34, True
    )


def numbered(places, counts=None):
    """A 400-sentence work in which each label, capitalised for a character, is at given places."""
    kind = {label: "proper" if label.istitle() else "common" for label in places}
    novel = []
    for n in range(400):
        here = [label for label in places if n in places[label]]
        mentions = tuple(Mention(i, i + 1, kind[x], x) for i, x in enumerate(here))
        novel.append(Sentence(f"{'x' * len(here)} {n}", 0, 0, mentions))
    entities = [Entity(x, kind[x], {}, (counts or {}).get(x, len(places[x]))) for x in places]
    return Work(WorkInfo(1, "Numbers"), entities, novel, [])


def labels(work, *arguments, **options):
    return [test.labels for test in matchings(work, Protocol.named(*arguments, **options))]


ALL, EARLY, TEN = range(400), range(100), range(0, 400, 40)


def test_contexts_are_spread_evenly_or_come_first():
    def shown(*arguments):
        (test,) = matchings(numbered({"A": ALL, "B": ALL}), Protocol.named(*arguments))
        return [int(context.text.split()[1]) for context in test.b[0]]

    assert shown("standard") == list(range(205, 400, 10))
    assert shown("paper") == list(range(200, 250))
    assert shown("standard", "all") == list(range(200, 400))


def test_standard_equalises_after_filtering_and_paper_before():
    work = numbered(
        {"A": ALL, "B": ALL, "C": EARLY, "D": TEN}
        | dict.fromkeys("vw", EARLY)
        | dict.fromkeys("xyz", ALL)
    )
    assert labels(work, "standard") == [["A", "B"], ["x", "y"]]
    assert labels(work, "paper") == [["A", "B", "D"], ["x", "y"]]


def test_matched_nouns_are_the_nearest_in_frequency():
    work = numbered(
        dict.fromkeys("ABwxyz", ALL), {"A": 300, "B": 20, "w": 900, "x": 310, "y": 100, "z": 22}
    )
    assert labels(work, nouns="matched")[1] == ["x", "z"]


def test_balanced_keeps_equal_numbers_of_entities_and_of_contexts():
    work = numbered({"A": ALL, "B": ALL, "C": ALL, "D": TEN, "x": TEN, "y": ALL, "z": ALL})
    assert labels(work, "paper", 8, balanced=True) == [["A", "B"], ["y", "z"]]


def test_a_random_split_is_seeded_and_loses_nothing():
    work = numbered({})

    def split(work, seed):
        return tuple(half.tolist() for half in halves(work, seed))

    first, second = split(work, 1)
    assert (first, second) == split(work, 1) != split(work, 2)
    assert len(first) == 200
    assert sorted(first + second) == list(range(400))


def test_standard_leaves_out_duplicates_copyright_and_other_languages():
    def tasks(protocol, **info):
        work = invented.work()
        work = replace(work, info=replace(work.info, **info))
        return {test.task for test in matchings(work, Protocol.named(protocol))}

    assert tasks("standard", duplicate_of=2) == tasks("standard", copyrighted=True) == set()
    assert tasks("standard", wikipedia_language="it") == {"doppelganger"}
    assert tasks("paper", copyrighted=True, wikipedia_language="it") == {"doppelganger", "quality"}


@pytest.mark.parametrize("options", [{"contexts": 0}, {"contexts": "many"}, {"nouns": "rare"}])
def test_a_bad_option_is_named(options):
    with pytest.raises(AficionadosError, match=next(iter(options))):
        Protocol.named(**options)
