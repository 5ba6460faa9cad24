"""Registers Bellman's worlds with Gymnasium without importing it, which is slow or impossible."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

IDS = {
    "bellman/Bandit-v0": "bandit",
    "bellman/Cliff-v0": "cliff",
    "bellman/Mirage-v0": "mirage",
    "bellman/CartPole-v0": "cartpole",
    "bellman/Walk-v0": "walk",
    "bellman/Chain-v0": "chain",
}


def register_with_gymnasium() -> None:
    """At once if Gymnasium has been imported, and otherwise as soon as it is."""
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _Lookout())


def _register(gymnasium: ModuleType) -> None:
    for id, world in IDS.items():
        if id not in gymnasium.registry:
            gymnasium.register(id, "bellman.worlds.gym_envs:make", kwargs={"world": world})


class _Lookout:
    """An import hook: the usual finders find Gymnasium, and this adds a step to its loading."""

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != "gymnasium":
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in later)), None)
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_register(module: ModuleType) -> None:
                load(module)
                if module.__name__ == name:  # Some loaders serve many modules.
                    _register(module)

            spec.loader.exec_module = load_and_register  # type: ignore[method-assign]
        return spec
