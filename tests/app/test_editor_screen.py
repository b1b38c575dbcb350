"""The scene editor's screen."""

from pathlib import Path

import pytest

from support.games import scene
from support.parties import party_with
from support.pilot import running
from topout.climb.session import Session
from topout.storage.parties import saved
from topout.storage.recovery import left_unsaved
from topout.storage.scenes import SAMPLES, load_scene, save_party
from topout.ui.screens.editors.scene import EditorScreen
from topout.ui.screens.start.screen import StartScreen

WALL = Path("wall.toml")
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


def editing(text=None):
    if text is not None:
        WALL.write_text(text)
    return running(lambda: EditorScreen.for_file(WALL))


async def edited(text, keys):
    async with editing(text) as gm:
        await gm.type(keys)
    return WALL.read_text()


def names():
    return [climber.name for climber in load_scene(WALL).climbers]


async def test_it_asks_only_for_what_the_rule_set_uses():
    async with running(StartScreen) as gm:
        await gm.type("n<enter><tab>artifact<enter>")
        assert "Add a foe" not in gm.text
        await gm.type("c")
        assert "Strength" in gm.text
        assert "Athletics" not in gm.text


async def test_comments_stay_with_their_tables():
    text = await edited(COMMENTED, "jjjj<enter>9<enter><w")
    assert "# The easy start.\n[[section]]\nLength = 9  # paced out" in text
    places = [text.index(comment) for comment in ("# My cliff.", "# The hard finish.", "# the leader", "easy")]
    assert places == sorted(places)
    assert [section.length for section in load_scene(WALL).wall.sections] == [4, 9]


async def test_inline_tables_can_be_edited_and_keep_their_comments():
    source = 'section = [\n  {length = 5},  # low\n]\nclimber = [{name = "Ana"}]  # solo\nhouse.fall_die = 6\n'
    text = await edited(source, "jjjyjjyw")
    assert load_scene(WALL).wall.top == 10
    assert names() == ["Ana", "Ana 2"]
    assert load_scene(WALL).house.fall_die == 6
    assert "# low" in text
    assert "# solo" in text


async def test_a_long_string_that_ends_like_a_comment_stays_whole():
    source = 'title = """Two\n# lines"""\n# low\n[[section]]\nlength = 5\n[[climber]]\nname = "Ana"\n'
    text = await edited(source, "jjjyw")
    assert load_scene(WALL).title == "Two # lines"
    assert text.count("# low") == 2


@pytest.mark.parametrize("sample", SAMPLES)
async def test_saving_an_unchanged_scene_changes_nothing(sample):
    assert await edited(SAMPLES[sample].read_text(), "w") == SAMPLES[sample].read_text()


async def test_a_change_that_spoils_the_scene_is_refused_and_any_other_can_be_undone():
    async with editing(COMMENTED.replace('"Ana"', '"Ana"\nheight = 10')) as gm:
        assert "10 m is off the wall" in (await gm.type("jjjx")).notice
        assert "Add a climber" in (await gm.type("jjx")).text
        assert "Ana" not in (await gm.type("j")).text
        assert "Ana" in (await gm.type("u")).text
        assert "Ana" not in (await gm.type("U")).text


async def test_hazards_can_be_added_moved_and_switched_off():
    async with editing(COMMENTED) as gm:
        await gm.type("zBees<tab>1-5<tab>A nest!<tab><tab><tab>agility<tab><tab><tab><tab>1d4<enter>")
        await gm.click("Overhang  ")
        await gm.type("<enter>6-9<enter>")
        await gm.click("Loose rock")
        await gm.type("xw")
    hazards = {hazard.name: hazard for hazard in load_scene(WALL).hazards}
    assert [hazards[name].range for name in ("Bees", "Overhang", "Loose rock")] == [(1, 5), (6, 9), None]
    assert str(hazards["Bees"].effects[0].damage) == "1d4"
    assert hazards["Overhang"].effects[0].exertion == (("con_cdf", 2), ("str_cdf", 2))


async def test_a_second_click_edits_the_row():
    async with editing(COMMENTED) as gm:
        assert "Seconds in a turn" not in (await gm.click("House rules")).text
        assert "Seconds in a turn" in (await gm.click("House rules")).text


async def test_leaving_unsaved_work_asks_and_a_file_changed_meanwhile_is_not_overwritten_unasked():
    async with editing(COMMENTED) as gm:
        assert "This scene is not saved" in (await gm.type("cBo<enter>q")).text
        WALL.write_text("# changed elsewhere")
        assert "has changed since it was opened" in (await gm.type("<enter>")).text
    assert WALL.read_text() == "# changed elsewhere"


async def test_editing_a_sample_never_touches_the_sample():
    before = SAMPLES["gull-stair"].read_text()
    async with running(StartScreen) as gm:
        await gm.type("ecPip<enter>w<escape>")
        assert "Odo and Pip" in gm.text
    assert SAMPLES["gull-stair"].read_text() == before
    assert load_scene(*saved("scenes")).climbers[-1].name == "Pip"


async def test_a_party_is_named_by_the_scene_and_copied_in_when_one_of_them_is_edited():
    party = save_party("Tuesday Group", party_with(["Ana", "Bo"]))
    async with editing(COMMENTED) as gm:
        await gm.type("P<enter>w")
        assert 'party = "tuesday-group"' in WALL.read_text()
        await gm.click("party's file")
        await gm.type("<enter>Anya<enter>w")
    assert names() == ["Anya", "Bo"]
    assert "Anya" not in party.read_text()


async def test_saving_a_party_over_another_asks_first():
    party = save_party("Heroes", party_with(["Zed"]))
    async with editing(COMMENTED) as gm:
        await gm.type("Sheroes<enter><enter>")
        assert "Zed" in party.read_text()
        await gm.type("Sheroes<enter>replace<enter>")
    assert "Ana" in party.read_text()


async def test_a_read_only_scene_is_not_replaced_and_can_be_saved_elsewhere():
    WALL.write_text(COMMENTED)
    WALL.chmod(0o444)
    async with editing() as gm:
        assert "read-only" in (await gm.type("cBo<enter>w")).notice
        await gm.type("Wother.toml<enter>")
    assert WALL.read_text() == COMMENTED
    assert len(load_scene(Path("other.toml")).climbers) == 2


async def test_saving_onto_a_climb_is_refused():
    Session.begin(scene(), 1, Path("climb.topout")).close()
    before = Path("climb.topout").read_bytes()
    async with editing(COMMENTED) as gm:
        assert "for a saved climb" in (await gm.type("Wclimb.topout<enter>")).text
    assert Path("climb.topout").read_bytes() == before


async def test_work_cut_short_is_offered_on_the_start_screen():
    await edited(COMMENTED, "cBo<enter>")
    async with running(StartScreen) as gm:
        assert "Not saved" in gm.text
        await gm.type("<enter>w<escape>")
        assert "Not saved" not in gm.text
    assert names() == ["Ana", "Bo"]


async def test_work_cut_short_is_offered_when_its_file_is_edited_again():
    await edited(COMMENTED, "cBo<enter>")
    async with editing() as gm:
        assert "left unsaved" in gm.text
        await gm.type("<enter>w")
    assert names() == ["Ana", "Bo"]


async def test_work_that_the_gm_gave_up_is_not_offered():
    await edited(COMMENTED, "cBo<enter>qdo not<enter>")
    assert left_unsaved() == []


SLOG = 'rules = "5e"\nsection = [{length = 400, holds = "large"}]\nclimber = [{name = "Ana"}]'


async def test_the_verdict_follows_a_change_and_one_key_applies_a_suggestion(monkeypatch):
    monkeypatch.setattr("topout.ui.screens.editors.scene.VerdictLine.DELAY", 0)
    async with editing(SLOG) as gm:
        await gm.until(lambda: "It drags." in gm.text)
        await gm.type("%")
        await gm.until(lambda: "Suggestions" in gm.text)
        assert (await gm.type("1")).notice.startswith("Applied: ")
        await gm.until(lambda: "Verdict: about" in gm.text)
        assert "It drags." not in gm.text
        assert "nothing to undo" in (await gm.type("uu")).notice


async def test_a_stock_foe_is_a_start_that_can_be_changed():
    await edited(SLOG, "farcher<enter><enter>farcher<enter>Sniper<tab>50<enter>w")
    archer, sniper = load_scene(WALL).foes
    assert archer.height == 400
    assert sniper.name == "Sniper"
    assert sniper.height == 50
    assert sniper.foe == archer.foe


async def test_a_whole_climber_can_be_read_at_eighty_columns():
    async with running(lambda: EditorScreen.for_file(SAMPLES["gull-stair"]), (80, 24)) as gm:
        await gm.type("j" * 9)
        for fact in ("Athletics 4", "Speed 8 m", "Constitution 45", "HP 26", "Defence 15", "Climber's kit"):
            assert fact in gm.text


async def test_of_a_whole_sheets_skills_the_list_names_those_that_the_scene_rolls():
    WALL.write_text(
        """rules = "5e"
        section = [{length = 20, way = [{name = "Ivy", skill = "acrobatics"}, {name = "Pipe"}]}]
        climber = [{name = "Ana", skills = "arcana 1, acrobatics 2, history 3, nature 4, stealth 5"}]
        event = [{when = "fail", roll = "stealth"}]"""
    )
    async with running(lambda: EditorScreen.for_file(WALL), (200, 40)) as gm:
        assert "Skills: acrobatics 2, stealth 5, 3 more skills" in gm.text


async def test_end_and_home_go_to_the_ends_of_a_long_list():
    async with running(lambda: EditorScreen.for_file(SAMPLES["toll-tower"]), (80, 24)) as gm:
        assert "▶ + Add an event" in (await gm.type("<end>")).text
        assert "▶ The Toll Tower" in (await gm.type("<home>")).text
