"""Level files as people save them, and how they are found and proved."""

import unicodedata

import pytest
from samples import DOORS, FIXTURES, MAP, RACE, edited

from bellman.analysis.slices import finish
from bellman.analysis.truth import true_values
from bellman.errors import BadInput
from bellman.game.check import Check
from bellman.game.describe import level_info
from bellman.game.level import Decoy, Goal
from bellman.game.level_files import built_in, find_setup, read_level, read_levels
from bellman.game.level_format import parse_level
from bellman.game.setup import Setup
from bellman.sentence.sentence import Sentence

HARBOUR = FIXTURES / "level-format-1.toml"


def checked(source, **options):
    return finish(Check(parse_level(source, "sample.toml"), **options).slices())


def test_a_level_file_of_format_1_keeps_its_meaning():
    level = read_level(HARBOUR)
    trial = Setup.of(level).trial
    assert (level.id, level.title, level.open) == (
        "harbour",
        "Le café du port",
        ("start", "explore"),
    )
    assert trial.sentence == Sentence(explore=0, alpha=0.5)
    assert (trial.steps, trial.seeds, trial.world.limit) == (1500, range(7, 27), 30)
    # Up, right, down and left from the start: the wind lifts the second move right to the boat.
    assert true_values(trial.world).q[:, 5].tolist() == pytest.approx([1.5, 5, 1.5, 1])
    assert level.goals == (Goal("score", True, 6), Goal("falls", False, 50))
    assert [repair.id for repair in level.repairs] == ["start=20"]
    assert level.decoys == (Decoy({"start": -20}, level.decoys[0].reply),)
    assert finish(Check(level).slices()).ok


def test_a_link_of_format_1_keeps_its_meaning():
    setup = find_setup((FIXTURES / "link-format-1.txt").read_text())
    assert setup.sentence == Sentence(
        rewards=(1, 500), switch_at=0.25, scored_by="frozen", learn_from="memory", start=-2.5
    )
    assert [setup.settings[key] for key in setup.level.kind.knobs] == [10, 2, -0.1, 100, 0.5]
    assert (setup.trial.kind, setup.trial.steps, setup.trial.seeds) == ("mirage", 400, range(5, 17))
    assert setup.vary == {"alpha": (0.1, 0.5), "rewards": ((8, 4), (1, 500))}


SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "windows line ends": lambda text: text.replace("\n", "\r\n"),
    "no last line end": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: text.replace("\n", "\n    "),
    "no-break spaces in the map": lambda text: text.replace("c S . X", "c\u00a0S\u00a0.\u00a0X"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them(save, tmp_path):
    (folder := tmp_path / "Cours d'été #2 课程").mkdir()
    (file := folder / "Niveau un.TOML").write_bytes(save(HARBOUR.read_text("utf-8")).encode())
    found, original = find_setup(str(file)), find_setup(HARBOUR)
    assert level_info(found.level, 1) | {"source": ""} == level_info(original.level, 1) | {
        "source": ""
    }
    assert found.world.moves == original.world.moves
    assert read_levels(folder) == [found.level]


@pytest.mark.parametrize(
    "title", ["Лабиринт", "المتاهة", "迷路 🐭", unicodedata.normalize("NFD", "Été")]
)
def test_text_in_any_script_is_kept(title):
    assert parse_level(edited(DOORS, "Doors", title), "sample.toml").title == title


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_with_the_cure(encoding, here):
    (here / "old.toml").write_text(HARBOUR.read_text("utf-8"), encoding)
    with pytest.raises(BadInput, match=r"old\.toml: this is not UTF-8 text\. Save it again"):
        find_setup("old.toml")


def test_a_folder_gives_its_levels_in_the_order_of_their_names(here):
    for name, source in {"2.toml": DOORS, "1.toml": MAP, "._1.toml": "?", "notes.txt": "?"}.items():
        (here / name).write_text(source)
    assert [level.id for level in read_levels(here)] == ["own", "doors"]
    (here / "3.toml").write_text(DOORS)
    with pytest.raises(BadInput, match=r"3\.toml: id: 2\.toml is “doors” too"):
        read_levels(here)


@pytest.mark.parametrize(
    ("name", "message"),
    [(".", "has no level files"), ("gone.toml", "Cannot read gone"), ("x" * 300, "Cannot read x")],
)
def test_a_path_without_levels_is_refused(name, message, here):
    with pytest.raises(BadInput, match=message):
        read_levels(type(here)(name))


def test_an_edited_copy_of_a_built_in_level_needs_its_own_id(here):
    """Its links would open the built-in level."""
    (copy := here / "copy.toml").write_text(built_in("mirage").source, "utf-8")
    assert read_level(copy).id == "mirage"
    copy.write_text(edited(DOORS, '"doors"', '"mirage"'))
    with pytest.raises(BadInput, match=r"copy\.toml: id: “mirage” belongs to a built-in level"):
        read_level(copy)


def test_a_level_in_the_current_folder_opens_by_its_id_and_by_its_links(here):
    (here / "Week 1.toml").write_text(DOORS)
    (here / "pyproject.toml").write_text("[project]")
    setup = find_setup("Week 1.toml", [("alpha", 0.5)])
    assert find_setup("doors").level is setup.level
    assert find_setup(setup.link).trial == setup.trial
    (here / "Week 2.toml").write_text(edited(DOORS, "300", "400"))
    with pytest.raises(BadInput, match="is “doors” too"):
        find_setup("doors")


def test_a_faulty_level_in_the_current_folder_shows_its_fault(here):
    (here / "doors.toml").write_text(edited(DOORS, "story", "stroy"))
    with pytest.raises(BadInput, match=r"doors\.toml: stroy"):
        find_setup("doors")


def test_a_built_in_level_opens_by_id_or_number():
    assert {find_setup(name).level.id for name in (6, "6", "06", " Mirage ", "#/6")} == {"mirage"}


@pytest.mark.parametrize("seed", [None, 5000])
def test_a_sound_level_is_proved(seed):
    report = checked(DOORS, seed=seed)
    assert report.ok
    found = [(proof.role, proof.verdict) for proof in report.proofs]
    assert found == [("start", "fail"), ("repair", "pass"), ("decoy", "fail")]
    assert all(f"&seed={seed or 0}&" in proof.link for proof in report.proofs)


@pytest.mark.parametrize(
    ("old", "new", "wrong"),
    [
        ("at_most = 0.3", "at_most = 0.7", ["start"]),
        ("at_most = 0.3", "at_most = 0.01", ["repair"]),
        ('chosen_by = "second", scored_by = "second"', 'scored_by = "smaller"', ["decoy"]),
        ('[[repairs]]\nwords = { scored_by = "second" }\ncost = "Half the updates."', "", []),
    ],
)
def test_an_unsound_level_is_not(old, new, wrong):
    report = checked(edited(DOORS, old, new))
    assert not report.ok
    assert [proof.role for proof in report.proofs if not proof.ok] == wrong


def test_an_unsure_proof_is_settled_once():
    start = checked(edited(DOORS, "seeds = 60", "seeds = 1")).proofs[0]
    assert start.seeds == 4


def test_a_search_lists_the_smallest_repairs_that_the_file_does_not():
    report = checked(
        edited(
            DOORS,
            '"next", "chosen_by", "scored_by", "refresh", "alpha"',
            '"chosen_by", "scored_by"',
        ),
        search=True,
    )
    assert report.searched == 11
    found = [proof.words for proof in report.unexpected]
    assert found == [{"chosen_by": "frozen"}, {"chosen_by": "second"}, {"scored_by": "smaller"}]


def test_a_search_leaves_out_what_the_page_could_not_run():
    source = edited(
        edited(MAP, '"start"', '"learn_from"'),
        "steps = 200\nseeds = 6",
        "steps = 10000\nseeds = 5000",
    )
    trials = Check(parse_level(source, "sample.toml"), search=True).needs
    assert {trial.sentence.learn_from for trial in trials} == {"latest"}


def test_a_race_is_run_and_read():
    (proof,) = checked(RACE).proofs
    assert (proof.role, proof.ok) == ("race", True)
    assert proof.verdict in ("ahead", "behind", "unclear")
