import numpy as np
import pytest

from aficionados import MASK, Context
from aficionados.baselines.controls import AbsentName, ContextCount, NamesOnly, Random
from aficionados.baselines.count import Count
from aficionados.baselines.word_classes import person_names
from aficionados.models.words import column


def group(*texts):
    texts = [text.replace("@", MASK) for text in texts]
    return [Context(t, t.index(MASK), t.index(MASK) + len(MASK), True) for t in texts]


def cosines(model, a, b):
    a, b = model.embed_groups(a), model.embed_groups(b)
    lengths = np.outer(*(np.sqrt((side * side).sum(axis=1)) for side in (a, b)))
    return (a @ b.T).toarray() / lengths


def test_count_is_ppmi_over_the_window():
    groups = [group("Far off, the @ @ barked; twice", "the @"), group("The @ slept")]
    rows = Count(window=1).embed_groups(groups)
    assert rows.nnz == 3  # "the" is rarer with the second group than overall
    assert rows[0, column("the")] == pytest.approx(np.log2((2 / 3) / (3 / 5)))
    assert rows[0, column("barked")] == pytest.approx(np.log2((1 / 3) / (1 / 5)))
    assert rows[1, column("slept")] == pytest.approx(np.log2((1 / 2) / (1 / 5)))


def test_columns_are_the_same_in_every_process():
    assert column("hound") == 943383


def test_count_gives_zeros_for_no_words():
    assert Count().embed_groups([group("@!"), group("@?")]).nnz == 0


def test_random_depends_on_the_context_and_the_seed_alone():
    contexts = group("@ ran", "@ sat", "@ ran")
    rows = Random().embed(contexts)
    assert np.array_equal(rows[0], rows[2]) and not np.array_equal(rows[0], rows[1])
    assert np.array_equal(Random().embed(contexts[1:2])[0], rows[1])
    assert not np.array_equal(Random(seed=1).embed(contexts), rows)


def test_context_count_prefers_the_nearest_ratio():
    rows = ContextCount().embed_groups([group("@") * n for n in (10, 11, 8, 30, 1, 5000)])
    assert (np.diff(rows @ rows[0]) < 0).all()


def test_people_are_told_from_places_and_other_capitals():
    texts = [
        "“Come,” said Orla, and Mrs. Penwick drove to Harbury on Sunday.",
        "In Harbury, who knew? Tobin laughed at the French; God knew why, said someone.",
        "Rain went on, and the rain fell in Harbury.",
    ]
    assert person_names(texts) == {"orla", "penwick", "tobin"}
    assert person_names(["said orla in harbury", "the man said so"]) == {"orla"}


@pytest.mark.parametrize("model", [NamesOnly(), AbsentName()])
def test_name_controls_are_perfect_with_names_and_at_chance_without(model):
    cast = ["Orla", "Tobin", "Wystan", "Petra"]

    def part(frame, hidden):
        return [
            group(
                *(
                    frame.format("someone" if hidden else other, f"{name}ton")
                    for other in cast
                    if other != name
                )
            )
            for name in cast
        ]

    frames = "“No,” said {} to @ in {}.", "@ waited near {1} and {0} laughed."
    visible = cosines(model, *(part(frame, False) for frame in frames))
    assert visible.argmax(axis=1).tolist() == [0, 1, 2, 3]
    # Each has a town of their own, which is fair evidence but not what these controls measure.
    assert not cosines(model, *(part(frame, True) for frame in frames)).any()


def test_absent_name_finds_the_absent_noun():
    nouns = ["boat", "rope", "lamp"]
    a, b = (
        [group(*(frame.format(other) for other in nouns if other != noun)) for noun in nouns]
        for frame in ("The @ lay by the {}.", "A {} hid his @.")
    )
    assert cosines(AbsentName(), a, b) == pytest.approx(np.eye(3))
