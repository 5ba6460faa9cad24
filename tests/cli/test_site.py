"""`bellman site`, which must never cost anyone a file."""

import json
from pathlib import Path

import pytest

from bellman.cli.site import RECORD


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def release_again(built):
    (built / "assets/page-1.js").rename(built / "assets/page-2.js")
    (built / "index.html").write_text("<title>Bellman 2</title>")


@pytest.fixture
def exported(command, built, here):
    assert command("site", "out").code == 0
    return here / "out"


@pytest.mark.parametrize("folder", ["new/sub folder", "."])
def test_the_whole_site_goes_to_a_new_or_empty_folder(command, built, here, folder):
    assert command("site", folder).code == 0
    assert contents(here / folder) == contents(built)


@pytest.mark.parametrize("name", ["index.html", "essay.txt", RECORD])
def test_someone_elses_folder_is_refused_and_left_alone(command, built, here, name):
    (here / name).write_text("mine")
    printed = command("site", here)
    assert printed.code == 2
    assert f"{here} holds files that `bellman site` did not write" in printed.err
    assert [(path.name, path.read_text()) for path in here.iterdir()] == [(name, "mine")]


def test_a_file_in_the_folders_place_is_refused(command, built, here):
    (here / "out").write_text("mine")
    printed = command("site", "out")
    assert (printed.code, (here / "out").read_text()) == (2, "mine")
    assert "Cannot write the site to out" in printed.err


def test_a_new_release_replaces_the_old_and_keeps_added_files(command, built, exported):
    (exported / "CNAME").write_text("mine")
    release_again(built)
    assert command("site", exported).code == 0
    assert contents(exported) == contents(built) | {"CNAME": b"mine"}


@pytest.mark.parametrize("name", ["index.html", "assets/page-2.js"])
def test_an_edited_or_added_file_in_the_way_stops_the_export(command, built, exported, name):
    (exported / name).write_text("mine")
    before = contents(exported)
    release_again(built)
    printed = command("site", exported)
    assert printed.code == 2
    assert str(exported / name) in printed.err
    assert contents(exported) == before


def test_an_edited_file_of_an_old_release_is_kept(command, built, exported):
    (exported / "assets/page-1.js").write_text("mine")
    release_again(built)
    assert command("site", exported).code == 0
    assert contents(exported) == contents(built) | {"assets/page-1.js": b"mine"}


def test_an_export_that_fills_the_disk_can_be_run_again(command, built, here, monkeypatch):
    write = Path.write_bytes

    def write_until_full(path, content):
        if "index.html" in path.name:
            write(path, content[:3])
            raise OSError(28, "No space left on device")
        return write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_until_full)
        printed = command("site", "out")
    assert (printed.code, "No space left" in printed.err) == (2, True)
    assert command("site", "out").code == 0
    assert contents(here / "out") == contents(built)


def test_a_courses_levels_follow_the_games_in_the_same_release(command, built, course, here):
    assert command("site", "out", "--levels", course).code == 0
    catalog = json.loads((here / "out/catalog.json").read_bytes())
    ids = [level["id"] for level in catalog["levels"]]
    assert (ids[0], ids[-1], catalog["release"]) == ("first-impressions", "my-level", "first")


def test_a_bad_level_writes_nothing(command, built, course, here):
    (course / "broken.toml").write_text("format = ")
    printed = command("site", "out", "--levels", course)
    assert (printed.code, (here / "out").exists()) == (2, False)
    assert "broken.toml" in printed.err


def test_a_site_that_is_not_built_says_how_to_build_it(command, built):
    (built / "index.html").unlink()
    printed = command("site", "out")
    assert (printed.code, "make site" in printed.err) == (2, True)
