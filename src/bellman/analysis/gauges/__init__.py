"""The metrics and traces of each kind of world."""

from bellman.analysis.gauges.choices import BanditGauge, MirageGauge
from bellman.analysis.gauges.control import EnvironmentGauge, GridGauge, PoleGauge, ScoreGauge
from bellman.analysis.gauges.gauge import Gauge
from bellman.analysis.gauges.prediction import ChainGauge, WalkGauge

GAUGES: dict[str, type[Gauge]] = {
    "bandit": BanditGauge,
    "mirage": MirageGauge,
    "cliff": GridGauge,
    "map": GridGauge,
    "graph": ScoreGauge,
    "cartpole": PoleGauge,
    "walk": WalkGauge,
    "chain": ChainGauge,
    "gymnasium": EnvironmentGauge,
}
