"""Which characters and sentences stand in a line-up."""

from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from aficionados import MASK, AficionadosError
from aficionados.core.language import LANGUAGES
from aficionados.dataset.lineup.cues import language_cues
from aficionados.dataset.lineup.frozen import FrozenNovel, read_frozen, write_frozen
from aficionados.dataset.lineup.sampling import Sampling, sample_lineups, what_it_lacks
from aficionados.dataset.lineup.suspects import suspects
from lineup import village
from lineup.village import MEN, WOMEN

FOUR = MEN[:4]


def texts_of(work, label):
    (suspect,) = (s for s in suspects(work) if s.character.label == label)
    return [context.text for half in suspect.halves for context in half.values()]


@pytest.mark.parametrize("seed", range(3))
def test_four_of_one_gender_have_eight_sentences_of_their_own_in_each_half(seed):
    work = village.novel(seed + 1)
    lineups = sample_lineups(work, seed)
    assert {lineup.characters[0].gender for lineup in lineups} == {"m", "f"}
    for lineup in lineups:
        assert len({label.split("_")[0] for label in lineup.labels}) == 1
        assert len(set(lineup.labels)) == 4
        for half, (indices, shown) in enumerate(zip(lineup.indices, lineup.halves, strict=True)):
            assert len(set(chain(*indices))) == 32
            assert {index >= len(work.novel) // 2 for index in chain(*indices)} == {bool(half)}
            for label, own, contexts in zip(lineup.labels, indices, shown, strict=True):
                assert all(label in {m.label for m in work.novel[n].mentions} for n in own)
                assert all(c.text.index(MASK) == c.start and "Mr" not in c.text for c in contexts)


def test_a_seed_repeats_and_another_draws_afresh():
    work = village.novel()
    assert sample_lineups(work, 1) == sample_lineups(work, 1) != sample_lineups(work, 2)


def test_a_hero_does_not_stand_beside_minor_characters():
    lines = village.lines(FOUR)
    hero = [f"Mr. Ambry walked on for {n} more weary miles." for n in range(400)]
    work = village.annotated([*hero[:200], *lines, *hero[200:]], FOUR)
    assert not sample_lineups(work)
    assert "near in prominence" in what_it_lacks(work)
    assert sample_lineups(work, sampling=Sampling(ratio=20))


def test_gender_comes_from_pronouns_and_a_character_who_shows_none_is_left_out():
    cast = ["Ambry", "Brack", "Corvin"]
    signs = [f"Ambry took off her hat at {n} that night." for n in range(4)]
    signs += [f"Brack said that he would come at {n}." for n in range(4)]
    work = village.annotated(village.lines(cast) + signs, cast)
    assert {s.character[:2] for s in suspects(work)} == {("ambry", "f"), ("brack", "m")}
    assert "1 such male and 1 such female" in what_it_lacks(work)


@pytest.mark.parametrize(
    "unfair",
    [
        "Mr. Ambry thought well of all the other Ambrys.",
        "Mr. Ambry had always disliked the Bracks, and said so.",
        "They all drove over to Ambry Hall that afternoon.",
        "There never was an Ambry who paid on time.",
        "A letter came from Mr. Ambry, senior, that morning.",
        "Everyone was fond of Lady Ambry in those days.",
        "Nobody had heard of John Ambry before the flood.",
        "On the [MASK] of the coin was Mr. Ambry himself.",
        "Mr. Ambry sighed.",
    ],
)
def test_a_sentence_that_leaks_a_name_or_means_someone_else_is_left_out(unfair):
    names = {name: village.label(name) for name in FOUR} | {"Ambry": "mr_ambry"}
    fair = [f"Then Ambry went home at {n} to his supper." for n in range(12)]
    before, after = (
        village.annotated([*more, *fair, *village.lines(FOUR)], names | {"John Ambry": "mr_ambry"})
        for more in (["Rain fell."] * 3, [unfair] * 3)
    )
    assert "Then [MASK] went home at 0 to his supper." in texts_of(before, "mr_ambry")
    assert texts_of(after, "mr_ambry") == texts_of(before, "mr_ambry")


def test_an_office_is_no_suspect():
    cast = [*FOUR[:3], "the Vicar"]
    signs = [f"And the Vicar took off his hat at {n}." for n in range(6)]
    work = village.annotated(village.lines(cast) + signs, cast)
    assert {s.character.label for s in suspects(work)} == set(map(village.label, FOUR[:3]))


def test_namesakes_stand_together_only_if_sentences_name_them_side_by_side():
    cast = [*FOUR[:3], "Sir Hugh Ambry"]
    apart = village.lines(cast, shapes=village.SHAPES[:2])
    together = [f"Mr. Ambry wrote {n} letters to Sir Hugh Ambry." for n in range(3)]
    assert not sample_lineups(village.annotated(apart, cast))
    assert sample_lineups(village.annotated(apart + together, cast))


def test_a_talker_is_shown_no_more_talking_than_the_others():
    lines = village.lines(FOUR, shapes=village.SHAPES[:2])
    talk = [f"“It is {n} o’clock already,” said Mr. Ambry." for n in range(100)]
    work = village.annotated([*talk[:50], *lines, *talk[50:]], FOUR)

    def spread(match_surface):
        (lineup,) = sample_lineups(work, sampling=Sampling(most=1, match_surface=match_surface))
        speeches = [[sum("“" in c.text for c in own) for own in half] for half in lineup.halves]
        return np.ptp(speeches, axis=1).max()

    assert spread(True) <= 1 < spread(False)


def test_frozen_lineups_hold_no_sentence_and_refuse_another_text(tmp_path):
    work = village.novel()
    lineups = sample_lineups(work)
    write_frozen(tmp_path / "frozen", [FrozenNovel.of(1, "test", lineups)])
    assert "day" not in (tmp_path / "frozen").read_text()
    (frozen,) = read_frozen(tmp_path / "frozen")
    assert frozen.thaw(work) == lineups
    edited = [s._replace(text=s.text.replace("day", "eve")) for s in work.novel]
    with pytest.raises(AficionadosError, match="not the ones"):
        frozen.thaw(replace(work, novel=edited))


def test_a_language_without_rules_gets_a_message_and_no_english_reading():
    work = village.novel(cast=WOMEN, language="cs")
    assert not sample_lineups(work)
    assert "only in the languages" in what_it_lacks(work)


def test_every_language_has_the_same_surface_marks():
    assert len({tuple(language_cues(code).surface) for code in LANGUAGES}) == 1
