import io
import json
import shlex
from functools import partial

import numpy as np
import pytest
from scipy import sparse
from tqdm import tqdm
from typer.testing import CliRunner

import aficionados
import invented
from aficionados import AficionadosError, Result, cli
from aficionados.benchmark.running import asking, jobs
from aficionados.benchmark.running.encoder import TRIED_APART
from aficionados.dataset.novels import write_novels
from toy_models import bag


@pytest.fixture
def evaluate(invented_data):
    return partial(aficionados.evaluate, data=invented_data)


def test_a_model_that_reads_the_contexts_beats_chance(evaluate):
    scores = evaluate(bag).scores
    assert min(scores["doppelganger.proper.mrr"], scores["doppelganger.common.mrr"]) > 0.95
    assert scores["metonymy.candidates"] == 179


@pytest.mark.parametrize("value", [0.0, 0.1, -3e30])
@pytest.mark.parametrize("protocol", ["standard", "paper"])
def test_a_constant_model_scores_exactly_chance(evaluate, value, protocol):
    scores = evaluate(
        lambda cs: [[value, value / 3, value * 7]] * len(cs), protocol=protocol
    ).scores
    chances = [key for key in scores if "chance_" in key]
    assert len(chances) >= 13
    for key in chances:
        assert scores[key.replace("chance_", "")] == scores[key]


@pytest.mark.parametrize("grouped", [False, True])
def test_input_position_tells_nothing(tmp_path, grouped):
    works = [invented.work(n, count=60) for n in range(1, 61)]
    write_novels(tmp_path / "d", works, "tales", card="novel_aficionados_2020")

    def embed(inputs):
        angle = np.linspace(0, 3, len(inputs))
        return np.stack([np.sin(angle), np.cos(angle)], axis=1)

    embed.__name__ = "embed_groups" if grouped else "embed"
    protocol = aficionados.Protocol.named("standard")
    scores = aficionados.evaluate(embed, data=tmp_path / "d", protocol=protocol).scores
    for key in ("doppelganger.proper", "quality.common"):
        assert scores[f"{key}.mrr"] == pytest.approx(scores[f"{key}.chance_mrr"], abs=0.1)


def test_scores_do_not_move_with_order_call_size_or_the_form_of_the_output(evaluate, monkeypatch):
    import torch

    evaluate = partial(evaluate, works=[1], tasks=["doppelganger", "metonymy"])
    expected = evaluate(bag).scores
    monkeypatch.setattr(asking, "CALL_SIZE", 37)
    for form in (np.ndarray.tolist, sparse.csr_matrix, torch.tensor):
        assert evaluate(lambda cs, f=form: f(bag(cs)), seed=5).scores == pytest.approx(expected)
    rows = evaluate(lambda cs: list(torch.tensor(bag(cs), requires_grad=True).bfloat16()))
    assert rows.scores == pytest.approx(expected)


@pytest.mark.parametrize("pairs", [False, True])
def test_progress_moves_with_each_call_and_ends_full(pairs, evaluate, monkeypatch):
    bars, shown = [], []

    def recorded(items, label, total, unit):
        bars.append(tqdm(total=total, file=io.StringIO()))
        return bars[-1]

    def embed(contexts):
        shown.append(bars[0].n)
        return bag(contexts)

    class Pairs:
        def score_pairs(self, targets, candidates):
            return embed(candidates).sum(axis=1)

    monkeypatch.setattr(jobs, "progress", recorded)
    monkeypatch.setattr(asking, "CALL_SIZE", 20)
    evaluate(Pairs() if pairs else embed, tasks=["metonymy"])
    assert shown[0] == 0
    assert len(set(shown)) > 5
    assert shown == sorted(shown)
    assert bars[0].n == bars[0].total


def test_groups_give_what_averaging_gives(evaluate):
    class Grouped:
        def embed_groups(self, groups):
            return sparse.coo_array([bag(group).sum(axis=0) for group in groups])

    assert evaluate(Grouped()).scores == pytest.approx(evaluate(bag).scores)


def test_each_context_of_a_work_is_embedded_once_and_shows_no_name(evaluate):
    seen = []
    evaluate(lambda cs: seen.extend(cs) or bag(cs), works=[1])
    assert len(seen) - TRIED_APART == len(set(seen)) > 50
    assert all(c.masked and c.text[c.start : c.end] == "[MASK]" for c in seen)
    assert not any(name.split()[1] in c.text for c in seen for name in invented.CAST)


def test_a_candidate_with_no_vector_stays_in_the_denominator(evaluate):
    def embed(contexts):
        return bag(contexts) * [["drink" not in c.text] for c in contexts]

    scores = evaluate(embed, tasks="metonymy").scores
    assert (scores["metonymy.candidates"], scores["metonymy.unscored"]) == (179, 1)


@pytest.mark.parametrize(
    ("embed", "message"),
    [
        (lambda cs: bag(cs)[1:], "shape"),
        (lambda cs: bag(cs)[:, 0], "shape"),
        (lambda cs: bag(cs)[:, None], "shape"),
        (lambda cs: bag(cs)[:, :0], "shape"),
        (lambda cs: [[1.0] * len(c.text) for c in cs], "differ in shape"),
        (lambda cs: np.ones((len(cs), len(cs))), "width"),
        (lambda cs: None, "returned NoneType"),
        (lambda cs: [[c.text] for c in cs], "row of numbers"),
        (lambda cs: bag(cs) * np.nan, "NaN"),
        (lambda cs: sparse.csr_array(bag(cs)) * np.inf, "infinite"),
        (lambda cs: 1 / 0, r"ZeroDivisionError at .*test_evaluate.py, line \d+"),
        (42, "is neither"),
        ("cuont", "Did you mean 'count'"),
        ("toy_models:bagg", "Did you mean 'bag'"),
        ("nowhere.py:embed", "no model file"),
    ],
)
def test_a_bad_model_is_refused_with_the_cause(evaluate, embed, message):
    with pytest.raises(AficionadosError, match=message):
        evaluate(embed)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"tasks": ["qualty"]}, "Did you mean 'quality'"),
        ({"tasks": ["covert-event"]}, "no items for covert-event"),
        ({"protocol": "papre"}, "Did you mean 'paper'"),
        ({"works": [99]}, "Unknown work 99"),
        ({"works": [1], "tasks": ["metonymy"]}, "only for the tasks"),
        ({"data": "nowhere"}, "aficionados build"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_bad_argument_is_refused_with_the_cause(evaluate, arguments, message):
    with pytest.raises(AficionadosError, match=message):
        evaluate(bag, **arguments)


def test_a_result_and_its_matrices_survive_saving(evaluate, tmp_path):
    result = evaluate(bag)
    result.save(tmp_path / "r.json")
    loaded = Result.load(tmp_path / "r.json")
    assert loaded == result == evaluate(bag)
    key = "quality/2/proper/ab"
    assert np.array_equal(loaded.matrices()[key], result.matrices()[key])

    evaluate(bag, works=[1]).save(tmp_path / "r.json", matrices=False)
    with pytest.raises(AficionadosError, match="another run"):
        Result.load(tmp_path / "r.json").matrices()


def test_a_fingerprint_follows_its_own_tasks_items_alone(evaluate):
    def fingerprint(**arguments):
        return evaluate(bag, **arguments).tasks["quality"].fingerprint

    assert fingerprint() == fingerprint(tasks=["quality"], seed=3)
    assert len({fingerprint(), fingerprint(works=[1]), fingerprint(protocol="names-visible")}) == 3


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(cli.app, list(map(str, words)), catch_exceptions=False)


def test_the_recorded_command_repeats_the_run(invented_data, tmp_path, run):
    (tmp_path / "dataset.py").write_text(
        "class Lengths:\n"
        "    def __init__(self, word): self.word = word\n"
        "    def embed(self, contexts):\n"
        "        print('chatter')\n"
        "        return [[len(c.text), c.text.count(self.word)] for c in contexts]\n"
    )
    options = ["--option", "word=the b", "--contexts", "5", "--split-seed", "0", "--balanced"]
    arguments = ["dataset.py:Lengths", "--data", invented_data, *options, "--nouns", "matched"]
    first = run("evaluate", *arguments, "--json", "--output", "r.json")
    result = Result.load(tmp_path / "r.json")
    assert json.loads(first.stdout) == result.scores
    assert run(*shlex.split(result.command)[1:], "--json").stdout == first.stdout


def test_a_failed_run_says_one_line_and_keeps_the_earlier_output(invented_data, tmp_path, run):
    (tmp_path / "m.py").write_text("def embed(cs): return [[float('nan')]] * len(cs)")
    aficionados.evaluate(bag, data=invented_data, tasks="metonymy").save(tmp_path / "r.json")
    earlier = (tmp_path / "r.json").read_text()
    arguments = ["--data", invented_data, "--task", "quality", "--output", "r.json"]
    with pytest.raises(SystemExit, match=r"^Error: The model returned NaN[^\n]*$"):
        cli.run(lambda: run("evaluate", "m.py:embed", *arguments))
    assert (tmp_path / "r.json").read_text() == earlier


def test_a_submission_file_finds_its_model_beside_it(tmp_path):
    (tmp_path / "m.py").write_text("def embed(cs): return [[1]] * len(cs)")
    (tmp_path / "s.yaml").write_text("model: m.py:embed\nname: Mine\ntrained_on_works: no\n")
    info = aficionados.load_model(tmp_path / "s.yaml").info
    assert (info.name, info.trained_on_works) == ("Mine", "no")
    (tmp_path / "s.yaml").write_text("model: m.py:embed\nnaem: Mine\n")
    with pytest.raises(AficionadosError, match="naem: unknown name"):
        aficionados.load_model(tmp_path / "s.yaml")
