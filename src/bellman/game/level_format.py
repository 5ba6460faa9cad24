"""The text of a level file, checked and turned into a `Level`. Nothing in it is executed."""

import re
from dataclasses import replace

from bellman.analysis.charts import MEASURES
from bellman.analysis.explain import EXPLAINING_CHARTS
from bellman.analysis.gauges import GAUGES
from bellman.errors import BadInput, quoted
from bellman.game.codex import CARDS
from bellman.game.form import Form, read_toml
from bellman.game.level import (
    BUDGET,
    WORKBENCH,
    Decoy,
    Goal,
    Level,
    Prediction,
    RaceRules,
    Repair,
    Settings,
)
from bellman.game.level_worlds import read_world
from bellman.game.limits import BROWSER
from bellman.game.setup import Setup
from bellman.sentence.sentence import WORDS

FORMAT = 1
READINGS = ("ahead", "behind", "unclear")
_ID = re.compile(r"[a-z]([a-z0-9-]{0,58}[a-z0-9])?")
_TAKEN_IDS = (WORKBENCH, "codex", "levels")
_KEYS = (
    *("format", "id", "title", "chapter", "story", "lesson", "hints", "cards", "charts"),
    *("open", "shown", *BUDGET, "world", "sentence", "goal", "prediction", "race"),
    *("repairs", "decoys"),
)


def parse_level(source: str, name: str) -> Level:
    """`name` is the file's, for messages."""
    try:
        source = source.removeprefix("\ufeff").replace("\r\n", "\n")
        return _level(read_toml(source), source)
    except BadInput as error:
        raise BadInput(f"{name}: {error}", error.key) from None


def _level(form: Form, source: str) -> Level:
    if (version := form.get("format", int)) != FORMAT:
        newer = "needs a newer version of Bellman" if version > FORMAT else "does not exist"
        raise form.fault("format", f"format {quoted(version)} {newer}. This one reads {FORMAT}.")
    form.only(*_KEYS)
    kind, knobs = read_world(form.part("world"))
    gauge = GAUGES[kind.id]
    changes = {**_words(form.part("sentence", {})), **knobs}
    changes |= {key: form.setting(key, word) for key, word in BUDGET.items() if key in form.table}

    goal = form.part("goal").only("text", "metric", "at_least", "at_most", "also")
    race = _race(form.part("race")) if "race" in form.table else None
    if race:
        reason = "a race is won by reading it, so it has no use for this key."
        goal.without(("metric", "at_least", "at_most", "also"), reason)
        form.without(("repairs", "decoys"), reason)
    also = [part.only("metric", "at_least", "at_most") for part in goal.parts("also")]
    goals = () if race else tuple(_goal(part, gauge.METRICS) for part in (goal, *also))
    level = Level(
        id=_id(form),
        kind=kind,
        changes=changes,
        title=form.text("title"),
        chapter=form.text("chapter", "More levels"),
        story=form.text("story"),
        goal_text=goal.text("text"),
        goals=goals,
        open=form.choices("open", WORDS, form.get("open", list)),
        shown=form.choices("shown", WORDS, [key for key in changes if key in WORDS]),
        charts=form.choices("charts", gauge.CHARTS + EXPLAINING_CHARTS),
        hints=tuple(" ".join(hint.split()) for hint in form.list_of("hints", str, ())),
        lesson=form.text("lesson", ""),
        cards=form.choices("cards", CARDS),
        race=race,
        source=source,
    )
    _runnable(form, "sentence", Setup.of(level))
    if race:
        for rival in race.rivals:
            _runnable(form.part("race"), "rivals", Setup.of(level).but({race.word: rival}))
    if "prediction" in form.table:
        level = replace(level, prediction=_prediction(form.part("prediction"), level))
    decoys = [part.only("reply", "words") for part in form.parts("decoys")]
    return replace(
        level,
        repairs=_repairs(form, level),
        decoys=tuple(Decoy(_proof(part, level), part.text("reply", "")) for part in decoys),
    )


def _id(form: Form) -> str:
    id = form.text("id")
    if not _ID.fullmatch(id):
        advice = "Use up to 60 of a to z, digits and hyphens, and begin with a letter."
        raise form.fault("id", f"{quoted(id)} can't go in a link. {advice}")
    if id in _TAKEN_IDS:
        raise form.fault("id", f"{quoted(id)} is the name of a page of the game.")
    return id


def _words(form: Form) -> Settings:
    return {key: form.setting(key, WORDS[key]) for key in form.only(*WORDS).table}


def _goal(form: Form, metrics: tuple[str, ...]) -> Goal:
    metric = form.choice("metric", metrics)
    if ("at_least" in form.table) == ("at_most" in form.table):
        raise form.fault("", "it needs either at_least or at_most.")
    key = "at_least" if "at_least" in form.table else "at_most"
    bounds = (0, 1) if MEASURES[metric].unit == "share" else (-1e12, 1e12)
    return Goal(metric, key == "at_least", form.number(key, None, *bounds))


def _prediction(form: Form, level: Level) -> Prediction:
    """A race answers its own prediction, so there it needs no cuts."""
    form.only("question", "options", "metric", "cuts")
    options = form.list_of("options", str)
    metric = form.choice("metric", GAUGES[level.kind.id].METRICS, Setup.of(level).metric)
    cuts = () if level.race else form.list_of("cuts", float)
    if len(options) < 2:
        raise form.fault("options", "it needs at least two.")
    if not level.race and (len(cuts) != len(options) - 1 or list(cuts) != sorted(set(cuts))):
        raise form.fault(
            "cuts", f"it needs {len(options) - 1} rising numbers, to part the options."
        )
    return Prediction(form.text("question"), options, metric, cuts)


def _race(form: Form) -> RaceRules:
    form.only("word", "rivals", "question", *READINGS)
    word, given = WORDS[form.choice("word", WORDS)], form.get("rivals", list)
    with form.at("rivals"):
        rivals = tuple(dict.fromkeys(map(word.read, given)))
    if not 0 < len(rivals) <= 8:
        raise form.fault("rivals", "it needs from 1 to 8 values.")
    return RaceRules(word.key, rivals, form.text("question"), {k: form.text(k) for k in READINGS})


def _repairs(form: Form, level: Level) -> tuple[Repair, ...]:
    repairs: dict[str, Repair] = {}
    for part in form.parts("repairs"):
        repair = _repair(part.only("name", "teaser", "cost", "words"), level)
        if repairs.setdefault(repair.id, repair) is not repair:
            raise part.fault("words", "an earlier repair has the same words.")
    return tuple(repairs.values())


def _repair(form: Form, level: Level) -> Repair:
    """Saved progress knows a repair by its words, so its text can change freely."""
    changes = _proof(form, level)
    id = " ".join(f"{key}={WORDS[key].spell(changes[key])}" for key in sorted(changes))
    name = form.text("name", Setup.of(level).but(changes).method.name)
    teaser = form.text("teaser", f"Change {' and '.join(changes)}.")
    return Repair(id, name, teaser, form.text("cost", ""), changes)


def _proof(form: Form, level: Level) -> Settings:
    words = form.part("words")
    changes = _words(words)
    if not changes:
        raise form.fault("words", "it changes no word.")
    for key in changes:
        if key not in level.open:
            raise words.fault(key, "players can't change this word. Add it to `open`.")
    _runnable(form, "words", Setup.of(level).but(changes))
    return changes


def _runnable(form: Form, key: str, setup: Setup) -> None:
    with form.at(key):
        setup.runnable(BROWSER)
