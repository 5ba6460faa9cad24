from pytest import approx

import bellman


def test_a_small_experiment_reports_paired_leads_and_draws_them(command, here):
    printed = command("experiment", "steps=40", "seeds=3", "--json", "--jobs", 1, "--plot", "p.png")
    conditions = printed.json["conditions"]
    assert [c["world"] for c in conditions] == ["cartpole"] * 4 + ["cliff"] * 4
    assert len(printed.json["causes"]) == 4

    def score(rewards):
        settings = {"steps": 40, "seeds": 3, "seed": 1000, "explore": 0.5, "correct": "policy"}
        return bellman.run("workbench", world="cliff", rewards=rewards, **settings).metrics["score"]

    assert conditions[-1]["leads"]["4"]["mean"] == approx(score("8,4,1").mean - score(4).mean)
    assert (here / "p.png").read_bytes().startswith(b"\x89PNG")
