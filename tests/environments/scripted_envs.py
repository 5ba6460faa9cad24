"""Environments whose every step can be written down, and ways to wrap real ones."""

import gymnasium
from gymnasium import spaces, wrappers

TAXI = next(id for id in gymnasium.registry if id.startswith("Taxi-"))


class Script(gymnasium.Env):
    """Shows these observations in turn. Each move pays its action, and the last one is `ending`."""

    def __init__(self, space, shown, ending="terminated", actions=None, log=None):
        self.observation_space, self.action_space = space, actions or spaces.Discrete(2)
        self.shown, self.ending, self.log = shown, ending, [] if log is None else log
        self.log.append("make")

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.log.append(("reset", seed))
        self.at = 0
        return self.shown[0], {}

    def step(self, action):
        assert self.action_space.contains(action)
        self.log.append("step")
        self.at = (self.at + 1) % len(self.shown)
        last = self.at == len(self.shown) - 1
        flags = [last and self.ending == ending for ending in ("terminated", "truncated")]
        return self.shown[self.at], action, *flags, {}

    def close(self):
        self.log.append("close")


def script(*args, **kwargs):
    return lambda: Script(*args, **kwargs)


def real_steps(id, **kwargs):
    """Any wrapper of one's own makes Bellman step the environment itself."""
    return lambda: gymnasium.Wrapper(gymnasium.make(id, **kwargs))


def doubled_cliff():
    return wrappers.TransformReward(gymnasium.make("CliffWalking-v1"), lambda reward: 2 * reward)
