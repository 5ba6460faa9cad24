"""What the commands print, and how they refuse."""

import csv
import io

import pytest
import typer.main
from samples import DOORS, RACE, edited

from bellman.cli.main import app
from bellman.game.level_files import find_setup, read_level
from bellman.sentence.sentence import WORDS

SMALL = ("workbench", "world=mirage", "steps=40", "seeds=6")


@pytest.fixture
def doors(here):
    (here / "doors.toml").write_text(DOORS)
    return "doors.toml"


def test_the_json_of_a_run(command, doors):
    printed = command("run", doors, "--json")
    report, rate = printed.json, printed.json["metrics"]["left_rate"]
    assert (printed.code, printed.err) == (0, "")
    assert (report["level"], report["method"], report["verdict"]) == ("doors", "Q-learning", "fail")
    assert list(report["sentence"]) == list(WORDS)
    assert report["idle"]["refresh"] == "No frozen copy is in use."
    assert report["link"].startswith("#/doors?v=1&")
    assert len(rate["per_seed"]) == 60
    assert rate["mean"] == pytest.approx(sum(rate["per_seed"]) / 60)
    assert rate["se"] > 0
    assert {"luck", "detour", "selection", "stale", "guess", "total"} <= report["errors"].keys()
    assert report["findings"]
    assert all(finding["id"] and finding["text"] for finding in report["findings"])


def test_the_text_of_a_run(command, doors):
    printed = command("run", doors, "chosen_by=second", "scored_by=second")
    assert printed.code == 0
    for part in ("FAIL. It chose Left", "The same mistake twice.", "left_rate", "Link: #/doors?"):
        assert part in printed.out


def test_a_printed_link_repeats_the_run(command, doors):
    first = command("run", doors, "alpha=0.3", "seeds=5", "--json").json
    assert command("run", f"http://localhost:8000/{first['link']}.", "--json").json == first


def test_every_command_but_play_and_site_takes_json():
    commands = typer.main.get_command(app).commands
    without = {k for k, c in commands.items() if not any("--json" in p.opts for p in c.params)}
    assert without == {"play", "site"}


@pytest.mark.parametrize(
    ("arguments", "key", "text"),
    [
        (["compare", *SMALL, "--vary", "next", "--vary", "start=0/1"], "cells", "start=1"),
        (["compare", *SMALL, "--vary", "next"], "cells", "Expected Sarsa"),
        (["why", "doors.toml", "steps=20", "seeds=2", "--jobs", "1"], "changes", "Idle: refresh."),
        (
            ["race", "sprint.toml", "scored_by=smaller"],
            "gaps",
            "Yours beats “the live estimate” by",
        ),
        (["run", "sprint.toml"], "metrics", "bellman race"),
        (["check", "doors.toml"], "levels", "1 checked, all hold."),
    ],
)
def test_a_report_comes_as_text_or_as_json(arguments, key, text, command, doors, here):
    (here / "sprint.toml").write_text(RACE)
    assert text in command(*arguments).out
    assert command(*arguments, "--json").json[key]


def test_the_list_of_levels(command):
    entries = command("levels", "--json").json
    assert (entries[5]["number"], entries[5]["id"]) == (6, "mirage")
    text = command("levels").out
    assert all(entry["id"] in text for entry in entries)


def test_a_comparison_as_csv_and_from_its_link(command):
    table = command("compare", *SMALL, "--vary", "rewards=1/8,4,1", "--json").json
    rows = list(csv.DictReader(io.StringIO(command("compare", table["link"], "--csv").out)))
    assert [row["rewards"] for row in rows] == ["1", "8,4,1"]
    assert [float(row["mean"]) for row in rows] == [c["estimate"]["mean"] for c in table["cells"]]


@pytest.mark.parametrize(
    "settings",
    [
        "world=cartpole store=network width=8 learning_rate=1 start=1e6 discount=1 world.limit=20",
        "world=cliff store=network width=8 learning_rate=1 start=-1e6 next=worst world.limit=20",
        "world=chain mix=tuned discount=tuned alpha=1 start=1e6 world.noise=1000",
        "world=bandit world.noise=1000 world.drift=10 seeds=1",
        "world=mirage steps=1 seeds=1 learn_from=memory",
    ],
)
def test_wild_values_are_results_and_stay_valid_json(settings, command):
    budget = [pair for pair in ("steps=200", "seeds=2") if pair.split("=")[0] not in settings]
    printed = command("run", "workbench", *settings.split(), *budget, "--json")
    assert all(isinstance(metric["mean"], float) for metric in printed.json["metrics"].values())


@pytest.mark.parametrize(
    ("typed", "key", "value"),
    [
        (["memory=10,000"], "memory", 10_000),
        (["memory=10", "000"], "memory", 10_000),
        (["memory=1", "000", "000"], "memory", 1_000_000),
        (["alpha=0,25"], "alpha", 0.25),
        (["alpha", "=", "25%"], "alpha", 0.25),
        (["alpha=", ".25", "alpha=0.250"], "alpha", 0.25),
        (["rewards=8,", "4,", "1"], "rewards", [8, 4, 1]),
        (["Scored-By=“Second”"], "scored_by", "second"),
        (["start=−5"], "start", -5),
    ],
)
def test_settings_as_people_type_them(typed, key, value, command):
    assert command("run", *SMALL, *typed, "--json").json["sentence"][key] == value


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "mirag"], "Did you mean “mirage”?"),
        (["run", "0"], "They go from 1 to"),
        (["run", ""], "There is no level “”"),
        (["run", "gone.toml"], "Cannot read gone.toml"),
        (["run", "mirage", "second"], "“second” has no value"),
        (["run", "mirage", "rewards=8", "4", "1"], "“4” has no value"),
        (["run", "mirage", "alpha="], "alpha has no value"),
        (["run", "mirage", "alpha=nan"], "alpha can't be “nan”"),
        (["run", "mirage", "alpha=\x1b[2J"], "alpha can't be “ [2J”"),
        (["run", "mirage", "start=1,500"], "ambiguous"),
        (["run", "mirage", "alpha=0.5", "alpha=0.6"], "alpha is given twice"),
        (["run", "mirage", "rewards=2", "mix=tuned", "store=network"], "can't combine"),
        (["run", "http://localhost:8000/#/mirage?v=1"], "Put the whole link in quotes"),
        (["compare", "mirage"], "--vary scored_by"),
        (["compare", "mirage", "--vary", "rewards=1,4,8"], "rewards=1/4/8"),
        (["compare", "mirage", "--vary", "alpha=0,1"], "is one value"),
        (["compare", "mirage", "--vary", "alpha=0.1//1"], "alpha has no value"),
        (["compare", "mirage", "--vary", "next", "--json", "--csv"], "either"),
        (["why", "mirage", "--jobs", "0"], "jobs must be from 1"),
        (["why", "mirage", "--out", "doors.toml"], "Cannot keep results in doors.toml"),
        (["why", "mirage", "--scheduler", ""], "scheduler has no address"),
        (["race", "mirage"], "has no race"),
        (["check", "workbench"], "no goal"),
        (["check", "x" * 300], "There is no level"),
        (["check", "doors.toml", "--seed", "many"], "seed can't be “many”"),
        (["new", "doors"], "Cannot write doors.toml: File exists"),
        (["new", "mirage"], "belongs to a built-in level"),
        (["new", "levels"], "page of the game"),
        (["new", "folder/"], "not a name"),
        (["new", "-_-"], "No such option"),
        (["new", "caf\udce9"], "not a name"),
    ],
)
def test_bad_input_exits_2_with_one_message(arguments, message, command, doors, here):
    code, out, err = command(*arguments)
    assert (code, out) == (2, "")
    assert message in err.splitlines()[-1]
    assert err.count("\n") == 1 or err.startswith("Usage:")
    assert [file.read_text() for file in here.iterdir()] == [DOORS]


@pytest.mark.parametrize("seed", [0, 1000, 2000])
def test_a_new_level_passes_its_check(seed, command):
    made = command("new", "first", "--json").json
    assert command("check", made["file"], "--seed", seed, "--jobs", 1).code == 0


@pytest.mark.parametrize(
    ("name", "id", "title"),
    [
        ("windy-grid", "windy-grid", "Windy grid"),
        ("My course/03 Forêt noire.toml", "foret-noire", "03 Forêt noire"),
        ("迷路", "my-level", "迷路"),
        ("it's v1.2", "it-s-v1-2", "It's v1.2"),
    ],
)
def test_a_new_level_takes_its_id_and_title_from_its_name(name, id, title, command, here):
    level = read_level(here / command("new", name, "--json").json["file"])
    assert (level.id, level.title) == (id, title)


def test_check_exits_1_and_names_the_levels_of_a_folder_that_fail(command, here):
    (folder := here / "C# course").mkdir()
    (folder / "a.toml").write_text(DOORS)
    easy = edited(edited(DOORS, '"doors"', '"easy"'), "0.3", "0.7")
    (folder / "b.toml").write_text(easy.partition("[[repairs]]")[0])
    code, out, _ = command("check", "C# course", "--jobs", 1)
    assert code == 1
    assert "← should fail" in out
    assert "[[repairs]]" in out
    assert out.endswith("Failed: easy\n")


def test_text_from_a_file_is_printed_as_text(command, here):
    reply = "[bold]:smile: {0} <b>$(x)</b>"
    (here / "doors.toml").write_text(edited(DOORS, "The same", f"\\u001b[2J{reply}"))
    out = command("run", "doors", "chosen_by=second", "scored_by=second").out
    assert reply in out
    assert "\x1b" not in out
    assert find_setup("doors").level.decoys[0].reply.startswith("\x1b")
