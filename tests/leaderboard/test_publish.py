"""Publishing, against a stand-in for the Hub on a loopback port."""

import base64
import hashlib
import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

import pytest

import invented
from aficionados import AficionadosError
from aficionados.dataset import dataset_names, get_dataset, publish
from aficionados.dataset.metonymy import write as dataset
from aficionados.dataset.novels import write_novels
from aficionados.dataset.tables import read_manifest, read_table

NAME = "novel_aficionados_2020"
COMMIT = "c" * 40


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root = tmp_path_factory.mktemp("built")
    works = [invented.work(1, 48), invented.work(2, 48, copyrighted=True)]
    for name in dataset_names():
        version = get_dataset(name).version
        if name not in ("metonymy", "sample"):
            write_novels(root / name, works, name, version, card=NAME)
        (root / name / "data").mkdir(parents=True, exist_ok=True)
        (root / name / "data" / "mined.tsv").write_text("a sentence of a private corpus")
    return root


@pytest.fixture
def hub(serve):
    state = SimpleNamespace(files={}, blobs={}, tags={}, requests=[], forbidden=False)

    def commit(body):
        for line in map(json.loads, body.splitlines()):
            kind, value = line["key"], line["value"]
            if kind == "file":
                state.files[value["path"]] = base64.b64decode(value["content"])
            elif kind == "lfsFile":
                state.files[value["path"]] = state.blobs[value["oid"]]
        return {"commitOid": COMMIT, "commitUrl": f"{state.url}/datasets/me/{NAME}/commit/{COMMIT}"}

    def answer(path, body):
        if path == "/api/repos/create":
            state.created = json.loads(body)
            return {"url": f"{state.url}/datasets/me/{NAME}"}
        if path.endswith("/refs"):
            tags = [{"name": k, "ref": k, "targetCommit": v} for k, v in state.tags.items()]
            return {"branches": [], "converts": [], "tags": tags}
        if "/tree/" in path:
            return []
        if "/preupload/" in path:
            paths = [file["path"] for file in json.loads(body)["files"]]
            modes = {p: "lfs" if p.endswith(".parquet") else "regular" for p in paths}
            files = [{"path": p, "uploadMode": m, "shouldIgnore": False} for p, m in modes.items()]
            return {"files": files}
        if path.endswith("/lfs/objects/batch"):
            actions = {"upload": {"href": f"{state.url}/blob"}}
            return {"objects": [o | {"actions": actions} for o in json.loads(body)["objects"]]}
        if path == "/blob":
            state.blobs[hashlib.sha256(body).hexdigest()] = body
        if "/commit/" in path:
            return commit(body)
        if "/tag/" in path:
            state.tags[json.loads(body)["tag"]] = path.rpartition("/")[2]
        return {}

    class Handler(BaseHTTPRequestHandler):
        def reply(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            state.requests.append(self.path)
            found = (
                {"error": "No rights."}
                if state.forbidden
                else answer(self.path.split("?")[0], body)
            )
            self.send_response(403 if state.forbidden else 200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(found).encode())

        do_GET = do_POST = do_PUT = reply

        def log_message(self, *arguments):
            pass

    state.url = serve(Handler)
    return state


@pytest.fixture
def command(hub, data, tmp_path):
    """A fresh process, since the client reads its endpoint once, on import."""

    def run(*words, token="invented"):
        environment = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "HUGG"))}
        environment |= {
            "HF_ENDPOINT": hub.url,
            "HF_HOME": str(tmp_path),
            "HF_TOKEN": token,
            "HF_HUB_DISABLE_XET": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "no_proxy": "127.0.0.1",
        }
        program = [sys.executable, "-m", "aficionados", "publish", NAME, "--data", data, *words]
        return subprocess.run(program, env=environment, capture_output=True, text=True)

    return run


def test_a_version_is_uploaded_whole_tagged_and_then_left_alone(hub, command, tmp_path):
    done = command("--owner", "me", "--output", tmp_path / "public")
    assert done.stdout == f"Published me/{NAME} as v2020.\n", done.stderr
    public = tmp_path / "public" / NAME
    assert hub.files == {name: (public / name).read_bytes() for name in read_manifest(public).files}
    assert hub.tags == {"v2020": COMMIT}
    assert not {"private", "visibility"} & hub.created.keys()  # the owner's default applies
    hub.files.clear()
    assert "already has v2020" in command("--owner", "me").stdout
    assert hub.files == {}


def test_a_dry_run_and_a_missing_token_send_nothing(hub, command):
    assert "data/sentences-test.parquet" in command("--owner", "me", "--dry-run").stdout
    assert "HF_TOKEN" in command("--owner", "me", token="").stderr
    assert hub.requests == []


def test_a_refusal_by_the_hub_is_one_clear_message(hub, command):
    hub.forbidden = True
    done = command("--owner", "me")
    assert done.returncode == 1
    assert f"Could not publish me/{NAME}" in done.stderr
    assert "Traceback" not in done.stderr


def test_nothing_that_may_not_be_passed_on_is_prepared(data, tmp_path, monkeypatch):
    quoted = []
    monkeypatch.setattr(dataset, "read_items", list)
    monkeypatch.setattr(dataset, "join", lambda items, works: quoted.extend(works) or {})
    *novels, metonymy = publish.prepare(data, tmp_path)[:3]
    assert not list(tmp_path.rglob("mined.tsv"))
    assert [work.info.work_id for work in quoted] == [1]
    assert read_table(metonymy, "candidates").num_rows == 179
    for folder in novels:
        for config in read_manifest(folder).splits:
            assert set(read_table(folder, config)["work_id"].to_pylist()) == {1}
        card = (folder / "README.md").read_text()
        assert "leaves out *Harbour Tales 2* (2)" in card
        assert f"`aficionados build {folder.name}`" in card


def test_only_the_frozen_public_datasets_are_prepared(data, invented_data, tmp_path):
    with pytest.raises(AficionadosError, match="needs the frozen"):
        publish.prepare(invented_data, tmp_path)
    with pytest.raises(AficionadosError, match="Unknown public dataset 'mined'"):
        publish.prepare(data, tmp_path, ["mined"])
    with pytest.raises(AficionadosError, match="would replace"):
        publish.prepare(data, data)
