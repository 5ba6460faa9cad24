"""Single updates of one seed, with the engine's own numbers."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bellman.analysis.slices import Slices
from bellman.analysis.trial import Trial
from bellman.arrays import NO_ACTION, Floats, States
from bellman.learning.aiming import Update, by_move
from bellman.learning.experience import Window
from bellman.learning.table import Table
from bellman.learning.targets import at_actions
from bellman.worlds.cartpole import USUAL_RANGE
from bellman.worlds.finite import FiniteWorld

_ENOUGH, _MOST = 24, 200
"""Targets in one answer, and of one update."""


@dataclass
class GuessView:
    state: str
    actions: list[str]
    rows: dict[str, list[float] | None]
    chosen_by: str | None
    scored_by: str
    chosen: list[float]
    value: float
    weight: float


@dataclass
class UpdateView:
    """target = Σ weight · reward + weight · guess + inner_guesses."""

    step: int
    made_at: int
    place: int
    of: int
    twin: int | None
    state: str
    action: str
    subject: str
    """The estimate that moves, in words that follow "the estimate for"."""
    rewards: list[dict[str, float]]
    guess: GuessView | None
    inner_guesses: float
    target: float
    before: float
    after: float = 0.0
    share: float | None = None
    text: str = ""


class Microscope:
    """Keeps its place in the run, so that stepping on does not start again."""

    def __init__(self, trial: Trial, seed: int) -> None:
        self.trial = replace(trial, seeds=range(seed, seed + 1))
        self._goal = 1
        self._latest = deque[tuple[int, int]](maxlen=_ENOUGH)
        """The step of each of the latest updates, and how many targets it had."""
        self._rewind()

    @property
    def done(self) -> float:
        return min(1, self._learner.done / self._goal)

    def slices(self, step: int) -> Slices[dict[str, Any]]:
        """The first updates at or after `step`."""
        trial = self.trial
        self._goal = step = min(max(step, 1), trial.steps)
        if self._learner.done >= step:
            self._rewind()
        learner, views = self._learner, list[UpdateView]()
        while learner.done < step - 1:
            learner.advance(min(trial.slice_steps, step - 1 - learner.done))
            yield
        earlier_step = self._earlier_step()
        while learner.done < trial.steps and len(views) < _ENOUGH:
            views += self._watch_a_step()
            yield
        next_step = learner.done + 1 if learner.done < trial.steps else None
        return {
            "seed": trial.seeds[0],
            "updates": views,
            "earlier_step": earlier_step,
            "next_step": next_step,
        }

    def _rewind(self) -> None:
        self._learner = learner = self.trial.learner()
        self._latest.clear()
        learner.update_watchers.append(
            lambda update: self._latest.append((learner.done, len(update.targets)))
        )

    def _earlier_step(self) -> int | None:
        """An early step whose answer still reaches the latest update; None if there was none."""
        latest = list(self._latest)
        while sum(count for _, count in latest) >= _ENOUGH and latest[0][0] < latest[-1][0]:
            latest = [(step, count) for step, count in latest if step > latest[0][0]]
        return latest[0][0] if latest else None

    def _watch_a_step(self) -> list[UpdateView]:
        learner, seen = self._learner, []
        learner.update_watchers.append(lambda update: seen.append((update, self._views(update))))
        learner.advance(1)
        learner.update_watchers.pop()
        for update, views in seen:
            for view, after in zip(views, self._trained(update).tolist(), strict=False):
                view.after = after if view.share is None else view.after
                view.text = _told(view)
        return [view for _, views in seen for view in views]

    def _trained(self, update: Update) -> Floats:
        rows = self._learner.estimates.rows("live", update.roles, update.moves.state)
        return at_actions(rows, update.moves.action)

    def _views(self, update: Update) -> list[UpdateView]:
        learner, moves, blend = self._learner, update.moves, update.blend
        window, store = update.window or learner.window(moves), learner.estimates.store
        count, before = len(update.targets), self._trained(update)
        made_at = np.full(count, learner.done)
        if learner.history and moves.slots is not None:
            made_at = learner.history.made_at(moves.slots) + 1
        steps = np.arange(len(window.reward))[:, None]
        weights = blend.reward_weights() if blend else learner.aim.discount**steps * window.inside
        guesses = self._guesses(update, window, weights)

        views: list[UpdateView] = []
        earlier: dict[int, list[float]] = {}
        for i in range(min(count, _MOST)):
            length, guess, target = window.length[i], guesses[i], float(update.targets[i])
            pairs = zip(
                window.reward[:length, i].tolist(), weights[:length, i].tolist(), strict=True
            )
            rewards = [{"reward": reward, "weight": weight} for reward, weight in pairs]
            outer = sum(r["reward"] * r["weight"] for r in rewards)
            outer += guess.value * guess.weight if guess else 0
            name, actions = self._names(moves.state[i])
            view = UpdateView(
                step=learner.done,
                made_at=int(made_at[i]),
                place=i + 1,
                of=count,
                twin=int(update.roles.live.members[0]) + 1 if update.roles.second else None,
                state=name,
                action=actions[moves.action[i]],
                subject=self._subject(name, actions, moves.action[i]),
                rewards=rewards,
                guess=guess,
                inner_guesses=round(target - outer, 9) if blend else 0.0,
                target=target,
                before=float(before[i]),
            )
            if isinstance(store, Table):
                cell = int(store.cells(update.roles.live, moves.state, moves.action)[i])
                values = earlier.setdefault(cell, [view.before])
                view.before, view.share = values[-1], float(store.next_share(cell, len(values) - 1))
                view.after = view.before + view.share * (target - view.before)
                values.append(view.after)
            views.append(view)
        return views

    def _guesses(self, update: Update, window: Window, weights: Floats) -> list[GuessView | None]:
        """The guess at the end of each move's window."""
        learner, moves, guess, blend = self._learner, update.moves, update.guess, update.blend
        sentence, count = learner.sentence, len(update.targets)
        if not guess:
            return [None] * count
        roles, states, ends, reach = update.roles, moves.arrived, np.arange(count), moves.reach
        if blend:
            roles, states = roles.repeated(len(window.reward)), by_move(window.arrived)
            ends = ends * len(window.reward) + window.length - 1
            reach = by_move(weights * blend.discount).take(ends)
        present = {"live": True, "frozen": sentence.has_frozen_copy, "second": sentence.has_twins}
        rows = {key: learner.estimates.rows(key, roles, states) for key in present if present[key]}
        chances, values = guess.chances(), guess.value()

        def view(i: int, end: int) -> GuessView:
            name, actions = self._names(states[end])
            legal, scored_by = rows["live"][:, end] != NO_ACTION, str(sentence.scored_by)
            if scored_by == "smaller":
                scored_by = min(("live", "second"), key=lambda k: chances[:, end] @ rows[k][:, end])
            return GuessView(
                name,
                actions,
                {key: rows[key][legal, end].tolist() if key in rows else None for key in present},
                None if sentence.next == "taken" else sentence.chosen_by,
                scored_by,
                chances[legal, end].tolist(),
                float(values[end]),
                float(reach[i]),
            )

        shown = ends[:_MOST].tolist()
        return [view(i, end) if moves.reach[i] else None for i, end in enumerate(shown)]

    def _names(self, state: States) -> tuple[str, list[str]]:
        """Of a state, and of its actions."""
        world = self.trial.world
        if isinstance(world, FiniteWorld):
            place = world.places[int(state)]
            return place.name, list(place.actions)
        name = f"cell {int(state):,}" if state.ndim == 0 else _pose(state * USUAL_RANGE)
        return name, ["left", "right"]

    def _subject(self, state: str, actions: list[str], action: int) -> str:
        world = self.trial.world
        if not isinstance(world, FiniteWorld):
            return f"a push {actions[action]} from {state}"
        if world.kind in ("bandit", "mirage"):
            return actions[action]
        return state if len(actions) == 1 else f"“{actions[action]}” from {state}"


def _pose(physical: Floats) -> str:
    pose = f"the pose (cart {physical[0]:z.2f} m, pole {np.degrees(physical[2]):z.1f}°)"
    return pose.replace("-", "−")


def _told(view: UpdateView) -> str:
    """The page puts the numbers beside it."""
    count = len(view.rewards)
    made_of = "1 real reward" if count == 1 else f"{count:,} real rewards"
    if view.inner_guesses:
        made_of += " and the guesses along the way"
    else:
        made_of += " and a guess" if view.guess and view.guess.weight else ", with no guess"
    moves = "rises" if view.after > view.before else "falls"
    return (
        f"The estimate for {view.subject} {'stays put' if view.after == view.before else moves}. "
        f"Its target is made of {made_of}."
    )
