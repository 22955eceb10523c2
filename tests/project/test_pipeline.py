"""The project's own dvc.yaml, run by DVC on an invented mirror of three tiny works."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import invented
from aficionados import AficionadosError, Result
from aficionados.dataset.catalog import file_paths
from aficionados.dataset.novels import marked_text
from aficionados.plumbing.files import cache_dir
from aficionados.stages import collections
from aficionados.stages.params import read_params
from code_dependencies import ROOT, imported_by
from metonymy import invented_bnc

# Every stage that does not need the real collections, which the invented mirror lacks.
TARGETS = ("write_page", "analyze", "rank_candidates")


def write_mirror(folder):
    catalog = ["work_id,title,author,form,duplicate_of,copyrighted,wikipedia_title,"]
    catalog[0] += "wikipedia_language,folder,note"
    checksums = ["path,sha256"]
    for work in map(invented.work, (900001, 900002, 900003)):
        work_id = work.info.work_id
        lists = {
            role: "".join(
                f"{e.mentions}\t{'_'.join(e.aliases)}\n"
                for e in work.entities
                if e.category == kind
            )
            for role, kind in (("characters", "proper"), ("nouns", "common"))
        }
        texts = lists | {
            "novel": "\n\n".join(sentence.text for sentence in work.novel),
            "page": "\n".join(sentence.text for sentence in work.wikipedia),
            "marked_novel": "\n".join(map(marked_text, work.novel)),
            "marked_page": "\n".join(map(marked_text, work.wikipedia)),
        }
        catalog.append(f"{work_id},{work.info.title},,novel,,0,Tales,en,tales,")
        for role, path in file_paths("tales", work_id).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(texts[role].encode())
            checksums.append(f"{path},{hashlib.sha256(texts[role].encode()).hexdigest()}")
    (folder / "catalog.tsv").write_text("\n".join(catalog))
    (folder / "checksums.tsv").write_text("\n".join(checksums))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    shutil.copytree(ROOT / "src", root / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("dvc.yaml", ".dvcignore", ".dvc/config", "dataset/added_works.tsv"):
        (root / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, root / name)
    for name in ("leaderboard/results", "baselines/results"):
        (root / name).mkdir(parents=True)
        (root / name / ".gitkeep").touch()
    (root / "leaderboard/marks.json").write_text("{}")
    (root / ".dvc/.gitignore").write_text("/config.local\n/tmp\n/cache\n")
    write_mirror(root / "mirror")
    # The user's cache may hold the real collections, which this mirror lacks.
    (cache_dir() / "resources").mkdir(parents=True, exist_ok=True)
    (root / ".dvc/tmp/cache").mkdir(parents=True)
    (root / ".dvc/tmp/cache/resources").symlink_to(cache_dir() / "resources")
    (root / "background.txt").write_text(invented.book(600, seed=7) + "finish drink whisky\n" * 9)
    invented_bnc.write_folder(
        root / "bnc", {"AAA.xml": invented_bnc.plain_text(invented_bnc.STORY)}
    )

    params = yaml.safe_load((ROOT / "params.yaml").read_text())
    params |= {"catalog": "mirror", "annotation": "fresh", "background": "background.txt"}
    params["metonymy"]["mining"]["bnc"] = "bnc"
    params["analysis"]["reruns"]["splits"] = 3
    params["analysis"]["timing"] = {"background": "background.txt", "words": 3000, "repeats": 2}
    (root / "params.yaml").write_text(yaml.safe_dump(params))
    run(root, "git", "init")
    run(root, "dvc", "repro", *TARGETS)
    run(root, "git", "add", ".")
    run(root, "git", "commit", "-m", "First run")
    return root


def run(root, *command):
    person = {"NAME": "Test", "EMAIL": "test@example.org"}
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "AFICIONADOS_MIRROR": str(root / "mirror"),
        "AFICIONADOS_CACHE": str(root / ".dvc/tmp/cache"),
        "DVC_SITE_CACHE_DIR": str(root / ".dvc/tmp/site"),
        **{f"GIT_{role}_{k}": v for role in ("AUTHOR", "COMMITTER") for k, v in person.items()},
    }
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def stages_run(output):
    return set(re.findall(r"Running stage '(.+)'", output))


def test_one_run_goes_from_raw_text_to_the_page_and_a_second_does_nothing(project):
    metrics = json.loads(run(project, "dvc", "metrics", "show", "--json"))[""]["data"]
    scores = metrics["benchmark/scores/count.standard.json"]["data"]["doppelganger"]["proper"]
    assert (scores["entities"], scores["works"]) == (12, 3)
    assert scores["mrr"] > 0.9
    result = Result.load(project / "benchmark/results/word2vec.standard.json")
    assert "background.txt" in result.model.background
    assert result.tasks["quality"].version is None
    assert "nonce2vec" in (project / "leaderboard/index.html").read_text()
    assert (project / "benchmark/replication/README.md").is_file()
    assert not stages_run(run(project, "dvc", "repro", *TARGETS))


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        ("background.txt", {"train@word2vec", "train@cbow", "train@skipgram", "time_training"}),
        ("bnc/added.xml", {"mine_targets"}),
    ],
)
def test_editing_an_own_corpus_outdates_the_stages_that_read_it(project, edited, stale):
    with (project / edited).open("a") as file:
        file.write("more words")
    status = json.loads(run(project, "dvc", "status", "--json", "--with-deps", *TARGETS))
    run(project, "git", "stash", "--include-untracked")
    assert status.keys() == stale


def test_a_mirror_that_lacks_a_collection_fails_its_stage(tmp_path, monkeypatch, empty_cache):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AFICIONADOS_MIRROR", str(tmp_path))
    with pytest.raises(AficionadosError, match="AustenAlike"):
        collections.fetch(read_params(ROOT / "params.yaml"), "austen_alike")
    assert not (tmp_path / "dataset/sources/austen_alike").exists()


def test_an_experiment_on_a_model_reruns_that_model_alone(project):
    output = run(project, "dvc", "exp", "run", "-S", "models.count.window=1", "score_count@paper")
    assert stages_run(output) == {"score_count@paper"}
    assert Result.load(project / "benchmark/results/count.paper.json").model.settings["window"] == 1
    run(project, "git", "checkout", ".")
    run(project, "dvc", "checkout", "score_count@paper")


def test_the_datasets_come_back_from_a_remote_that_holds_no_bnc_text(project, tmp_path):
    table = project / "dataset/novel_aficionados/data/sentences-test.parquet"
    before = table.read_bytes()
    run(project, "dvc", "remote", "add", "--local", "--default", "store", str(tmp_path))
    run(project, "dvc", "push")
    index = hashlib.md5((project / "dataset/mined/corpus.sqlite").read_bytes()).hexdigest()
    assert index not in {path.parent.name + path.name for path in tmp_path.rglob("*")}
    shutil.rmtree(project / ".dvc/cache")
    for name in ("novel_aficionados", "mined"):
        shutil.rmtree(project / "dataset" / name)
    run(project, "dvc", "pull", "--allow-missing")
    assert table.read_bytes() == before


def stages(path):
    return [stage.get("do", stage) for stage in yaml.safe_load(path.read_text())["stages"].values()]


@pytest.mark.parametrize("stage", stages(ROOT / "dvc.yaml"), ids=lambda stage: stage["cmd"][29:])
def test_a_stage_depends_on_all_the_code_that_it_imports(stage):
    imported = imported_by(f"aficionados.stages.{stage['cmd'].split()[3].split('.')[0]}")
    assert not [p for p in imported if not any(map(p.is_relative_to, stage["deps"]))]


def test_the_main_pipeline_depends_on_whole_packages():
    paths = [path for stage in stages(ROOT / "dvc.yaml") for path in stage["deps"]]
    assert all((ROOT / path).is_dir() for path in paths if path.startswith("src"))


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("refresh_pages", "refresh_page", "refresh_page: unknown name"),
        ("dimensions", "dimension", r"vectors\.word2vec\.dimension: unknown name"),
        ("annotation: frozen", "annotation: frozn", "'frozen' or 'fresh'"),
        ("  count: {", "  cuont: {", r"models\.cuont"),
    ],
)
def test_a_misspelt_parameter_is_named(tmp_path, right, wrong, message):
    (tmp_path / "params.yaml").write_text((ROOT / "params.yaml").read_text().replace(right, wrong))
    with pytest.raises(AficionadosError, match=message):
        read_params(tmp_path / "params.yaml")
