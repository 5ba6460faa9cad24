"""Measures one case natively, and prints its seconds and peak bytes as JSON. See run.mjs."""

import json
import os
import random
import resource
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path


def best_time(work: Callable[[], object], most: int, seconds: float) -> float:
    times: list[float] = []
    while not times or (len(times) < most and sum(times) < seconds):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def command(args: list[str]) -> Callable[[], object]:
    program = Path(sys.executable).with_name("bellman")
    return lambda: subprocess.run([program, *args], stdout=subprocess.DEVNULL, check=True)


def api(job: str, level: str, settings: dict[str, object]) -> Callable[[], object]:
    import bellman

    function = getattr(bellman, job)
    return lambda: function(level, **settings)


def plain_q_learning(env_id: str, steps: int) -> Callable[[], object]:
    """One seed of the loop that tutorials print. CartPole gets six bins a dimension."""
    import gymnasium

    def cell(observation):
        if env_id != "CartPole-v1":
            return observation
        scaled = zip(observation.tolist(), (2.4, 3.0, 0.21, 3.5), strict=True)
        return tuple(min(5, max(0, int((value / bound + 1) * 3))) for value, bound in scaled)

    def train() -> None:
        env = gymnasium.make(env_id, max_episode_steps=200)
        actions = range(env.action_space.n)
        estimates = defaultdict(lambda: [0.0 for _ in actions])
        state = cell(env.reset(seed=0)[0])
        for _ in range(steps):
            row = estimates[state]
            explores = random.random() < 0.1
            action = random.choice(actions) if explores else max(actions, key=row.__getitem__)
            observation, reward, terminated, truncated, _ = env.step(action)
            state = cell(observation)
            guess = 0.0 if terminated else 0.99 * max(estimates[state])
            row[action] += 0.5 * (reward + guess - row[action])
            if terminated or truncated:
                state = cell(env.reset()[0])

    return train


def sb3_dqn(env_id: str, steps: int) -> Callable[[], object]:
    """One seed of Stable-Baselines3's DQN, with Bellman's network, batch and schedule."""
    import gymnasium
    import torch
    from stable_baselines3 import DQN

    torch.set_num_threads(1)
    return lambda: DQN(
        "MlpPolicy",
        gymnasium.make(env_id, max_episode_steps=200),
        policy_kwargs={"net_arch": [32, 32]},
        learning_rate=0.001,
        buffer_size=10_000,
        learning_starts=500,
        batch_size=32,
        train_freq=1,
        target_update_interval=250,
        exploration_fraction=0.25,
        device="cpu",
        seed=0,
    ).learn(steps)


def measure(kind: str, tries: dict[str, int], arguments: list[object]) -> dict[str, float]:
    if kind != "command":  # the goals are for one core
        os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    prepare = {each.__name__: each for each in (command, api, plain_q_learning, sb3_dqn)}[kind]
    seconds = best_time(prepare(*arguments), **tries)
    whose = resource.RUSAGE_CHILDREN if kind == "command" else resource.RUSAGE_SELF
    peak = resource.getrusage(whose).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {"seconds": seconds, "bytes": peak}


if __name__ == "__main__":
    # In a child, because this process inherits the peak size of the one that started it.
    with ProcessPoolExecutor(1) as child:
        print(json.dumps(child.submit(measure, *json.loads(sys.argv[1])).result()))
