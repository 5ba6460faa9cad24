"""Estimates kept in a network: two ReLU layers, trained by Adam on the squared error."""

from functools import lru_cache, partial

import numpy as np

from bellman.arrays import NO_ACTION, Floats, Ints, States, constant
from bellman.dice import Dice
from bellman.learning.store import Owners, Store
from bellman.sentence.sentence import Sentence
from bellman.worlds.world import World

MAX_GRADIENT_NORM = 10.0
type Layers = list[Floats]
"""Each `(members, inputs + 1, outputs)`. The last input is always 1: its row holds the biases."""
_ZERO = constant(0.0)


class Network(Store):
    """`weights` is `(members, parameters)`. A finite world's states go in one-hot."""

    needs_even_batches = True

    def __init__(self, sentence: Sentence, world: World, dice: Dice, twins: int = 1) -> None:
        width = sentence.width
        self._shapes = [(world.features + 1, width), (width + 1, width), (width + 1, world.actions)]
        self._one_hot = world.finite
        self._legal = world.legal
        self._signals = lru_cache(maxsize=4)(partial(_signals, self._shapes, self._one_hot))
        draws = dice.blocks("weights", sum(inputs * outputs for inputs, outputs in self._shapes))
        self.hold(np.concatenate([next(draws) * 2 - 1 for _ in range(twins)]))
        for layer in self._layers:
            layer *= (layer.shape[1] - 1) ** -0.5
        self._layers[-1][:, :-1], self._layers[-1][:, -1] = 0, sentence.start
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
            layers.append(flat[:, at : at + inputs * outputs].reshape(-1, inputs, outputs))
            at += inputs * outputs
        return layers

    def look_up(self, owners: Owners, states: States) -> Floats:
        values = self._forward(self._layers_of(owners), states)[-1].reshape(len(states), -1)
        if self._legal is not None:
            values[~self._legal.T[states]] = NO_ACTION
        return values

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
        error.ravel()[trained] = (values.ravel()[trained] - targets) * (2 / owners.each)

        members = len(values)
        for depth in (2, 1, 0):
            slopes = self._gradient_layers[depth][:members]
            if depth == 0 and self._one_hot:
                slopes[:, :-1], slopes[:, -1] = 0, error.sum(1)
                np.add.at(slopes, (np.arange(members)[:, None], states.reshape(members, -1)), error)
            else:
                np.matmul(inputs[depth].mT, error, out=slopes)
            if depth:
                error = error @ layers[depth].mT
                error *= np.sign(inputs[depth])
                error = error[..., :-1]
        return self._gradient[:members]

    def _forward(self, layers: Layers, states: States) -> list[Floats]:
        """The input of each layer, then the output, all `(members, each, units)`."""
        first, middle, last = layers
        members = len(first)
        inputs, units = self._signals(members, len(states) // members)
        if self._one_hot:
            chosen = first[np.arange(members)[:, None], states.reshape(members, -1)]
            np.add(chosen, first[:, -1:], out=units[1])
        else:
            units[0][:] = states.reshape(units[0].shape)
            np.matmul(inputs[0], first, out=units[1])
        np.matmul(np.maximum(inputs[1], _ZERO, out=inputs[1]), middle, out=units[2])
        return [*inputs, np.maximum(inputs[2], _ZERO, out=inputs[2]) @ last]

    def _index(self, owners: Owners) -> Ints | None:
        """The members, or None if they are all of them, which are then always in order."""
        return None if len(owners.members) == len(self.weights) else owners.members

    def _layers_of(self, owners: Owners) -> Layers:
        index = self._index(owners)
        return self._layers if index is None else self.layers(self.weights.take(index, axis=0))


def _signals(
    shapes: list[tuple[int, int]], one_hot: bool, members: int, each: int
) -> tuple[list[Floats], list[Floats]]:
    """Room for the input of each layer, and views of it that leave out the constant 1."""
    widths = [1 if one_hot else shapes[0][0], shapes[1][0], shapes[2][0]]
    inputs = [np.ones((members, each, width)) for width in widths]
    return inputs, [signal[..., :-1] for signal in inputs]


class Adam:
    """Kingma and Ba (2015), with a step count for each member."""

    DECAY = np.array([0.9, 0.999])[:, None, None]
    _FRESH = 1 - DECAY
    _ONE, _SPECK, _EPSILON = constant(1.0), constant(1e-100), constant(1e-8)

    def __init__(self, shape: tuple[int, ...], rate: float) -> None:
        self._rate = constant(float(rate))
        self._moments = np.zeros((2, *shape))
        self._decayed = np.ones((2, shape[0], 1))

    def step(self, weights: Floats, gradient: Floats, members: Ints | None) -> None:
        """Overwrites `gradient`."""
        moments, decayed = self._moments, self._decayed
        if members is not None:
            moments, decayed = moments[:, members], decayed[:, members]
        # The moments are kept as decaying sums. Their scale joins the correction for their start.
        moments *= self.DECAY
        decayed *= self.DECAY
        mean, square = moments
        # A speck keeps those of dead units from decaying into subnormal numbers, which are slow.
        gradient += self._SPECK
        mean += gradient
        square += np.square(gradient, out=gradient)
        scale = self._FRESH / (self._ONE - decayed)
        root = np.sqrt(scale[1])
        change = np.sqrt(square, out=gradient)
        change += self._EPSILON / root
        np.divide(mean, change, out=change)
        change *= self._rate * scale[0] / root
        if members is None:
            weights -= change
        else:
            weights[members] -= change
            self._moments[:, members], self._decayed[:, members] = moments, decayed
