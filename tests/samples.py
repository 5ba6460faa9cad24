"""Small levels that run in a moment, and whose tuning is the tests' own."""

from pathlib import Path

from hypothesis import HealthCheck, settings

from bellman.game.level import split_pairs, workbench
from bellman.game.level_format import parse_level
from bellman.game.setup import Setup

FIXTURES = Path(__file__).with_name("fixtures")

DOORS = """\
format = 1
id = "doors"
title = "Doors"
story = "Left looks better than it is."
steps = 300
seeds = 60
open = ["next", "chosen_by", "scored_by", "refresh", "alpha"]

[world]
kind = "mirage"

[goal]
text = "Seldom go Left."
metric = "left_rate"
at_most = 0.3

[prediction]
question = "How often will it go Left?"
options = ["Seldom", "Often", "Always"]
cuts = [0.2, 0.9]

[[repairs]]
words = { scored_by = "second" }
cost = "Half the updates."

[[decoys]]
words = { chosen_by = "second", scored_by = "second" }
reply = "The same mistake twice."
"""

_OPENING = """\
format = 1
id = "own"
title = "Own"
story = "A world of its own."
steps = 200
seeds = 6
open = ["alpha", "start"]
goal = { text = "Score.", metric = "score", at_least = 0 }
"""

MAP = f"""{_OPENING}
[world]
kind = "map"
limit = 20
map = '''
S . G
. X #
'''
"""

GRAPH = f"""{_OPENING}
[world]
kind = "graph"
limit = 20
moves = [
  {{ from = "home", action = "rest", reward = 1 }},
  {{ from = "home", action = "walk", to = "forest" }},
  {{ from = "forest", action = "dig", reward = 10, chance = 0.25 }},
  {{ from = "forest", action = "dig", reward = 0, chance = 0.75 }},
]
"""

RACE = """\
format = 1
id = "sprint"
title = "Sprint"
story = "Race the scorers."
steps = 300
seeds = 40
open = ["scored_by"]
world = { kind = "mirage" }
goal = { text = "Read the race." }

[race]
word = "scored_by"
rivals = ["live", "frozen"]
question = "What do the runs show?"
ahead = "Mine wins"
behind = "A rival wins"
unclear = "Can't tell"
"""


def edited(source, old, new):
    assert old in source
    return source.replace(old, new, 1)


def setup_of(source, settings=""):
    return Setup.of(parse_level(source, "sample.toml")).typed(split_pairs(settings.split()))


def bench(world, settings=""):
    return Setup.of(workbench(world)).typed(split_pairs(settings.split()))


def seeded(examples):
    """Hypothesis settings that give the same examples at every run."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
