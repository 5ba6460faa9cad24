"""Fixtures for the tests of `bellman play` and `bellman site`."""

import json

import pytest


@pytest.fixture
def built(tmp_path_factory, monkeypatch):
    """A small built site, which the commands take for the game's."""
    folder = tmp_path_factory.mktemp("package") / "site"
    (folder / "assets").mkdir(parents=True)
    (folder / "index.html").write_text("<title>Bellman</title>")
    (folder / "catalog.json").write_text(json.dumps({"levels": [], "release": "first"}))
    for name in ("page-1.js", "python.wasm"):
        (folder / "assets" / name).write_text(name)
    monkeypatch.setenv("BELLMAN_SITE", str(folder))
    return folder


@pytest.fixture
def course(here, command):
    """A folder with one level of a teacher's, `my-level`."""
    folder = here / "Année 9"
    folder.mkdir()
    assert command("new", folder / "my-level.toml").code == 0
    return folder
