"""Greedy tests: what the estimates earn with no exploration and no learning."""

from collections import defaultdict

import numpy as np

from bellman.analysis.slices import Slices
from bellman.arrays import Floats, total
from bellman.dice import Dice
from bellman.learning.acting import best, one_of
from bellman.learning.estimates import twins_mean
from bellman.learning.learner import Learner
from bellman.learning.store import Owners, Store

EPISODES = 3
_MOST_AT_ONCE, _MOST_LANES, _MOST_WEIGHTS = 8, 6000, 2_000_000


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
        learner, world, twins = self._learner, self._learner.world, self._learner.estimates.twins
        dice = Dice(learner.seeds, tuple(self._waiting), EPISODES)
        store = learner.estimates.store.joined(list(self._waiting.values()))
        self._waiting = {}
        # Members run by checkpoint, twin, seed. Lanes want all first twins, then all second ones.
        members = np.arange(store.size).reshape(len(dice.rounds), twins, -1).swapaxes(0, 1).ravel()
        if twins > 1:
            store.hold(store.weights[members])
        owners = Owners.evenly(np.arange(store.size), EPISODES)

        episodes = world.begin(dice, learner.sentence.store == "network")
        ties = dice.uniforms("tie")
        playing = np.ones(dice.lanes, bool)
        score, earned, weight = np.zeros(dice.lanes), np.zeros(dice.lanes), 1.0
        try:
            predicted = twins_mean(store, owners, episodes.state, twins).max(0)
            for _ in range(world.limit):
                rows = twins_mean(store, owners, episodes.state, twins)
                step = episodes.step(one_of(best(rows), next(ties)))
                reward = step.reward * playing
                score += reward
                if not world.finite:
                    earned += weight * reward
                    weight *= world.discount
                was_playing, playing = playing, playing & ~step.over
                if not playing.any():
                    break
                yield
        finally:
            episodes.close()

        self.steps += dice.rounds
        ended = ~was_playing | step.terminated
        results = {"score": score, "reached": ended * 1.0, "predicted": predicted, "earned": earned}
        for key, lanes in results.items():
            means = total(lanes.reshape(-1, EPISODES).T) / EPISODES
            self.results[key].extend(means.reshape(len(dice.rounds), -1))
