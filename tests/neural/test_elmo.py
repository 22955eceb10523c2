import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import h5py
import numpy as np
import pytest
import torch
from scipy.special import expit

from aficionados import AficionadosError, Context, load_model
from aficionados.baselines.elmo import Elmo, model, release
from aficionados.baselines.elmo.model import tokenise
from aficionados.baselines.elmo.network import BACKWARD, END, FORWARD, START, Network
from aficionados.plumbing.files import sha256
from neural.tiny_models import invent_contexts

FILTERS = [[1, 3], [3, 5]]
CLIP = 0.6
OPTIONS = {
    "lstm": {"n_layers": 2, "use_skip_connections": True, "cell_clip": CLIP, "proj_clip": CLIP},
    "char_cnn": {
        "filters": FILTERS,
        "n_highway": 1,
        "max_characters_per_token": 50,
        "activation": "relu",
    },
}
CONTEXTS = [*invent_contexts(10), Context("a " + "é" * 40 + " b", 2, 42)]


def cell(direction, layer):
    return f"RNN_{direction}/RNN/MultiRNNCell/Cell{layer}/LSTMCell"


def invent_weights():
    shapes = {"char_embed": (261, 4), "CNN_proj/W_proj": (8, 6), "CNN_proj/b_proj": (6,)}
    for i, (width, count) in enumerate(FILTERS):
        shapes |= {f"CNN/W_cnn_{i}": (1, width, 4, count), f"CNN/b_cnn_{i}": (count,)}
    for name in ("carry", "transform"):
        shapes |= {f"CNN_high_0/W_{name}": (8, 8), f"CNN_high_0/b_{name}": (8,)}
    for name in (cell(0, 0), cell(0, 1), cell(1, 0), cell(1, 1)):
        shapes |= {f"{name}/W_0": (12, 40), f"{name}/B": (40,), f"{name}/W_P_0": (10, 6)}
    rng = np.random.default_rng(0)
    return {name: rng.normal(0, 0.5, shape).astype("f4") for name, shape in shapes.items()}


WEIGHTS = invent_weights()


def save(folder, stem="toy"):
    folder.mkdir(parents=True)
    (folder / f"{stem}_options.json").write_text(json.dumps(OPTIONS))
    with h5py.File(folder / f"{stem}_weights.hdf5", "w") as file:
        file.update(WEIGHTS)
    return folder


@pytest.fixture
def toy(tmp_path):
    return save(tmp_path / "toy")


@pytest.fixture(autouse=True)
def served(tmp_path, monkeypatch):
    """The folder behind a loopback server that stands in for the publisher's."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(release, "ADDRESS", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("AFICIONADOS_CACHE", str(tmp_path / "cache"))
        yield tmp_path / "served"
        server.shutdown()


def slow_word(word):
    codes = {START: [256], END: [257]}.get(word, list(word.encode()[:48]))
    letters = WEIGHTS["char_embed"][([258, *codes, 259] + [260] * 50)[:50]]
    peaks = []
    for i, (width, _) in enumerate(FILTERS):
        kernel = WEIGHTS[f"CNN/W_cnn_{i}"][0]
        sums = [np.tensordot(letters[at : at + width], kernel) for at in range(51 - width)]
        peaks += list(np.max(sums, axis=0) + WEIGHTS[f"CNN/b_cnn_{i}"])
    x = np.maximum(peaks, 0)
    gate = expit(x @ WEIGHTS["CNN_high_0/W_carry"] + WEIGHTS["CNN_high_0/b_carry"])
    changed = x @ WEIGHTS["CNN_high_0/W_transform"] + WEIGHTS["CNN_high_0/b_transform"]
    x = gate * np.maximum(changed, 0) + (1 - gate) * x
    return x @ WEIGHTS["CNN_proj/W_proj"] + WEIGHTS["CNN_proj/b_proj"]


def slow_stack(inputs, direction, depth):
    for layer in range(depth):
        name, c, h, outputs = cell(direction, layer), np.zeros(10), np.zeros(6), []
        for x in inputs:
            i, j, f, o = np.split(np.r_[x, h] @ WEIGHTS[f"{name}/W_0"] + WEIGHTS[f"{name}/B"], 4)
            c = np.clip(expit(f + 1) * c + expit(i) * np.tanh(j), -CLIP, CLIP)
            h = np.clip(expit(o) * np.tanh(c) @ WEIGHTS[f"{name}/W_P_0"], -CLIP, CLIP)
            outputs.append(h + x if layer else h)
        inputs = outputs
    return np.array(inputs)


@pytest.mark.parametrize(("layer", "depth"), [(-1, 2), (1, 1), (0, 0)])
def test_equals_a_word_by_word_computation(toy, layer, depth):
    expected = []
    for words, span in map(tokenise, CONTEXTS):
        inputs = [slow_word(word) for word in words]
        both = [slow_stack(inputs, 0, depth), slow_stack(inputs[::-1], 1, depth)[::-1]]
        expected.append(np.hstack(both)[span].mean(0))
    np.testing.assert_allclose(Elmo(toy, layer).embed(CONTEXTS), expected, atol=1e-5)


def test_batch_size_order_and_earlier_calls_change_nothing(toy, monkeypatch):
    elmo = Elmo(toy)
    vectors = elmo.embed(CONTEXTS)
    np.testing.assert_allclose(elmo.embed(CONTEXTS[::-1])[::-1], vectors, atol=1e-5)
    monkeypatch.setattr(model, "BATCH_SIZE", 1)
    np.testing.assert_allclose(elmo.embed(CONTEXTS), vectors, atol=1e-5)


def allennlp_outputs(folder):
    """For each of its three lists, each sentence with its top layer, shaped (words, 2 x 16)."""
    for index, sentences in enumerate(json.loads((folder / "sentences.json").read_bytes())):
        with h5py.File(folder / f"lm_embeddings_{index}.hdf5") as file:
            yield [(text, np.hstack(file[str(i)][:])) for i, text in enumerate(sentences)]


def test_matches_allennlp_from_a_zero_state(shared):
    contexts, expected = [], []
    for (text, states), *_ in allennlp_outputs(shared / "elmo"):
        contexts += [Context(text, *token.span()) for token in model.TOKEN.finditer(text)]
        expected += list(states)
    np.testing.assert_allclose(Elmo(shared / "elmo").embed(contexts), expected, atol=1e-5, rtol=0)


def test_matches_allennlp_on_every_sentence_and_word(shared):
    """AllenNLP carries its state from sentence to sentence, as reading them end to end does."""
    folder = shared / "elmo"
    network = Network(release.load_release(str(folder)), torch.device("cpu"))
    for outputs in allennlp_outputs(folder):
        for direction, step in ((FORWARD, 1), (BACKWARD, -1)):
            words = [word for text, _ in outputs for word in [START, *text.split(), END][::step]]
            [states] = network.read([network.word_vectors(words)], direction, 2)
            expected = np.vstack([np.hsplit(both, 2)[direction][::step] for _, both in outputs])
            inner = [word not in (START, END) for word in words]
            np.testing.assert_allclose(states[inner], expected, atol=1e-5, rtol=0)
    words = (folder / "vocab_test.txt").read_text(encoding="utf-8").split()
    with h5py.File(folder / "elmo_token_embeddings.hdf5") as file:
        expected = file["embedding"][:]
    np.testing.assert_allclose(network.word_vectors(words), expected, atol=1e-5, rtol=0)


def test_text_is_split_as_in_training_and_masks_become_the_placeholder():
    text = "“Mrs. Vole didn’t see [MASK]’s half-crown—[MASK] did.”"
    words, span = tokenise(Context(text, text.rindex("["), text.rindex("]") + 1, True))
    assert (
        " ".join(words) == """<S> " Mrs. Vole didn 't see CHAR 's half-crown -- CHAR did . " </S>"""
    )
    assert span == range(11, 12)
    assert "CHAR" not in tokenise(Context(text, 1, 5))[0]


def test_the_official_files_are_downloaded_once_and_must_have_their_checksum(
    served, toy, monkeypatch
):
    name = release.RELEASES["original"]
    published = save(served / name, f"elmo_{name}")
    with pytest.raises(AficionadosError, match="checksum does not match"):
        load_model("elmo")
    checksum = sha256(published / f"elmo_{name}_weights.hdf5")
    monkeypatch.setattr(release, "ORIGINAL_SHA256", checksum)
    first = load_model("elmo")
    assert first.info.revision == checksum
    np.testing.assert_array_equal(first.function(CONTEXTS), Elmo(toy).embed(CONTEXTS))
    published.rename(served / "gone")
    assert load_model("elmo").info == first.info


def test_a_failed_download_points_to_the_folder_option():
    with pytest.raises(AficionadosError, match=r"404.*weights=FOLDER"):
        Elmo("small")


def test_only_the_original_weights_take_the_plain_name(toy, monkeypatch):
    assert Elmo(toy).info.name == "elmo (toy)"
    monkeypatch.setattr(release, "ORIGINAL_SHA256", sha256(toy / "toy_weights.hdf5"))
    assert Elmo(toy).info.name == "elmo"


def test_options_saved_on_windows_are_read(toy):
    expected = Elmo(toy).info
    (toy / "toy_options.json").write_text(
        json.dumps(OPTIONS, indent=1), "utf-8-sig", newline="\r\n"
    )
    assert Elmo(toy).info == expected


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("toy_weights.hdf5", lambda data: data[:2000], "damaged"),
        ("toy_options.json", lambda data: data[:20], "not valid"),
        ("toy_options.json", lambda data: data.replace(b'way": 1', b'way": 2'), "CNN_high_1"),
        ("toy_options.json", lambda data: data.replace(b'way": 1', b'way": 0'), "CNN_high_0"),
        ("other_options.json", lambda data: data, "holds 2"),
    ],
)
def test_bad_files_are_named(toy, name, change, message):
    file = toy / name
    file.write_bytes(change(file.read_bytes() if file.exists() else b""))
    with pytest.raises(AficionadosError, match=message):
        Elmo(toy)


def test_bad_options_are_named(toy):
    with pytest.raises(AficionadosError, match="from -3 to 2"):
        Elmo(toy, layer=3)
    with pytest.raises(AficionadosError, match="Did you mean 'original'"):
        Elmo("orignal")
