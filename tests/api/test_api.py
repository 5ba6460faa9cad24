"""`bellman.run`, `compare` and `why`, in a script and in a notebook."""

import shlex
import subprocess
import sys

import numpy as np
import pytest
from samples import DOORS, GRAPH, bench, edited

import bellman
from bellman import notebook
from bellman.analysis.run import measure
from bellman.game.exports import code_for
from bellman.game.level_files import find_setup

SMALL = {"world": "mirage", "steps": 40, "seeds": 6}


def test_a_run_gives_what_the_command_prints(command):
    result = bellman.run("mirage", scored_by="second", knobs={"noise": 2}, seeds=5)
    printed = command(
        "run", "mirage", "scored_by=second", "world.noise=2", "seeds=5", "--json"
    ).json
    assert (
        result.metrics["left_rate"].per_seed.tolist() == printed["metrics"]["left_rate"]["per_seed"]
    )
    assert (result.link, result.errors) == (printed["link"], printed["errors"])


def test_estimates_are_by_seed_state_and_action():
    result = bellman.run("workbench", **SMALL, scored_by="second")
    assert result.estimates.shape == (6, 2, 10)
    assert list(result.estimates[:, 0, 0]) == list(result.metrics["left_estimate"].per_seed)
    assert np.isnan(result.estimates[:, 0, 2:]).all()
    assert (
        bellman.run("workbench", **SMALL | {"world": "cartpole"}, store="network").estimates is None
    )


def test_a_sentence_sets_every_word_and_keywords_go_on_top():
    sentence = bellman.Sentence(rewards=4, start=1)
    words = bellman.run("workbench", sentence, **SMALL | {"world": "cliff"}, start=2).sentence
    assert (words["rewards"], words["start"], words["alpha"]) == (4, 2, 0.1)


def test_a_level_is_a_path_a_number_or_a_link(here):
    (path := here / "doors.txt").write_text(DOORS)
    assert bellman.run(path, steps=5).level == "doors"
    assert bellman.run(np.int64(6), steps=5).level == "mirage"
    assert bellman.run("#/mirage?alpha=0.5&steps=5").sentence["alpha"] == 0.5


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("step", {"step": ["share", "average"]}),
        (["step", "alpha=0.2/0.4"], {"step": ["share", "average"], "alpha": ["0.2", "0.4"]}),
        ({"alpha": np.linspace(0, 1, 3)}, {"alpha": ["0", "0.5", "1"]}),
        (
            {"rewards": [1, (4, 1)], "world.noise": [2]},
            {"rewards": ["1", "4,1"], "world.noise": ["2"]},
        ),
        (
            np.array(["step", "learn_from"]),
            {"step": ["share", "average"], "learn_from": ["latest", "memory"]},
        ),
    ],
)
def test_ways_to_vary(vary, values):
    assert bellman.compare("workbench", vary=vary, **SMALL).vary == values


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bellman.run("mirage", scoredby="second"), "Did you mean “scored_by”"),
        (lambda: bellman.run("mirage", alpha=None), "alpha can't be “None”"),
        (lambda: bellman.run("mirage", seeds=True), "seeds can't be “True”"),
        (lambda: bellman.run("mirage", "scored_by=second"), "must be a bellman.Sentence"),
        (lambda: bellman.run("mirage", {"alpha": 0.5}), "must be a bellman.Sentence"),
        (lambda: bellman.run("mirage", knobs="noise=2"), "knobs must be a dictionary"),
        (lambda: bellman.run(6, knobs={"noise": 2}, **{"world.noise": 3}), "given twice"),
        (lambda: bellman.run(None), "There is no level “none”"),
        (lambda: bellman.compare("mirage"), "at least one word"),
        (lambda: bellman.compare("mirage", vary={"rewards": "1,4,8"}), "rewards needs a list"),
        (lambda: bellman.why("mirage", jobs="2"), "jobs must be from 1"),
    ],
)
def test_bad_input_is_refused_by_name(call, message, here):
    with pytest.raises(bellman.BadInput, match=message):
        call()


def test_the_package_lists_its_names():
    assert {"run", "compare", "why", "train", "Sentence"} <= set(dir(bellman))


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: bellman.run("workbench", **SMALL), "left_rate"),
        (lambda: bellman.compare("workbench", vary="next", **SMALL | {"seeds": 1}), "Sarsa"),
        (lambda: bellman.why("workbench", **SMALL | {"world": "bandit"}), "explore=0.5"),
    ],
    ids=["run", "compare", "why"],
)
def test_a_result_shows_as_a_table_and_a_plot(make, text):
    result = make()
    html = result._repr_html_()
    assert text in str(result)
    assert text in html.partition("<table>")[2]
    assert 'src="data:image/png;base64,iVBOR' in html


def test_a_plot_draws_the_result():
    result = bellman.run("workbench", **SMALL)
    line = result.plot().axes[1].lines[0]
    assert list(line.get_ydata()) == result.charts[1].series[0].mean
    table = bellman.compare("workbench", vary="next", **SMALL)
    dots = table.plot().axes[0].lines[0]
    assert list(dots.get_xdata()) == [cell.estimate.mean for cell in table.cells]


def test_without_matplotlib_a_notebook_still_gets_the_table_and_help():
    program = f"""
import subprocess
import sys
sys.modules["matplotlib"] = None
import bellman
result = bellman.run("workbench", **{SMALL})
print(result._repr_html_())
help(bellman.api)
result.plot()
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "<table>" in ran.stdout
    assert "class RunResult" in ran.stdout
    assert ran.stderr.endswith('In the checkout, run: pip install ".[plot]"\n')


def test_text_from_a_file_is_no_markup_in_a_notebook(here, monkeypatch):
    monkeypatch.setattr(notebook, "find_spec", lambda name: None)
    (here / "doors.toml").write_text(edited(DOORS, "Half the", "<script>Half</script> the"))
    html = bellman.run("doors", scored_by="second")._repr_html_()
    assert "&lt;script&gt;Half" in html
    assert "<script>" not in html


TEXT_THAT_IS_CODE = "\\\"); raise SystemExit('$(exit 1)') #"


@pytest.mark.parametrize(
    "make",
    [
        lambda: find_setup("mirage", [("scored_by", "second"), ("steps", 30), ("seed", 4)]),
        lambda: bench("walk", "rewards=1;500 switch_at=0.125 start=-1.234 steps=90 seeds=3"),
        lambda: bench("cartpole", "store=network learning_rate=1e-5 world.noise=0.1 steps=30"),
        lambda: find_setup("Week 1 – forêt.toml", [("alpha", 0.5), ("world.limit", 1)]),
    ],
    ids=["level", "schedule", "knobs", "a teacher's level"],
)
def test_copied_code_repeats_the_run(make, command, here, capsys):
    (here / "Week 1 – forêt.toml").write_text(edited(GRAPH, "Own", TEXT_THAT_IS_CODE))
    setup, names = make(), {}
    code, expected = code_for(setup), measure(setup.trial)[setup.metric].tolist()
    program, *arguments = shlex.split(code["command"])
    printed = command(*arguments, "--json").json
    exec(code["python"], names)
    result = names["result"]
    assert (program, printed["link"], result.link) == ("bellman", setup.link, setup.link)
    assert printed["metrics"][setup.metric]["per_seed"] == expected
    assert result.metrics[setup.metric].per_seed.tolist() == expected
    assert capsys.readouterr().out == f"{result.summary}\n"
    assert "exit" not in code["python"] + code["command"]
