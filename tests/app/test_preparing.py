"""The start screen, the editor, parties and settings."""

from pathlib import Path

import pytest

from support.driver import Driver, playing
from topout.settings import settings_path
from topout.storage.scenes import SAMPLES, load_scene, saved
from topout.ui.catalogue import TABLES
from topout.ui.editor.page import EditorPage
from topout.ui.start_page import StartPage

COMMENTED = '''# My cliff.
Title = """Two
[[lines]]"""

# The easy start.
[[section]]
Length = "8 m"  # paced out

[[climber]]  # the leader
name = "Ana"

# The hard finish.
[[section]]
length = 4
angle = "overhang"
'''


def editing(text):
    Path("wall.toml").write_text(text)
    return Driver(lambda desk: EditorPage(desk, Path("wall.toml")))


def write_settings(text):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(text)


def test_one_enter_is_playing_and_then_one_enter_continues():
    first = Driver(StartPage).type("<enter>a ")
    state = first.state
    first.type("q")
    second = Driver(StartPage)
    assert "Continue" in second.text
    assert "round 2, " in second.text
    assert (second.type("<enter>").state, state.title) == (state, "The Gull Stair")


def test_opening_a_scene_file_plays_that_file_and_not_the_autosave():
    playing().type(" q")
    Path("wall.toml").write_text(COMMENTED)
    gm = Driver(StartPage).type("owa<tab><enter><enter>")
    assert (gm.state.title, gm.page.session.now.number) == ("Two [[lines]]", 0)


def test_four_climbers_on_three_sections_from_nothing():
    wall = "s8<tab>75<enter>s12 m<enter>s4<tab>over<tab> <enter>"
    party = "cAna<tab>3<tab>8<enter>cBo<enter>cZoë<tab>+1<enter>cAna<enter>"
    state = Driver(StartPage).type(f"n{wall}{party}p").state
    assert [(s.length, s.slope, s.holds) for s in state.wall.sections] == [
        (8, "75°", "small"),
        (12, "90°", "small"),
        (4, "overhang", "large"),
    ]
    assert [(c.name, c.athletics) for c in state.climbers] == [("Ana", 3), ("Bo", 2), ("Zoë", 1), ("Ana 2", 2)]
    assert load_scene(*saved("scenes")).wall == state.wall


def test_the_editor_asks_only_for_what_the_rule_set_uses():
    gm = Driver(StartPage).type("n<enter><tab>artifact<enter>")
    assert "Add a foe" not in gm.text
    assert ("Strength" in gm.type("c").text, "Athletics" in gm.text) == (True, False)


def test_comments_stay_with_their_tables():
    editing(COMMENTED).type("jjjj<enter>9<enter><w")
    text = Path("wall.toml").read_text()
    assert "# The easy start.\n[[section]]\nLength = 9  # paced out" in text
    assert (
        text.index("# My cliff.") < text.index("# The hard finish.") < text.index("# the leader") < text.index("easy")
    )
    assert [section.length for section in load_scene(Path("wall.toml")).wall.sections] == [4, 9]


def test_inline_tables_can_be_edited_and_keep_their_comments():
    source = 'section = [\n  {length = 5},  # low\n]\nclimber = [{name = "Ana"}]  # solo\nhouse.fall_die = 6\n'
    editing(source).type("jjjyjjyw")
    scene, text = load_scene(Path("wall.toml")), Path("wall.toml").read_text()
    assert (scene.wall.top, [c.name for c in scene.climbers], scene.house.fall_die) == (10, ["Ana", "Ana 2"], 6)
    assert ("# low" in text, "# solo" in text) == (True, True)


@pytest.mark.parametrize("sample", SAMPLES)
def test_saving_an_unchanged_scene_changes_nothing(sample):
    editing(SAMPLES[sample].read_text()).type("w")
    assert Path("wall.toml").read_text() == SAMPLES[sample].read_text()


def test_a_change_that_spoils_the_scene_is_refused_and_any_other_can_be_undone():
    gm = editing(COMMENTED.replace('"Ana"', '"Ana"\nheight = 10'))
    assert "10 m is off the wall" in gm.type("jjjx").text
    assert "Add a climber" in gm.type("jjx").text
    assert ("Ana" in gm.type("j").text, "Ana" in gm.type("u").text) == (False, True)


def test_hazards_can_be_added_moved_and_switched_off():
    gm = editing(COMMENTED).type("zBees<tab>1-5<tab>A nest!<tab><tab>agility<tab><tab><tab>1d4<enter>")
    gm.click("Overhang  ").type("<enter>6-9<enter>").click("Loose rock").type("xw")
    hazards = {hazard.name: hazard for hazard in load_scene(Path("wall.toml")).hazards}
    assert [hazards[name].range for name in ("Bees", "Overhang", "Loose rock")] == [(1, 5), (6, 9), None]
    assert (str(hazards["Bees"].effects[0].damage), hazards["Overhang"].effects[0].str_cdf) == ("1d4", 2)


def test_leaving_unsaved_work_asks_and_a_file_changed_meanwhile_is_not_overwritten_unasked():
    gm = editing(COMMENTED).type("cBo<enter>q")
    assert "This scene is not saved" in gm.text
    Path("wall.toml").write_text("# changed elsewhere")
    assert "has changed since it was opened" in gm.type("<enter>").text
    assert Path("wall.toml").read_text() == "# changed elsewhere"


def test_editing_a_sample_never_touches_the_sample():
    before = SAMPLES["gull-stair"].read_text()
    Driver(StartPage).type("ecPip<enter>w")
    assert (SAMPLES["gull-stair"].read_text(), load_scene(*saved("scenes")).climbers[-1].name) == (before, "Pip")


def test_a_saved_party_is_reused_from_the_start_screen_and_from_a_scene():
    playing(climber=[{"name": "Ana", "athletics": 5, "damage": 3}, "Bo"]).type("psave<enter>Tuesday Group<enter>q")
    state = Driver(StartPage).type("p<enter><enter>").state
    assert [(c.name, c.athletics, c.damage) for c in state.climbers] == [("Ana", 5, 0), ("Bo", 2, 0)]
    gm = editing(COMMENTED).type("P<enter>w")
    assert 'party = "tuesday-group"' in Path("wall.toml").read_text()
    gm.click("(party file)").type("<enter>Anya<enter>w")
    assert [c.name for c in load_scene(Path("wall.toml")).climbers] == ["Anya", "Bo"]
    assert "Anya" not in saved("parties")[0].read_text()


@pytest.mark.parametrize(("choice", "carried"), [("carry", (7, 4)), ("full", (0, 0))])
def test_the_next_wall_carries_damage_and_exertion_unless_they_recover(choice, carried):
    gm = playing(climber=[{"name": "Ana", "damage": 7, "con_cdf": 4, "height": "top"}]).type(f"W{choice}<enter><enter>")
    (ana,) = gm.state.climbers
    assert (gm.state.title, ana.height, (ana.damage, ana.con_cdf)) == ("The Gull Stair", 0, carried)


def test_settings_remap_keys_and_the_chosen_theme_is_remembered():
    write_settings('# mine\ntable_dice = true\n[keys]\nnext = "n"\nundo = ["z", "F2"]\n')
    gm = playing().type("Tlight<enter>n")
    assert (gm.page.session.now.number, "n Next" in gm.text, "table dice" in gm.text) == (1, True, True)
    assert gm.type(" <f2>").page.session.now.number == 0
    assert (playing().desk.settings.theme, settings_path().read_text().startswith("# mine")) == ("light", True)


@pytest.mark.parametrize(
    "text", ["theme = ", 'theme = "plaid"', "colour = 1", '[keys]\nnext = "5"', "[keys]\nnxt = 'n'"]
)
def test_broken_settings_are_named_and_do_not_stop_play(text):
    write_settings(text)
    gm = playing((200, 40))
    assert "settings.toml" in gm.text
    assert gm.type(" ").page.session.now.number == 1


def test_a_settings_file_that_is_not_toml_is_never_overwritten():
    write_settings("theme = ")
    assert "could not be remembered" in playing().type("Tlight<enter>").text
    assert settings_path().read_text() == "theme = "


@pytest.mark.parametrize("page", TABLES)
def test_no_two_actions_of_a_page_share_a_key(page):
    keys = [key for group in TABLES[page].values() for action in group for key in action.keys.split()]
    assert len(keys) == len(set(keys))


def test_a_long_string_that_ends_like_a_comment_stays_whole():
    source = 'title = """Two\n# lines"""\n# low\n[[section]]\nlength = 5\n[[climber]]\nname = "Ana"\n'
    editing(source).type("jjjyw")
    assert (load_scene(Path("wall.toml")).title, Path("wall.toml").read_text().count("# low")) == ("Two # lines", 2)
