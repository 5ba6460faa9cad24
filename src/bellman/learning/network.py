"""Estimates kept in a network: two ReLU layers, trained by Adam on the squared error."""

import numpy as np

from bellman.arrays import NO_ACTION, Floats, Ints, States
from bellman.dice import Dice
from bellman.learning.store import Owners, Store
from bellman.sentence.sentence import Sentence
from bellman.worlds.world import World

MAX_GRADIENT_NORM = 10.0
Layers = list[tuple[Floats, Floats]]
"""For each layer, weights `(members, inputs, outputs)` and biases `(members, 1, outputs)`."""


class Network(Store):
    """`weights` is `(members, parameters)`. A finite world's states go in one-hot."""

    member_axis = 0
    needs_even_batches = True

    def __init__(self, sentence: Sentence, world: World, dice: Dice, twins: int = 1) -> None:
        width = sentence.width
        self._shapes = [(world.features, width), (width, width), (width, world.actions)]
        self._one_hot = world.finite
        self._legal = world.legal
        count = sum((inputs + 1) * outputs for inputs, outputs in self._shapes)
        draws = dice.blocks("weights", count)
        self.hold(np.concatenate([next(draws) * 2 - 1 for _ in range(twins)]))
        for weights, biases in self._layers:
            biases *= weights.shape[1] ** -0.5
            weights *= weights.shape[1] ** -0.5
        last_weights, last_biases = self._layers[-1]
        last_weights[:], last_biases[:] = 0, sentence.start
        self._adam = Adam(self.weights.shape, sentence.learning_rate)
        self._gradient = np.empty_like(self.weights)
        self._gradient_layers = self.layers(self._gradient)

    def hold(self, weights: Floats) -> None:
        self.weights = weights
        self._layers = self.layers(weights)

    def layers(self, flat: Floats) -> Layers:
        """Views into `(members, parameters)`."""
        layers, at = [], 0
        for inputs, outputs in self._shapes:
            block = flat[:, at : at + (inputs + 1) * outputs].reshape(-1, inputs + 1, outputs)
            layers.append((block[:, :-1], block[:, -1:]))
            at += (inputs + 1) * outputs
        return layers

    def rows(self, owners: Owners, states: States) -> Floats:
        values = self._forward(self._layers_of(owners), states)[-1]
        rows = values.reshape(len(states), -1).T.copy()
        if self._legal is not None:
            rows[~self._legal.take(states, axis=1)] = NO_ACTION
        return rows

    def update(self, owners: Owners, states: States, actions: Ints, targets: Floats) -> None:
        gradient = self.gradient(owners, states, actions, targets)
        norm = np.sqrt(np.vecdot(gradient, gradient))
        gradient *= (MAX_GRADIENT_NORM / np.maximum(norm, MAX_GRADIENT_NORM))[:, None]
        self._adam.step(self.weights, gradient, self._index(owners))

    def gradient(self, owners: Owners, states: States, actions: Ints, targets: Floats) -> Floats:
        """Of each member's mean squared error, `(members, parameters)`. The next call reuses it."""
        layers = self._layers_of(owners)
        *inputs, values = self._forward(layers, states)
        trained = np.arange(0, values.size, values.shape[-1]) + actions
        error = np.zeros(values.shape)
        error.put(trained, (values.take(trained) - targets) * (2 / owners.each))

        members = len(values)
        for depth in (2, 1, 0):
            weights, biases = self._gradient_layers[depth]
            np.add.reduce(error, axis=1, keepdims=True, out=biases[:members])
            if depth == 0 and self._one_hot:
                weights[:members] = 0
                np.add.at(weights, (np.arange(members)[:, None], inputs[0]), error)
            else:
                np.matmul(inputs[depth].mT, error, out=weights[:members])
            if depth:
                error = error @ layers[depth][0].mT
                error *= np.sign(inputs[depth])
        return self._gradient[:members]

    def _forward(self, layers: Layers, states: States) -> list[States]:
        """The input of each layer, then the output, all `(members, each, units)`."""
        members = len(layers[0][0])
        signals = [states.reshape(members, -1, *states.shape[1:])]
        for depth, (weights, biases) in enumerate(layers):
            if depth == 0 and self._one_hot:
                signal = weights[np.arange(members)[:, None], signals[0]]
            else:
                signal = signals[-1] @ weights
            signal += biases
            signals.append(np.maximum(signal, 0.0, out=signal) if depth < 2 else signal)
        return signals

    def _index(self, owners: Owners) -> Ints | None:
        """The members, or None if they are all of them, which are then always in order."""
        return None if len(owners.members) == len(self.weights) else owners.members

    def _layers_of(self, owners: Owners) -> Layers:
        index = self._index(owners)
        return self._layers if index is None else self.layers(self.weights.take(index, axis=0))


class Adam:
    """Kingma and Ba (2015), with a step count for each member."""

    DECAY = np.array([0.9, 0.999])[:, None, None]

    def __init__(self, shape: tuple[int, ...], rate: float) -> None:
        self._rate = rate
        self._moments = np.zeros((2, *shape))
        self._decayed = np.ones((2, shape[0], 1))

    def step(self, weights: Floats, gradient: Floats, members: Ints | None) -> None:
        """Overwrites `gradient`."""
        index = slice(None) if members is None else members
        moments, decayed = self._moments[:, index], self._decayed[:, index] * self.DECAY
        # The moments are kept as decaying sums. Their scale joins the correction for their start.
        moments *= self.DECAY
        # A speck keeps those of dead units from decaying into subnormal numbers, which are slow.
        gradient += 1e-100
        moments[0] += gradient
        moments[1] += np.square(gradient, out=gradient)
        scale = (1 - self.DECAY) / (1 - decayed)
        root = np.sqrt(scale[1])
        change = np.sqrt(moments[1], out=gradient)
        change += 1e-8 / root
        np.divide(moments[0], change, out=change)
        change *= self._rate * scale[0] / root
        self._decayed[:, index] = decayed
        if members is None:
            weights -= change
        else:
            weights[members] -= change
            self._moments[:, members] = moments
