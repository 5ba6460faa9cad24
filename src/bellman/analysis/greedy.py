"""Greedy tests: what the estimates earn with no exploration and no learning."""

from collections import defaultdict

import numpy as np

from bellman.analysis.slices import Slices
from bellman.arrays import Floats, total
from bellman.dice import Dice
from bellman.learning.acting import best, one_of
from bellman.learning.learner import Learner
from bellman.learning.store import Owners, Store
from bellman.worlds.world import Episodes, World

EPISODES = 3
_MOST_AT_ONCE, _MOST_LANES, _MOST_WEIGHTS = 8, 6000, 3_000_000


class GreedyTests:
    """Keeps a copy of the estimates at each checkpoint, and tests several copies in one batch.

    `results` has a `(seeds,)` array for each of `steps`, averaged over its episodes, of: the
    `score`; whether an end was `reached`; the estimate `predicted` for the first move; and the
    discounted return then `earned`.
    """

    def __init__(self, learner: Learner) -> None:
        self.steps: list[int] = []
        self.results: dict[str, list[Floats]] = defaultdict(list)
        self._learner = learner
        self._waiting: dict[int, Store] = {}
        by_lanes = _MOST_LANES // (len(learner.seeds) * EPISODES)
        by_weights = _MOST_WEIGHTS // learner.estimates.store.weights.size
        self._batch = min(_MOST_AT_ONCE, by_lanes, by_weights)

    def take(self) -> Slices[None]:
        """Tests the estimates as they are now, at once or with a later batch."""
        learner = self._learner
        self._waiting[learner.done] = learner.estimates.store.frozen()
        starts_a_trace = not self.steps and 2 * learner.done < learner.steps
        if starts_a_trace or len(self._waiting) >= self._batch or learner.done == learner.steps:
            yield from self._play()

    def _play(self) -> Slices[None]:
        learner, twins = self._learner, self._learner.estimates.twins
        dice = Dice(learner.seeds, tuple(self._waiting), EPISODES)
        store = learner.estimates.store.joined(list(self._waiting.values()))
        self._waiting = {}
        # Members run by checkpoint, twin, seed. Lanes want all first twins, then all second ones.
        members = np.arange(store.size).reshape(len(dice.rounds), twins, -1).swapaxes(0, 1).ravel()
        if twins > 1:
            store.hold(store.weights[members])
        episodes = learner.world.begin(dice, learner.sentence.store == "network")
        try:
            results = yield from _episodes_of(store, twins, episodes, dice, learner.world)
        finally:
            episodes.close()
        self.steps += dice.rounds
        for key, lanes in results.items():
            means = total(lanes.reshape(-1, EPISODES).T) / EPISODES
            self.results[key].extend(means.reshape(len(dice.rounds), -1))


def _episodes_of(
    store: Store, twins: int, episodes: Episodes, dice: Dice, world: World
) -> Slices[dict[str, Floats]]:
    """Plays one greedy episode in each lane. Where it can, it drops the lanes that are done."""
    owners = Owners.evenly(np.arange(store.size), EPISODES)
    results = {key: np.zeros(dice.lanes) for key in ("score", "earned", "reached")}
    results["predicted"] = store.rows(owners, episodes.state, twins).max(0)
    ties, lanes = dice.uniforms("tie"), np.arange(dice.lanes)
    playing, (score, earned) = np.ones(dice.lanes, bool), np.zeros((2, dice.lanes))
    for turn in range(world.limit):
        rows = store.rows(owners, episodes.state, twins)
        draws = next(ties) if len(lanes) == dice.lanes else next(ties)[lanes]
        step = episodes.step(one_of(best(rows), draws))
        score += step.reward
        if not world.finite:
            earned += world.discount**turn * step.reward
        done = (playing & step.over).nonzero()[0]
        if len(done):
            for key, values in (("score", score), ("earned", earned), ("reached", step.terminated)):
                results[key][lanes[done]] = values[done]
            playing[done] = False
            left = playing.nonzero()[0]
            if not len(left):
                break
            is_sparse = len(left) < 0.7 * len(lanes) - 200 and not store.needs_even_batches
            if is_sparse and episodes.keep_only(left):
                lanes, playing = lanes[left], playing[left]
                score, earned = score[left], earned[left]
                owners = Owners(owners.members, owners.of.reshape(twins, -1)[:, left].ravel(), 0)
        yield
    return results
