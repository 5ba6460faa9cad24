"""Array types, and the conventions that all layers share.

Seeds run along the last axis. A set of rows, one estimate an action, is `(actions, n)`: NumPy
reduces over the first axis much faster than over a short last one.

In a browser a NumPy call costs about 1 µs, so code that runs at every step keeps to three habits:
`values[indices]` for single numbers; `take(…, 0, mode="clip")` for whole rows, where no index is
out of range and checking for one would double the time; and `constant` for a number that is used
again and again.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.intp]
type Bools = NDArray[np.bool_]
type States = NDArray[Any]
"""State numbers `(n,)`, or the inputs of a network `(n, features)`."""

NO_ACTION = -1e100
"""Stands in a row for an action that the state lacks. Finite, so that a weight of 0 cancels it."""


def constant(number: float) -> NDArray[Any]:
    """A number as an array, which saves NumPy from converting it at every use."""
    return np.array(number, np.intp if isinstance(number, int) else np.float64)


def total(rows: Floats) -> Floats:
    """The sum over the first axis, in order.

    `sum` adds a lone column pairwise, which would make a seed's last bits depend on whether it has
    neighbours.
    """
    return np.add.accumulate(rows)[-1] if rows[0].size == 1 else np.ascontiguousarray(rows).sum(0)
