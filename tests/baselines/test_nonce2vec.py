import numpy as np
import pytest
from scipy.special import expit

from aficionados import MASK, AficionadosError, Context
from aficionados.baselines import nonce2vec
from aficionados.baselines.background import store
from aficionados.baselines.background.settings import Training
from aficionados.baselines.nonce2vec import Nonce2Vec

VOCABULARY = ["the", "sail", "mast", "tide", "gull", "plough", "barn", "wheat"]


def saved(folder, count=10, **settings):
    inputs, outputs = np.random.default_rng(0).normal(0, 0.3, (2, len(VOCABULARY), 6))
    record = store.Recipe(settings=Training(**settings), words=80, text_sha256="", left_out=[])
    counts = np.full(len(VOCABULARY), count)
    store.save(store.Background(record, VOCABULARY, counts, inputs, outputs), folder / "vectors")
    return folder / "vectors"


def group(*texts):
    texts = [text.replace("@", MASK) for text in texts]
    return [Context(t, t.index(MASK), t.index(MASK) + len(MASK), True) for t in texts]


def random_groups(seed):
    rng = np.random.default_rng(seed)

    def sentence():
        return " ".join(rng.permutation(["@", *rng.choice([*VOCABULARY, "@"], rng.integers(25))]))

    return [group(*(sentence() for _ in range(rng.integers(1, 6)))) for _ in range(5)]


@pytest.mark.parametrize("seed", range(3))
def test_the_batched_steps_equal_a_plain_loop(tmp_path, seed):
    model, groups = Nonce2Vec(vectors=saved(tmp_path), together=True), random_groups(seed)
    for own, batched in zip(groups, model.embed_groups(groups), strict=True):
        v, steps, rates = model.lesson(own)
        outputs = model.background.outputs.copy()
        for rows, rate in zip(steps, rates, strict=True):
            u = outputs[rows]
            g = rate * (np.array([1, 0, 0, 0]) - expit(u @ v))
            np.add.at(outputs, rows, np.outer(g, v))
            v = v + g @ u
        assert batched == pytest.approx(v)


@pytest.mark.parametrize("together", [False, True])
def test_an_entity_is_unaffected_by_other_entities_and_by_order(tmp_path, together):
    model, groups = Nonce2Vec(vectors=saved(tmp_path), together=together), random_groups(9)
    rows = model.embed_groups(groups)
    backwards = model.embed_groups([own[::-1] for own in groups[::-1]])
    assert backwards == pytest.approx(rows[::-1], abs=1e-12)
    assert np.array_equal(model.embed_groups(groups[2:3]), rows[2:3])


def test_by_default_each_sentence_starts_afresh_and_the_vectors_are_summed(tmp_path, monkeypatch):
    monkeypatch.setattr(nonce2vec, "BATCH", 2)
    model, own = Nonce2Vec(vectors=saved(tmp_path)), group("sail @", "@ barn gull", "the @ tide")
    apart = sum(model.embed_groups([[context]]) for context in own)
    assert model.embed_groups([own]) == pytest.approx(apart)


def test_it_starts_from_the_sum_of_distinct_known_words(tmp_path):
    model = Nonce2Vec(vectors=saved(tmp_path))
    lesson = model.lesson(group("sail sail @ kraken", "@ mast sail"))
    assert lesson.start == pytest.approx(model.background.inputs[1:3].sum(axis=0))
    assert not model.embed_groups([group("@ kraken")]).any()


def test_the_window_closes_after_three_sentences_and_the_rate_restarts_in_each(tmp_path):
    model = Nonce2Vec(
        vectors=saved(tmp_path), alpha=1, alpha_decay=70, sample_decay=1, window_decay=5
    )
    lesson = model.lesson(group(*["@" + " tide" * 20] * 5))
    steps = np.r_[:15, :10, :5]
    assert lesson.rates == pytest.approx(np.exp(-steps / 70))
    assert (lesson.rows[:, 0] == 3).all() and (lesson.rows[:, 1:] != 3).all()


def test_frequent_words_are_subsampled(tmp_path):
    # f / T = (15,000 + 1,000) / (1 x 1,001), so p = 0.313.
    model = Nonce2Vec(vectors=saved(tmp_path, count=15_000), sample=1, window=1000)
    assert len(model.lesson(group("@" + " tide" * 1000)).rates) == pytest.approx(313, abs=45)


def test_it_needs_skip_gram_output_vectors(tmp_path):
    with pytest.raises(AficionadosError, match="needs skip-gram"):
        Nonce2Vec(vectors=saved(tmp_path, algorithm="cbow"))
