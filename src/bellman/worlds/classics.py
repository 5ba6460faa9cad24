"""The small worlds of the textbook and the papers, each as a table of moves."""

from typing import Literal

from bellman.worlds.finite import FiniteWorld, Move, Place

LEFT, RIGHT = 0, 1


def _machines(count: int) -> list[str]:
    return [f"machine {number + 1}" for number in range(count)]


def bandit(machines: int, noise: float, drift: float) -> FiniteWorld:
    """Each pull is an episode. Every seed draws its machines' means from N(0, 1)."""
    moves = [Move(0, machine, 0, ends=True, noise=noise) for machine in range(machines)]
    places = [Place("the machines", _machines(machines))]
    return FiniteWorld("bandit", places, moves, limit=1, drawn_means=True, drift=drift)


def mirage(
    machines: int, noise: float, mean: float, change_at: int | Literal["never"], changed_mean: float
) -> FiniteWorld:
    """Right ends with 0. Left leads to machines, any of which pays around `mean` and ends.

    Sutton and Barto, example 6.7. After `change_at` steps the machines pay around `changed_mean`.
    """
    moves = [Move(0, LEFT, 1), Move(0, RIGHT, 0, ends=True)]
    moves += [Move(1, machine, 1, mean, True, noise=noise) for machine in range(machines)]
    places = [Place("the doors", ["Left", "Right"]), Place("the machines", _machines(machines))]
    change = None
    if change_at != "never":
        change = (change_at, mirage(machines, noise, changed_mean, "never", changed_mean))
    return FiniteWorld("mirage", places, moves, limit=2, change=change)


def walk(states: int, limit: int) -> FiniteWorld:
    """From the middle, a fair coin steps left or right. The left end pays −1, the right one +1.

    Sutton and Barto, example 7.1.
    """
    ends = {0: -1.0, states + 1: 1.0}
    moves = [
        Move(state, 0, to, ends.get(to, 0), to in ends, 0.5)
        for state in range(1, states + 1)
        for to in (state - 1, state + 1)
    ]
    stones = [Place(f"stone {state}", ["walk"]) for state in range(1, states + 1)]
    places = [Place("the left end", [], "end", -1), *stones, Place("the right end", [], "end", 1)]
    return FiniteWorld("chain", places, moves, [(states + 1) // 2], limit)


def chain(links: int, signal: float, noise: float, loan: float) -> FiniteWorld:
    """A one-way street that alternates signal and noise.

    Each link has four steps: a *loan* pays a random amount, the next step *repays* it, a *signal*
    pays a steady amount and a *noise* step pays a random one for good. A target does best to run
    through a loan and to stop short of a noise step. After Xu, van Hasselt and Silver (2018).
    """
    tags = ["loan", "repay", "signal", "noise"] * links
    spread = {"loan": loan, "noise": noise}
    moves = [
        Move(
            state,
            0,
            state + 1,
            signal * (tag == "signal"),
            state + 1 == len(tags),
            noise=spread.get(tag, 0),
            repays=tag == "repay",
        )
        for state, tag in enumerate(tags)
    ]
    places = [
        Place(f"{tag} {move.state // 4 + 1}", ["walk"], tag, move.reward)
        for tag, move in zip(tags, moves, strict=True)
    ]
    return FiniteWorld("chain", [*places, Place("the end", [], "end")], moves, limit=len(tags))
