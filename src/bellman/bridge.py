"""The one module that the page calls. `web/src/protocol/` gives the shape of every message."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from time import perf_counter
from typing import Any

from bellman.analysis.film import Film
from bellman.analysis.microscope import Microscope
from bellman.analysis.moments import Follower, Moment, by_hand, live_moment
from bellman.analysis.run import Depth
from bellman.analysis.slices import Slices
from bellman.analysis.trial import Trial
from bellman.errors import BadInput
from bellman.game.attempt import Attempt
from bellman.game.compare import Compare, kept_from
from bellman.game.describe import describe, level_info, problem_info
from bellman.game.exports import charts_csv, json_text
from bellman.game.level import Level
from bellman.game.level_files import built_in_files, is_extra, level_from, linked_setup
from bellman.game.links import read_link
from bellman.game.race import Race
from bellman.game.setup import Setup
from bellman.game.study import Study
from bellman.game.why import Why

_SECONDS_BETWEEN_PROGRESS = 0.05
_PROGRESS_SHARE = 0.05
"""Of the time, at most, goes on reporting progress."""


@dataclass
class _Job:
    slices: Slices[object]
    progress: Callable[[], object]
    quiet_until: float = 0.0


_levels: dict[str, Level] = {}
_jobs: dict[int, _Job] = {}
_numbers = count(1)
_spare_microscope: dict[tuple[Trial, int], Microscope] = {}
"""The last one used, so that stepping on does not start again. An open job has it to itself."""


def ask(name: str, arguments: str) -> str:
    return _reply(lambda: _QUESTIONS[name](**json.loads(arguments)))


def start(name: str, arguments: str) -> str:
    def begin() -> int:
        _jobs[number := next(_numbers)] = job = _JOBS[name](**json.loads(arguments))
        job.quiet_until = perf_counter() + _SECONDS_BETWEEN_PROGRESS / 2
        return number

    return _reply(begin)


def advance(number: int, milliseconds: float) -> str:
    job, deadline = _jobs[number], perf_counter() + milliseconds / 1000
    try:
        next(job.slices)
        while (now := perf_counter()) < deadline:
            next(job.slices)
    except StopIteration as end:
        drop(number)
        return json_text({"value": end.value})
    if now < job.quiet_until:
        return "{}"
    reply = json_text({"progress": job.progress()})
    job.quiet_until = now + max(_SECONDS_BETWEEN_PROGRESS, (perf_counter() - now) / _PROGRESS_SHARE)
    return reply


def drop(number: int) -> None:
    if job := _jobs.pop(number, None):
        job.slices.close()


def _reply(answer: Callable[[], object]) -> str:
    try:
        return json_text({"value": answer()})
    except BadInput as error:
        return json_text({"problem": problem_info(error)})


def _setup(link: str, changes: Mapping[str, str] | None = None) -> Setup:
    return linked_setup(read_link(link), list((changes or {}).items()), _levels)


def _describe(
    link: str, changes: Mapping[str, str] | None = None, vary: Mapping[str, list[str]] | None = None
) -> object:
    setup = _setup(link, changes)
    return describe(setup if vary is None else setup.varying(vary.items()))


def _add_level(name: str, source: str) -> object:
    level = level_from(source, name)
    if is_extra(level):
        _levels[level.id] = level
    return level_info(level, [*built_in_files(), *_levels].index(level.id) + 1)


def _play(link: str, actions: list[int]) -> Moment:
    setup = _setup(link)
    return by_hand(setup.world, setup.count("seed"), actions)


def _run(link: str, depth: Depth = "explained") -> _Job:
    attempt = Attempt(_setup(link), depth)
    learner = attempt.run.learner
    follower = Follower(learner.world, learner.episodes)
    learner.step_watchers.append(follower.watch)
    return _Job(
        attempt.slices(),
        lambda: {
            "done": attempt.done,
            "charts": attempt.charts(),
            "live": live_moment(follower, learner),
        },
    )


def _warm_up() -> Slices[object]:
    """Runs to throw away while the player reads. A browser optimises only code that has run."""
    for words in ("world=mirage&steps=300&seeds=100", "world=cliff&steps=1000&seeds=50"):
        json_text((yield from _run(f"#/workbench?{words}").slices))
    return None


def _film(link: str, seed: int) -> _Job:
    film = Film(_setup(link).runnable(), seed)
    return _Job(film.slices(), lambda: {"done": film.done})


def _microscope(link: str, seed: int, step: int) -> _Job:
    run = _setup(link).runnable(), seed
    microscope = _spare_microscope.pop(run, None) or Microscope(*run)

    def slices() -> Slices[object]:
        updates = yield from microscope.slices(step)
        _spare_microscope.clear()
        _spare_microscope[run] = microscope
        return updates

    return _Job(slices(), lambda: {"done": microscope.done})


def _compare(
    link: str, vary: Mapping[str, list[str]], keep: Mapping[str, Any] | None = None
) -> _Job:
    setup = _setup(link).varying(vary.items())
    kept = kept_from(_setup(keep["link"]), keep, setup) if keep else None
    return _studying(Compare(setup, kept))


def _studying(study: Study[object]) -> _Job:
    return _Job(study.slices(), study.report)


_QUESTIONS: dict[str, Callable[..., object]] = {
    "describe": _describe,
    "add_level": _add_level,
    "play": _play,
    "charts_csv": charts_csv,
}
_JOBS: dict[str, Callable[..., _Job]] = {
    "run": _run,
    "warm_up": lambda: _Job(_warm_up(), lambda: None),
    "film": _film,
    "microscope": _microscope,
    "compare": _compare,
    "why": lambda link: _studying(Why(_setup(link))),
    "race": lambda link: _studying(Race(_setup(link))),
}
