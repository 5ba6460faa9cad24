from pytest import approx
from samples import bench

from bellman.analysis.film import Film
from bellman.analysis.slices import finish


def test_only_episodes_that_ended_say_what_followed():
    film = finish(Film(bench("cartpole", "steps=7 world.limit=3").trial, 0).slices())
    assert film["followed"][:6] == approx([1 + 0.99 + 0.99**2, 1.99, 1] * 2)
    assert film["followed"][6] is None
