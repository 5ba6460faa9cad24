"""One seed's view of one step, for a stage to draw."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bellman.analysis.truth import truth_now
from bellman.arrays import Bools, Floats
from bellman.dice import Dice
from bellman.errors import BadInput
from bellman.learning.learner import Learner
from bellman.worlds.cartpole import CartPoleEpisodes
from bellman.worlds.finite import FiniteWorld
from bellman.worlds.world import Episodes, Step, World

type State = int | list[float]
type Grid = list[list[float | None]]
"""`[state][action]`, None where there is no such cell."""
DECIMALS = 4
MOST_MOVES_BY_HAND = 5000


@dataclass
class Moment:
    step: int
    episode: int
    state: State
    action: int | None
    reward: float
    arrived: State
    ending: str | None = None
    fell: int | None = None
    earned: float = 0.0
    estimates: Grid | None = None
    truth: Grid | None = None
    values: list[float] | None = None
    followed: float | None = None
    tuned: dict[str, list[float]] | None = None


class Follower:
    """Follows the first seed of some episodes. Give it every step."""

    def __init__(self, world: World, episodes: Episodes) -> None:
        self._world, self._episodes = world, episodes
        self._true_state = "physical" if isinstance(episodes, CartPoleEpisodes) else "state"
        self._last: tuple[Step, Any] | None = None
        self._next_state = getattr(self._episodes, self._true_state)
        self._steps = self._episode = 0
        self._earned, self._was_over = 0.0, False

    def watch(self, step: Step) -> None:
        if self._was_over:
            self._episode, self._earned = self._episode + 1, 0.0
        self._earned += step.reward.item(0)
        self._was_over = step.over.item(0)
        self._steps += 1
        self._last, self._next_state = (
            (step, self._next_state),
            getattr(self._episodes, self._true_state),
        )

    def moment(self) -> Moment:
        """Without the learner's beliefs or the truth."""
        if self._last is None:
            return Moment(0, 0, _first(self._next_state), None, 0.0, _first(self._next_state))
        (step, state), world = self._last, self._world
        fell = world.fell.item(step.detail.item(0)) if isinstance(world, FiniteWorld) else -1
        return Moment(
            self._steps,
            self._episode,
            _first(state),
            step.action.item(0),
            round(step.reward.item(0), DECIMALS),
            _first(step.arrived if world.finite else step.detail),
            "end" if step.terminated.item(0) else "limit" if self._was_over else None,
            fell if fell >= 0 else None,
            round(self._earned, DECIMALS),
        )


def _first(states: Any) -> State:
    return states.item(0) if states.ndim == 1 else states[:, 0].round(DECIMALS).tolist()


def beliefs(learner: Learner) -> Floats:
    """Finite worlds: the first seed's estimates, `(states, actions)`."""
    return learner.estimates.everywhere(learner.world.states)[:, 0].T


def truths(episodes: Episodes) -> tuple[Floats, Bools] | None:
    """The first seed's true values and which cells have one, both `(states, actions)`."""
    truth = truth_now(episodes)
    return truth and (truth.of_seeds()[:, 0].T, truth.known.T)


def grid(values: Floats, present: Bools) -> Grid:
    cells = values.round(DECIMALS).astype(object)
    cells[~present] = None
    return cells.tolist()


def live_moment(follower: Follower, learner: Learner) -> Moment:
    moment, world = _with_truth(follower.moment(), learner.episodes), learner.world
    if isinstance(world, FiniteWorld):
        moment.estimates = grid(beliefs(learner), world.in_play.T)
    elif learner.done:
        moment.values = learner.acted_on[:, 0].round(DECIMALS).tolist()
    tuners = learner.aim.tuners
    moment.tuned = {key: tuner.values[0].tolist() for key, tuner in tuners.items()} or None
    return moment


def by_hand(world: World, seed: int, actions: list[int]) -> Moment:
    """The world that this seed meets, after these moves."""
    if len(actions) > MOST_MOVES_BY_HAND:
        raise BadInput(f"Play by hand stops after {MOST_MOVES_BY_HAND:,} moves.")
    episodes = world.begin(Dice(range(seed, seed + 1)), False)
    follower = Follower(world, episodes)
    for action in actions:
        legal = world.legal
        if not 0 <= action < world.actions or not (
            legal is None or legal[action, episodes.state[0]]
        ):
            raise BadInput(f"There is no action {action} here.")
        follower.watch(episodes.step(np.array([action], np.intp)))
    return _with_truth(follower.moment(), episodes)


def _with_truth(moment: Moment, episodes: Episodes) -> Moment:
    truth = truths(episodes)
    moment.truth = truth and grid(*truth)
    return moment
