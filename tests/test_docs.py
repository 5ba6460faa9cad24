"""The manual's examples run, and its tables are complete."""

import re
import shlex
import tomllib
from itertools import takewhile
from pathlib import Path

import pytest

from bellman.analysis.charts import MEASURES
from bellman.analysis.gauges import GAUGES
from bellman.analysis.split import PARTS
from bellman.game import level_format, limits
from bellman.game.codex import CARDS
from bellman.sentence.sentence import WORDS
from bellman.worlds.kinds import KNOB, WORLDS

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
BLOCK = re.compile(r"^```(python|toml|sh)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def commands_in(block):
    """The arguments of each `bellman` line that ends soon, and needs no cluster or built site."""
    for line in block.replace("\\\n", " ").splitlines():
        if not re.match(r"(\S*/)?bellman ", line):
            continue
        words = shlex.split(line, comments=True)[1:]
        name, *rest = arguments = list(takewhile(lambda word: word not in ("|", ">"), words))
        checks_all = name == "check" and (not rest or rest[0].startswith("-"))
        if not (name in ("play", "site", "experiment") or "--scheduler" in line or checks_all):
            yield arguments


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if BLOCK.search(text)])
def test_the_examples_of_a_page_run_in_order(page, command, here):
    names = {"__name__": "__main__"}
    for language, block in BLOCK.findall(PAGES[page]):
        commands = commands_in(block) if language == "sh" else []
        if language == "python" and "scheduler=" not in block:
            exec(compile(block, page, "exec"), names)
        elif language == "toml" and "format" in (table := tomllib.loads(block)):
            (here / f"{table['id']}.toml").write_text(block, "utf-8")
            commands = [["check", f"{table['id']}.toml", "--jobs", "1"]]
        for arguments in commands:
            printed = command(*arguments)
            assert printed.code == 0, (arguments, printed.out, printed.err)


@pytest.mark.parametrize("page", ["docs/words.md", "docs/levels.md", "docs/commands.md"])
def test_links_lead_somewhere(page):
    for target, _, anchor in (x.partition("#") for x in re.findall(r"\]\((.*?)\)", PAGES[page])):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists()
        assert not anchor or f"# {anchor}\n" in path.read_text("utf-8").lower()


def rows_named(name):
    """The cells of each table row in docs/words.md that begins with this name."""
    lines = PAGES["docs/words.md"].splitlines()
    return [line.split(" | ")[1:] for line in lines if line.startswith(f"| `{name}` |")]


@pytest.mark.parametrize("word", WORDS.values(), ids=WORDS)
def test_every_word_is_listed_with_its_default_and_values(word):
    default, others, _ = rows_named(word.key)[0]
    assert word.spell(word.read(default.strip("`"))) == word.default
    assert all(f"`{name}`" in default + others for name in word.names)
    assert not word.numbers or f"{word.numbers.high:,.0f}" in others or word.key == "switch_at"


@pytest.mark.parametrize("kind", WORLDS.values(), ids=WORLDS)
def test_every_world_is_listed_with_its_knobs_metrics_and_charts(kind):
    ((_, knobs, metrics, charts),) = rows_named(kind.id)
    listed = dict(re.findall(r"`(\w+)` ([^,]+)", knobs.replace("−", "-")))
    assert listed == {key.removeprefix(KNOB): knob.default for key, knob in kind.knobs.items()}
    assert tuple(re.findall(r"\w+", metrics)) == GAUGES[kind.id].METRICS
    assert tuple(re.findall(r"\w+", charts)) == GAUGES[kind.id].CHARTS


def test_every_metric_part_and_finding_is_listed():
    findings = [card.id for card in CARDS.values() if card.kind == "failure"]
    assert [name for name in (*MEASURES, *PARTS, *findings) if not rows_named(name)] == []


def test_every_key_of_a_level_is_listed():
    named = re.findall(r"`\[*(\w+)\]*`", PAGES["docs/levels.md"])
    assert set(level_format._KEYS) <= set(named)


def test_the_stated_limits_are_the_real_ones():
    rooms = limits.BROWSER, limits.NATIVE
    stated = [
        "| {:,} | {:,} |".format(*(room.steps for room in rooms)),
        "| {:,} MB | {:,} MB |".format(*(room.megabytes for room in rooms)),
        "| {} s | {} s |".format(*(room.step_seconds for room in rooms)),
        "| {:,} hour | {:,} hours |".format(*(room.hours for room in rooms)),
        f"{limits.VARIED_WORDS} keys, {limits.CELLS} cells",
        f"{limits.LINK_CHARACTERS:,} characters",
        f"{limits.FILE_BYTES // 1000} kB",
        f"{limits.STATES:,} states, {limits.ACTIONS} actions a state, and {limits.OUTCOMES:,}",
    ]
    assert [text for text in stated if text not in PAGES["docs/commands.md"]] == []
