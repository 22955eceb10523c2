import gzip
import pickle

import numpy as np
import pytest
from gensim.models import KeyedVectors, Word2Vec

from aficionados import AficionadosError, Context, load_model
from aficionados.models.word_vectors import WordVectors
from neural.pickles import MakesFolder

TABLE = {"drink": [1.0, 0.0], "the": [0.0, 1.0], "Tea": [3.0, 5.0], "tea": [9.0, 9.0]}
GLOVE = "".join(f"{word} {x} {y}\n" for word, (x, y) in TABLE.items())


def embed(model, text):
    """Embed the part of `text` in braces."""
    start, end = text.index("{"), text.index("}") - 1
    text = text.replace("{", "").replace("}", "")
    return model.embed([Context(text, start, end, "[MASK]" in text)])[0].tolist()


@pytest.fixture
def glove(tmp_path):
    (tmp_path / "glove.txt").write_text(GLOVE)
    return tmp_path / "glove.txt"


def test_a_mask_is_the_mean_of_its_window_and_a_span_of_its_words(glove):
    model = WordVectors(glove, window=2)
    assert embed(model, "Tea, unknown drink {[MASK]} [MASK] the, unknown tea") == [0.5, 0.5]
    assert embed(model, "The men {drink the strong tea} and drink.") == pytest.approx([4 / 3, 2])


def test_an_unknown_verb_or_window_cannot_be_scored(glove):
    model = WordVectors(glove)
    assert embed(model, "{quaff the tea}") == embed(model, "Ho {[MASK]}!") == [0, 0]
    assert embed(model, "{drink to quaff the tea}") == [0, 0]
    assert embed(model, "{drink the whisky}") == [0.5, 0.5]
    assert model.embed([]).shape == (0, 2)


@pytest.mark.parametrize(
    "text",
    [
        "4 2\n" + GLOVE,
        "\ufeff4 2\r\n" + GLOVE.replace("\n", " \r\n") + "\r\n",
        "\n" + GLOVE.replace(" ", "\t"),
        GLOVE + ". . . 1.0 2.0\nat name@home 1.0 2.0\n\u00a0 1.0 2.0",
    ],
)
@pytest.mark.parametrize("name", ["vectors.vec", "vectors.txt.gz"])
def test_text_formats(tmp_path, text, name):
    data = text.encode()
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    assert embed(WordVectors(tmp_path / name), "{drink tea}") == [2, 2.5]


@pytest.mark.parametrize("name", ["v.bin", "v.bin.gz", "v.kv", "v.model"])
def test_files_that_gensim_wrote(tmp_path, name):
    keyed = KeyedVectors(2)
    keyed.add_vectors(list(TABLE), np.array(list(TABLE.values())))
    path = str(tmp_path / name)
    if ".bin" in name:
        keyed.save_word2vec_format(path, binary=True)
    elif name.endswith(".kv"):
        keyed.save(path)
    else:
        whole = Word2Vec(vector_size=2)
        whole.wv = keyed
        keyed.expandos["count"] = np.ones(len(keyed), dtype=int)
        whole.save(path)
    options = {} if ".bin" in name else {"allow_pickle": True}
    assert embed(WordVectors(path, **options), "{drink tea}") == [2, 2.5]
    assert WordVectors(path, limit=2, **options).info.parameters == 4


@pytest.mark.parametrize("name", ["v.kv", "V.MODEL", "v.wordvectors.gz", "v.bin", "v.npy"])
def test_no_pickle_runs_unless_it_is_allowed(tmp_path, name):
    data = pickle.dumps(MakesFolder(tmp_path / "ran"))
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    with pytest.raises(AficionadosError, match=r"allow_pickle=true|damaged|not UTF-8"):
        load_model(str(tmp_path / name))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("seed", range(5))
def test_random_tables_survive_gensims_text_format(tmp_path, seed):
    rng = np.random.default_rng(seed)
    names = list({"".join(rng.choice(list("abéñ"), 5)) for _ in range(30)})
    keyed = KeyedVectors(int(rng.integers(1, 9)))
    scales = 10.0 ** rng.integers(-9, 9, (len(names), 1))
    keyed.add_vectors(names, rng.normal(size=(len(names), keyed.vector_size)) * scales)
    keyed.save_word2vec_format(str(tmp_path / "v.txt"), write_header=bool(seed % 2))
    model = WordVectors(tmp_path / "v.txt")
    assert list(model.index) == names
    assert np.array_equal(model.vectors, keyed.vectors)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.txt", b"", "no vector"),
        ("v.txt", b"It was a dark night.\n", "Line 1"),
        ("v.csv", b"tea,1.0,2.0\n", "Line 1"),
        ("v.txt", b"tea 1.0 2.0\n\nthe 1.0\n", "Line 3"),
        ("v.txt", b"tea 1.0 2.0\nthe 1.0 2.0 3.0\n", "Line 2"),
        ("v.txt", b"3 2\ntea 1.0 2.0\n", "promises 3"),
        ("v.txt", b"tea 1.0 nan\n", "'tea' holds NaN"),
        ("v.txt.gz", gzip.compress(GLOVE.encode())[:-9], "Cannot read"),
        ("v.bin", b"2 2\ntea \0\0\0\0", "damaged"),
        ("v.kv", b"tea 1.0 2.0\n", "damaged"),
        ("v.pkl", pickle.dumps(TABLE), "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(AficionadosError, match=message):
        WordVectors(tmp_path / name, allow_pickle=True)
