"""Random numbers for many seeds at once, such that no seed's numbers depend on its neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist
from zlib import crc32

import numpy as np

from bellman.arrays import Floats, Ints

_BLOCK_STRIDE = 0x9E3779B97F4A7C15F39CC0605CEDC835
_QUANTILES = 2**14


@dataclass(frozen=True)
class Dice:
    """Named streams of uniform numbers, with one *lane* for each round, seed and copy.

    A stream is one generator, in which each seed owns a fixed stretch of every block. So one call
    draws a block for a whole range of seeds. Training is round 0; each greedy test is a later one.
    """

    seeds: range
    rounds: tuple[int, ...] = (0,)
    copies: int = 1

    @property
    def lanes(self) -> int:
        return len(self.rounds) * len(self.seeds) * self.copies

    @property
    def testing(self) -> bool:
        return self.rounds != (0,)

    def blocks(self, name: str, size: int) -> Iterator[Floats]:
        """Endless blocks `(lanes, size)`."""
        sources = [np.random.PCG64DXSM([crc32(name.encode()), turn]) for turn in self.rounds]
        generators = [np.random.Generator(source) for source in sources]
        skip = self.seeds.start * self.copies * size
        while True:
            block = np.empty((len(sources), len(self.seeds) * self.copies, size))
            for source, generator, part in zip(sources, generators, block, strict=True):
                source.advance(skip)
                generator.random(out=part)
            skip = _BLOCK_STRIDE - block[0].size
            yield block.reshape(-1, size)

    def uniforms(self, name: str) -> Iterator[Floats]:
        """Endless draws `(lanes,)` from [0, 1)."""
        for block in self.blocks(name, 64):
            yield from block.T.copy()

    def normals(self, name: str, count: int = 1) -> Iterator[Floats]:
        """Endless standard normal draws `(count, lanes)`."""
        turns = max(1, 64 // count)
        for block in self.blocks(name, turns * count):
            yield from normal(block.T).reshape(turns, count, -1)


class OwnPace:
    """Uniform draws that each lane takes when it needs one, such as once an episode.

    A lane's nth draw does not depend on when it is taken. This is SplitMix64 (Steele, Lea and
    Flood, 2014).
    """

    def __init__(self, dice: Dice, name: str) -> None:
        self._states = (next(dice.uniforms(name)) * 2.0**53).astype(np.uint64)

    def draw(self, lanes: Ints) -> Floats:
        self._states[lanes] = bits = self._states.take(lanes) + np.uint64(0x9E3779B97F4A7C15)
        bits = (bits ^ (bits >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> 27)) * np.uint64(0x94D049BB133111EB)
        return ((bits ^ (bits >> 31)) >> 11) * 2.0**-53


def normal(uniform: Floats) -> Floats:
    """Turns uniform draws into standard normal ones, with the same bits on every platform.

    A generator's own normals use up a varying number of draws, which would tie seeds together.
    """
    return _quantiles().take((uniform * _QUANTILES).astype(np.intp, order="C"))


@cache
def _quantiles() -> Floats:
    quantile = NormalDist().inv_cdf
    lower = [quantile((i + 0.5) / _QUANTILES) for i in range(_QUANTILES // 2)]
    # Single precision drops the last bits, in which platforms' logarithms differ.
    rounded = np.array(lower, np.float32).astype(np.float64)
    return np.concatenate([rounded, -rounded[::-1]])
