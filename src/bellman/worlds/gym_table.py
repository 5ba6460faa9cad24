"""The table of moves, `P`, that some Gymnasium environments publish."""

import math
from typing import Any

import numpy as np
from gymnasium import Env, Wrapper, spaces, wrappers
from gymnasium.envs.toy_text import CliffWalkingEnv, FrozenLakeEnv, TaxiEnv

from bellman.worlds.finite import Move

_TABLE_DRIVEN = (CliffWalkingEnv, FrozenLakeEnv, TaxiEnv)
_STANDARD = (wrappers.TimeLimit, wrappers.OrderEnforcing, wrappers.PassiveEnvChecker)


def layers_of(env: Env[Any, Any]) -> list[Env[Any, Any]]:
    """Its wrappers from the outside in, then the environment itself."""
    return [env, *layers_of(env.env)] if isinstance(env, Wrapper) else [env]


def published_moves(env: Env[Any, Any]) -> list[Move] | None:
    """From `P[state][action] = [(chance, next state, reward, terminated), …]`, if it has that."""
    seen, done = env.observation_space, env.action_space
    table = getattr(env.unwrapped, "P", None)
    if table is None or not (
        isinstance(seen, spaces.Discrete) and isinstance(done, spaces.Discrete)
    ):
        return None
    moves, first = [], int(seen.start)
    try:
        for state, action in np.ndindex(int(seen.n), int(done.n)):
            cell = [
                Move(state, action, int(to) - first, float(reward), bool(ends), float(chance))
                for chance, to, reward, ends in table[state + first][action + int(done.start)]
                if chance > 0
            ]
            whole = math.isclose(sum(move.chance for move in cell), 1, rel_tol=1e-6)
            if not whole or not all(0 <= move.to < seen.n for move in cell):
                return None
            moves += cell
    except LookupError, TypeError, ValueError:
        return None
    return moves


def starts_if_table_is_all(env: Env[Any, Any]) -> list[int] | None:
    """The equally likely starts of an environment that does nothing but draw from its table."""
    *outer, inner = layers_of(env)
    plain = type(inner) in _TABLE_DRIVEN and all(type(layer) in _STANDARD for layer in outer)
    if not plain or inner.render_mode or getattr(inner, "fickle_passenger", False):
        return None
    chances = np.asarray(inner.get_wrapper_attr("initial_state_distrib"))
    starts = chances.nonzero()[0]
    return starts.tolist() if len(set(chances[starts])) == 1 else None
