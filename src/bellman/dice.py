"""Random numbers for many seeds at once, such that no seed's numbers depend on its neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from bellman.arrays import Floats, Ints

_BLOCK_STRIDE = 0x9E3779B97F4A7C15F39CC0605CEDC835
_QUANTILES = 2**14
_STEP, _TURNS = 2.0**-32, 64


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
        """Endless blocks `(lanes, size)` of draws from [0, 1)."""
        return (bits * _STEP for bits in self._bits(name, size, np.uint32))

    def uniforms(self, name: str) -> Iterator[Floats]:
        """Endless draws `(lanes,)`."""
        for bits in self._bits(name, _TURNS, np.uint32):
            yield from np.multiply(bits.T, _STEP, order="C")

    def batches(self, name: str, size: int) -> Iterator[Floats]:
        """Endless draws `(lanes, size)`, for drawing at every step."""
        for block in self.blocks(name, 4 * size):
            yield from block.reshape(-1, 4, size).swapaxes(0, 1)

    def normals(self, name: str, count: int = 1) -> Iterator[Floats]:
        """Endless standard normal draws `(count, lanes)`, with the same bits on every platform.

        A generator's own normals use up a varying number of draws, which would tie seeds together.
        """
        turns = max(1, _TURNS // count)
        for bits in self._bits(name, turns * count, np.uint16):
            yield from _quantiles()[bits.T.astype(np.intp, order="C")].reshape(turns, count, -1)

    def _bits(self, name: str, size: int, kind: type[np.unsignedinteger]) -> Iterator[NDArray[Any]]:
        """Endless blocks `(lanes, size)`. Each 64-bit word is cut up, as words are dear."""
        sources = [np.random.PCG64DXSM([crc32(name.encode()), turn]) for turn in self.rounds]
        words = -(-size * np.dtype(kind).itemsize // 8)
        skip, block = self.seeds.start * self.copies * words, len(self.seeds) * self.copies * words
        while True:
            drawn = np.concatenate([source.advance(skip).random_raw(block) for source in sources])
            skip = _BLOCK_STRIDE - block
            yield drawn.view(kind).reshape(self.lanes, -1)[:, :size]


class OwnPace:
    """Uniform draws that each lane takes when it needs one, such as once an episode.

    A lane's nth draw does not depend on when it is taken. This is SplitMix64 (Steele, Lea and
    Flood, 2014).
    """

    def __init__(self, dice: Dice, name: str) -> None:
        self._states = next(dice._bits(name, 1, np.uint64))[:, 0].copy()

    def draw(self, lanes: Ints) -> Floats:
        self._states[lanes] = bits = self._states[lanes] + np.uint64(0x9E3779B97F4A7C15)
        bits = (bits ^ (bits >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> 27)) * np.uint64(0x94D049BB133111EB)
        return ((bits ^ (bits >> 31)) >> 11) * 2.0**-53


@cache
def _quantiles() -> Floats:
    """The normal draw for each 16-bit number."""
    quantile = NormalDist().inv_cdf
    lower = [quantile((i + 0.5) / _QUANTILES) for i in range(_QUANTILES // 2)]
    # Single precision drops the last bits, in which platforms' logarithms differ.
    rounded = np.array(lower, np.float32).astype(np.float64)
    return np.concatenate([rounded, -rounded[::-1]]).repeat(2**16 // _QUANTILES)
