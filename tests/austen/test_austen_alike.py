"""The dataset and the task, on three invented novels whose characters are paired by trade."""

import re
from collections import Counter
from itertools import product

import numpy as np
import pytest
from pydantic import ValidationError

from aficionados import MASK, AficionadosError, Result, evaluate
from aficionados.benchmark.results.frozen_items import gold
from aficionados.benchmark.tasks.austen_alike import Likeness, compute_metrics
from aficionados.benchmark.tasks.scores import score
from aficionados.core.records import Entity, Mention, Sentence, Work, WorkInfo
from aficionados.dataset.austen_alike import repository
from aficionados.dataset.austen_alike.links import CharacterLink
from aficionados.dataset.austen_alike.writing import write_linked
from aficionados.dataset.tables import read_manifest, read_table

TASK = "austen-alike"
NOVELS = {1: "Quillon", 2: "Tarrow", 3: "Vessey"}
TRADES = {
    "Ada": "polished",
    "Bram": "mended",
    "Cora": "steered",
    "Dirk": "painted",
    "Edda": "carved",
    "Finn": "weighed",
    "Gwen": "counted",
}
ROLES = {"Ada": "heroine", "Bram": "hero", "Cora": "rival", "Dirk": "parent"}
NEVER_PAIRED = "Gwen"
CAST = {f"{first} {family}": work_id for work_id, family in NOVELS.items() for first in TRADES}


def novel(work_id):
    counts = np.random.RandomState(work_id).choice(range(11, 70), len(TRADES), replace=False)
    sentences, entities = [], []
    for (first, verb), count in zip(TRADES.items(), counts.tolist(), strict=True):
        entities.append(Entity(first.lower(), "proper", {first: count}, count))
        for number in range(count):
            text = f"{first} {verb} lamp {number} of harbour {work_id} for Ulla"
            mentions = (
                Mention(0, len(first), "proper", first.lower()),
                Mention(len(text) - 4, len(text), "person"),
            )
            sentences.append(Sentence(text, 0, len(text), mentions))
    entities.sort(key=lambda entity: -entity.mentions)
    return Work(WorkInfo(work_id, f"The {NOVELS[work_id]}s"), entities, sentences, [])


def links():
    return [
        *(
            CharacterLink(name, f"Young {name}", work_id, name.split()[0].lower(), "")
            for name, work_id in CAST.items()
        ),
        CharacterLink("Miss Quillon", "", 1, "ada", "Another name of Ada."),
        CharacterLink("Ulla", "", 2, "", "Too seldom named."),
    ]


def count(one, other):
    if {one, other} in ({"Miss Quillon", "Ada Tarrow"}, {"Ulla", "Ada Vessey"}):
        return 5
    return 3 * (one.split()[0] == other.split()[0] != NEVER_PAIRED)


def sources(folder, **changed):
    names = [link.character for link in links()]
    texts = {
        "LICENCE": "An invented notice.\n",
        "ALIASES": "Q\tAddie\tYoung Ada Quillon\nQ\tAddie \tAda Quillon\nQ\tNob\tNobody\n",
        "PAIR_COUNTS": "Character,Novel,Character2,Novel1,Count\n"
        + "".join(f"{a},X,{b},X,{count(a, b)}\n" for a, b in product(names, names)),
        "PAPER_RESULTS": "dataset,character,topCharacter,result,excludeNovel,metric\n"
        "words,Ada Quillon,Young Ada Tarrow,1,1,Top10success\n"
        "words,Young Bram Tarrow,Bram Vessey,0,1,Top10success\n"
        "words,Ada Quillon,,0.25,0,Jaccard\n",
        "ROLES": "".join(
            f"Young {first} {family} \tX\t{role}\r\n"
            for family, (first, role) in product(NOVELS.values(), ROLES.items())
        ),
        "SOCIAL_FACTS": "name\tnovel\tstartIncome\tendIncome\tgender\tage\testAge\trank\t"
        "maritalStatus\r\nYoung Ada Quillon\tNA\t40\t\tF\t \t20\tgentle\tS\r\n"
        "Nobody\tNA\t\t\tM\t\t9\tpeer\tS",
    } | changed
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())
    return {getattr(repository, name): folder / name for name in texts}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("austen")
    write_linked(root / "austen_alike", list(map(novel, NOVELS)), links(), sources(root))
    return root / "austen_alike"


def by_trade(contexts):
    return [[verb in context.text for verb in TRADES.values()] for context in contexts]


def scores(model, folder):
    result = evaluate(model, data=folder, tasks=TASK)
    return {key.removeprefix(f"{TASK}."): value for key, value in result.scores.items()}


@pytest.fixture(scope="module")
def result(folder):
    return evaluate(by_trade, data=folder, tasks=TASK)


def test_the_critics_tables_are_joined_across_spellings_and_stray_spaces(folder):
    rows = {row["character"]: row for row in read_table(folder, "characters").to_pylist()}
    ada = rows["Ada Quillon"]
    assert (ada["roles"], ada["aliases"]) == (["heroine"], ["Addie"])
    assert (ada["age"], ada["estimated_age"], ada["start_income"]) == (None, 20, 40)
    assert ada["mentions"] == next(e.mentions for e in novel(1).entities if e.label == "ada")
    assert rows["Miss Quillon"]["tested_as"] == "Ada Quillon"
    assert (rows["Ulla"]["label"], rows["Ulla"]["tested_as"]) == (None, None)
    means = read_table(folder, "paper_results").to_pylist()
    assert [(m["measure"], m["across_novels"], m["characters"], m["mean"]) for m in means] == [
        ("Jaccard", False, 1, 0.25),
        ("Top10success", True, 2, 0.5),
    ]


def test_the_card_lists_the_unlinked_and_the_notice_is_shipped(folder):
    card = (folder / "README.md").read_text()
    assert "| Ulla | *The Tarrows* | no | Too seldom named. |" in card
    assert (folder / "LICENSE-AustenAlike.txt").read_text() == "An invented notice.\n"


def test_every_config_loads_with_datasets_alone(folder, tmp_path):
    from datasets import load_dataset

    for config in read_manifest(folder).splits:
        if rows := read_table(folder, config).num_rows:
            loaded = load_dataset(str(folder), config, split="test", cache_dir=str(tmp_path))
            assert len(loaded) == rows


@pytest.mark.parametrize(
    ("link", "changed", "message"),
    [
        ([CharacterLink("Zed", "", 1, "zed", "")], {}, "Zed is linked to zed, which is no"),
        ([], {"ROLES": "Ada Quilon\tQ\thero\n"}, "Did you mean 'Ada Quillon'"),
    ],
)
def test_a_name_that_leads_nowhere_is_refused_and_nothing_is_written(
    tmp_path, link, changed, message
):
    works = list(map(novel, NOVELS))
    with pytest.raises(AficionadosError, match=message):
        write_linked(tmp_path / "out", works, links() + link, sources(tmp_path, **changed))
    assert not (tmp_path / "out").exists()


def test_a_model_gets_one_novel_a_call_with_up_to_40_contexts_and_no_names(folder):
    calls = []

    def embed_groups(groups):
        calls.append(groups)
        return [[1.0]] * len(groups)

    evaluate(embed_groups, data=folder, tasks=TASK)
    assert len(calls) == len(NOVELS)
    for groups in calls:
        contexts = [context for group in groups for context in group]
        (work_id,) = {int(re.search(r"harbour (\d)", c.text)[1]) for c in contexts}
        sizes = [min(entity.mentions, 40) for entity in novel(work_id).entities]
        assert Counter(map(len, groups)) == Counter(sizes)
        assert all(c.masked and c.text[c.start : c.end] == MASK for c in contexts)
        assert all(c.text.endswith("for someone") for c in contexts)


def test_a_model_that_knows_the_trades_agrees_with_the_critics(result):
    for key in ("partial_spearman", "spearman", "role_correlation"):
        low, high = result.intervals[f"{TASK}.{key}"]
        assert 0.99 < low <= result.scores[f"{TASK}.{key}"] <= high <= 1 + 1e-9
    assert result.scores[f"{TASK}.top_ten"] == 1
    assert result.scores[f"{TASK}.characters"] == len(CAST)
    assert result.scores[f"{TASK}.items"] == len(CAST) - len(NOVELS)
    assert result.scores[f"{TASK}.role_items"] == len(ROLES) * len(NOVELS)


def test_two_names_of_one_person_have_their_counts_added(result):
    counts = {item.character: item.counts for item in result.tasks[TASK].items}
    assert counts["Ada Quillon"] == counts["Ada Tarrow"] == [3 + 5, 3]
    assert counts["Ada Vessey"] == [3, 3]  # Ulla is not linked


def by_novel(contexts):
    return [[1, int(re.search(r"harbour (\d)", context.text)[1]) ** 2] for context in contexts]


@pytest.mark.parametrize(
    "model", [lambda c: np.full((len(c), 3), 0.1), lambda c: np.zeros((len(c), 3)), by_novel]
)
def test_a_model_that_tells_no_characters_apart_scores_exactly_chance(folder, model):
    found = scores(model, folder)
    for key in ("partial_spearman", "spearman", "top_ten", "role_correlation"):
        assert found[key] == found[f"chance_{key}"]
    assert found["chance_partial_spearman"] == found["chance_role_correlation"] == 0
    assert found["chance_top_ten"] == pytest.approx(10 / (2 * len(TRADES)))


def test_characters_with_no_vector_stay_in_the_denominator(folder, result):
    def forgetful(contexts):
        return np.array(by_trade(contexts)) * [["polished" not in c.text] for c in contexts]

    found = scores(forgetful, folder)
    assert found["items"] == result.scores[f"{TASK}.items"]
    assert found["partial_spearman"] <= 1 - len(NOVELS) / found["items"]


def with_similarity(items, similarity):
    def places(item):
        row = np.array([similarity(item, o) for o in items if o.work_id != item.work_id])
        return (row[None] > row[:, None]).sum(axis=1).tolist()

    changed = [Likeness(**vars(item) | {"places": places(item)}) for item in items]
    found = compute_metrics(changed)
    return lambda key: found[key].of(np.ones((1, len(found[key].clusters))))[0]


def test_the_control_is_what_choosing_the_most_mentioned_would_score(result):
    scored = with_similarity(result.tasks[TASK].items, lambda _, other: other.mentions)
    for key in ("partial_spearman", "spearman", "top_ten", "role_correlation"):
        assert scored(key) == result.scores[f"{TASK}.most_mentioned.{key}"]
    assert scored("partial_spearman") == scored("role_correlation") == 0 != scored("spearman")


def test_being_about_as_prominent_earns_nothing_on_roles(result):
    def closeness(one, other):
        return -max(one.mentions, other.mentions) / min(one.mentions, other.mentions)

    assert with_similarity(result.tasks[TASK].items, closeness)("role_correlation") == 0


def test_scores_follow_from_the_saved_records_in_any_order(result, tmp_path):
    result.save(tmp_path / "result.json")
    held = Result.load(tmp_path / "result.json").tasks[TASK]
    backwards = held.model_copy(update={"items": held.items[::-1]})
    assert score({TASK: backwards}, result.seed) == (result.scores, result.intervals)


def test_only_the_places_are_the_models_doing(folder, result):
    ours, theirs = result.tasks[TASK], evaluate("random", data=folder, tasks=TASK).tasks[TASK]
    assert list(map(gold, ours.items)) == list(map(gold, theirs.items))
    assert ours.fingerprint == theirs.fingerprint and ours.items != theirs.items


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"places": [0, 0, 1]}, "no similarities could give"),
        ({"places": [0, 1, 7]}, "no similarities could give"),
        ({"partners": [0, 3]}, "out of range"),
        ({"counts": [1, 10**30]}, "out of range"),
        ({"partners": [1, 1]}, "listed once"),
        ({"counts": [1]}, "listed once"),
    ],
)
def test_an_impossible_record_is_refused(change, message):
    fields = {"character": "Ada", "work_id": 1, "mentions": 11, "roles": []}
    fields |= {"partners": [0, 2], "counts": [1, 4], "places": [0, 0, 2]}
    assert Likeness(**fields).name == "Ada"
    with pytest.raises(ValidationError, match=message):
        Likeness(**fields | change)


def test_a_missing_record_gets_a_clear_error(result):
    with pytest.raises(AficionadosError, match="record is missing or repeated"):
        compute_metrics(result.tasks[TASK].items[1:])
