"""Every question and job of the page, against the shapes that the page expects."""

import json

import pytest
from protocol import faults, fields_of, type_at
from samples import DOORS, GRAPH, MAP, RACE, edited, setup_of

from bellman import bridge
from bellman.game.catalog import catalog
from bellman.game.exports import json_text

BENCH = "#/workbench?steps=40&seeds=3&world="
LINKS = [
    f"{BENCH}bandit&world.drift=0.1",
    f"{BENCH}mirage&scored_by=smaller&chosen_by=frozen&learn_from=memory&warmup=20",
    f"{BENCH}cliff&world.limit=9&rewards=3&correct=policy&next=average",
    f"{BENCH}cartpole&world.limit=9&store=network&width=4",
    f"{BENCH}chain&mix=tuned&discount=tuned",
    "#/workbench?world=walk&steps=20&seeds=1&next=taken",
    "#/own?steps=40",
]


@pytest.fixture(autouse=True)
def fresh_bridge(monkeypatch):
    """With a teacher's levels, and progress after every slice."""
    monkeypatch.setattr(bridge, "_levels", {})
    monkeypatch.setattr(bridge, "_SECONDS_BETWEEN_PROGRESS", 0)
    monkeypatch.setattr(bridge, "_PROGRESS_SHARE", float("inf"))
    for source in (DOORS, GRAPH, RACE):
        ask("add_level", name="level.toml", source=source)
    yield
    assert not bridge._jobs


def ask(question, /, **arguments):
    assert not faults(arguments, type_at("Questions", question, "takes"))
    value = json.loads(bridge.ask(question, json.dumps(arguments)))["value"]
    assert not faults(value, type_at("Questions", question, "gives"))
    return value


def start(name, **arguments):
    assert not faults(arguments, type_at("Jobs", name, "takes"))
    return json.loads(bridge.start(name, json.dumps(arguments)))["value"]


def work(name, **arguments):
    """A job's value. Progress is asked for at the first slices, and then more and more seldom."""
    job, done, milliseconds = start(name, **arguments), [], 0
    while "value" not in (reply := json.loads(bridge.advance(job, milliseconds))):
        assert not faults(reply["progress"], type_at("Jobs", name, "streams"))
        done.append(reply["progress"]["done"])
        milliseconds = 2 * milliseconds + 1
    assert done == sorted(done)
    assert all(0 <= share <= 1 for share in done)
    assert not faults(reply["value"], type_at("Jobs", name, "gives"))
    return reply["value"]


def test_the_checker_finds_faults():
    wrong = {"mean": "1", "se": None, "low": 0, "high": True}
    assert len(faults(wrong, type_at("Estimate"))) == 3


def test_the_bridge_answers_just_what_the_protocol_lists():
    assert bridge._QUESTIONS.keys() == fields_of("Questions").keys()
    assert bridge._JOBS.keys() == fields_of("Jobs").keys()


def test_the_catalog():
    written = json.loads(json_text(catalog([setup_of(MAP).level])))
    assert not faults(written, type_at("Catalog"))
    *ours, added = written["levels"]
    assert ({level["source"] for level in ours}, added["source"]) == ({None}, MAP)
    for card in written["cards"]:
        described = ask("describe", link=card["link"])
        assert (described["link"], described["conflict"]) == (card["link"], None)


@pytest.mark.parametrize("link", LINKS)
def test_a_run_with_its_film_and_its_updates(link):
    described = ask("describe", link=link)
    result = work("run", link=described["link"])
    assert result["link"] == described["link"]
    film = work("film", link=link, seed=result["seeds_of_note"]["typical"])
    assert len(film["action"]) == int(described["settings"]["steps"])
    assert work("microscope", link=link, seed=0, step=1)["updates"]
    assert ask("play", link=link, actions=[0])["step"] == 1


def test_the_findings_of_a_run_point_to_its_charts_and_the_codex():
    result = work("run", link="#/doors")
    (finding, *_), charts = result["findings"], result["charts"] + result["more_charts"]
    assert finding["chart"] in [chart["id"] for chart in charts]
    assert finding["id"] == "selection-bias"
    table = ask("charts_csv", runs=[{"name": "first", "charts": charts}]).splitlines()
    assert len(table) == 1 + sum(len(chart["x"]) * len(chart["series"]) for chart in charts)


def test_why_compare_and_race():
    assert work("why", link="#/doors?seeds=60&alpha=0.5")["changes"]
    first = work("compare", link=f"{BENCH}mirage", vary={"next": [], "start": ["0", "1"]})
    more = {"link": f"{BENCH}mirage".replace("seeds=3", "seeds=12"), "vary": first["vary"]}
    assert work("compare", **more, keep=first) == work("compare", **more)
    assert len(work("race", link="#/sprint")["readings"]) == 3


def test_describe_reads_changes_as_typed_and_keeps_or_drops_the_comparison():
    link = "#/doors?alpha=0.5&vary=next"
    described = ask("describe", link=link, changes={"alpha": "0,25", "memory": "10 000"})
    assert (described["settings"]["alpha"], list(described["vary"])) == ("0.25", ["next"])
    assert ask("describe", link=link, vary={})["vary"] == {}


def test_a_conflict_can_be_described_but_not_run():
    link = f"{BENCH}chain&mix=tuned&learn_from=memory"
    problem = json.loads(bridge.start("run", json.dumps({"link": link})))["problem"]
    assert ask("describe", link=link)["conflict"] == problem
    assert problem["key"] == "mix"


@pytest.mark.parametrize(
    ("question", "arguments", "key"),
    [
        ("describe", {"link": "#/doors", "changes": {"alpha": "2"}}, "alpha"),
        ("describe", {"link": "#/unknown"}, "level"),
        ("play", {"link": "#/doors", "actions": [2]}, None),
        ("add_level", {"name": "a.toml", "source": edited(DOORS, "steps", "stpes")}, "stpes"),
        ("add_level", {"name": "a.toml", "source": edited(DOORS, "doors", "mirage")}, "id"),
    ],
)
def test_a_refusal_is_a_problem_and_changes_nothing(question, arguments, key):
    levels = dict(bridge._levels)
    problem = json.loads(bridge.ask(question, json.dumps(arguments)))["problem"]
    assert not faults(problem, type_at("Problem"))
    assert (problem["key"], bridge._levels) == (key, levels)


def test_a_level_added_again_replaces_the_old_one_in_its_place():
    old = ask("add_level", name="a.toml", source=GRAPH)
    new = ask("add_level", name="a.toml", source=MAP)
    assert (new["number"], ask("describe", link="#/own")["world"]) == (old["number"], "map")


@pytest.mark.parametrize(
    ("name", "jobs"),
    [
        ("run", [{"link": LINKS[0]}, {"link": LINKS[0]}]),
        ("microscope", [{"link": LINKS[2], "seed": 0, "step": step} for step in (30, 5)]),
    ],
)
def test_open_jobs_do_not_disturb_each_other(name, jobs):
    alone = [work(name, **arguments) for arguments in jobs]
    together = dict.fromkeys(start(name, **arguments) for arguments in jobs)
    while waiting := [job for job, value in together.items() if value is None]:
        for job in waiting:
            together[job] = json.loads(bridge.advance(job, 0)).get("value")
    assert list(together.values()) == alone


def test_a_dropped_job_is_gone():
    bridge.advance(job := start("why", link="#/doors"), 0)
    bridge.drop(job)
    bridge.drop(job)
    assert job not in bridge._jobs
