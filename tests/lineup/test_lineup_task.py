"""The dataset's rows, the card's examples, and the task's scores."""

import re
from collections import Counter, defaultdict

import numpy as np
import pytest

import aficionados
from aficionados.benchmark.results.frozen_items import frozen_items
from aficionados.dataset.lineup import FROZEN
from aficionados.dataset.lineup.frozen import read_frozen
from aficionados.dataset.novels import write_novels
from aficionados.dataset.tables import read_table
from lineup import village


@pytest.fixture(scope="module")
def rows(lineups):
    return read_table(lineups / "lineup", "questions").to_pylist()


def test_questions_are_balanced_and_share_no_sentence_with_their_candidates(rows):
    answers = defaultdict(list)
    for row in rows:
        answers[row["lineup_id"], len(row["clue"]), str(row["candidates"])].append(row["answer"])
        texts = [*row["clue"], *(text for own in row["candidates"] for text in own)]
        assert len(set(texts)) == len(row["clue"]) + 32
    assert {tuple(sorted(own)) for own in answers.values()} == {(0, 1, 2, 3)}
    assert len({tuple(own) for own in answers.values()}) > 5  # the rows' order tells nothing
    assert Counter((key[0][-1], key[1]) for key in answers) == {
        ("a", 8): 9,
        ("b", 8): 9,
        ("a", 1): 6,
        ("b", 1): 3,
    }


@pytest.mark.parametrize(("size", "key"), [(8, "accuracy"), (1, "one_sentence.accuracy")])
def test_an_independent_scorer_agrees(rows, scored, size, key):
    credit = []
    for row in (row for row in rows if len(row["clue"]) == size):
        clue = village.bag_of_words(row["clue"]).mean(axis=0)
        others = [village.bag_of_words(own).mean(axis=0) for own in row["candidates"]]
        cosines = [round(clue @ o / np.sqrt((clue @ clue) * (o @ o)), 11) for o in others]
        best = [n for n in range(4) if cosines[n] == max(cosines)]
        credit.append(best.count(row["answer"]) / len(best))
    assert 0.3 < np.mean(credit) < 1
    assert scored.scores[f"lineup.{key}"] == pytest.approx(np.mean(credit), abs=1e-12)
    assert scored.scores["lineup.items"] == 72
    assert f"lineup.{key}" in scored.intervals


def test_the_cards_loop_gives_the_harness_number(card_examples, lineups, scored, capsys):
    loop, _ = card_examples(lineups / "lineup")
    assert len([line for line in loop.splitlines() if line]) <= 10
    exec(loop, {"embed": village.bag_of_words})
    assert float(capsys.readouterr().out) == pytest.approx(scored.scores["lineup.accuracy"])


def test_triplets_go_straight_into_the_trainer(card_examples, lineups):
    library = pytest.importorskip("sentence_transformers")
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer, models, pre_tokenizers

    vocabulary = {word: n for n, word in enumerate(["?", *village.TRADES])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    words = StaticEmbedding(tokenizer, embedding_dim=8)
    before = words.embedding.weight.detach().clone()
    names = {"model": library.SentenceTransformer(modules=[words], device="cpu")}
    exec(card_examples(lineups / "lineup")[1], names)
    assert names["triplets"].column_names == ["anchor", "positive", "negative"]
    assert (words.embedding.weight != before).any()


def test_a_triplets_positive_is_its_anchors_character_and_its_negative_is_not(tmp_path):
    lines = village.lines(village.WOMEN, shapes=village.SHAPES[:2])
    village.write(tmp_path / "data", "lineup", {"test": [village.annotated(lines, village.WOMEN)]})
    triplets = read_table(tmp_path / "data/lineup", "triplets").to_pylist()
    trades = [[re.search("|".join(village.TRADES), t)[0] for t in r.values()] for r in triplets]
    assert trades and all(anchor == positive != negative for anchor, positive, negative in trades)


def test_each_context_is_embedded_once_and_embed_groups_learns_no_grouping(lineups, rows, scored):
    seen = []

    def embed_groups(groups):
        seen.extend(groups)
        return village.embed([context for (context,) in groups])

    result = aficionados.evaluate(embed_groups, data=lineups, tasks="lineup", works=[3])
    texts = {text for row in rows if row["work_id"] == 3 for text in row["clue"]}
    assert sorted(context.text for (context,) in seen) == sorted(texts)
    assert result.tasks["lineup"].items == scored.tasks["lineup"].items[:36]


class Reader:
    def __init__(self, scores):
        self.scores, self.calls = scores, []

    def score_choices(self, questions):
        self.calls.append(questions)
        return [self.scores] * len(questions)


@pytest.mark.parametrize("scores", [[1, 0, 0, 0], [0, 0, 3, 3], [2, 2, 2, 2], None])
def test_a_fixed_choice_a_tie_and_an_abstention_score_exactly_chance(lineups, scores):
    reader = Reader(scores)
    found = aficionados.evaluate(reader, data=lineups, tasks="lineup").scores
    assert found["lineup.accuracy"] == found["lineup.one_sentence.accuracy"] == 0.25
    assert found["lineup.abstained"] == (scores is None)
    assert max(map(len, reader.calls)) == 3  # one question of each novel


def test_the_memory_probe_counts_a_novel_as_known_if_one_name_is_right(lineups):
    class Rememberer(Reader):
        asked = 0

        def name_characters(self, clues):
            first, self.asked = not self.asked, self.asked + len(clues)
            everyone = "AMBRY Brack Corvin Dunlin Elvet Fennel Garth Hollin"
            return [everyone if first and not n else "Mr. Nobody" for n in range(len(clues))]

    found = aficionados.evaluate(Rememberer([1, 0, 0, 0]), data=lineups, tasks="lineup").scores
    assert found["lineup.memory.named"] == pytest.approx(1 / 12)
    assert found["lineup.memory.known"] == pytest.approx(1 / 3)
    assert found["lineup.memory.unknown_items"] == 48
    assert found["lineup.memory.unknown_accuracy"] == 0.25


@pytest.mark.parametrize(
    ("options", "works"), [({"split": "train"}, 1), ({"quick": True}, 1), ({"works": [4, 5]}, 2)]
)
def test_splits_quick_runs_and_chosen_works(lineups, options, works):
    result = aficionados.evaluate("surface-cues", data=lineups, tasks="lineup", **options)
    assert result.scores["lineup.items"] == 24 * works


def test_own_books_get_lineups_and_a_small_cast_is_told_what_it_lacks(tmp_path, capsys):
    works = [village.novel(1), village.novel(2, village.MEN[:3])]
    write_novels(tmp_path / "own", works, "own", card="novel_aficionados_2020")
    result = aficionados.evaluate(village.embed, data=tmp_path / "own", tasks="lineup")
    assert {item.work_id for item in result.tasks["lineup"].items} == {1}
    assert re.search("Tales 2 has no line-up.* 3 such male", capsys.readouterr().err)
    assert len(result.predictions("lineup", tmp_path / "own")["clue"][0]) == 8


def test_the_frozen_test_split_has_its_sizes_and_balance():
    items = frozen_items("lineup", "standard").items.values()
    for sentences, least in ((8, 2400), (1, 1000)):
        some = [item for item in items if item["sentences"] == sentences]
        assert len(some) >= least
        assert set(Counter(item["answer"] for item in some).values()) == {len(some) // 4}
        assert max(Counter(item["work_id"] for item in some).values()) <= len(some) / 10
    for novel in read_frozen(FROZEN):
        by_label = {character.label: character for character in novel.characters}
        for labels, indices in novel.lineups:
            _, genders, mentions, _ = zip(*map(by_label.get, labels), strict=True)
            assert len(set(genders)) == 1 and max(mentions) <= 4 * min(mentions)
            assert len(set(np.ravel(indices))) == 64
