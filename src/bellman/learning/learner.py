"""The loop: act, store, learn, refresh. It advances all seeds in lockstep."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import repeat

import numpy as np

from bellman.arrays import Floats, Ints, States, constant
from bellman.dice import Dice
from bellman.learning.acting import Curiosity, epsilon_greedy, exploration
from bellman.learning.aiming import Aim, Update
from bellman.learning.estimates import Estimates
from bellman.learning.experience import History, Moves, Window, longest_window
from bellman.learning.store import Owners
from bellman.sentence.idle import conflict_in, in_effect
from bellman.sentence.sentence import Sentence
from bellman.worlds.world import Step, World

BATCH = 32
_MOST_STEPS_AT_ONCE = 50_000


class Learner:
    """One sentence learning in one world, on a range of seeds.

    Watchers see each update before it is applied and each step after its updates. They must
    change nothing.
    """

    def __init__(self, sentence: Sentence, world: World, steps: int, seeds: range) -> None:
        if conflict := conflict_in(sentence, world.facts):
            raise conflict
        self.sentence = sentence = in_effect(sentence, world.facts)
        self.world, self.steps, self.seeds = world, steps, seeds
        self.done = 0
        self.step_watchers: list[Callable[[Step], None]] = []
        self.update_watchers: list[Callable[[Update], None]] = []

        dice = Dice(seeds)
        self.episodes = world.begin(dice, sentence.store == "network")
        self.estimates = Estimates(sentence, world, dice)
        self.aim = Aim(sentence, world, self.estimates)
        self.history: History | None = None
        self._replays = sentence.learn_from == "memory"
        longest = longest_window(sentence, world, steps)
        if self._replays or longest > 1:
            self.history = History(sentence, world, steps, self.episodes.state, self.aim.discount)
        self._lengths = [int(min(length, steps + 1)) for length in sentence.lengths]
        self._switches = [round(share * steps) for share in sentence.switches]
        self._most_moves = _MOST_STEPS_AT_ONCE // (longest if self.aim.stepwise else 1) + 1
        self._curiosity = None
        if sentence.bonus:
            self._curiosity = Curiosity(sentence.bonus, world.actions, world.states, len(seeds))

        self._reaches = constant(0.0), constant(self.aim.discount)
        self._everyone = self.estimates.everyone
        self._everyone_replaying = self._everyone.repeated(BATCH)
        self._action_draws = zip(dice.uniforms("try"), dice.uniforms("tie"), strict=True)
        self._draws = next(self._action_draws)
        self._replay_draws = dice.batches("replay", BATCH)
        self._ready = np.zeros(0, np.intp)
        self._coins = dice.uniforms("twin") if sentence.has_twins else repeat(None)
        self._choice_draws = dice.uniforms("choice") if self.aim.breaks_ties else repeat(None)
        self._planned: tuple[Ints, Floats] | None = None
        self._taken: Ints | None = None

    def advance(self, steps: int) -> None:
        """Makes this many more steps in every seed, or as many as the run has left."""
        for _ in range(min(steps, self.steps - self.done)):
            self.epsilon = exploration(self.sentence, self.done, self.steps)
            action, self.acted_on = self._act(self.episodes.state)
            self.step = step = self.episodes.step(action)
            self._draws = next(self._action_draws)
            if self.sentence.next == "taken":
                self._planned = self._choose(step.arrived)
                self._taken = self._planned[0]
            self.done += 1

            coin, choice_draw = next(self._coins), next(self._choice_draws)
            for moves in self._moves_to_learn_from(step, self._taken):
                self._update(moves, coin, choice_draw)
            for watch in self.step_watchers:
                watch(step)

    def window(self, moves: Moves, padded: bool = False) -> Window:
        """The steps behind moves that are being learned from."""
        if self.history is None or moves.slots is None:
            return Window.of_step(self.step, self._taken)
        return self.history.window(moves.slots, padded)

    def _act(self, state: States) -> tuple[Ints, Floats]:
        """Each seed's action, and the estimates that it went by.

        Sarsa keeps to the action that it picked before the update, unless a new episode has begun.
        """
        action, rows = self._planned or self._choose(state)
        if self._planned and (over := self.step.over).any():
            first_action, first_rows = self._choose(state)
            action, rows = np.where(over, first_action, action), np.where(over, first_rows, rows)
        if self._curiosity:
            self._curiosity.count(state, action)
        return action, rows

    def _choose(self, state: States) -> tuple[Ints, Floats]:
        rows = self.estimates.acting(state)
        appeal = self._curiosity.added_to(rows, state) if self._curiosity else rows
        return epsilon_greedy(appeal, self.epsilon, *self._draws), rows

    def _moves_to_learn_from(self, step: Step, taken: Ints | None) -> Iterable[Moves]:
        """A batch for each update that is now due. No seed is in two of them."""
        if self.history is None:
            stops = step.over if self.sentence.rewards == "all" else step.terminated
            reach = np.where(stops, *self._reaches)
            state, action, reward, arrived = step[:4]
            return (Moves(self._everyone, state, action, reward, reach, arrived, taken, None),)
        self.history.add(step, taken, self._lengths[bisect_right(self._switches, self.done - 1)])
        if self._replays:
            return self._replayed(self.history)
        return self.history.latest(self.estimates.store.needs_even_batches, self._most_moves)

    def _replayed(self, history: History) -> Iterable[Moves]:
        sentence = self.sentence
        if self.done % sentence.update_every:
            return ()
        seeds, draws = self._everyone_replaying, next(self._replay_draws)
        if len(self._ready) < len(draws):
            warmup = max(1, min(sentence.warmup, sentence.memory))
            self._ready = (history.finished >= warmup).nonzero()[0]
            seeds, draws = Owners.evenly(self._ready, BATCH), draws[self._ready]
        return (history.sample(seeds, sentence.memory, draws),) if len(draws) else ()

    def _update(self, moves: Moves, coin: Floats | None, choice_draw: Floats | None) -> None:
        store = self.estimates.store
        roles = self.estimates.roles(moves.seeds, coin)
        ties = None if choice_draw is None else _spread(choice_draw, moves.seeds)
        if self.aim.stepwise:
            window = self.window(moves, padded=store.needs_even_batches)
            update = self.aim.blended(moves, roles, self.epsilon, ties, window)
        else:
            update = self.aim.plain(moves, roles, self.epsilon, ties)
        for watch in self.update_watchers:
            watch(update)
        if self.aim.tuners:
            self.aim.tune(update)
        store.update(roles.live, moves.state, moves.action, update.targets)
        self.estimates.count_update(moves.seeds.members)


def _spread(draw: Floats, seeds: Owners) -> Floats:
    """Makes each seed's one uniform draw into one for each of its moves: its multiples, mod 1."""
    if seeds.each == 1:
        return draw if len(seeds.of) == len(draw) else draw[seeds.of]
    multiples = draw[seeds.of] * (np.arange(len(seeds.of)) - seeds.of.searchsorted(seeds.of) + 1)
    return multiples - np.floor(multiples)
