"""A second collection of novels: its splits, its rows, the memory table, and the Hub."""

import hashlib
import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
import pytest

import aficionados
import invented
from aficionados import AficionadosError, Result
from aficionados.benchmark.freezing import write_table
from aficionados.benchmark.results import frozen_items
from aficionados.dataset import publish
from aficionados.dataset.novels import write_novels
from aficionados.dataset.schema import CONTEXTS, ENTITIES, SENTENCES, WORKS
from aficionados.dataset.tables import Manifest, read_manifest, read_table, write_dataset
from aficionados.leaderboard import memory
from aficionados.leaderboard.build import build_leaderboard
from aficionados.leaderboard.submit import submit_result

TASK = "doppelganger-eltec"
SPLITS = {"train": [101], "development": [102, 103], "test": [104, 105, 106]}


@pytest.fixture(scope="module")
def data(world, tmp_path_factory):
    """The invented benchmark, and an invented ELTeC beside it."""
    root = tmp_path_factory.mktemp("collections")
    for name in ("novel_aficionados", "novel_aficionados_2020", "metonymy"):
        (root / name).symlink_to(world.data / name)
    parts = tmp_path_factory.mktemp("splits")
    for split, ids in SPLITS.items():
        write_novels(parts / split, [invented.work(n, 48) for n in ids], "novel_aficionados")
    tables = {
        config: {
            s: pa.table(read_table(parts / s, config.name)).cast(config.schema) for s in SPLITS
        }
        for config in (SENTENCES, WORKS, ENTITIES, CONTEXTS)
    }
    manifest = Manifest(name="eltec", kind="novels", version="1")
    write_dataset(root / "eltec", manifest, tables, "novel_aficionados_2020")
    return root


def works(result, task=TASK):
    return sorted({item.work_id for item in result.tasks[task].items})


def test_a_split_is_scored_under_the_same_keys_and_a_work_finds_its_task(data):
    tuned = aficionados.evaluate("count", data=data, split="development")
    assert (list(tuned.tasks), works(tuned)) == ([TASK], SPLITS["development"])
    assert tuned.scores[f"{TASK}.proper.centred_mrr"] > 0.9
    assert list(aficionados.evaluate("count", data=data, works=[105]).tasks) == [TASK]
    both = aficionados.evaluate("count", data=data, works=[2, 105])
    assert (works(both, "doppelganger"), works(both)) == ([2], [105])
    with pytest.raises(AficionadosError, match="Unknown work 102"):
        aficionados.evaluate("count", data=data, works=[102])


def test_the_memory_table_sets_each_gap_beside_the_unread_models(
    data, here, raw, save, world, monkeypatch
):
    table = here / "items.jsonl"
    table.write_text(world.table.read_text())
    monkeypatch.setattr(frozen_items, "TABLE", table)
    write_table(data, [TASK])
    scored = aficionados.evaluate("toy_models:bag", data=data, tasks=["doppelganger", TASK])
    for name, read, wrong_ahead in (("plain", "no", (1, 1)), ("reader", "yes", (0, 2))):
        row = scored.model_dump(mode="json")
        row["model"] = raw["model"] | {"name": name, "trained_on_works": read}
        for task, ahead in zip(row["tasks"].values(), wrong_ahead, strict=True):
            for item in task["items"]:
                item |= {"better": [[ahead] * 4] * 2, "tied": [[0] * 4] * 2}
                del item["predicted"], item["centred_predicted"]
        submit_result(save(row, rescore=True))
    rows = sorted(memory.memory_rows(build_leaderboard(Path("page.html"))))
    assert [[*row[:4], row[5]] for row in rows] == [
        ["plain (unread)", "0.667", "0.667", "+0.000", "+0.000"],
        ["reader", "1.000", "0.333", "+0.667", "+0.667"],
    ]
    assert "plain (unread)" in Path("page.html").read_text()


@pytest.fixture
def hub(data, tmp_path, serve):
    """Serves the public copy of `eltec` as me/eltec at v1, as the Hub's download API does."""
    (data / "eltec" / "notes.txt").write_text("private")
    (public,) = publish.prepare(data, tmp_path / "public", ["eltec"])
    (data / "eltec" / "notes.txt").unlink()
    files = {name: (public / name).read_bytes() for name in read_manifest(public).files}
    assert sorted(p.name for p in public.iterdir()) == ["README.md", "data", "dataset.json"]
    commit = "c" * 40
    listing = [
        {"type": "file", "path": name, "size": len(body), "oid": hashlib.sha1(body).hexdigest()}
        for name, body in files.items()
    ]
    answers = {
        "/api/datasets/me/eltec/revision/v1": {
            "id": "me/eltec",
            "sha": commit,
            "siblings": [{"rfilename": name} for name in files],
        },
        f"/api/datasets/me/eltec/tree/{commit}": listing,
    }
    bodies = {path: json.dumps(answer).encode() for path, answer in answers.items()}
    bodies |= {f"/datasets/me/eltec/resolve/{commit}/{name}": body for name, body in files.items()}

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            body = bodies.get(unquote(self.path.partition("?")[0]))
            self.send_response(404 if body is None else 200)
            self.send_header(
                "X-Error-Code" if body is None else "X-Repo-Commit",
                "RepoNotFound" if body is None else commit,
            )
            self.send_header("ETag", f'"{hashlib.sha1(body or b"").hexdigest()}"')
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()
            return body or b""

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *arguments):
            pass

    return serve(Handler)


def test_a_user_scores_straight_from_the_hub(hub, data, tmp_path):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "HUGG"))}
    environment |= {"HF_ENDPOINT": hub, "HF_HOME": str(tmp_path / "hf"), "no_proxy": "127.0.0.1"}
    environment |= {"HF_HUB_DISABLE_XET": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}

    def evaluate(*words):
        program = [sys.executable, "-m", "aficionados", "evaluate", "count", *words]
        return subprocess.run(
            program, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    done = evaluate("--data", "hf:me", "--output", "result.json")
    assert done.returncode == 0, done.stderr
    assert (
        Result.load(tmp_path / "result.json").tasks
        == aficionados.evaluate("count", data=data, tasks=TASK).tasks
    )
    assert "hf:nobody has no published data" in evaluate("--data", "hf:nobody").stderr
