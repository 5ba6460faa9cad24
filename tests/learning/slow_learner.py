"""The slow, obvious learner: one seed, one number at a time, straight from the definitions.

It shares only the world and the random numbers with the engine. It breaks no ties inside a guess,
so comparisons start from estimates that all differ.
"""

import math
from collections import Counter, namedtuple
from copy import deepcopy

import numpy as np

from bellman.dice import Dice

Made = namedtuple("Made", "state action reward arrived terminated taken")


class Luck:
    """The random numbers that the engine gives one seed, a step at a time."""

    def __init__(self, seed):
        self.dice = Dice(range(seed, seed + 1))
        self._streams = {name: self.dice.uniforms(name) for name in ("try", "tie", "twin")}
        self._replay = self.dice.batches("replay", 32)

    def for_action(self):
        return next(self._streams["try"])[0], next(self._streams["tie"])[0]

    def twin_to_train(self):
        return int(next(self._streams["twin"])[0] < 0.5)

    def ages_to_replay(self):
        return next(self._replay)[0]


class SlowTable:
    def __init__(self, sentence, values):
        """`values` is `(actions, states)`."""
        self.sentence, self.values, self.targets_seen = sentence, values.copy(), Counter()

    def value(self, state, action):
        return self.values[action, state]

    def learn(self, batch):
        for state, action, target in batch:
            self.targets_seen[state, action] += 1
            average = self.sentence.step == "average"
            share = 1 / self.targets_seen[state, action] if average else self.sentence.alpha
            self.values[action, state] += share * (target - self.values[action, state])


class SlowAdam:
    """Algorithm 1 of Kingma and Ba."""

    def __init__(self, rate):
        self.rate, self.m, self.v, self.t = rate, 0, 0, 0

    def change(self, gradient):
        self.t += 1
        self.m = 0.9 * self.m + 0.1 * gradient
        self.v = 0.999 * self.v + 0.001 * gradient**2
        m, v = self.m / (1 - 0.9**self.t), self.v / (1 - 0.999**self.t)
        return -self.rate * m / (np.sqrt(v) + 1e-8)


class SlowNetwork:
    def __init__(self, sentence, layers):
        """Each layer is a matrix `(inputs + 1, outputs)` whose last row holds the biases."""
        self.layers = deepcopy(layers)
        self.adams = [SlowAdam(sentence.learning_rate) for _ in layers]

    def signals(self, state):
        seen = state if np.ndim(state) else np.eye(len(self.layers[0]) - 1)[state]
        first = np.append(seen, 1)
        second = np.append(np.maximum(first @ self.layers[0], 0), 1)
        third = np.append(np.maximum(second @ self.layers[1], 0), 1)
        return [first, second, third, third @ self.layers[2]]

    def value(self, state, action):
        return self.signals(state)[-1][action]

    def learn(self, batch):
        gradients = [np.zeros_like(layer) for layer in self.layers]
        for state, action, target in batch:
            *inputs, values = self.signals(state)
            error = np.zeros_like(values)
            error[action] = 2 * (values[action] - target) / len(batch)
            for depth in (2, 1, 0):
                gradients[depth] += np.outer(inputs[depth], error)
                error = ((self.layers[depth] @ error) * (inputs[depth] > 0))[:-1]
        norm = math.sqrt(sum((gradient**2).sum() for gradient in gradients))
        for layer, adam, gradient in zip(self.layers, self.adams, gradients, strict=True):
            layer += adam.change(gradient * 10 / max(norm, 10))


class SlowLearner:
    def __init__(self, sentence, world, steps, seed, twins):
        """`twins` holds one store, or two."""
        self.words, self.world, self.steps, self.luck = sentence, world, steps, Luck(seed)
        self.twins, self.frozen = twins, deepcopy(twins)
        self.discount = world.discount if sentence.discount == "world" else sentence.discount
        self.tries, self.updates, self.actions = Counter(), 0, []

    def run(self):
        words, luck = self.words, self.luck
        episodes = self.world.begin(luck.dice, words.store == "network")
        waiting, memory, planned, draws = [], [], None, luck.for_action()
        for now in range(self.steps):
            self.epsilon = self.exploration(now / self.steps)
            state = episodes.state[0]
            action = self.act(state, *draws) if planned is None else planned
            self.actions.append(action)
            if words.bonus:
                self.tries[state, action] += 1

            step = episodes.step(np.array([action]))
            draws = luck.for_action()
            taken = self.act(step.arrived[0], *draws) if words.next == "taken" else None
            planned = None if step.over[0] else taken

            made = Made(state, action, step.reward[0], step.arrived[0], step.terminated[0], taken)
            waiting = [[*window, made] for window in [*waiting, []]]
            length = words.lengths[sum(now >= round(at * self.steps) for at in words.switches)]
            finished = [window for window in waiting if step.over[0] or len(window) >= length]
            waiting = waiting[len(finished) :]
            memory = (memory + finished)[-words.memory :]

            twin = luck.twin_to_train() if len(self.twins) == 2 else 0
            if words.learn_from == "latest":
                self.update(finished, twin)
            elif (now + 1) % words.update_every == 0:
                ages = luck.ages_to_replay()
                if memory and len(memory) >= min(words.warmup, words.memory):
                    self.update([memory[-1 - int(age * len(memory))] for age in ages], twin)

    def exploration(self, share_done):
        fading = max(0.05, 1 - 0.95 * share_done * 4)
        return fading if self.words.explore == "fading" else self.words.explore

    def options(self, state):
        return range(len(self.world.places[state].actions) or 1) if self.world.finite else (0, 1)

    def act(self, state, try_draw, tie_draw):
        options = self.options(state)
        if try_draw >= self.epsilon:
            appeal = [self.appeal(state, action) for action in options]
            options = [action for action in options if appeal[action] == max(appeal)]
        return options[int(tie_draw * len(options))]

    def appeal(self, state, action):
        estimate = sum(twin.value(state, action) for twin in self.twins) / len(self.twins)
        if not self.words.bonus:
            return estimate
        if not self.tries[state, action]:
            return math.inf
        visits = sum(self.tries[state, other] for other in self.options(state))
        doubt = math.sqrt(math.log(visits + 1) / self.tries[state, action])
        return estimate + self.words.bonus * doubt

    def update(self, windows, twin):
        if not windows:
            return
        self.twin, self.known = twin, {}
        batch = [(window[0].state, window[0].action, self.target(window)) for window in windows]
        self.twins[twin].learn(batch)
        self.updates += 1
        if self.updates % self.words.refresh == 0:
            self.frozen = deepcopy(self.twins)

    def target(self, window):
        """Sutton and Barto, equation 12.9: the returns of every length, weighted by λ."""
        n = len(window)
        if self.words.mix == "off":
            return self.n_step(window, n)
        mix = self.words.mix
        shorter = sum(mix ** (k - 1) * self.n_step(window, k) for k in range(1, n))
        return (1 - mix) * shorter + mix ** (n - 1) * self.n_step(window, n)

    def n_step(self, window, n):
        """Sutton and Barto, equations 7.4 and 7.16."""
        made, *later = window
        if made.terminated or (not later and self.words.rewards == "all"):
            return made.reward
        if n > 1 and self.words.correct == "none":
            return made.reward + self.discount * self.n_step(later, n - 1)
        chances, scores = self.guess(made)
        if n > 1:
            scores = scores | {later[0].action: self.n_step(later, n - 1)}
        return made.reward + self.discount * sum(chances[a] * scores[a] for a in scores)

    def guess(self, made):
        """The chance and the score of each next action."""
        if id(made) not in self.known:
            choices = self.row(self.words.chosen_by, made.arrived)
            best, worst = max(choices, key=choices.get), min(choices, key=choices.get)
            picked = {"taken": made.taken, "worst": worst}.get(self.words.next, best)
            stray = self.epsilon if self.words.next == "average" else 0
            chances = {a: stray / len(choices) + (1 - stray) * (a == picked) for a in choices}
            self.known[id(made)] = chances, self.row(self.words.scored_by, made.arrived)
        return self.known[id(made)]

    def row(self, source, state):
        live, second = self.twins[self.twin], self.twins[self.twin - 1]
        stores = {
            "live": [live],
            "frozen": [self.frozen[self.twin]],
            "second": [second],
            "smaller": [live, second],
        }[source]
        return {a: min(store.value(state, a) for store in stores) for a in self.options(state)}
