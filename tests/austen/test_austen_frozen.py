"""The real dataset, if a mirror holds its sources."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from aficionados.dataset import austen_alike as austen
from aficionados.dataset.austen_alike import repository
from aficionados.dataset.austen_alike.links import read_links
from aficionados.dataset.tables import read_table

TITLES = set("Mr Mrs Miss Dr Sir Lady Captain Colonel Admiral General de".split())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    mirror = os.environ.get("AFICIONADOS_MIRROR", "")
    if not (Path(mirror) / repository.REPOSITORY).is_dir():
        pytest.skip(f"needs AFICIONADOS_MIRROR to be a folder that holds {repository.REPOSITORY}")
    austen.write(folder := tmp_path_factory.mktemp("austen") / "austen_alike")
    return folder


def test_every_unlinked_name_has_a_reason():
    links = read_links()
    assert len({link.character for link in links}) == len(links)
    assert all(link.label or link.note for link in links)


def test_the_package_needs_no_tagger():
    code = "import sys, aficionados.dataset.austen_alike as a; a.files(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"spacy", "nltk", "pandas"} & set(loaded)


def test_the_links_cover_the_critics_names(folder):
    counted = set(read_table(folder, "pair_counts")["character"].to_pylist())
    assert counted == {link.character for link in read_links()}


def test_a_linked_entity_has_a_wording_that_the_critics_give(folder):
    ours = {
        (row["work_id"], row["label"]): {alias.replace(".", "") for alias in row["aliases"]}
        for row in read_table(folder, "entities").to_pylist()
    }
    for row in read_table(folder, "characters").to_pylist():
        theirs = {alias.replace(".", "") for alias in (row["character"], *row["aliases"])}
        assert not row["label"] or theirs & ours[row["work_id"], row["label"]], row["character"]


def test_no_context_shows_a_name_of_its_novels_characters(folder):
    names = {
        (link.work_id, word)
        for link in read_links()
        for word in re.findall(r"\w+", link.character)
        if word not in TITLES
    }
    rows = read_table(folder, "character_contexts").to_pylist()
    shown = {(row["work_id"], word) for row in rows for word in re.findall(r"\w+", row["text"])}
    assert rows and not names & shown


def test_the_card_quotes_the_licence(folder):
    notice = (folder / "LICENSE-AustenAlike.txt").read_text()
    assert notice.strip() in (folder / "README.md").read_text()
