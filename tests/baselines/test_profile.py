import numpy as np
import pytest

from aficionados import MASK, AficionadosError, Context, load_model
from aficionados.baselines.background import store
from aficionados.baselines.background.settings import Training
from aficionados.baselines.profile import CentredProfile
from aficionados.benchmark.vectors import cosines

KINDS = ("words", "frames", "gender", "topic")


@pytest.fixture
def vectors(tmp_path):
    """Pairs of synonyms, on three axes."""
    vocabulary = ["boat", "ship", "barn", "shed", "book", "tome"]
    inputs = np.repeat(np.eye(3), 2, axis=0)
    record = store.Recipe(settings=Training(), words=60, text_sha256="", left_out=[])
    store.save(store.Background(record, vocabulary, np.full(6, 10), inputs, inputs), tmp_path / "v")
    return tmp_path / "v"


def part(*entities):
    split = [[text.replace("@", MASK) for text in entity.split("|")] for entity in entities]
    return [[Context(t, t.index(MASK), t.index(MASK) + 6, True) for t in own] for own in split]


@pytest.mark.parametrize(
    ("kind", "a", "b"),
    [
        ("words", ("@ ate figs", "@ ate plums"), ("Figs fed @", "Plums fed @")),
        ("frames", ("“No,” said @.", "“No, @,” said"), ("said @.", "Go, @, go")),
        ("gender", ("@ shut his eyes", "@ shut her eyes"), ("@ said he", "@ hid herself")),
        ("topic", ("@ boat", "@ barn", "@ book"), ("ship @", "shed @", "tome @")),
    ],
)
def test_each_kind_of_evidence_alone_tells_entities_apart(vectors, kind, a, b):
    model = CentredProfile(vectors=vectors, **{name: int(name == kind) for name in KINDS})
    found = cosines(model.embed_groups(part(*a)), model.embed_groups(part(*b)))
    assert (np.diag(found)[:, None] - found + np.eye(len(a)) > 0.1).all()


def test_a_pronoun_after_a_hidden_name_has_no_vote(vectors):
    model = CentredProfile(vectors=vectors, words=0, frames=0, topic=0)
    rows = model.embed_groups(part("@ told someone he was late", "@ left"))
    assert cosines(rows) == pytest.approx(np.ones((2, 2)))


def test_order_changes_nothing(vectors):
    groups = part("@ lost his boat|The ship hid @.", "@ and her book|“@!”", "A shed for @|@ ran")
    model = CentredProfile(vectors=vectors)
    backwards = model.embed_groups([own[::-1] for own in groups[::-1]])
    assert abs(model.embed_groups(groups) - backwards[[2, 1, 0]]).max() < 1e-9


@pytest.mark.parametrize("entities", [("@",), ("@", "@"), ("@ boat",) * 3])
def test_entities_with_nothing_to_tell_them_apart_tie(vectors, entities):
    rows = CentredProfile(vectors=vectors).embed_groups(part(*entities))
    assert cosines(rows) == pytest.approx(1)


def test_it_needs_some_evidence(vectors):
    with pytest.raises(AficionadosError, match="must be above 0"):
        load_model("centred-profile", dict.fromkeys(KINDS, 0) | {"vectors": str(vectors)})
